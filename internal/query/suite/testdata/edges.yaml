time_zone: America/New_York
tables:
  - name: words
    key: [id]
    columns:
      - {name: id, type: integer, role: key}
      - {name: word, type: text}
      - {name: numeral, type: text}
      - {name: token, type: text}
      - {name: ok, type: boolean, role: flag}
      - {name: n, type: integer}
      - {name: big, type: integer}
      - {name: price, type: number}
      - {name: x, type: number}
  - {name: uses, columns: [{name: word, type: text}, {name: token, type: text}, {name: times, type: integer}]}
  - {name: terms, key: [word], columns: [{name: word, type: text}, {name: meaning, type: text}]}
  - {name: tokens, key: [token], columns: [{name: token, type: text}, {name: owner, type: text}]}
  - name: times
    key: [id]
    columns:
      - {name: id, type: integer, role: key}
      - {name: day, type: date}
      - {name: until, type: date}
      - {name: clock, type: timestamp}
      - {name: moment, type: timestamp, instant: true}
  # Names that need quoting or that the compiler uses itself, a key whose types differ across its link, and a cycle of links.
  - {name: groups, columns: [{name: 'a"{}]`?', type: integer}, {name: b.c, type: text}, {name: groups, type: integer}]}
  - {name: select, columns: [{name: id, type: integer}, {name: a, type: integer}, {name: b, type: integer}, {name: value, type: number}]}
links:
  - {name: means, from: uses, from_columns: [word], to: terms, to_columns: [word]}
  - {name: holds, from: uses, from_columns: [token], to: tokens, to_columns: [token]}
  - {name: in, from: select, from_columns: [a, b], to: groups, to_columns: ['a"{}]`?', b.c]}
  - {name: starring, from: groups, from_columns: [groups], to: select, to_columns: [id]}
entities:
  - {name: term, table: terms, key: [word], label: [meaning]}
  - {name: holder, table: tokens, key: [token], label: [owner]}
  - {name: team, table: groups, key: ['a"{}]`?', b.c]}
  - {name: pair, table: select, key: [a, b], repeats: true}
metrics:
  - {name: distinct sum, table: words, expression: sum(DISTINCT n)}
  - {name: whole mean, table: words, expression: sum(n) // count(n)}
  - {name: all fine, table: words, expression: min(ok) FILTER (WHERE n = 7 OR n = 1)}
  - {name: fine ones, table: words, expression: count_if(ok)}
