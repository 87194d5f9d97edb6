package grammar

import (
	"fmt"
	"slices"
	"strings"

	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/query"
	"assay/internal/sqltree"
)

func (r *reader) addCalculations() {
	r.run(r.addSum, r.addShareOfTotal, r.addRunningTotal, r.addAverageOfGroups)
}

// addShareOfTotal gives each group's share, when no condition was taken as the part.
func (r *reader) addShareOfTotal() {
	if !r.has(lex.Share) || r.isUsed(lex.Share) || len(r.Query.Dimensions) == 0 || len(r.Query.Measures) == 0 {
		return
	}
	first := r.Query.Measures[0]
	addsUp := first.Agg == query.Sum || first.Agg == query.Count || first.Metric != "" && !r.Schema.Metric(first.Metric).Averaged
	// The percentage of defects by line is each line's rate, sooner than its share of them all.
	isRate := r.anyMeasure(func(m *measure) bool {
		said := sensesOf(m.thing.Name() + " " + m.text)
		return hasKind(said, vocabulary.Presence) || hasKind(said, vocabulary.Unwanted) && !m.isCount() && !m.thing.Unit().IsMoney()
	})
	if first.Calc != "" || !addsUp || isRate {
		return
	}
	r.use(lex.Share)
	r.Query.Measures = append(r.Query.Measures, query.Measure{Name: "share", Calc: query.Share, Of: nameOf(first)})
}

func (r *reader) addRunningTotal() {
	if !r.has(lex.Running) || len(r.measures) != 1 || r.measures[0].thing.IsAveraged() {
		return
	}
	if !r.isOverTime() {
		r.addTrend(&grouping{trend: true})
	}
	r.use(lex.Running)
	running := query.Measure{Name: "running total", Calc: query.Running, Of: nameOf(r.Query.Measures[0])}
	for _, d := range r.Query.Dimensions {
		if d.Grain == "" {
			running.Per = append(running.Per, d.DefaultName())
		}
	}
	r.Query.Measures = append(r.Query.Measures, running)
}

// addAverageOfGroups reads "average sales per customer" as the average of each customer's total.
func (r *reader) addAverageOfGroups() {
	if len(r.measures) != 1 {
		if r.anyMeasure(func(m *measure) bool { return m.averaged }) {
			r.fail("two_questions")
		}
		return
	}
	m := r.measures[0]
	over := slices.IndexFunc(r.dims, func(g *grouping) bool { return r.averagesOver(m, g) })
	if over < 0 {
		isRate := func(g *grouping) bool { return g.per && g.isTime() && strings.HasSuffix(g.text, "ly") }
		if m.averaged || m.agg == query.Avg && (len(r.dims) > 1 || !m.thing.IsAveraged()) && r.anyDim(isRate) {
			r.fail("average_per_what", "figure", m.thing.Name())
		}
		return
	}
	if r.Query.Compare != nil || len(r.Query.Having) > 0 || len(r.Query.Measures) > 1 {
		r.fail("two_questions")
		return
	}
	inner := r.Query
	if !m.isCount() {
		inner.Measures = []query.Measure{r.measureOf(&measure{thing: m.thing})}
	}
	if g := r.dims[over]; g.isEntity() && g.thing.Entity.Repeats {
		// Rows that name no customer are not one big customer.
		if key := r.keyOf(g.thing); key != nil && key.Table.MayBeBlank(key.Column) {
			inner.Filters = append(slices.Clip(inner.Filters), notNull(key))
		}
	}
	r.keepWholeBuckets(&inner, inner.Dimensions[over])
	fold := m.agg
	if m.averaged {
		fold = query.Avg
	}
	folded := query.Measure{Agg: fold, Value: query.Column(query.Input, nameOf(inner.Measures[0]))}
	if m.thing.IsAveraged() {
		folded.Name = nameOf(inner.Measures[0]) // "average age", and not twice so
	}
	r.Query = query.Query{From: &inner, Measures: []query.Measure{folded}}
	for i, d := range inner.Dimensions {
		if i != over {
			outer := query.Dimension{Value: query.Column(query.Input, d.DefaultName()), Grain: d.Grain}
			r.Query.Dimensions = append(r.Query.Dimensions, outer)
		}
	}
	r.dims = slices.Delete(r.dims, over, over+1)
}

// keepWholeBuckets leaves a first or last month that the data only partly covers out of an average of months.
func (r *reader) keepWholeBuckets(q *query.Query, d query.Dimension) {
	if d.Grain == "" || d.Grain == query.Day {
		return
	}
	covered, known := query.CoverageOf(r.Schema.Catalog, *d.Field)
	if !known {
		return
	}
	first, last := covered.From.Bucket(d.Grain), covered.To.Plus(-1, query.Day).Bucket(d.Grain)
	whole := query.Period{From: first.From, To: last.To}
	if covered.FallsShort(first, r.Today) {
		whole.From = first.To
	}
	if covered.FallsShort(last, r.Today) {
		whole.To = last.From
	}
	asked := periodsOf(q)
	if len(asked) == 1 {
		p := asked[0].Bounds(r.Today)
		if !p.From.Before(whole.From.Time) && !p.To.IsZero() && !p.To.After(whole.To.Time) {
			return
		}
	}
	if whole.From.Before(whole.To.Time) && (whole.From != first.From || whole.To != last.To) {
		q.Filters = append(slices.Clip(q.Filters), query.Filter{Value: d.Value, Period: &whole})
	}
}

// averagesOver reports whether a grouping is what an average is taken over, rather than broken down by.
func (r *reader) averagesOver(m *measure, g *grouping) bool {
	total := !m.averaged && (m.agg == "" || m.agg == query.Sum || m.isCount())
	switch {
	case !g.per, g.part != "", total, m.thing.IsAveraged() && !m.averaged, m.isExtreme() && !g.isEvent():
		return false
	case g.isTime(), m.averaged:
		return m.averaged || m.thing.Metric != nil
	}
	ownRow := g.thing.IsRow() && g.thing.Table == m.thing.Table
	return g.isEntity() && (g.isEvent() || ownRow || m.thing.Metric != nil && !r.Schema.IsGoods(g.thing))
}

// addSum shows "freight plus insurance" as one figure, after its parts.
func (r *reader) addSum() {
	m := r.Query.Measures
	if len(m) != 2 || !r.isSum() {
		return
	}
	a, b := r.measures[0].thing, r.measures[1].thing
	if m[0].Agg == query.Sum && m[1].Agg == query.Sum && m[0].Field != nil && m[1].Field != nil && a.Table == b.Table &&
		a.Unit() == b.Unit() && a.Column.CurrencyColumn == "" && b.Column.CurrencyColumn == "" {
		both := fmt.Sprintf("coalesce(%s, 0) + coalesce(%s, 0)", sqltree.QuoteName(a.Column.Name), sqltree.QuoteName(b.Column.Name))
		r.Query.Measures = append(r.Query.Measures, query.Measure{Name: a.Name() + " + " + b.Name(), Agg: query.Sum,
			Value: query.Value{Table: a.Table.Name, Expr: both}, Unit: a.Unit()})
	}
}

func (r *reader) isSum() bool {
	return len(r.measures) == 2 && r.anyMeasure(func(m *measure) bool { return m.marks&lex.AfterPlus != 0 })
}
