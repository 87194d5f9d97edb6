package template

import (
	"maps"
	"slices"
	"strings"

	"assay/internal/locale"
	"assay/internal/query"
	"assay/internal/values"
	"assay/internal/words"
)

// Phrasing is the ways to word a question, written by hand: "(top|best) [{number}] customers [{period}]".
// Round brackets hold choices, square ones what may be left out, and braces a slot. Words match in either number.
type Phrasing []piece

// piece is a word, a slot in braces, or choices.
type piece struct {
	word, singular string
	choices        []Phrasing
}

var spacedSigns = strings.NewReplacer("(", " ( ", ")", " ) ", "[", " [ ", "]", " ] ", "|", " | ")

// ParsePhrasing reads a phrasing. A bracket that is left open closes at the end.
func ParsePhrasing(text string) Phrasing {
	choices, _ := parseChoices(strings.Fields(spacedSigns.Replace(text)))
	return Phrasing{{choices: choices}}
}

func parseChoices(tokens []string) (choices []Phrasing, rest []string) {
	var current Phrasing
	for len(tokens) > 0 {
		token := tokens[0]
		switch tokens = tokens[1:]; token {
		case ")", "]":
			return append(choices, current), tokens
		case "|":
			choices, current = append(choices, current), nil
		case "(", "[":
			var inner []Phrasing
			if inner, tokens = parseChoices(tokens); token == "[" {
				inner = append(inner, nil)
			}
			current = append(current, piece{choices: inner})
		default:
			current = append(current, piece{word: token, singular: words.Singular(token)})
		}
	}
	return append(choices, current), nil
}

// Said is what a question puts in one slot: a number, a period, or stored values of one column.
type Said struct {
	Number int
	Period query.Period
	// Values holds several when the words fit them all.
	Values []values.Match
	at     span
}

// Slots holds what was said, by the name of its slot.
type Slots map[string]Said

// Reader matches one question with phrasings.
type Reader struct {
	*Source
	Wording  *Wording
	Language locale.Language
	// Columns lists, for each slot of values, the columns that may fill it, as table.column.
	Columns map[string][]string

	// fillings keeps what each span gives a slot, since most phrasings try the same ones.
	fillings map[slotAt][]Said
}

type slotAt struct {
	slot     string
	from     int
	language locale.Language
}

// Match returns each way to read the question as a phrasing.
func (r *Reader) Match(p Phrasing) (readings []Slots) {
	if !r.Wording.outline().fits(p) {
		return nil
	}
	r.match(p, 0, nil, func(at int, said Slots) {
		if !slices.Contains(r.Wording.idle[at:], false) {
			readings = append(readings, said)
		}
	})
	return readings
}

func (r *Reader) match(p Phrasing, at int, said Slots, then func(int, Slots)) {
	if len(p) == 0 {
		then(at, said)
		return
	}
	for _, choice := range p[0].choices {
		r.match(choice, at, said, func(at int, said Slots) { r.match(p[1:], at, said, then) })
	}
	w, word := r.Wording, p[0].word
	if word == "" || at == len(w.words) {
		return
	}
	if isSlot(word) {
		for _, filled := range r.fillingsOf(word, at) {
			more := Slots{}
			maps.Copy(more, said)
			more[strings.Trim(word, "{}")] = filled
			r.match(p[1:], filled.at.to, more, then)
		}
	} else if p[0].singular == w.singulars[at] {
		r.match(p[1:], at+1, said, then)
	}
	if w.idle[at] || word == periodSlot && slices.Contains(lists().BeforePeriod, w.words[at]) {
		r.match(p, at+1, said, then)
	}
}

// fillingsOf returns each run of words from a position that can fill a slot.
func (r *Reader) fillingsOf(slot string, from int) []Said {
	key := slotAt{slot, from, r.Language}
	all, isKnown := r.fillings[key]
	if isKnown {
		return all
	}
	for to := from + 1; to <= min(len(r.Wording.words), from+longestValue); to++ {
		if filled, ok := r.fill(slot, span{from, to}); ok {
			all = append(all, filled)
		}
	}
	if r.fillings == nil {
		r.fillings = map[slotAt][]Said{}
	}
	r.fillings[key] = all
	return all
}

func (r *Reader) fill(slot string, at span) (Said, bool) {
	const mostNumber = 1_000_000
	said := Said{at: at}
	switch slot {
	case periodSlot:
		term := r.Wording.quantityAt(at, r.Language).period
		if term == nil || term.Lacks != "" {
			return said, false
		}
		said.Period = term.Period
	case numberSlot:
		// "2024" is a year wherever it stands.
		q := r.Wording.quantityAt(at, r.Language)
		if q.number == nil || q.period != nil || q.number.Number < 1 || q.number.Number > mostNumber {
			return said, false
		}
		said.Number = int(q.number.Number)
		return said, float64(said.Number) == q.number.Number
	default:
		said.Values = r.valuesOf(at, r.Columns[strings.Trim(slot, "{}")])
		return said, len(said.Values) > 0
	}
	return said, true
}

// valuesOf takes part of a name only when the words are no whole value of any column, and not all ordinary:
// "Electrical" is a category, and not the customer that has it in its name.
func (r *Reader) valuesOf(at span, columns []string) []values.Match {
	found := r.wholeValues(r.Wording, at)
	if len(found) == 0 && !r.isStructural(r.Wording.words[at.from]) && !isGrammar(r.Wording.words[at.to-1]) &&
		r.Wording.quantityAt(at, r.Language) == (quantity{span: at}) {
		found = r.index.Find(words.OfText(r.Wording.typed(at)))
	}
	for _, column := range columns {
		own := slices.DeleteFunc(slices.Clone(found),
			func(m values.Match) bool { return !strings.EqualFold(m.Table+"."+m.Column, column) })
		if slices.ContainsFunc(own, r.isShared) {
			return nil
		}
		if len(own) > 0 {
			return own
		}
	}
	return nil
}

// Naming returns the question with one whole value in place of what a slot was given.
func (r *Reader) Naming(said Said, value string) string {
	return r.Wording.with(map[span]string{said.at: value})
}
