package verify

import (
	"math"
	"slices"
)

// eachStanding judges the places of a name's cells, each among the cells that differ from it only along the name's dimension.
func (c claim) eachStanding(n *name, sc scope, judge func(first, last int) verdict) verdict {
	points, used := c.narrow(c.column, sc.with(n))
	f := figureIn(c.own())
	if f != nil && len(points) > 1 && slices.Contains(points, f.cell) {
		return c.standing(f.cell, points, judge) // "West's highest was 120"
	}
	// A column of maxima has already ranked the rows behind each cell.
	if f != nil && f.cell.column == c.column && slices.Contains(points, f.cell) && c.column.hits(c.word.concepts) > 0 {
		return holds
	}
	fixed := filter(used, func(o *name) bool {
		return o != n && (o.context || o.at < 0 || c.terms[o.at].clause != c.word.clause || isPeriod(n) || isPeriod(o))
	})
	if len(points) == 1 {
		// In "the best month of 2024", the year is not used up by the month.
		fixed = append(fixed, filter(sc.names, func(o *name) bool {
			return isPeriod(n) && isPeriod(o) && o.context && !c.areAlike(o, n)
		})...)
		peers, _ := c.narrow(c.column, scope{names: fixed})
		return c.standing(points[0], peers, judge)
	}
	v := every(points, func(p point) verdict {
		peers, _ := c.narrow(c.column, scope{names: filter(namesOf(p), func(o *name) bool { return !c.areAlike(o, n) && (isLabel(o) || isLabel(n)) })})
		return c.standing(p, peers, judge)
	})
	if v == fails {
		return unproved // its total, which another table may hold, could still lead
	}
	return v
}

// standing gives the judge the first and last place that a cell shares with its equals.
func (c claim) standing(p point, peers []point, judge func(first, last int) verdict) verdict {
	size, ranked, sign := c.sizeOf()
	first, last := 1, 0
	for _, q := range peers {
		if gap := (size(q) - size(p)) * sign; gap > 0 {
			first, last = first+1, last+1
		} else if gap == 0 {
			last++
		}
	}
	terms := c.own()
	if math.IsNaN(size(p)) || last == 0 {
		return unproved
	}
	if c.ranksMovement(c.word.clause) && c.sign > 0 && has(terms, up, down) && size(p)*sign <= 0 {
		return c.settle(false) // the largest rise must be a rise
	}
	v := judge(first, last)
	// A row at hand that stands higher settles it, whatever rows are missing.
	isOutranked := first > 1 && (v == fails) != c.negated && !has(terms, ordinal)
	if isOutranked || p.sheet.isSortedBy(ranked, sign > 0) || c.hasAllPeers(p.sheet) {
		return v
	}
	return unproved
}

// isSortedBy reports whether the query sorted the rows by a column, or by one that is in step with it as its share is.
func (s *sheet) isSortedBy(ranked *column, descending bool) bool {
	return ranked != nil && s.order.Descending == descending && slices.ContainsFunc(s.measures, func(m *column) bool {
		isInStep := slices.Equal(m.concepts, ranked.concepts) && m.role != ranked.role && m.role+ranked.role == share
		return m.Name == s.order.Column && (m == ranked || isInStep)
	})
}

// hasAllPeers reports whether a table holds every row that a rank is among. One row with no order may be a
// filter's, unless the question asked for the highest or lowest.
func (c claim) hasAllPeers(s *sheet) bool {
	isAsked := s.order.Column == "" && (c.asked.classes.is(top) && c.sign > 0 || c.asked.classes.is(bottom) && c.sign < 0)
	return has(c.terms, shown) || s.isComplete() && (len(s.Rows) > 1 || isAsked)
}

// sizeOf returns what is ranked: the column's cells, or their movements. It also gives the column, if
// one holds those sizes, and the sign that makes the first place the largest.
func (c claim) sizeOf() (size func(point) float64, ranked *column, sign float64) {
	terms := c.own()
	if sign = c.sign; has(terms, loss) && !c.column.costly {
		sign = -sign
	}
	if !c.ranksMovement(c.word.clause) {
		return point.value, c.column, sign
	}
	if has(terms, down) {
		sign = -sign
	}
	if changes := c.column.changes(); len(changes) > 0 {
		// "Fastest" and "growth" mean the rate, and "largest increase" the amount, unless a figure says which.
		wantsRate := c.word.is(speed) || has(terms, change, percent)
		ranked = changes[max(slices.IndexFunc(changes, func(m *column) bool { return m.isPercent() == wantsRate }), 0)]
		if c.column.role == change {
			ranked = c.column
		}
		return func(p point) float64 { return point{ranked, p.row}.value() }, ranked, sign
	}
	return func(p point) float64 {
		earlier, ok := p.step(-1)
		switch {
		case !ok:
			return math.NaN()
		case c.word.is(speed) || has(terms, change):
			return (p.value() - earlier.value()) / math.Abs(earlier.value())
		}
		return p.value() - earlier.value()
	}, nil, sign
}
