package query

import (
	"cmp"
	"slices"

	"assay/internal/catalog"
)

var (
	grains = []Grain{Hour, Day, Week, Month, Quarter, Year}
	parts  = []Part{HourOfDay, DayOfWeek, DayOfMonth, MonthOfYear, QuarterOfYear}
)

// resolve checks the shape of a query and returns a copy with everything spelled out.
// What depends on types and paths is checked as the select tree is built.
func (s *schema) resolve(q Query, isTop bool) Query {
	defer func(outer string) { s.listed = outer }(s.listed)
	s.listed = q.Table
	q.Dimensions = mapped(q.Dimensions, s.resolveDimension)
	q.Measures = mapped(q.Measures, s.resolveMeasure)
	if len(q.Measures) == 0 {
		s.resolveList(&q)
	} else if q.Table != "" {
		q.Table = s.table(q.Table).Name
	}
	q.Filters = s.resolveFilters(q.Filters)
	s.resolveCompare(&q)
	s.dateBalances(&q)
	if isTop {
		q.Measures = s.withWeightedAverages(q.Measures)
	}
	s.addCurrencies(&q)
	s.nameColumns(&q)
	s.resolveReferences(&q)
	s.separateCurrencies(&q)
	if q.KeepEmpty && (len(q.Measures) == 0 || len(q.Dimensions) != 1 || q.Dimensions[0].Entity == "") {
		panic(malformed("Group by one entity, and filter amounts to one currency.", "keep_empty needs measures and exactly one dimension, an entity."))
	}
	return q
}

func (s *schema) resolveValue(v Value) Value {
	switch {
	case v.Field != nil && v.Expr != "":
		panic(malformed("Keep one of them.", "A value has both a field and an expr."))
	case v.Field != nil:
		f := *v.Field
		f.Table = cmp.Or(f.Table, v.Table)
		f = s.field(f)
		return Value{Field: &f}
	case v.Expr == "":
		panic(malformed("Give it one.", "A value has neither a field nor an expr."))
	}
	if names := s.namesIn(v.Expr); v.Table == "" && len(names) > 0 {
		// A bare name belongs to the table itself, and a qualified one may belong to another.
		v.Table = s.field(fieldOf(slices.MinFunc(names, func(a, b []string) int { return len(a) - len(b) }))).Table
	}
	v.Table = s.table(v.Table).Name
	return v
}

func (s *schema) resolveOptional(v *Value) *Value {
	if v == nil {
		return nil
	}
	return new(s.resolveValue(*v))
}

func (s *schema) resolveDimension(d Dimension) Dimension {
	requireOneOf("grain", d.Grain, grains...)
	requireOneOf("part", d.Part, parts...)
	switch cuts := countSet(d.Grain != "", d.Part != "", d.Bin != 0); {
	case cuts > 1:
		panic(malformed("Keep one of them.", "A dimension has more than one of grain, part and bin."))
	case d.Bin < 0 || !isFinite(d.Bin):
		panic(malformed("Give a width above zero.", "A bin is %v wide.", d.Bin))
	case d.Entity != "" && (cuts > 0 || d.Value != Value{}):
		panic(malformed("Give the entity alone.", "A dimension has an entity and also a value, grain, part or bin."))
	}
	d.Via = s.links(d.Via)
	if d.Entity != "" {
		e := s.entity(d.Entity)
		if d.Entity = e.Name; len(e.Key)+len(e.Label) == 0 {
			panic(unanswerable("Use one of its columns.", "Nothing names or identifies each %s.", e.Name))
		}
		return d
	}
	if d.Value = s.resolveValue(d.Value); d.Field != nil && len(d.Via) > 0 {
		d.Field.Via, d.Via = append(d.Via, d.Field.Via...), nil
	}
	return d
}

func (s *schema) resolveMeasure(m Measure) Measure {
	requireOneOf("agg", m.Agg, Sum, Avg, Min, Max, Count, CountDistinct, Median, Percentile, StdDev, Variance, Correlation)
	requireOneOf("calc", m.Calc, Share, Running, Rank, Mean, Ratio, Difference)
	checkMeasure(m)
	m.Filters, m.With = s.resolveFilters(m.Filters), s.resolveOptional(m.With)
	switch {
	case m.Metric != "":
		m.Metric = s.metric(m.Metric).Name
	case m.Entity != "":
		m.Entity, m.Agg, m.Table = s.entity(m.Entity).Name, Count, ""
	case m.Agg == Count && m.Field == nil && m.Expr == "":
		m.Table = s.table(m.Table).Name
	case m.Agg != "":
		if m.Value = s.resolveValue(m.Value); len(m.place().via) > 0 {
			panic(malformed("Put the link on a dimension or a filter.", "A measure reads its own table, so %s cannot name a link.", m.Field))
		}
	}
	return m
}

func checkMeasure(m Measure) {
	hasValue := m.Field != nil || m.Expr != ""
	for _, rule := range []struct {
		broken bool
		cause  string
	}{
		{countSet(m.Metric != "", m.Agg != "", m.Calc != "", m.Formula != "") != 1, "needs exactly one of metric, agg, calc and formula"},
		{m.Agg == "" && hasValue, "has a field or expr but no agg"},
		{m.Entity != "" && (hasValue || m.Agg != Count && m.Agg != CountDistinct), "can only count an entity, with no field or expr"},
		{m.Fraction != 0 && m.Agg != Percentile, "has a fraction but is no percentile"},
		{!(m.Fraction >= 0 && m.Fraction <= 1), "needs a fraction from 0 to 1"},
		{m.Agg == Correlation && m.With == nil, "needs a second value in with to correlate"},
		{m.With != nil && m.Agg != Correlation && m.Agg != Avg, "has a with but is no correlation or average"},
		{m.isDerived() && len(m.Filters) > 0, "cannot filter a calc or a formula"},
		{(m.Calc != "") != (m.Of != ""), "needs calc and of together"},
		{(m.Calc == Ratio || m.Calc == Difference) != (m.Over != ""), "needs over for a ratio or a difference, and only then"},
		{len(m.Per) > 0 && !m.isWindow(), "has a per but is no share, running total, rank or mean"},
	} {
		if rule.broken {
			panic(malformed("Correct the measure.", "A measure %s.", rule.cause))
		}
	}
}

func (m Measure) isDerived() bool { return m.Calc != "" || m.Formula != "" }

func (m Measure) isWindow() bool { return slices.Contains([]Calc{Share, Running, Rank, Mean}, m.Calc) }

// sourceOf returns what a metric or an aggregate reads, and so its home table.
func (s *schema) sourceOf(m Measure) Value {
	switch {
	case m.Metric != "":
		metric := s.metric(m.Metric)
		return Value{Table: s.table(metric.Table).Name, Expr: metric.Expression}
	case m.Entity != "":
		return Value{Table: s.entity(m.Entity).Table}
	}
	return m.Value
}

// resolveList finds the table of a list, and shows all its columns when none are named.
func (s *schema) resolveList(q *Query) {
	if q.Compare != nil {
		panic(malformed("Add a measure.", "A list has nothing to compare."))
	}
	if q.Table == "" {
		for _, d := range q.Dimensions {
			if other := s.placeOf(d).table; q.Table == "" || !s.reachesOne(q.Table, other) && s.reachesOne(other, q.Table) {
				q.Table = other
			}
		}
	}
	t := s.table(q.Table)
	if q.Table = t.Name; len(q.Dimensions) == 0 {
		q.Dimensions = mapped(t.Columns, func(c *catalog.Column) Dimension { return Dimension{Value: Column(t.Name, c.Name)} })
	}
}

// withWeightedAverages follows the plain average of a price with its quantity-weighted one.
func (s *schema) withWeightedAverages(measures []Measure) []Measure {
	var all []Measure
	for _, m := range measures {
		all = append(all, m)
		if m.Agg != Avg || m.Field == nil || m.With != nil || m.Hidden {
			continue
		}
		weight := s.table(m.Field.Table).Column(s.column(m.Field).WeightedBy)
		if weight == nil || weight.Doubt != nil || slices.ContainsFunc(measures, func(other Measure) bool {
			return other.Agg == Avg && other.With != nil && same(other.Value, m.Value) && same(other.Filters, m.Filters)
		}) {
			continue
		}
		if m.With = new(Column(m.Field.Table, weight.Name)); m.Name != "" {
			m.Name = "weighted " + m.Name
		}
		all = append(all, m)
	}
	return all
}
