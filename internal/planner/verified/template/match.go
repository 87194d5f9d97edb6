package template

import (
	"slices"
	"strings"

	"assay/internal/plan"
	"assay/internal/query"
	"assay/internal/words"
)

// Pattern is a template's meaningful words, with its slots in braces: sales in {customers.country} {period}.
// It is stored, so that a few templates can be picked from many before any is worked out.
type Pattern []string

// Pattern returns the words that a rewording must have, and the slots between them.
func (t *Template) Pattern() (p Pattern) {
	w, slots := t.wording, t.slots
	for at := 0; at < len(w.words); at++ {
		if len(slots) > 0 && slots[0].from == at {
			for slots[0].kind == periodSlot && len(p) > 0 && slices.Contains(lists().BeforePeriod, p[len(p)-1]) {
				p = p[:len(p)-1]
			}
			p, at, slots = append(p, slots[0].kind), slots[0].to-1, slots[1:]
		} else if !w.idle[at] {
			p = append(p, w.words[at])
		}
	}
	return p
}

func isSlot(part string) bool { return strings.HasPrefix(part, "{") }

// MayMatch reports whether a question has the pattern's words in their order.
func (p Pattern) MayMatch(w *Wording) bool {
	rest := w.words
	for _, part := range p {
		if isSlot(part) {
			continue
		}
		at := slices.Index(rest, part)
		if at < 0 {
			return false
		}
		rest = rest[at+1:]
	}
	return true
}

// Likeness returns a measure of how much of a pattern's words a question shares, from 0 to 1.
func (w *Wording) Likeness() func(Pattern) float64 {
	asked := map[string]bool{}
	for at, word := range w.words {
		if !w.idle[at] {
			asked[words.Singular(word)] = true
		}
	}
	return func(p Pattern) float64 {
		shared := 0.0
		for _, part := range p {
			if isSlot(part) || !asked[words.Singular(part)] {
				continue
			}
			// Words of grammar say less about the subject than others.
			if shared += 0.25; !isGrammar(part) {
				shared += 0.75
			}
		}
		return shared / float64(max(len(p)+len(asked)-int(shared), 1))
	}
}

// Match returns the plan for a question that has this template's words around other values, numbers or
// periods. It fails unless there is exactly one way to read the question so.
func (t *Template) Match(w *Wording, today query.Date) (plan.Plan, bool) {
	if !t.rewordable || w.IsTooLong() {
		return plan.Plan{}, false
	}
	m := matcher{Template: t, asked: w}
	m.match(t.Pattern(), 0, nil)
	if len(m.found) != 1 {
		return plan.Plan{}, false
	}
	return t.fill(m.found[0], today)
}

type matcher struct {
	*Template
	asked *Wording
	// found holds the fillings of each reading.
	found [][]filling
}

func (m *matcher) match(rest Pattern, at int, filled []filling) {
	w := m.asked
	switch {
	case len(m.found) > 1:
		return
	case at == len(w.words):
		if len(rest) == 0 {
			m.found = append(m.found, filled)
		}
		return
	case len(rest) == 0:
	case rest[0] == w.words[at]:
		m.match(rest[1:], at+1, filled)
	case isSlot(rest[0]):
		m.matchSlot(rest, at, filled)
	}
	if w.idle[at] || len(rest) > 0 && rest[0] == periodSlot && slices.Contains(lists().BeforePeriod, w.words[at]) {
		m.match(rest, at+1, filled)
	}
}

func (m *matcher) matchSlot(rest Pattern, from int, filled []filling) {
	w := m.asked
	for to := from + 1; to <= min(len(w.words), from+longestValue); to++ {
		if f, ok := m.slots[len(filled)].read(w, span{from, to}, m.origin.Language); ok {
			m.match(rest[1:], to, append(slices.Clip(filled), f))
		}
	}
}
