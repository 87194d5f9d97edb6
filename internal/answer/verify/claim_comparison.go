package verify

import (
	"math"
	"slices"
)

// judgeComparison checks "A is higher than B", whether the sides are rows, periods or measures.
func (c claim) judgeComparison() verdict {
	if p, ok := c.statedChange(); ok {
		return c.relatesChange(p)
	}
	k := c.otherSide()
	if k < 0 {
		return c.judgeOneSided()
	}
	if len(c.rivalsIn(k)) > 0 {
		c.column = c.compared()
		return c.eachLeft(k, func(c claim, p point, left scope) verdict {
			return every(c.rivalsIn(k), func(rival *name) verdict { return c.versus(p, rival, left) })
		})
	}
	terms := c.clause(k)
	hasFigure, said := figureIn(terms) != nil, c.measureWords(terms)
	switch {
	case has(terms, others, all):
		return c.judgeRank()
	case has(terms, previous) && !hasFigure:
		return c.judgeMovement()
	case c.word.is(bottom), c.word.is(direct) && !hasFigure && len(said) == 0:
		return c.judgeOneSided()
	}
	if c.column = c.compared(); !hasFigure {
		c.column = c.otherThan(said)
	}
	return c.eachLeft(k, func(c claim, p point, _ scope) verdict { return c.relates(p.value(), c.standard(k, p), c.word.ratio) })
}

// eachLeft judges every cell that is compared with clause k. For a row that is excepted, the claim is turned round.
func (c claim) eachLeft(k int, judge func(c claim, p point, left scope) verdict) verdict {
	excepted := filter(c.names, c.isExcepted)
	left := c.leftScope(k).keep(func(n *name) bool { return !slices.Contains(excepted, n) })
	return every(c.subjects(left), func(sc scope) verdict {
		points := c.cellsIn(sc)
		if len(points) > 1 && !c.column.sheet.isComplete() {
			return unproved
		}
		return every(points, func(p point) verdict { return judge(c.excepting(excepted, p), p, sc) })
	})
}

// cellsIn narrows the claim's column, or else its measure's column for the period that the scope names.
func (c claim) cellsIn(sc scope) []point {
	for _, m := range append([]*column{c.column}, c.column.timeline()...) {
		if points, _ := c.narrow(m, sc); len(points) > 0 {
			return points
		}
	}
	return nil
}

// statedChange returns the cell of "5% higher" or "higher by 5%".
func (c claim) statedChange() (point, bool) {
	terms := c.own()
	f := figureIn(terms)
	if before := c.term(c.at - 1); before.isFigure() && c.isAmountOfChange(c.at-1) {
		f = before
	} else if c.word.is(direct) {
		return point{}, false
	}
	if !f.hasCell() || f.cell.role != change || has(terms, change) {
		return point{}, false
	}
	return f.cell, true
}

func (c claim) comparesMovements() bool {
	return c.word.is(speed, weak) && has(c.own(), up, down)
}

// compared returns the column of changes where the sentence compares movements: "A grew faster than B".
func (c claim) compared() *column {
	if !has(c.terms[:c.at+1], change) && !c.comparesMovements() {
		return c.column
	}
	changes := c.column.changes()
	if len(changes) == 0 || c.column.role == change {
		return c.column
	}
	return changes[len(changes)-1]
}

// otherThan returns the subject's column in "A is under budget", which cannot be the budget itself.
func (c claim) otherThan(said []string) *column {
	rest := filter(c.column.sheet.measures, func(m *column) bool { return m.role == "" && m.hits(said) == 0 })
	if c.column.hits(said) == 0 || slices.Contains(said, averageConcept) || len(rest) != 1 {
		return c.column
	}
	return rest[0]
}

// otherSide returns the clause that holds what the subject is compared with, or -1.
func (c claim) otherSide() int {
	k := c.word.clause
	if c.word.is(direct) {
		// "twice | as much as B"
		if c.word.is(factor) && c.isBare(k) && has(c.clause(k+1), same, than, versus, from) {
			return k + 1
		}
		return k
	}
	for j := k + 1; j < len(c.clauses) && !has(c.clause(j), turn, more, less, top, bottom); j++ {
		if c.isStandard(j) {
			return j
		}
	}
	return -1
}

// rivalsIn returns the names that open the other side: the first, and those listed with it.
func (c claim) rivalsIn(k int) []*name {
	names := c.namesIn(k)
	if len(names) == 0 || c.isSetting(names[0]) {
		return nil
	}
	return c.listFrom(names[0], false)
}

// isSetting reports whether a name on the other side applies to both, as March does in "above average in March".
func (c claim) isSetting(n *name) bool {
	followsMeasure := len(c.measureWords(c.terms[c.clauses[c.terms[n.at].clause]:n.at])) > 0
	hasCounterpart := slices.ContainsFunc(c.names, func(o *name) bool { return o.at < c.at && c.areAlike(o, n) })
	return n.context && !c.term(n.at+1).is(possessive) && followsMeasure && !hasCounterpart
}

// leftScope gathers the names of the subject. Those after the rival apply to both sides: "A beat B in March".
func (c claim) leftScope(k int) scope {
	sc := c.scopeAt(c.at, true).keep(func(n *name) bool {
		return n.at < c.clauses[k] || n.at >= 0 && c.terms[n.at].clause > k && n.context
	})
	if len(sc.names) == 0 || !c.refersBack() && c.at == c.lead(0) {
		// "Behind A comes B", and a subject that the last sentence named
		later := filter(c.names, func(n *name) bool { return c.terms[n.at].clause > k && !slices.Contains(c.rivalsIn(k), n) })
		sc.names = slices.Concat(sc.names, later, c.subject)
	}
	rivals := c.rivalsIn(k)
	for _, n := range c.namesIn(k) {
		if !slices.Contains(rivals, n) {
			sc.names = append(sc.names, n)
		}
	}
	sc.firm = min(len(sc.names), max(sc.firm, 1))
	return sc
}

// versus compares a cell with its like in the rival's row or period.
func (c claim) versus(p point, rival *name, left scope) verdict {
	// "A in March beat B in April" takes both names from the other side.
	names := []*name{rival}
	for _, n := range c.namesIn(c.term(rival.at).clause) {
		if n != rival {
			names = append(names, n)
		}
	}
	sc := scope{names: slices.Concat(namesOf(p), left.names)}.with(names...)
	columns := []*column{p.column}
	if isPeriod(rival) {
		columns = append(columns, p.timeline()...)
	}
	for _, m := range columns {
		if points, _ := c.narrow(m, sc); len(points) == 1 && points[0] != p {
			return c.relatesCells(p, points[0])
		} else if len(points) == 1 && len(left.names) == 0 && len(p.sheet.Rows) > 1 {
			return holds // "no month was higher than March" does not count March
		}
	}
	// The two columns of a comparison need not say their periods.
	if earlier, ok := p.step(-1); ok && earlier.row == p.row && isPeriod(rival) && p.sheet.stated == 0 {
		return c.relatesCells(p, earlier)
	}
	return unproved
}

func (c claim) relatesCells(p, q point) verdict {
	if c.comparesMovements() {
		if p.role != change {
			return unproved
		}
		if has(c.own(), down) {
			p, q = q, p
		}
	}
	return c.relates(p.value(), q.value(), c.word.ratio)
}

// standard returns the value of an other side that names no row: a figure, or another measure.
func (c claim) standard(k int, p point) float64 {
	if f := figureIn(c.clause(k)); f.hasCell() {
		return f.cell.value()
	} else if f != nil && f.amount.percent && p.isPercent() {
		return f.amount.value / p.toPercent[0]
	} else if f != nil {
		return f.amount.value
	}
	said := c.measureWords(c.clause(k))
	for _, m := range c.measures {
		if points, _ := c.narrow(m, scope{names: namesOf(p)}); m != p.column && m.hits(said) > 0 && m.role == "" && len(points) == 1 &&
			c.isMeant(m, said, func(*column) bool { return true }) {
			return points[0].value()
		}
	}
	if slices.Contains(said, averageConcept) && p.sheet.isComplete() && p.role == "" && !p.isPercent() &&
		!slices.Contains(p.concepts, averageConcept) {
		sum := 0.0
		for _, q := range p.points() {
			sum += q.value()
		}
		return sum / float64(len(p.sheet.Rows))
	}
	return math.NaN()
}
