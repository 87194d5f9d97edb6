package verify

import "slices"

// end is a period or a figure that a movement starts from or arrives at.
type end struct {
	period period
	cell   point
	base   bool
}

func (e end) isBase() bool { return e.base }

// judgeMovement checks up, down and flat for each subject, or for every row where none is named.
func (c claim) judgeMovement() verdict {
	if f := figureIn(c.own()); f.hasCell() && f.cell.role == change && !has(c.terms, only, all) && c.run() == 0 {
		return c.relatesChange(f.cell)
	}
	sc, excepted := c.movers()
	ends := c.ends()
	var claimed []point
	result := every(c.subjects(sc), func(sc scope) verdict {
		groups := c.groups(sc)
		claimed = append(claimed, groups...)
		v := every(groups, func(p point) verdict { return c.excepting(excepted, p).moves(p, ends) })
		if len(groups) > 1 && !c.groupsSettle(v) {
			return unproved
		}
		return v
	})
	if result == holds && has(c.own(), only) && len(sc.names) > 0 && figureIn(c.own()) == nil {
		return c.movesAlone(claimed, ends)
	}
	return result
}

// movers returns the rows that are said to move, and those that are said not to.
func (c claim) movers() (sc scope, excepted []*name) {
	excepted = filter(c.names, c.isExcepted)
	sc = c.scopeAt(c.at, true).keep(func(n *name) bool { return isLabel(n) && !slices.Contains(excepted, n) })
	followsList := slices.ContainsFunc(c.names, func(n *name) bool { return n.at < c.at && isLabel(n) && len(c.listOf(n)) > 1 })
	if !has(c.own(), all, others) || c.hasLabel(c.word.clause) || followsList {
		return sc, excepted
	}
	if has(c.own(), others) { // "A fell, while all the others grew"
		excepted = append(excepted, sc.names...)
	}
	return sc.keep(func(n *name) bool { return n.context && !slices.Contains(excepted, n) }), excepted
}

// groupsSettle reports whether a verdict on several groups is one on the claim. Groups that disagree say
// nothing of their total, and missing groups might disagree.
func (c claim) groupsSettle(v verdict) bool {
	if v == fails {
		return has(c.terms, all, not)
	}
	return c.column.sheet.isComplete() || has(c.terms, shown, top)
}

// excepting turns the claim round for a cell whose row is excepted from it.
func (c claim) excepting(excepted []*name, p point) claim {
	c.negated = c.negated != slices.ContainsFunc(excepted, func(n *name) bool { return slices.Contains(p.sheet.labels[p.row], n.label) })
	return c
}

func (s *sentence) isExcepted(n *name) bool {
	return isLabel(n) && has(s.clause(s.terms[s.listOf(n)[0].at].clause), except)
}

func (c claim) movesAlone(claimed []point, ends []end) verdict {
	if !c.column.sheet.isComplete() {
		return unproved
	}
	return every(c.groups(scope{}), func(p point) verdict {
		return verdictOf(slices.Contains(claimed, p) || c.moves(p, ends) == fails)
	})
}

// groups returns the first cell of each series that a scope allows.
func (c claim) groups(sc scope) []point {
	points, _ := c.narrow(c.column, sc)
	var firsts []point
	for _, p := range points {
		if p.sheet.timeOf(p.row).isZero() || !slices.ContainsFunc(firsts, p.sharesLabels) {
			firsts = append(firsts, p)
		}
	}
	return firsts
}

// ends gathers the periods and figures of the movement: from its clause up to the next claim or
// subject, and from earlier clauses where those give no period to arrive at.
func (c claim) ends() []end {
	k := c.word.clause
	ends := c.endsIn(k)
	for j := k + 1; j < len(c.clauses) && !c.endsMovement(j); j++ {
		ends = append(ends, c.endsIn(j)...)
	}
	for j := k - 1; j >= 0 && !slices.ContainsFunc(ends, func(e end) bool { return !e.base }); j-- {
		ends = append(ends, c.endsIn(j)...)
		if j > 0 && !slices.ContainsFunc(ends, end.isBase) && slices.ContainsFunc(c.namesIn(j), func(n *name) bool { return n.spans }) {
			ends = append(ends, c.endsIn(j-1)...)
		}
	}
	// "Compared with January, sales rose in March"
	if c.isBase(0) && k > 0 && !slices.ContainsFunc(ends, end.isBase) && figureIn(c.clause(0)) == nil {
		ends = append(ends, c.endsIn(0)...)
	}
	return ends
}

func (c claim) endsIn(k int) []end {
	if f := figureIn(c.clause(k)); f.hasCell() && f.cell.isLevel() && f.cell.sheet == c.column.sheet &&
		slices.Equal(f.cell.concepts, c.column.concepts) {
		return []end{{cell: f.cell, base: c.isBase(k)}}
	}
	var ends []end
	for _, n := range filter(c.namesIn(k), isPeriod) {
		ends = append(ends, end{period: n.period, base: n.base})
	}
	return ends
}

// endsMovement reports whether a clause starts on another claim or subject.
func (s *sentence) endsMovement(k int) bool {
	terms := s.clause(k)
	ranks := has(terms, top, bottom) && !terms[0].is(from, to) // "to a high of 120" goes on
	hasSubject := s.hasLabel(k) && !has(terms, except)
	return ranks || hasSubject || terms[0].isMark(";") || has(terms, turn, up, down, flat, more, less)
}
