package query

import (
	"slices"
	"strings"
)

func (q *Query) dimensionNames() []string {
	return mapped(q.Dimensions, func(d Dimension) string { return d.Name })
}

func measureNames(measures []Measure) []string {
	return mapped(measures, func(m Measure) string { return m.Name })
}

// pick returns a name as the query spells it.
func pick(kind, name string, among []string) string {
	i := slices.IndexFunc(among, func(other string) bool { return strings.EqualFold(other, name) })
	if i < 0 {
		panic(unknown(kind, name, among))
	}
	return among[i]
}

// resolveReferences resolves all that names a result column.
func (s *schema) resolveReferences(q *Query) {
	dimensions := q.dimensionNames()
	pickDimension := func(name string) string { return pick("dimension", name, dimensions) }
	columns := slices.Clone(dimensions)
	for i := range q.Measures {
		m := &q.Measures[i]
		for _, name := range []*string{&m.Of, &m.Over} {
			if *name != "" {
				*name = pick("earlier measure", *name, measureNames(q.Measures[:i]))
			}
		}
		if m.Per = mapped(m.Per, pickDimension); m.Calc == Running && len(m.Per) == 0 {
			m.Per = s.besideTime(q)
		}
		columns = append(columns, q.columnsFor(m.Name, true)...)
	}
	q.Having = s.resolveHaving(q.Having, columns)
	q.LimitPer = mapped(q.LimitPer, pickDimension)
	q.Order = mapped(q.Order, func(o Order) Order { return Order{By: pick("result column", o.By, columns), Desc: o.Desc} })
	if len(q.Order) == 0 {
		q.Order = defaultOrder(q)
	}
	if q.Limit < 0 || q.Limit == 0 && len(q.LimitPer) > 0 {
		panic(malformed("Give a limit above zero.", "The limit is %d.", q.Limit))
	}
}

// timeDimension returns the position of the dimension along which time runs, or -1. Of several grains
// it is the finest.
func (s *schema) timeDimension(q *Query) int {
	for _, g := range grains {
		if i := slices.IndexFunc(q.Dimensions, func(d Dimension) bool { return d.Grain == g }); i >= 0 {
			return i
		}
	}
	return slices.IndexFunc(q.Dimensions, func(d Dimension) bool {
		c := s.column(d.Field)
		return c != nil && d.Part == "" && (c.Type.IsTime() || c.DatePart == "year")
	})
}

// besideTime names the dimensions that each have a series of their own.
func (s *schema) besideTime(q *Query) (beside []string) {
	along := s.timeDimension(q)
	for _, d := range q.Dimensions {
		if along >= 0 && !same(d.Value, q.Dimensions[along].Value) && !s.isCycle(d) {
			beside = append(beside, d.Name)
		}
	}
	return beside
}

// isCycle reports whether a dimension is the month or quarter within a year.
func (s *schema) isCycle(d Dimension) bool {
	c := s.column(d.Field)
	return d.Part == MonthOfYear || d.Part == QuarterOfYear || c != nil && (c.DatePart == "month" || c.DatePart == "quarter")
}

func defaultOrder(q *Query) []Order {
	var order []Order
	for _, g := range slices.Backward(grains) {
		for _, d := range q.Dimensions {
			if d.Grain == g {
				order = append(order, Order{By: d.Name})
			}
		}
	}
	if len(q.Measures) > 0 && (len(order) == 0 || len(order) < len(q.Dimensions)) {
		order = append(order, Order{By: q.Measures[0].Name, Desc: !q.listsLosses()})
	}
	return order
}

// listsLosses reports whether a query shows all groups whose first measure is below zero. The worst then matter most.
func (q *Query) listsLosses() bool {
	return q.Limit == 0 && slices.ContainsFunc(q.Having, func(x Filter) bool {
		return x.Measure == q.Measures[0].Name && x.Op == Less && !x.Not && len(x.Values) == 1 && operandText(x.Values[0]) == "0"
	})
}

func (s *schema) resolveHaving(filters []Filter, columns []string) []Filter {
	return mapped(filters, func(x Filter) Filter {
		if x.Has != nil || x.Open != nil || x.Field != nil || x.Measure != "" && x.Expr != "" {
			panic(malformed("Name a result column in measure, or move it to filters.", "A filter in having tests rows."))
		}
		x = s.resolveOperands(x)
		x.Any, x.All = s.resolveHaving(x.Any, columns), s.resolveHaving(x.All, columns)
		if x.Measure != "" {
			x.Measure = pick("result column", x.Measure, columns)
		}
		return x
	})
}

// inputsOf names the measures that a calc or a formula is derived from.
func (c *compiler) inputsOf(m Measure) []string {
	inputs := mapped(c.namesIn(m.Formula), func(name []string) string { return strings.Join(name, ".") })
	return slices.DeleteFunc(append(inputs, m.Of, m.Over), func(name string) bool { return name == "" })
}
