package verify

import (
	"cmp"
	"slices"
)

// scope holds the names that say which rows a figure or a claim is about, the most binding first.
type scope struct {
	names []*name
	// firm counts the first names, which a table must know. The others apply where it does.
	firm int
}

// scopeAt gathers the names for the term at i: those of its clause, then earlier ones, then later
// ones, then the last sentence's. With skipStandards, "A, ahead of B, sold 100" is about A.
func (s *sentence) scopeAt(i int, skipStandards bool) scope {
	t := s.terms[i]
	var own, earlier, later, spans []*name
	for _, n := range s.names {
		switch k := s.terms[n.at].clause; {
		case n.spans:
			spans = append(spans, n)
		case k == t.clause && skipStandards && s.returnsToSubject(n, i):
		case k == t.clause:
			own = append(own, n)
		case k < t.clause && (!skipStandards || !n.standard):
			earlier = append(earlier, n)
		case k > t.clause && !n.standard && !n.base && (s.datesAll(n) || s.looksAhead(i)):
			later = append(later, n)
		}
	}
	slices.SortStableFunc(own, func(a, b *name) int { return cmp.Compare(max(a.at-i, i-a.at), max(b.at-i, i-b.at)) })
	slices.Reverse(earlier)
	slices.Reverse(spans)
	if t.partner != nil {
		own = slices.Insert(filter(own, func(n *name) bool { return !s.areAlike(n, t.partner) }), 0, t.partner)
	}
	sc := scope{slices.Concat(own, earlier, later), len(own)}
	if len(own) == 0 && !s.speaksOfAll(i) {
		sc.firm = min(len(earlier), 1)
	}
	if t.isFigure() && !has(s.clause(t.clause), whole) && has(s.terms[:i], up, down) {
		sc.names = append(sc.names, spans...)
	}
	if s.refersBack() {
		sc.names = append(sc.names, s.subject...)
	}
	return sc
}

// returnsToSubject reports whether the figure at i may be A's in "A is behind B with 80", where n is B.
func (s *sentence) returnsToSubject(n *name, i int) bool {
	k := s.terms[i].clause
	opener := s.terms[s.clauses[k]]
	return n.standard && n.at+1 < i && s.terms[n.at+1].is(link) && !s.terms[n.at+1].is(at) &&
		opener.is(direct) && !opener.is(follows) && figureIn(s.terms[:i]) == nil
}

// datesAll reports whether a period reaches back over earlier clauses: "A had 100 and B had 80 in 2024".
func (s *sentence) datesAll(n *name) bool {
	return n.context && isPeriod(n) && !slices.ContainsFunc(s.clause(s.terms[n.at].clause), (*term).isClaim)
}

// looksAhead reports whether the term's subject may come after it: "At 100, Acme leads".
func (s *sentence) looksAhead(i int) bool {
	k := s.terms[i].clause
	lead := s.terms[s.lead(k)]
	opensWithFigure := s.terms[0].isFigure() || s.terms[0].is(about, over, under, nearly) && s.term(1).isFigure()
	return !s.terms[i].isFigure() || lead.is(link) || opensWithFigure || has(s.terms[:i], top, bottom, ordinal, follows)
}

// speaksOfAll reports whether a figure is set apart from the rows named before it: "out of 500".
func (s *sentence) speaksOfAll(i int) bool {
	k := s.terms[i].clause
	lead := s.terms[s.lead(k)]
	return has(s.clause(k), whole, all) && (figureIn(s.terms[:i]) != nil || !lead.is(link)) || lead.is(of) && figureIn(s.terms[:i]) != nil
}

// with puts more names first.
func (sc scope) with(names ...*name) scope {
	return scope{slices.Concat(names, sc.names), len(names)}
}

func (sc scope) keep(test func(*name) bool) scope {
	return scope{filter(sc.names, test), len(filter(sc.names[:sc.firm], test))}
}

func isLabel(n *name) bool { return n.label != "" }

func isPeriod(n *name) bool { return n.label == "" }

// narrow returns the cells of a column that a scope allows, and the names that picked them. Of
// several names along one dimension only the first counts.
func (c *checker) narrow(m *column, sc scope) (points []point, used []*name) {
	s := m.sheet
	points = m.points()
	var boundColumns []int
	var boundParts parts
	for i, n := range sc.names {
		if !s.knows(n) && i < sc.firm && !c.isFilter(s, n) {
			return nil, nil
		}
		open := filter(s.columnsOf[n.label], func(j int) bool { return !slices.Contains(boundColumns, j) })
		p := n.period.without(boundParts | ^s.stated)
		if len(open) == 0 && p.isZero() || isPeriod(n) && boundParts&^(1<<yearPart) != 0 &&
			p.parts()&^(1<<yearPart|1<<quarterPart|1<<monthPart) != 0 {
			continue
		}
		kept := filter(points, func(q point) bool {
			return slices.ContainsFunc(open, func(j int) bool { return s.labels[q.row][j] == n.label }) || isPeriod(n) && q.isIn(p)
		})
		if len(kept) == 0 {
			// Once a key has picked the row, the attributes of rows named earlier do not apply.
			if i >= sc.firm && slices.ContainsFunc(boundColumns, s.isKey) && len(s.Rows) > 1 && m.period.isZero() {
				continue
			}
			return nil, nil
		}
		if isLabel(n) {
			boundColumns = append(boundColumns, slices.Index(s.labels[kept[0].row], n.label))
		}
		points, used, boundParts = kept, append(used, n), boundParts|p.parts()
	}
	return points, used
}

// knows reports whether the table tells the name apart: it has the label, or dates as fine as the period.
func (s *sheet) knows(n *name) bool {
	if isLabel(n) {
		return s.columnsOf[n.label] != nil
	}
	return s.stated != 0 && n.period.parts()&^s.stated&^(1<<yearPart) == 0
}

func (p point) isIn(q period) bool {
	if !p.period.isZero() {
		return p.period.agrees(q) && p.sheet.timeOf(p.row).agrees(q)
	}
	dates := p.sheet.periods[p.row]
	return len(dates) == 0 || slices.ContainsFunc(dates, func(d period) bool { return !d.isZero() && d.agrees(q) })
}

// isFilter reports whether a table that does not show a name can still be about it as a whole.
func (c *checker) isFilter(s *sheet, n *name) bool {
	if s.title.names(n) {
		return true
	}
	// A total beside a breakdown is not about one of its rows.
	isRow := len(s.Rows) == 1 && slices.ContainsFunc(c.measures, func(m *column) bool {
		if !m.sheet.knows(n) {
			return false
		}
		points, _ := c.narrow(m, scope{names: []*name{n}})
		return len(points) < len(m.sheet.Rows)
	})
	return !isRow && (c.given.names(n) || isPeriod(n) && c.covers(n.period))
}

// covers reports whether some table has dates, all of them in the period.
func (c *checker) covers(p period) bool {
	return slices.ContainsFunc(c.sheets, func(s *sheet) bool {
		return len(s.Rows) > 1 && !slices.ContainsFunc(s.periods, func(dates []period) bool {
			return len(dates) == 0 || !dates[0].within(p)
		})
	})
}

// namesOf returns the names that pick a cell's row.
func namesOf(p point) []*name {
	var names []*name
	for _, key := range p.sheet.labels[p.row] {
		if key != "" {
			names = append(names, &name{label: key, at: -1})
		}
	}
	if t := p.sheet.timeOf(p.row); !t.isZero() {
		names = append(names, &name{period: t, at: -1})
	}
	return names
}
