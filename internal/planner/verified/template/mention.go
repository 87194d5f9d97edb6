package template

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"assay/internal/locale"
	"assay/internal/values"
)

// mention is something particular in a question, which no model needs to see and no plan may ignore.
type mention struct {
	span
	// kind is "value", "period", "number", or "name" for what looks like a value but is not a whole one.
	kind string
	// key is equal for two mentions of one thing.
	key      string
	personal bool
}

// mentions finds what is particular outside the taken spans, in the order of the question.
func (s *Source) mentions(w *Wording, l locale.Language, taken []span) (found []mention) {
	taken = slices.Clone(taken)
	add := func(m mention) { found, taken = append(found, m), append(taken, m.span) }
	quantities := w.quantities(l, taken)
	for from := range w.words {
		for to := min(len(w.words), from+longestValue); to > from; to-- {
			at := span{from, to}
			inQuantity := slices.ContainsFunc(quantities, func(q quantity) bool { return q.from <= from && to <= q.to })
			if inQuantity || slices.ContainsFunc(taken, at.overlaps) {
				continue
			}
			if matches := s.wholeValues(w, at); len(matches) > 0 && s.readsAsValue(w, at, matches) {
				add(mention{at, "value", valueKey(w.words[from:to]), s.anyPersonal(matches)})
			}
		}
	}
	for _, q := range w.quantities(l, taken) {
		add(w.mentionOf(q))
	}
	for i, word := range w.words {
		if at := (span{i, i + 1}); !slices.ContainsFunc(taken, at.overlaps) && s.readsAsName(w, i) {
			add(mention{at, "name", word, true})
		}
	}
	slices.SortFunc(found, func(a, b mention) int { return a.from - b.from })
	return found
}

func (w *Wording) mentionOf(q quantity) mention {
	switch {
	case q.period != nil:
		p := q.period.Period
		return mention{span: q.span, kind: "period", key: fmt.Sprint(p.From, p.To, p.Relative, q.period.Lacks)}
	case q.number != nil:
		return mention{span: q.span, kind: "number", key: fmt.Sprint(q.number.Number)}
	}
	return mention{span: q.span, kind: "period", key: w.phrase(q.span)}
}

// readsAsValue keeps "in" from being Indiana, and "sales" from being a department.
func (s *Source) readsAsValue(w *Wording, at span, matches []values.Match) bool {
	return w.isCapitalised(at.from) || at.to-at.from > 1 && s.anyPersonal(matches) ||
		slices.ContainsFunc(w.words[at.from:at.to], func(word string) bool { return !s.isStructural(word) })
}

// readsAsName reports whether a word is a code, an address, a part of a stored value, or a proper noun.
func (s *Source) readsAsName(w *Wording, at int) bool {
	word := w.words[at]
	if hasDigit(word) || strings.Contains(word, "@") {
		return true
	}
	parts := s.index.Find([]string{word})
	if s.isOrdinary(word) {
		return s.anyPersonal(parts) && (w.isCapitalised(at) || !s.isStructural(word))
	}
	return w.isCapitalised(at) || len(parts) > 0
}

func (s *Source) anyPersonal(matches []values.Match) bool {
	return slices.ContainsFunc(matches, func(m values.Match) bool {
		c := s.catalog.Table(m.Table).Column(m.Column)
		return c == nil || c.Personal
	})
}

// isCapitalised reports whether a word after the first starts with a capital.
func (w *Wording) isCapitalised(at int) bool {
	first, _ := utf8.DecodeRuneInString(w.text[w.places[at][0]:])
	return at > 0 && unicode.IsUpper(first) && w.text != strings.ToUpper(w.text)
}

func (t *Template) slotSpans() (spans []span) {
	for _, s := range t.slots {
		spans = append(spans, s.span)
	}
	return spans
}
