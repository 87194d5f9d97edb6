package verify

import (
	"errors"
	"fmt"
	"slices"
)

// belongs tells why the figure at i cannot be a cell, judging by the measure and the row that its sentence names.
func (s *sentence) belongs(i int, p point) error {
	t := s.terms[i]
	if !s.namesMeasure(i, p.column) {
		return fmt.Errorf("is in the column %q, but the sentence speaks of another measure", p.Name)
	}
	if err := s.fitsRole(i, p.column); err != nil {
		return err
	}
	// "100 the month before" is placed by the period after it.
	isEarlier := s.isBase(t.clause) && len(s.namesIn(t.clause)) == 0 && t.partner == nil
	if later, ok := p.step(1); ok && isEarlier && s.namesRow(i, later, true) {
		return nil
	}
	if !s.namesRow(i, p, false) {
		return errors.New("is not in the row that the sentence names; name that row in the same clause")
	}
	if !s.isWholeSpan(i, p) {
		return errors.New("is not known to cover the periods that the sentence names")
	}
	return s.fitsWholeList(i, p)
}

func (s *sentence) namesRow(i int, p point, isLater bool) bool {
	k := s.terms[i].clause
	// After "ahead of B," a figure may be either side's, unless a bracket or a "which" ties it to B.
	isTied := s.terms[s.clauses[k]].isMark("(") || has(s.clause(k), which)
	for _, skipStandards := range []bool{false, true} {
		points, used := s.narrow(p.column, s.scopeAt(i, skipStandards))
		if slices.Contains(points, p) && (len(points) == 1 && s.isNamed(p, used) || !isLater && s.standsOut(i, p, points)) {
			return true
		}
		if isTied && s.term(s.clauses[k]-1).name != nil {
			break
		}
	}
	return false
}

// isNamed refuses "sales were 100" for the one row of a top 1, unless its name has been said.
func (s *sentence) isNamed(p point, used []*name) bool {
	return len(used) > 0 || p.sheet.isComplete() || has(s.terms, top, bottom) || len(s.subject) > 0 || len(namesOf(p)) == 0
}

// standsOut reports whether words pick the cell from several: the highest, the first or the last.
func (s *sentence) standsOut(i int, p point, points []point) bool {
	k := s.terms[i].clause
	terms := s.clause(k)
	isMost := !slices.ContainsFunc(points, func(q point) bool { return q.value() > p.value() })
	isLeast := !slices.ContainsFunc(points, func(q point) bool { return q.value() < p.value() })
	if has(s.terms[:i], spread) {
		return (isMost || isLeast) && (p.sheet.isComplete() || has(s.terms, shown, top, bottom))
	}
	for j := k; j >= 0 && (j == k || figureIn(s.clause(j)) == nil); j-- {
		if ranks := filter(s.clause(j), func(t *term) bool { return t.is(top, bottom) }); len(ranks) > 0 {
			return ranks[0].place == 0 && (isMost || isLeast)
		}
	}
	if has(s.terms, all) && isMost && isLeast {
		return true
	}
	isOneSeries := !slices.ContainsFunc(points, func(q point) bool { return !p.sharesLabels(q) })
	if !isOneSeries || !p.sheet.isComplete() || p.sheet.timeOf(p.row).isZero() {
		return false
	}
	return has(terms, from, opening) && p == slices.MinFunc(points, point.compareTime) ||
		has(terms, to, closing) && p == slices.MaxFunc(points, point.compareTime)
}

// isWholeSpan checks "from January to June, sales were 500" against the question or a trend's ends.
func (s *sentence) isWholeSpan(i int, p point) bool {
	ends := filter(s.names, func(n *name) bool { return n.spans })
	if len(ends) < 2 || p.sheet.stated != 0 || s.terms[i].partner != nil || s.given.names(ends[0]) && s.given.names(ends[1]) {
		return true
	}
	return slices.ContainsFunc(s.measures, func(m *column) bool {
		points := m.points()
		return len(points) > 0 && m.sheet.knows(ends[0]) &&
			slices.MinFunc(points, point.compareTime).isIn(ends[0].period) && slices.MaxFunc(points, point.compareTime).isIn(ends[1].period)
	})
}

// fitsWholeList refuses "A and B made 100" unless each of them did.
func (s *sentence) fitsWholeList(i int, p point) error {
	sc := s.scopeAt(i, false)
	if s.terms[i].partner != nil || len(sc.names) == 0 || sc.names[0].at < 0 || sc.names[0].at > i || sc.names[0].spans ||
		!p.sheet.knows(sc.names[0]) {
		return nil
	}
	list := s.listOf(sc.names[0])
	for _, n := range list[:slices.Index(list, sc.names[0])] {
		points, _ := s.narrow(p.column, sc.with(n))
		if !list[0].standard && (len(points) != 1 || points[0].value() != p.value()) {
			return errors.New("is one row's, but the sentence gives it to several")
		}
	}
	return nil
}
