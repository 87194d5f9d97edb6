package verify

import "slices"

// judgeOneSided checks "B was lower" against the row named before it, and else as a movement.
func (c claim) judgeOneSided() verdict {
	sc := c.scopeAt(c.at, true)
	if c.word.is(bottom) && !has(c.own(), same) {
		c.sign = -1
		if v := c.judgeRank(); v == holds {
			return v
		}
	}
	if p, q, ok := c.figuresAround(); ok {
		return c.relatesCells(p, q)
	}
	if len(sc.names) == 0 {
		return c.judgeMovement()
	}
	subject := sc.names[max(slices.IndexFunc(sc.names, isLabel), 0)]
	before := filter(c.names, func(n *name) bool { return n.at < subject.at })
	slices.Reverse(before)
	for _, rival := range slices.Concat(before, c.subject, c.names) {
		if c.areAlike(rival, subject) && !rival.isSame(subject) {
			own, _ := c.narrow(c.column, sc)
			other, _ := c.narrow(c.column, sc.with(rival))
			if len(own) == 1 && len(other) == 1 {
				return c.relatesCells(own[0], other[0])
			}
		}
	}
	if rival := c.onlyRival(subject); rival != nil && len(c.column.timeline()) < 2 {
		// "X is stronger in A and B"
		places := filter(c.names, func(n *name) bool { return n.context && !c.areAlike(n, subject) })
		return every(append(places, subject), func(place *name) verdict {
			own, _ := c.narrow(c.column, sc.with(subject, place))
			return every(own, func(p point) verdict { return c.versus(p, rival, sc) })
		})
	}
	if c.term(c.at-1).first.folded == "the" { // "of the two, A has the higher sales"
		return c.judgeRank()
	}
	return c.judgeMovement()
}

// onlyRival returns the other label of a column that has just two, since it goes without saying.
func (c claim) onlyRival(n *name) *name {
	s := c.column.sheet
	for _, j := range s.columnsOf[n.label] {
		if i := slices.IndexFunc(s.labels, func(row []string) bool { return row[j] != n.label }); s.distinct(j) == 2 && s.isComplete() {
			return &name{label: s.labels[i][j], at: -1}
		}
	}
	return nil
}

// figuresAround returns the two sides of "began at 100 in March and ended higher, at 120 in June".
func (c claim) figuresAround() (after, before point, ok bool) {
	k := c.word.clause
	f := figureIn(c.clause(k + 1))
	if !c.isBare(k) || !f.hasCell() || !c.terms[c.lead(k+1)].is(link) {
		return after, before, false
	}
	for _, t := range slices.Backward(c.terms[:c.at]) {
		if t.hasCell() && t.cell != f.cell && (t.cell.column == f.cell.column || slices.Contains(f.cell.timeline(), t.cell.column)) {
			return f.cell, t.cell, true
		}
	}
	return after, before, false
}
