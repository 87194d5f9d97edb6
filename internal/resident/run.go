package resident

import "slices"

// run is one statement under way.
type run struct {
	args   []any
	tables map[string]*stored
	steps  map[string]*relation
}

func (r *run) selection(s *selection) *relation {
	for _, step := range s.steps {
		r.steps[step.name] = r.selection(step.selection)
	}
	if len(s.union) > 0 {
		var parts []*relation
		for _, part := range s.union {
			parts = append(parts, r.selection(part))
		}
		return stacked(parts)
	}
	input := r.input(s, s.where)
	if s.isFold {
		return r.ordered(s, r.folded(s, input), &relation{})
	}
	return r.ordered(s, r.selected(s, input), input)
}

// input returns the rows that meet some conditions. It joins tables only to those that pass their own.
func (r *run) input(s *selection, where []*expr) *relation {
	var own, rest []*expr
	for _, e := range where {
		if e.readsOnly(s.from.alias) {
			own = append(own, e)
		} else {
			rest = append(rest, e)
		}
	}
	rows := r.filtered(r.source(s.from), own)
	for _, j := range s.joins {
		rows.leftJoin(r.value(j.to, rows), j.alias, r.tables[j.table], r.tables[j.table].columns[j.column])
	}
	rows = r.filtered(rows, rest)
	require(rows.rows <= mostTested)
	return rows
}

func (r *run) source(s source) *relation {
	if t := r.tables[s.table]; t != nil {
		from := &relation{rows: t.rows, isPart: true}
		for name, c := range t.columns {
			if from.add(s.alias, name, func() vector { return c.vector }); c.starts != nil {
				from.sortedBy = append(from.sortedBy, c)
			}
		}
		return from
	}
	inner := r.steps[s.step]
	if s.query != nil {
		inner = r.selection(s.query)
	}
	from := &relation{rows: inner.rows}
	for _, c := range inner.columns {
		from.columns = append(from.columns, column{s.alias, c.name, c.read})
	}
	return from
}

// filtered first joins the tests of one key, such as a period's bounds, which costs nothing for each row.
func (r *run) filtered(input *relation, conditions []*expr) *relation {
	if len(conditions) == 0 {
		return input
	}
	var tests []vector
	for _, e := range conditions {
		test := r.value(e, input)
		require(test.typ == condition)
		if at := slices.IndexFunc(tests, test.isCodedAs); at >= 0 {
			tests[at] = operations[and](tests[at], test)
		} else {
			tests = append(tests, test)
		}
	}
	return input.keeping(tests)
}

func (r *run) selected(s *selection, input *relation) *relation {
	out := &relation{rows: input.rows}
	for _, e := range s.columns {
		if e.op != star {
			out.add("", e.alias, func() vector { return r.value(e, input) })
			continue
		}
		require(!input.isPart || e.table == s.from.alias && s.from.table == "")
		for _, c := range input.columns {
			if e.table == "" || e.table == c.table {
				out.columns = append(out.columns, c)
			}
		}
	}
	return out
}

func (r *run) folded(s *selection, input *relation) *relation {
	g, keys := &grouping{input: input, of: zeros()[:input.rows], count: 1}, map[int]vector{}
	var firsts []int32
	for _, position := range s.keys {
		keys[position] = r.value(s.columns[position], input)
		firsts = g.split(keys[position])
	}
	groups, out := &relation{rows: g.count, groups: g}, &relation{rows: g.count}
	for position, e := range s.columns {
		out.add("", e.alias, func() vector {
			if key, isKey := keys[position]; isKey {
				return key.take(firsts)
			}
			return r.value(e, groups)
		})
	}
	return out
}

// ordered looks for a name among the result's columns first, as SQL does.
func (r *run) ordered(s *selection, out, input *relation) *relation {
	if len(s.orderBy) == 0 {
		require(s.limit == nil)
		return out
	}
	limit, keys := out.rows, make([]vector, len(s.orderBy))
	if s.limit != nil {
		most := r.value(s.limit, &relation{rows: 1}).cast(whole).row(0)
		require(!most.isNull && most.number >= 0)
		limit = int(min(most.number, int64(limit)))
	}
	for i, key := range s.orderBy {
		by := &expr{op: columnRef, name: key.name}
		if out.find("", key.name) != nil {
			keys[i] = r.value(by, out)
		} else {
			keys[i] = r.value(by, input)
		}
	}
	return out.take(leading(out.rows, limit, func(a, b int32) int {
		for i, key := range keys {
			if order := s.orderBy[i].compare(key.kind, key.row(a), key.row(b)); order != 0 {
				return order
			}
		}
		return 0
	}))
}

// compare puts NULL last in both directions.
func (s sortKey) compare(k kind, a, b cell) int {
	switch {
	case a.isNull || b.isNull:
		return int(truth(a.isNull).number - truth(b.isNull).number)
	case s.isDescending:
		return k.compare(b, a)
	}
	return k.compare(a, b)
}
