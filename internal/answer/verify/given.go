package verify

import (
	"maps"
	"slices"
)

// given is what a trusted text says: the question, a fact, a title or a passage.
type given struct {
	words    map[string]bool
	concepts []string
	labels   []string
	periods  []period
	numbers  []mention
	classes  sense
}

// mention is a number with the words on either side of it.
type mention struct {
	amount
	before, after string
}

func (c *checker) readGiven(texts ...string) given {
	g := given{words: map[string]bool{}, classes: sense{}}
	for _, text := range texts {
		tokens := scan(text)
		for _, t := range tokens {
			g.words[t.folded] = true
		}
		s := sentence{checker: c, text: text}
		for len(tokens) > 0 {
			t, n := s.readTerm(tokens)
			s.terms, tokens = append(s.terms, t), tokens[n:]
		}
		for i, t := range s.terms {
			maps.Copy(g.classes, t.sense)
			g.concepts = append(g.concepts, t.concepts...)
			switch {
			case t.isFigure():
				g.numbers = append(g.numbers, s.mention(i))
			case t.name != nil && t.name.label != "":
				g.labels = append(g.labels, t.name.label)
			case t.name != nil:
				g.periods = append(g.periods, t.name.period)
			}
		}
	}
	return g
}

func (s *sentence) mention(i int) mention {
	return mention{*s.terms[i].amount, s.term(i - 1).stem(), s.term(i + 1).stem()}
}

// names reports whether the text names a row or a period, or a day inside that period.
func (g given) names(n *name) bool {
	if n.label != "" {
		return slices.Contains(g.labels, n.label)
	}
	// "March" and "2024" may stand apart, as in "January to March 2024" or "in 2024, for March".
	year := period{n.period[yearPart]}
	return slices.ContainsFunc(g.periods, func(p period) bool {
		return p.within(n.period) || p[yearPart] == 0 && p.within(n.period.without(1<<yearPart)) &&
			slices.ContainsFunc(g.periods, func(q period) bool { return q.within(year) })
	})
}

// equal lists the text's numbers that have the value of an amount.
func (g given) equal(a amount) []mention {
	return filter(g.numbers, func(m mention) bool {
		exact := amount{value: a.value, step: a.step, scaled: a.scaled}
		return m.percent == a.percent && (m.value == a.value || a.scaled && exact.fits(m.value)) &&
			(a.currency == "" || m.currency == "" || a.currency == m.currency)
	})
}
