package query

import "slices"

func (s *schema) resolveFilters(filters []Filter) []Filter { return mapped(filters, s.resolveFilter) }

func (s *schema) resolveFilter(x Filter) Filter {
	if x.Measure != "" {
		panic(malformed("Move it to having.", "A filter on rows names the measure %q.", x.Measure))
	}
	x = s.resolveOperands(x)
	switch {
	case x.Has != nil:
		x.Has = s.resolveRelated(*x.Has)
	case x.Open != nil:
		x.Open = &Open{Opened: s.field(x.Open.Opened), Closed: s.field(x.Open.Closed), At: x.Open.At}
	case len(x.Any)+len(x.All) > 0:
		x.Any, x.All = s.resolveFilters(x.Any), s.resolveFilters(x.All)
	default:
		x.Value, x.Other = s.resolveValue(x.Value), s.resolveOptional(x.Other)
	}
	return x
}

// resolveOperands checks the shape of any filter, and resolves what it compares with.
func (s *schema) resolveOperands(x Filter) Filter {
	requireOneOf("op", x.Op, Is, IsNot, Less, AtMost, Greater, AtLeast, Between, Contains, StartsWith, EndsWith, IsNull, NotNull)
	requireOneOf("part", x.Part, parts...)
	checkFilter(x)
	x.Values = slices.Clone(x.Values)
	if x.Period != nil {
		x.Period = s.resolvePeriod(*x.Period)
	}
	if x.Query != nil {
		x.Query = &s.subquery(x.Query).resolved
	}
	return x
}

func checkFilter(x Filter) {
	operands := countSet(len(x.Values) > 0, x.Other != nil, x.Query != nil)
	isTest := x.Field != nil || x.Expr != "" || x.Measure != ""
	takesNone := x.Op == "" || x.Op == IsNull || x.Op == NotNull
	isOrdering := orderings[x.Op] != "" && x.Op != Is
	for _, rule := range []struct {
		broken bool
		cause  string
	}{
		{countSet(isTest, x.Has != nil, x.Open != nil, len(x.Any) > 0, len(x.All) > 0) != 1, "needs exactly one of a tested value, has, open, any and all"},
		{!isTest && (x.Op != "" || x.Period != nil || x.Part != ""), "has an op, period or part but no value to test"},
		{x.Period != nil && (x.Op != "" || x.Part != ""), "has a period and also an op or a part"},
		{takesNone && operands > 0, "has operands but no op that takes them"},
		{!takesNone && operands != 1, "needs exactly one of values, other and query"},
		{x.Op == Between && len(x.Values) != 2, "needs two values for between"},
		{isOrdering && len(x.Values) > 1, "takes one value for " + string(x.Op)},
		{!takesNone && orderings[x.Op] == "" && x.Op != IsNot && len(x.Values) == 0, "needs values for " + string(x.Op)},
	} {
		if rule.broken {
			panic(malformed("Correct the filter.", "A filter %s.", rule.cause))
		}
	}
}

func (s *schema) resolveRelated(r Related) *Related {
	switch {
	case r.Entity != "" && r.Field != nil:
		panic(malformed("Keep one of them.", "A has names both an entity and a field."))
	case r.Entity != "":
		r.Entity = s.entity(r.Entity).Name
	case r.Field != nil:
		r.Field = new(s.field(*r.Field))
	}
	r.Table, r.Via, r.Filters = s.table(r.Table).Name, s.links(r.Via), s.resolveFilters(r.Filters)
	return &r
}

func (s *schema) resolvePeriod(p Period) *Period {
	if r := p.Relative; r != nil {
		checkSpan(Span{Count: max(r.Last, r.Offset, -r.Offset, 1), Grain: r.Grain})
		if r.Last < 0 || r.Offset < -maxCount || r.Last > 0 && (r.Offset != 0 || r.ToDate) {
			panic(malformed("Give last above zero, or an offset.", "A relative period is not clear."))
		}
		p = p.Bounds(s.today())
	}
	switch {
	case !p.To.IsZero() && !p.From.Before(p.To.Time):
		panic(malformed("Let to be the day after the last one.", "The period from %s up to %s holds no day.", p.From, p.To))
	case p.From.Year() < 1 || p.To.Year() > 9999:
		panic(malformed("Use the years 1 to 9999.", "A period lies outside the calendar."))
	}
	return &p
}

func checkSpan(span Span) {
	requireOneOf("grain of a period", span.Grain, grains[1:]...)
	if span.Grain == "" || span.Count < 1 || span.Count > maxCount {
		panic(malformed("Correct it.", "A length of time needs a grain, and a count from 1 to %d.", maxCount))
	}
}

func (s *schema) resolveCompare(q *Query) {
	if q.Compare == nil {
		return
	}
	if (q.Compare.Back != nil) == (len(q.Compare.Against) > 0) {
		panic(malformed("Give one of them.", "A comparison needs exactly one of back and against."))
	}
	compare := Compare{Against: s.resolveFilters(q.Compare.Against)}
	if back := q.Compare.Back; back != nil {
		checkSpan(*back)
		compare.Back = new(*back)
	}
	q.Compare = &compare
}

// eachFilter visits the filters of a resolved query, which owns them, down to those inside a Has.
func (q *Query) eachFilter(visit func(*Filter)) {
	var walk func([]Filter)
	walk = func(filters []Filter) {
		for i := range filters {
			visit(&filters[i])
			walk(filters[i].Any)
			walk(filters[i].All)
			if has := filters[i].Has; has != nil {
				walk(has.Filters)
			}
		}
	}
	walk(q.Filters)
	for _, m := range q.Measures {
		walk(m.Filters)
	}
	if q.Compare != nil {
		walk(q.Compare.Against)
	}
}
