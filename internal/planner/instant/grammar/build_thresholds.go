package grammar

import (
	"slices"

	"assay/internal/planner/instant/schema"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/query"
	"assay/internal/table"
)

// compared returns the figure that a comparison tests: its own, else the question's, else the default.
func (r *reader) compared(c *comparison) *measure {
	switch {
	case c.measure != nil && c.measure.thing == nil && c.measure.isCount():
		c.measure.thing = r.occasionsOf(c.owner)
	case c.measure != nil && c.measure.thing == nil && len(r.measures) == 1 && !r.measures[0].isCount():
		c.measure.thing = r.measures[0].thing // "who owes over 1000 in total"
	case c.measure != nil && c.measure.thing == nil:
		c.measure.thing = r.defaultFigure(c.owner)
	case c.measure != nil:
	case len(r.measures) > 0 && (!r.measures[0].isCount() || !r.measures[0].thing.Same(c.owner)):
		c.measure = r.measures[0]
	default:
		c.measure = &measure{thing: r.defaultFigure(c.owner)}
		r.Cost += costDefault
	}
	if c.measure.thing == nil {
		r.fail("figure_unnamed")
		return nil
	}
	if amount := r.Schema.AmountOf(c.measure.thing.Table); c.measure.totalled &&
		(amount == nil || c.measure.thing.Is(vocabulary.Unwanted)) {
		r.fail("figure_unnamed")
	} else if c.measure.totalled {
		c.measure = &measure{thing: amount, text: c.measure.text}
	}
	return c.measure
}

// isOfGroups reports whether a condition compares the total of several rows, as in "customers with over 50k in sales".
func (r *reader) isOfGroups(c *condition) bool {
	if c.threshold == nil {
		return false
	}
	m, owner, other := r.compared(c.threshold), c.threshold.owner, c.threshold.other
	if m == nil {
		return false
	}
	_, perRow := m.thing.Value()
	switch {
	case m.rate != nil, m.over != nil, m.isCount(), !perRow, c.threshold.within != nil:
		return true
	case owner == nil:
		return len(r.dims) > 0 && (m.agg != "" || r.subject != nil && r.subject.isTime() && !m.thing.IsAveraged() ||
			len(r.measures) > 0 && m.thing.Same(r.measures[0].thing))
	case r.identifiesRow(owner) && r.leadsTo(owner, m.thing) && m.agg == "", owner.IsRow() && r.leadsTo(owner, m.thing):
		return false
	case c.threshold.fold == query.Avg && m.thing.IsAveraged() && !owner.Is(vocabulary.Event) &&
		!m.thing.Unit().IsMoney() && r.hasSeveral(owner, m.thing):
		// Products that are rated above average are not those that got one good rating.
		return true
	case m.agg == "" && (c.threshold.op == query.Is && m.thing.Metric == nil || m.each && c.threshold.fold == "" ||
		r.describesCounted(m)):
		// No one asks for a total of exactly 102.76.
		return false
	}
	return m.agg != "" || m.thing.IsMeasure() && !m.thing.IsAveraged() &&
		(other == nil || (r.isChild(m.thing, other.thing) || other.thing.IsPlanned()) && !other.thing.IsAveraged())
}

// operands gives a filter a comparison's operator and numbers. "Over 50%" is over 0.5 for a figure kept as a fraction.
func (r *reader) operands(f *query.Filter, c *comparison) {
	f.Op = c.op
	t := c.measure.thing
	fraction := c.measure.rate != nil || c.measure.fraction || t.Unit() == table.Fraction
	hundredths := t.Unit() == table.Percent
	for _, n := range c.numbers {
		switch {
		case n.Money && (c.measure.isCount() || fraction), n.Percent && !fraction && !hundredths:
			r.unplaced(n.Text)
		case n.Percent && fraction:
			n.Number /= 100
		}
		f.Values = append(f.Values, n.Number)
	}
}

func (r *reader) rowThreshold(c *condition) query.Filter {
	t, f := c.threshold, c.filter
	if r.compared(t) == nil {
		return f
	}
	var perRow bool
	if f.Value, perRow = t.measure.thing.Value(); !perRow || t.measure.isCount() {
		r.unplaced(t.measure.text)
		return f
	}
	r.reach(t.measure.thing)
	r.operands(&f, t)
	switch {
	case t.fold != "":
		f.Query = &query.Query{Measures: []query.Measure{{Agg: t.fold, Value: f.Value}},
			Filters: r.among(t, r.periodsOn(t.measure.thing))}
	case t.other != nil:
		if r.reach(t.other.thing); t.owner != nil && t.owner.Entity != nil && t.owner.Entity.Repeats && t.other.thing.Is(vocabulary.Ceiling) {
			r.unplaced(t.other.text) // it bounds a customer's total, and stands on each of their rows
		}
		other, ok := t.other.thing.Value()
		if f.Other = &other; !ok {
			r.unplaced(t.other.text)
		}
	}
	return f
}

// periodsOn returns the question's one period, as a filter on the rows of a figure that are dated by it.
func (r *reader) periodsOn(figure *schema.Thing) []query.Filter {
	periods := r.periods()
	if len(periods) != 1 || figure.Table.Time == "" || r.rowOf(figure) == nil || !r.rowOf(figure).Is(vocabulary.Event) {
		return nil
	}
	return []query.Filter{r.timeFilter(periods[0])}
}

// addGroupThreshold tests the query's own groups when they are the comparison's owners, and otherwise
// keeps the rows of the owners that pass.
func (r *reader) addGroupThreshold(c *condition) {
	owner := c.threshold.owner
	if owner != nil && !r.anyDim(func(g *grouping) bool { return r.standsFor(g.thing, owner) }) {
		member := r.membership(c)
		if r.isAbout(owner) && len(r.dims) == 0 {
			// The other conditions went into the test, and the count needs no more.
			r.Query.Filters = nil
		}
		r.Query.Filters = append(r.Query.Filters, member)
		return
	}
	if len(r.Query.Dimensions) == 0 {
		r.unplaced(c.text)
		return
	}
	if r.lists {
		// The list becomes a breakdown, which shows the figure that was tested.
		r.Query.Table, r.Query.Distinct, r.lists = "", false, false
	}
	r.having(&r.Query, c)
}

// standsFor reports whether a dimension is the owner, or a detail of it.
func (r *reader) standsFor(dimension, owner *schema.Thing) bool {
	return dimension != nil && (dimension.Same(owner) || r.Schema.EntityOf(dimension).Same(owner))
}

// having adds a comparison, and its figure, to a query that has dimensions.
func (r *reader) having(q *query.Query, c *condition) {
	t := c.threshold
	for _, g := range r.dims {
		if g.thing != nil {
			r.reachFrom(t.measure.thing.Table.Name, g.thing)
		}
	}
	r.touched = append(r.touched, t.measure.thing.Table.Name)
	tested := []query.Measure{{}}
	if t.measure.rate == nil && t.measure.over == nil {
		tested[0] = r.measureOf(t.measure)
	} else {
		inner := &reader{Context: r.Context}
		inner.home, inner.measures = t.measure.thing.Table.Name, []*measure{t.measure}
		inner.addMeasures()
		tested = inner.Query.Measures
	}
	f := query.Filter{Measure: mainName(tested), Not: c.filter.Not}
	r.operands(&f, t)
	if !slices.ContainsFunc(q.Measures, func(m query.Measure) bool { return nameOf(m) == f.Measure }) {
		q.Measures = append(q.Measures, tested...)
	}
	switch {
	case t.within != nil:
		testGap(q, &f, r.averageOfOwnGroup(q, f.Measure, t))
	case t.other != nil:
		testGap(q, &f, r.measureOf(t.other))
	case t.fold == query.Avg && (tested[0].Agg == query.Avg || t.measure.thing.IsAveraged() || len(tested) > 1):
		// The average price of all products is no average of each category's.
		f.Query = &query.Query{Measures: slices.Clone(tested), Filters: r.among(t, q.Filters)}
		for i := range len(tested) - 1 {
			f.Query.Measures[i].Hidden = true
		}
	case t.fold != "":
		each := query.Query{Dimensions: q.Dimensions, Measures: tested, Filters: r.among(t, q.Filters)}
		f.Query = &query.Query{From: &each, Measures: []query.Measure{{Agg: t.fold, Value: query.Column(query.Input, f.Measure)}}}
	}
	q.Having = append(q.Having, f)
	q.KeepEmpty = q.KeepEmpty || t.within == nil && t.other == nil && admitsZero(f) && canKeepEmpty(*q, r.Schema, t.measure.thing)
}

// among returns the filters of a benchmark. Another thing's figure shares the question's period, and no condition that
// might leave that thing out.
func (r *reader) among(t *comparison, own []query.Filter) []query.Filter {
	if t.among == nil {
		return own
	}
	if slices.ContainsFunc(own, func(f query.Filter) bool {
		return f.Period == nil && f.Op != query.NotNull && (f.Op != query.IsNot || r.LeftOut == nil)
	}) {
		r.fail("two_questions")
	}
	return append(slices.Clip(own), r.filterOf(t.among))
}

// testGap turns a test of one figure against another into a test of their difference.
func testGap(q *query.Query, f *query.Filter, other query.Measure) {
	gap := query.Measure{Name: "gap", Calc: query.Difference, Of: f.Measure, Over: nameOf(other), Hidden: true}
	q.Measures, f.Measure, f.Values = append(q.Measures, other, gap), gap.Name, []any{0}
}

// averageOfOwnGroup returns the average of a figure over the owners in each one's group.
func (r *reader) averageOfOwnGroup(q *query.Query, figure string, t *comparison) query.Measure {
	if t.fold != query.Avg || t.owner == nil || r.hasSeveral(t.owner, t.within) && t.owner.IsRow() {
		r.unplaced(t.within.Name())
	}
	r.reachFrom(t.measure.thing.Table.Name, t.within)
	group := dimensionOf(t.within)
	if !slices.ContainsFunc(q.Dimensions, func(d query.Dimension) bool { return d.DefaultName() == group.DefaultName() }) {
		q.Dimensions = append(q.Dimensions, group)
	}
	if c := t.measure.thing; c.Column != nil && c.Table.MayBeBlank(c.Column) {
		q.Filters = append(q.Filters, notNull(c))
	}
	return query.Measure{Name: group.DefaultName() + " average", Calc: query.Mean, Of: figure, Per: []string{group.DefaultName()},
		Hidden: true}
}

// admitsZero reports whether a group with no rows passes, as it does "fewer than 3 orders".
func admitsZero(f query.Filter) bool {
	if len(f.Values) == 0 {
		return false
	}
	n, _ := f.Values[0].(float64)
	passes := f.Op == query.Less && n > 0 || f.Op == query.AtMost && n >= 0 || (f.Op == query.Is || f.Op == query.Between) && n == 0
	return passes != f.Not
}

func canKeepEmpty(q query.Query, s *schema.Schema, figure *schema.Thing) bool {
	if len(q.Dimensions) != 1 || figure.IsAveraged() {
		return false
	}
	entity := s.EntityThing(q.Dimensions[0].Entity)
	return entity != nil && entity.IsRow() && entity.Table != figure.Table
}

// membership returns the filter for the rows of those owners whose total passes a comparison.
func (r *reader) membership(c *condition) query.Filter {
	owner := c.threshold.owner
	if owner == nil || r.keyOf(owner) == nil {
		r.unplaced(c.text)
		return query.Filter{}
	}
	key := r.keyOf(owner)
	r.reach(key)
	r.reachFrom(c.threshold.measure.thing.Table.Name, key)
	passing := &query.Query{Dimensions: []query.Dimension{dimensionOf(owner)}, Filters: slices.Clone(r.Query.Filters)}
	dims := r.dims
	r.dims = nil
	r.having(passing, c)
	r.dims = dims
	value, _ := key.Value()
	return query.Filter{Value: value, Op: query.Is, Query: passing}
}

// describesCounted reports whether a figure is a trait of each person who is counted, "staff by city whose pay is over 50k".
func (r *reader) describesCounted(m *measure) bool {
	return r.anyMeasure(func(o *measure) bool {
		return o.isCount() && o.thing.IsRow() && o.thing.IsParty() && o.thing.Table == m.thing.Table
	})
}
