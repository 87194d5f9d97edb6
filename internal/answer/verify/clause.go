package verify

import (
	"slices"
	"strings"
)

// divide cuts the sentence into clauses, so that each holds one figure at most.
func (s *sentence) divide() {
	starts := map[int]bool{0: true}
	lastFigure := -1
	for i, t := range s.terms {
		if s.opensClause(i) {
			starts[i], lastFigure = true, -1
		}
		if !t.isFigure() {
			continue
		}
		if lastFigure >= 0 {
			between := s.terms[lastFigure+1 : i]
			cut := slices.IndexFunc(between, func(t *term) bool { return t.is(link, up, down) })
			if cut < 0 {
				cut = len(between)
			}
			starts[lastFigure+1+cut] = true
		}
		lastFigure = i
	}
	for i, t := range s.terms {
		if starts[i] {
			s.clauses = append(s.clauses, i)
		}
		t.clause = len(s.clauses) - 1
	}
}

func (s *sentence) opensClause(i int) bool {
	t, before, after := s.terms[i], s.term(i-1), s.term(i+1)
	switch {
	case before.isMark(",;:(—-") || before.is(and, turn) && !t.is(direct, from, to):
		return false
	case t.isMark("(") && after.name != nil && s.term(i+2).isMark(")"):
		return false // "100 (Acme)"
	case t.isMark("-"):
		return !t.first.glued || before.name != nil || before.isFigure()
	case t.is(from, to):
		return s.leadsToValue(i) || t.is(from) && s.followsComparative(i)
	case t.is(which):
		return before.name != nil && s.term(i-2).is(than, direct, versus)
	}
	return t.isMark(",;:()—|") || t.is(and, turn, versus, than, direct, except)
}

// leadsToValue tells "from 100" and "to March" from "100 from Acme".
func (s *sentence) leadsToValue(i int) bool {
	for _, t := range s.terms[i+1:] {
		if t.name != nil || t.isFigure() || t.isMark(",;:()") {
			return t.isFigure() || t.name != nil && t.name.label == ""
		}
		if t.is(previous, whole) {
			return true
		}
	}
	return false
}

// followsComparative reports whether a comparative still waits for its other side at i.
func (s *sentence) followsComparative(i int) bool {
	for _, t := range slices.Backward(s.terms[:i]) {
		if t.is(than, direct, versus, from, and, turn) || t.isMark(",;") {
			return false
		}
		if t.is(more, less) {
			return true
		}
	}
	return false
}

// clause returns the terms of a clause, and none past either end.
func (s *sentence) clause(k int) []*term {
	switch {
	case k < 0 || k >= len(s.clauses):
		return nil
	case k == len(s.clauses)-1:
		return s.terms[s.clauses[k]:]
	}
	return s.terms[s.clauses[k]:s.clauses[k+1]]
}

// lead returns the place of a clause's first term after its commas and conjunctions.
func (s *sentence) lead(k int) int {
	i := s.clauses[k]
	for s.term(i+1).clause == k && (s.terms[i].isMark(",;:()—-") || s.terms[i].is(and, turn)) {
		i++
	}
	return i
}

func has(terms []*term, classes ...class) bool {
	return slices.ContainsFunc(terms, func(t *term) bool { return t.is(classes...) })
}

func figureIn(terms []*term) *term {
	if i := slices.IndexFunc(terms, (*term).isFigure); i >= 0 {
		return terms[i]
	}
	return nil
}

func conceptsIn(terms []*term) (concepts []string) {
	for _, t := range terms {
		concepts = append(concepts, t.concepts...)
	}
	return concepts
}

func (s *sentence) namesIn(k int) []*name {
	return filter(s.names, func(n *name) bool { return s.terms[n.at].clause == k })
}

func (s *sentence) hasLabel(k int) bool { return slices.ContainsFunc(s.namesIn(k), isLabel) }

// isBare reports whether a clause has neither a name nor a figure.
func (s *sentence) isBare(k int) bool { return len(s.namesIn(k)) == 0 && figureIn(s.clause(k)) == nil }

// isBase reports whether a clause gives what something is measured from.
func (s *sentence) isBase(k int) bool {
	terms := s.clause(k)
	for i, t := range terms {
		switch {
		case t.name != nil && isLabel(t.name):
			return has(terms[:i], versus, than) || has(terms, previous) // not "comes from Acme"
		case t.isFigure() || t.name != nil:
			isPartOfWhole := i <= 2 && t.isFigure() && has(terms, whole) // "from a total of 500"
			return has(terms[:i], from, versus, than) && !isPartOfWhole || has(terms, previous)
		}
	}
	return has(terms, versus, than, previous)
}

// isStandard reports whether a clause gives the other side of a comparison.
func (s *sentence) isStandard(k int) bool {
	i := s.lead(k)
	if s.terms[i].is(from) {
		return s.followsComparative(i)
	}
	return s.terms[i].is(than, versus) || has(s.clause(k), direct)
}

func (s *sentence) markNames() {
	for i, t := range s.terms {
		n := t.name
		if n == nil {
			continue
		}
		before, after := i-1, s.term(i+1)
		for s.term(before).first.folded == "the" || s.term(before).is(timeUnit) || s.isNoun(s.term(before)) {
			before--
		}
		n.at, n.standard, n.base = i, s.isStandard(t.clause), s.isBase(t.clause)
		n.context = s.term(before).is(at, measure) || after.is(possessive, measure)
		s.names = append(s.names, n)
	}
	for i, n := range s.names[:max(len(s.names)-1, 0)] {
		if next := s.names[i+1]; s.isSpan(n, next) {
			n.spans, n.base, next.spans = true, true, true
			if n.period[yearPart] == 0 && n.period.compare(next.period.without(1<<yearPart)) < 0 {
				n.period[yearPart] = next.period[yearPart]
			}
		}
	}
}

// isSpan reports whether two names read "March to June", "March-June" or "between March and June".
func (s *sentence) isSpan(first, last *name) bool {
	between := s.terms[first.at+1 : last.at]
	if isLabel(first) || isLabel(last) || len(between) == 0 || len(between) > 2 || figureIn(between) != nil {
		return false
	}
	joint := between[0]
	return joint.is(to) || joint.isMark("-") || joint.is(and) && has(s.clause(s.terms[first.at].clause), from)
}

// isNoun reports whether a term says what the rows are, as "region" does.
func (s *sentence) isNoun(t *term) bool {
	return len(t.concepts) > 0 && slices.ContainsFunc(s.sheets, func(sh *sheet) bool { return slices.Contains(sh.nouns, t.concepts[0]) })
}

// refersBack reports whether the sentence has a pronoun, which may stand for the last subject.
func (s *sentence) refersBack() bool {
	return slices.ContainsFunc(s.terms, func(t *term) bool {
		return t.is(pronoun) || t.name == nil && !t.is(previous, others, plain) && strings.HasSuffix(t.text, ownerSuffix)
	})
}
