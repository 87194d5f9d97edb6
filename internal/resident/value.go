package resident

// value computes an expression for each row.
func (r *run) value(e *expr, in *relation) vector {
	switch e.op {
	case columnRef:
		c := in.find(e.table, e.name)
		require(c != nil)
		return c.read()
	case literal:
		return constant(e.typ, e.value, in.rows)
	case parameter:
		return constant(parameterType(r.args[e.parameter]), cellOf(r.args[e.parameter]), in.rows)
	case cast:
		return r.value(e.args[0], in).cast(e.typ)
	case truncate:
		return truncated(r.value(e.args[0], in), e.name)
	case scalar:
		one := r.selection(e.query)
		require(one.rows == 1)
		v := one.columns[0].read()
		return constant(v.typ, v.row(0), in.rows)
	case exists:
		return r.exists(e.query, in)
	}
	if fold := aggregates[e.op]; fold != nil {
		require(in.groups != nil)
		return fold(in.groups, r.values(e.args, in.groups.input)...)
	}
	require(operations[e.op] != nil)
	return operations[e.op](r.values(e.args, in)...)
}

func (r *run) values(exprs []*expr, in *relation) []vector {
	all := make([]vector, len(exprs))
	for i, e := range exprs {
		all[i] = r.value(e, in)
	}
	return all
}

func parameterType(arg any) typ {
	switch arg.(type) {
	case string:
		return typ{kind: text}
	case int64:
		return whole
	case float64:
		return typ{kind: float}
	case bool:
		return condition
	}
	panic(unsure{})
}

// exists takes a subquery whose first condition alone ties it to the outer row.
func (r *run) exists(s *selection, outer *relation) vector {
	require(len(s.where) > 0 && s.where[0].op == equal && !s.isFold && s.limit == nil)
	inner, ours := r.input(s, s.where[1:]), s.where[0].args[1]
	require(ours.op == columnRef && inner.find(ours.table, ours.name) == nil)
	theirs, key := r.value(s.where[0].args[0], inner), r.value(ours, outer)
	require(theirs.typ == key.typ && key.kind != float && theirs.size() <= mostValues)
	isUsed, found := make([]bool, theirs.size()), make(map[cell]bool, min(theirs.size(), inner.rows))
	for _, code := range theirs.codes {
		if !isUsed[code] {
			isUsed[code], found[theirs.at(code)] = true, true
		}
	}
	return combine(condition, []vector{key}, func(c []cell) cell { return truth(!c[0].isNull && found[c[0]]) })
}
