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
	if f := figureIn(c.own()); f.hasCell() && f.cell.role == change && !has(c.terms, only, all) {
		return c.relatesChange(f.cell)
	}
	excepted := filter(c.names, c.isExcepted)
	sc := c.scopeAt(c.at, true).keep(func(n *name) bool { return isLabel(n) && !slices.Contains(excepted, n) })
	if has(c.own(), all, others) && !c.hasLabel(c.word.clause) &&
		!slices.ContainsFunc(c.names, func(n *name) bool { return n.at < c.at && isLabel(n) && len(c.listOf(n)) > 1 }) {
		// "A fell, while all the others grew"
		if has(c.own(), others) {
			excepted = append(excepted, sc.names...)
		}
		sc = sc.keep(func(n *name) bool { return n.context && !slices.Contains(excepted, n) })
	}
	ends := c.ends()
	var claimed []point
	result := every(c.subjects(sc), func(sc scope) verdict {
		groups := c.groups(sc)
		claimed = append(claimed, groups...)
		v := every(groups, func(p point) verdict {
			own := c
			own.negated = c.negated != slices.ContainsFunc(excepted, func(n *name) bool {
				return slices.Contains(p.sheet.labels[p.row], n.label)
			})
			return own.moves(p, ends)
		})
		// Groups that disagree say nothing of their total, and missing groups might disagree.
		if len(groups) > 1 && (v == holds && !c.column.sheet.isComplete() && !has(c.terms, shown, top) || v == fails && !has(c.terms, all, not)) {
			return unproved
		}
		return v
	})
	if result == holds && has(c.own(), only) && len(sc.names) > 0 && figureIn(c.own()) == nil {
		return c.movesAlone(claimed, ends)
	}
	return result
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
	for j := k + 1; j < len(c.clauses); j++ {
		terms := c.clause(j)
		if has(terms, turn, up, down, flat, more, less) || has(terms, top, bottom) && !terms[0].is(from, to) || terms[0].isMark(";") ||
			c.hasLabel(j) && !has(terms, except) {
			break
		}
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
