# A {scope} is empty or starts with a space, as " in 2024" does. A {share}, {gap} or {peak} brings its own comma.
answer.sentence: "{Clause}."
answer.the: the {measure}
answer.others: others
answer.no_value: no value
answer.assumed: ({assumptions})
answer.scope.for: for {filters}
answer.scope.chosen: the chosen {values}
answer.scope.flags: "{filters}"
answer.scope.marked: marked "{flag}"
answer.scope.unmarked: not marked "{flag}"
answer.scope.with: with {filters}
answer.scope.where: where {filters}
answer.scope.row: " for {label}{scope}"
answer.group.named: "{name} {label}"
answer.group.quoted: "{name} \"{label}\""
answer.group.keyed: "{label} ({key})"
answer.group.partial: "{label} (incomplete)"
answer.group.bin: the {name} band from {label}

# Figures
answer.clause.is: the {measure}{scope} is {value}
answer.clause.came_to: "{measure}{scope} came to {value}"
answer.clause.count: there are {value} {things}{scope}
answer.clause.null: there is no value for {measure}{scope}
answer.none: There are no {things}{scope}.
answer.none.measure: There are no matching rows{scope}, so there is no figure for {measure}.
answer.part: "{Clause}: {part} out of {whole}."
answer.value_for: "{value} for {label}"
answer.higher: It is higher for {label}.
answer.higher.by: It is higher for {label}, by {gap}.
answer.overview: The table shows {measure} by {dimensions}{scope}.
answer.currencies: Amounts in different currencies are kept apart.

# Comparisons
answer.compared.above.time: "{Clause}, up from {before} for {other}{gap}."
answer.compared.below.time: "{Clause}, down from {before} for {other}{gap}."
answer.compared.above: "{Clause}, above the {before} for {other}{gap}."
answer.compared.below: "{Clause}, below the {before} for {other}{gap}."
answer.compared.same: "{Clause}, the same as for {other}."
answer.compared.against: "{Clause}, against {before} for {other}."
answer.compared.gap: ": a difference of {change}"
answer.compared.growth: ": a difference of {change} ({growth})"
answer.mover.scope: " in {measure}{scope} against {other}"
answer.mover.highest: "The largest rise{scope} is for {labels}: {value}."
answer.mover.lowest: "The largest fall{scope} is for {labels}: {value}."
answer.mover.growth.highest: "The fastest growth{scope} is for {labels}: {value}."
answer.mover.growth.lowest: "The steepest fall{scope} is for {labels}: {value}."

# Rankings
answer.extreme.highest: highest {measure}
answer.extreme.lowest: lowest {measure}
answer.extreme.highest.countable: most {measure}
answer.extreme.lowest.countable: fewest {measure}
answer.extreme.highest.time: most recent {measure}
answer.extreme.lowest.time: oldest {measure}
answer.extreme.named: "{measure}"
answer.rank.leads: "{labels} leads with {value} in {measure}{scope}{share}."
answer.rank.has: "{labels} has the {extreme}{scope}: {value}{share}."
answer.rank.tie: "{labels} tie for the {extreme}{scope}, at {value} each."
answer.rank.nothing: There is no value for {measure}{scope}, so there is nothing to rank.
answer.rank.last: The lowest is {labels}, at {value}.
answer.rank.last.tie: The lowest are {labels}, at {value} each.
answer.rank.next: "Next: {rows}."
answer.rank.row: "{label} ({value})"
answer.rank.leads.share: ", {share}"
answer.rank.has.share: ", or {share}"
answer.share: "{share} of the total"
answer.share.of: "{share} of the total of {total}"
answer.per_group: "The {extreme}{scope}: {leaders}."
answer.per_group.more: "The {extreme}{scope}: {leaders}. The table has the other groups."
answer.per_group.one: "{label} for {group} ({value})"

# Trends
answer.during: in {label}
answer.during.day: on {label}
answer.during.week: in the {label}
answer.trend.went: "{Measure}{scope} went from {from} {first} to {to} {last}{peak}."
answer.trend.rose: "{Measure}{scope} rose from {from} {first} to {to} {last}."
answer.trend.fell: "{Measure}{scope} fell from {from} {first} to {to} {last}."
answer.trend.peak: ", with a peak of {value} {label}"
answer.trend.peak.last: ", which is the peak"
answer.trend.partial: The figure for {label} is {value}, but that period is incomplete.
answer.trend.running: The {measure}{scope} reached {value} by {last}.

# Lists and plain SQL
answer.list.one: There is one {thing}{scope}.
answer.list.only: "There is one {thing}{scope}: {label}."
answer.list.all: They are {labels}.
answer.list.some: They include {labels}.
answer.list.limited: The table lists the first of the {things}{scope}.
answer.list.start: The list of {things}{scope} starts with {labels}.
answer.look_up: For {label}, {facts}.
answer.sql.none: The query returned no rows.
answer.sql.null: The query returned no value (NULL).
answer.sql.value: The result is {value}.
answer.sql.row: The query returned one row.
answer.sql.rows: The query returned {count} rows.
answer.sql.all: "The query returned {count} rows: {rows}."
answer.sql.start: The query returned {count} rows, starting with {rows}.
answer.sql.all.by: "The result is {figure} by {label}: {rows}."
answer.sql.start.by: The result is {figure} by {label}, in {count} rows. It starts with {rows}.
answer.sql.first: The query returned {count} rows. In the first, {cells}.
answer.sql.cells: "The query returned one row: {cells}."
answer.sql.cell: "{name} = {value}"

# Warnings
answer.warn.cut: Only the first {shown} of {total} rows are shown. Raise --max-rows to see more.
answer.warn.one_bucket: All the rows fall in one {grain}, so there is no trend to see. Ask for a longer period or a finer breakdown.
answer.warn.all_null: No row shown has a value for {columns}.
answer.warn.partial_bucket: "{Bucket} is incomplete: it covers only {days}."
answer.warn.partly_outside: "The data does not cover all of the time asked about ({when}): {column} covers {days}."
answer.warn.outside: I can't tell from this data, because it has no {column} {when}. It covers {days}.
answer.warn.rivals: This reads {table}. The same columns are also in {rivals}, which Assay keeps apart.
answer.warn.masked: The column {column} is masked for you.
answer.warn.doubt: The column {column} was read as text. {cause} {remedy}
answer.warn.failed: The step {step} failed. {why}
answer.warn.skipped: The step {step} was skipped, because a step that it needs failed.

# What was read
answer.read_by: Worked out in SQL from {tables}
answer.read_by.columns: "{table} ({columns})"
answer.used.table: Table {table}
answer.used.columns: "Table {table}: {columns}"
answer.used.from: "{table}, from {files}"
answer.used.join: "Join: each {many} to its {one}, by {columns}"
answer.used.filter: "Filter: {filter}"
answer.used.compared: "Compared with: {other}"
answer.used.formula: "Formula: {name} = {formula}"
answer.used.restricted: "Access: only the rows that you may see"
answer.used.note: "Note on {table}: {note}"
answer.used.freshness: "Freshness of {table}: {facts}"
answer.used.modified: file changed {time} UTC
answer.used.last: last {column} {day}

# Guidance
answer.greeting: Hello! Ask me a question about your data.
answer.thanks: You're welcome. Ask me anything else about this data.
answer.help: Ask in plain words for totals, counts, breakdowns, rankings, trends, comparisons, shares or lists.
answer.help.more: "A short follow-up changes the last question, and \"what data do I have?\" lists the tables."
answer.holds: The data holds {things}.
answer.holds.dated: The data holds {things}, covering {days}.
answer.holds.rows: "{table} rows"
answer.holds.measures: You can ask for {measures}.
answer.holds.groups: You can ask for {measures}, by {groups}.
answer.ask.figure: "{Measure}"
answer.ask.by: "{Measure} by {dimension}{scope}"
answer.ask.top: Top 5 {things} by {measure}{scope}
answer.ask.growth: "{Measure}{scope} compared with {other}"

# Tables that the narrator makes
answer.title.result: Result
answer.title.derived: Figures in the text
answer.title.inventory: Tables
answer.column.table: table
answer.column.rows: rows
answer.column.first: first date
answer.column.last: last date
answer.column.columns: main columns
answer.column.total: total
answer.column.share: share of the first
answer.column.difference: difference
answer.not_synced: "I can't tell from this data: {what} is not synced. Sync it, or map your own table onto it."
