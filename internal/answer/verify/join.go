package verify

import (
	"cmp"
	"slices"
	"strings"

	"assay/internal/table"
	"assay/internal/words"
)

// join folds hedges into their figures, and reads the numbers that are ranks or multiples.
func (s *sentence) join() {
	for i, t := range s.terms {
		before, after := s.term(i-1), s.term(i+1)
		switch {
		case t.is(factor):
			t.ratio = &amount{value: t.value(factor), fraction: true, roundStep: t.value(factor)}
		case t.is(top) && before.name != nil && after.name != nil && s.areAlike(before.name, after.name):
			t.sense = sense{more: "", direct: ""} // "A leads B"
		case t.is(top) && before.isFigure() && s.isColumnName(t):
			t.sense = nil // "12 leads"
		case t.first.folded == "per" && s.hasAverageOf(after.concepts):
			t.concepts = []string{averageConcept}
		case t.is(over) && t.is(at) && after.is(measure) && !s.isNoun(after):
			t.sense = sense{more: "", direct: ""} // "over budget"
		case t.is(none) && s.statesZero(after):
			t.sense, t.amount = nil, &amount{step: 1, roundStep: 1, inWords: true}
		case s.isCountLikeYear(i):
			t.name, t.amount = nil, &amount{value: float64(t.name.period[yearPart]), step: 1, roundStep: 1}
		case t.is(ordinal):
			t.place = int(t.value(ordinal))
		case t.isFigure() && !t.cites:
			s.readRankOrRatio(i)
		}
		s.takeHedge(i)
	}
}

// takeHedge moves an "about" or an "over" into the figure at i. "Over 6 months" holds none.
func (s *sentence) takeHedge(i int) {
	t, before := s.terms[i], s.term(i-1)
	a := cmp.Or(t.amount, t.ratio)
	if a == nil || a.hedge != "" || before.is(at) && (s.term(i+1).is(timeUnit) || t.cites) {
		return
	}
	for _, hedge := range []class{about, over, under, nearly} {
		if before.is(hedge) && (!t.cites || !before.is(direct)) {
			a.hedge, before.sense, before.concepts = hedge, sense{plain: "", hedge: ""}, nil
		}
	}
}

// statesZero reports whether "no orders" gives the value of a column, and does not echo the question.
func (s *sentence) statesZero(noun *term) bool {
	return !s.asked.classes.is(not) && !slices.ContainsFunc(s.terms, (*term).isClaim) && s.countsOf(noun)
}

// isCountLikeYear tells "had 2021 orders" from "the 2021 orders".
func (s *sentence) isCountLikeYear(i int) bool {
	t, before := s.terms[i], s.term(i-1)
	isVerb := before.first.kind == wordToken && before.name == nil && len(before.concepts) == 0 && (before.sense == nil || before.is(plain))
	return t.name != nil && !t.cites && t.name.period.parts() == 1<<yearPart && isVerb && s.countsOf(s.term(i+1))
}

// countsOf reports whether some column holds counts of a thing.
func (c *checker) countsOf(noun *term) bool {
	isAsked := len(noun.concepts) > 0 && slices.Contains(c.asked.concepts, noun.concepts[0])
	return slices.ContainsFunc(c.measures, func(m *column) bool {
		return m.Type == table.Integer && len(m.sheet.Rows) > 0 && (m.hits(noun.concepts) > 0 || isAsked && len(m.sheet.Columns) == 1)
	})
}

func (c *checker) isColumnName(t *term) bool {
	return slices.ContainsFunc(c.measures, func(m *column) bool { return words.Singular(words.Plain(m.Name)) == t.stem() })
}

func (c *checker) hasAverageOf(concepts []string) bool {
	return slices.ContainsFunc(c.measures, func(m *column) bool {
		return slices.Contains(m.concepts, averageConcept) && m.hits(concepts) > 0
	})
}

// readRankOrRatio turns the figure at i into words where it is "2nd", "#2", "three times" or "half of Acme's".
func (s *sentence) readRankOrRatio(i int) {
	t, before, after := s.terms[i], s.term(i-1), s.term(i+1)
	if before.isMark("-.") {
		before = s.term(i - 2)
	}
	a := *t.amount
	isPlace := a.step == 1 && !a.percent && a.currency == "" && a.value >= 1 && a.value <= maxPlace
	hasSuffix := after.is(nth) && after.first.glued
	hasPrefix := before.is(rank) && (!before.is(to) || t.first.glued) || before.first.folded == "no"
	switch {
	case isPlace && (hasSuffix || hasPrefix):
		t.sense, t.place = sense{ordinal: "", rank: ""}, int(a.value)
	case after.is(times) && !a.percent && s.comparesFrom(i):
		a.fraction = a.inWords || a.step == 1
		t.sense, t.ratio = sense{factor: "", more: "", direct: ""}, &a
	case a.fraction && a.hedge == "" && s.comparesFraction(i):
		a.value, a.roundStep = a.value/100, a.value/100
		t.sense, t.ratio = sense{factor: "", less: "", direct: ""}, &a
	case isPlace && s.countsSteps(i):
		t.sense, t.steps = sense{plain: ""}, int(a.value)
	case a.inWords && a.value == 1 && !after.is(measure) && len(after.concepts) == 0:
		t.sense = sense{plain: ""} // "the one", "one is"
	default:
		return
	}
	t.amount = nil
}

const maxPlace = 1000

// countsSteps reports whether the number at i is the length of a movement: "fell for three straight months".
func (s *sentence) countsSteps(i int) bool {
	a, b := s.term(i+1), s.term(i+2)
	isRun := a.is(timeUnit) && b.is(steady) || a.is(steady) && b.is(timeUnit)
	return isRun && !s.proposes && (s.term(i-1).is(up, down) || s.term(i-1).is(at) && s.term(i-2).is(up, down))
}

// comparesFrom tells "three times as much" from "ordered three times".
func (s *sentence) comparesFrom(i int) bool {
	return s.term(i-1).is(up, down) || s.term(i-2).is(up, down) || strings.Contains(s.term(i+1).text, " ") ||
		!s.term(i+2).is(at) && s.term(i+2).first.kind != markToken || s.term(i+2).name != nil
}

// comparesFraction tells "half of Acme's" and "half as much as" from "half of sales".
func (s *sentence) comparesFraction(i int) bool {
	for _, t := range s.terms[i+1 : min(i+4, len(s.terms))] {
		if t.is(same) || t.name != nil && t.name.label != "" {
			return true
		}
		if !t.is(of, pronoun, plain) || t.is(at) && t.first.folded != "of" {
			break
		}
	}
	return false
}
