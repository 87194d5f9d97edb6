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
	if len(sc.names) == 0 {
		return c.judgeMovement()
	}
	subject := sc.names[max(slices.IndexFunc(sc.names, isLabel), 0)]
	before := filter(c.names, func(n *name) bool { return n.at < subject.at })
	slices.Reverse(before)
	for _, rival := range slices.Concat(before, c.subject, c.names) {
		if c.areAlike(rival, subject) && (rival.label != subject.label || rival.period != subject.period) {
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
