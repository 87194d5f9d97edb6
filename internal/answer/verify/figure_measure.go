package verify

import (
	"fmt"
	"slices"

	"assay/internal/table"
)

// namesMeasure reports whether the words around the figure at i allow a column.
func (s *sentence) namesMeasure(i int, m *column) bool {
	isRival := func(o *column) bool { return o.isPercent() == m.isPercent() }
	said := s.saidOf(i)
	if opener := s.clause(0); figureIn(opener) == nil && slices.Equal(s.measureWords(opener), []string{averageConcept}) &&
		figureIn(s.terms[:i]) == nil {
		said = append(said, averageConcept) // "On average, …"
	}
	if slices.Contains(m.concepts, averageConcept) && !slices.Contains(conceptsIn(s.terms), averageConcept) &&
		has(s.clause(s.terms[i].clause), whole) {
		return false
	}
	if len(said) > 0 {
		return s.isMeant(m, said, isRival)
	}
	// With no word of its own, a figure goes on with the last measure named, unless its unit says otherwise.
	for k := s.terms[i].clause - 1; k >= 0; k-- {
		if said = s.measureWords(s.clause(k)); len(said) == 0 {
			continue
		}
		if f := figureIn(s.clause(k)); f.hasCell() {
			if slices.Equal(f.cell.concepts, m.concepts) {
				return true
			}
			if f.cell.Type == table.Integer && m.Type == table.Number {
				continue // "12 orders worth 100"
			}
		}
		// "Sales were 100 for A and 80 for B" goes on with sales, even after "A's margin was 5%".
		if s.isMeant(m, said, func(o *column) bool { return isRival(o) && o.Unit == m.Unit }) {
			return true
		}
		if slices.ContainsFunc(s.measures, func(o *column) bool {
			return o.hits(said) > 0 && (!isRival(o) || o.Unit != m.Unit && m.Unit != "")
		}) {
			return m.Unit != "" || m.isPercent()
		}
		return s.isMeant(m, s.firstMeasureWords(), isRival)
	}
	return true
}

func (s *sentence) firstMeasureWords() []string {
	for k := range s.clauses {
		if said := s.measureWords(s.clause(k)); len(said) > 0 {
			return said
		}
	}
	return nil
}

// saidOf returns the words for a figure's measure: those right after it, or else all in its clause.
func (s *sentence) saidOf(i int) []string {
	t := s.terms[i]
	start := i + 1
	for s.term(start).is(of, whole, all) && !s.term(start).is(measure) {
		start++
	}
	end := start
	for s.term(end).clause == t.clause && len(s.term(end).concepts) > 0 {
		end++
	}
	inClause := s.measureWords(s.clause(t.clause))
	if s.beforeFigure(i).is(by) && s.terms[s.lead(t.clause)].is(direct) {
		inClause = nil // in "over budget by 100", the budget is the other side
	}
	if start == end || t.amount.percent || t.hasCell() && t.cell.isPercent() {
		return inClause
	}
	after := s.measureWords(s.terms[start:end])
	if len(after) == 0 {
		return inClause
	}
	return append(after, filter(inClause, func(concept string) bool { return !s.isMeasure(concept) || concept == averageConcept })...)
}

// measureWords keeps the concepts that are some column's, or a well-known measure.
func (s *sentence) measureWords(terms []*term) []string {
	return filter(conceptsIn(terms), func(concept string) bool {
		isColumn := slices.ContainsFunc(s.sheets, func(sh *sheet) bool { return sh.measuresAny(concept) })
		return isColumn || s.isMeasure(concept) && !s.isNoun(&term{concepts: []string{concept}})
	})
}

// fitsRole keeps a level, its earlier value and its change apart.
func (s *sentence) fitsRole(i int, m *column) error {
	t := s.terms[i]
	isBase := s.isBase(t.clause)
	isDated := !m.period.isZero() && (t.partner != nil || slices.ContainsFunc(s.scopeAt(i, false).names, isPeriod))
	hasOwnName := len(s.namesIn(t.clause)) > 0 || t.partner != nil
	isLatest := m.role == "" && len(m.timeline()) > 1 && m.isLatest()
	switch {
	case m.role != change && s.isAmountOfChange(i):
		return fmt.Errorf("is in the column %q, but the sentence calls it a change", m.Name)
	case m.role == change && !t.amount.signed && !s.callsChange(i, m):
		return fmt.Errorf("is a change (%q), but the sentence does not call it one", m.Name)
	case m.role == previous && !isBase && !isDated:
		return fmt.Errorf("is the earlier figure (%q), but the sentence does not say so", m.Name)
	case isLatest && isBase && !hasOwnName && !has(s.terms, spread):
		return fmt.Errorf("is the later figure (%q), but the sentence calls it the earlier", m.Name)
	}
	return nil
}

// callsChange reports whether a reader would take the figure at i for a change. A rate needs fewer words for that than an amount.
func (s *sentence) callsChange(i int, m *column) bool {
	if s.beforeFigure(i).is(from, to) && !has(s.terms, spread, change) {
		return false
	}
	k := s.terms[i].clause
	soFar := s.terms[:min(s.clauses[k]+len(s.clause(k))+1, len(s.terms))]
	return has(soFar, up, down, more, less, change) || m.isPercent() && (has(soFar, flat) || s.asked.classes.is(change, up, down))
}

// beforeFigure returns the term before a figure and its hedges.
func (s *sentence) beforeFigure(i int) *term {
	for s.term(i-1).is(about, over, under, nearly) && s.term(i-1).is(plain) {
		i--
	}
	return s.term(i - 1)
}

// isAmountOfChange reports whether the figure at i stands as in "rose by 5", "up 5", "a drop of 5" or "5 higher".
func (s *sentence) isAmountOfChange(i int) bool {
	before, after := s.beforeFigure(i), s.term(i+1)
	j := slices.Index(s.terms, before)
	moves := func(t *term) bool { return t.is(up, down) && !t.is(factor) }
	switch {
	case moves(before):
		return true
	case before.first.folded == "by":
		return has(s.terms[:j], up, down, more, less, top)
	case before.is(by, of, from):
		return moves(s.term(j-1)) && !before.is(from)
	}
	return after.is(more, less) && (!after.is(direct) || after.is(under, over) && !after.is(judged) && s.terms[i].amount.percent) ||
		moves(after) && s.term(j).is(plain) && s.term(j).first.folded == "a"
}
