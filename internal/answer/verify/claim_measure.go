package verify

import "slices"

// columnsFor lists the columns that fit the measure named for the claim at i, the likeliest first.
func (s *sentence) columnsFor(i int) []*column {
	said, near := s.measureOf(i)
	fitting := filter(s.measures, func(m *column) bool { return s.isMeant(m, said, func(*column) bool { return true }) })
	score := func(m *column) (score int) {
		isKin := func(o *column) bool { return o != nil && slices.Equal(o.concepts, m.concepts) }
		for _, likely := range []bool{
			m == near, isKin(near) && m.sheet == near.sheet, isKin(near), isKin(s.topic), m.Name == m.sheet.order.Column,
			m.hits(s.asked.concepts) > 0, m.role == "", m.role == "" && m.isLatest(),
		} {
			if score *= 2; likely {
				score++
			}
		}
		return score
	}
	slices.SortStableFunc(fitting, func(a, b *column) int { return score(b) - score(a) })
	return fitting
}

// measureOf returns the words for a claim's measure, and the column of the figure that backs it.
func (s *sentence) measureOf(i int) (said []string, near *column) {
	k := s.terms[i].clause
	start := s.clauses[k]
	if s.terms[i].is(direct) && k > 0 {
		// What follows "above" is the other side, unless it reads "above B in sales".
		if j := slices.IndexFunc(s.terms[i:], func(t *term) bool { return t.name != nil }); j >= 0 && s.terms[i+j].clause == k {
			said = s.measureWords(s.terms[i+j : start+len(s.clause(k))])
		}
	} else {
		// In "the highest margin on sales of 100", the nearer word is the claim's.
		terms := s.clause(k)
		if j := slices.IndexFunc(terms[i-start:], func(t *term) bool { return t.is(link) }); j > 0 {
			said = s.measureWords(terms[:i-start+j])
		}
		if len(said) == 0 {
			said = s.measureWords(terms)
		}
	}
	order := []int{k}
	for j := k - 1; j >= 0; j-- {
		order = append(order, j)
	}
	for j := k + 1; j < len(s.clauses); j++ {
		order = append(order, j)
	}
	if next := s.clause(k + 1); len(next) > 0 && figureIn(s.clause(k)) == nil && !s.terms[i].is(direct) &&
		!slices.ContainsFunc(next, (*term).isClaim) && !has(next, turn, and) {
		order = slices.Insert(order, 1, k+1)
	}
	for _, j := range order {
		f := figureIn(s.clause(j))
		if f.hasCell() && (j < k || !s.isStandard(j) || len(s.namesIn(j)) > 0) {
			return said, f.cell.column
		}
		if len(said) == 0 && j < k {
			said = s.measureWords(s.clause(j))
		}
	}
	return said, nil
}
