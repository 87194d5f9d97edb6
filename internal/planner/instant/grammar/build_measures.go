package grammar

import (
	"cmp"
	"fmt"
	"slices"

	"assay/internal/catalog"
	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/schema"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/query"
	"assay/internal/sqltree"
	"assay/internal/table"
	"assay/internal/words"
)

func (r *reader) addMeasures() {
	r.checkMeasureList()
	for _, m := range r.measures {
		if m.rate != nil {
			r.addPart(m, []query.Filter{r.filterOf(m.rate)}, rateName(m))
			continue
		}
		if m.over != nil {
			r.addRatio(m)
			continue
		}
		r.Query.Measures = append(r.Query.Measures, r.convert(r.measureOf(m)))
		r.touched = append(r.touched, m.thing.Table.Name)
		r.chargeMeasure(m)
	}
}

func rateName(m *measure) string {
	if m.rate.column.Has(catalog.Flag) {
		return m.rate.column.Name() + " rate"
	}
	return words.Fold(m.text)
}

// chargeMeasure prefers the figure that the verb and the nouns around it point to.
func (r *reader) chargeMeasure(m *measure) {
	if row := r.rowOf(m.thing); m.thing.IsAveraged() && row != nil && len(row.Entity.Label) > 0 {
		r.Cost -= bonusListPrice
	}
	if m.each && m.isBare() && m.thing.IsAveraged() && says(m.text, vocabulary.Sum) {
		r.Cost += costOthersColumn // "fees" are those charged, before they are the price list
	}
	if traded := r.tradedFigure(); traded != nil && !m.isCount() && traded.Table != m.thing.Table {
		r.Cost += costOthersColumn
	}
	if m.thing.Metric != nil && m.thing.Metric.Name == "cost" && holds(m.text, "spend") &&
		r.anyDim(func(g *grouping) bool { return g.thing != nil && g.thing.Is(vocabulary.Customer, vocabulary.Event) }) {
		r.Cost += costOthersColumn // what a customer spends is our sales
	}
	if next := r.at(m.at + 1); m.isBare() && r.rank == nil && next.isNoun() && next.Marks == 0 {
		r.Cost += costLooseNoun
	}
}

// checkMeasureList fails when figures stand side by side with nothing to join them, or when a condition
// may belong to just one of them.
func (r *reader) checkMeasureList() {
	if word, ok := r.said[lex.Holding]; ok && (r.at(word.at+1).measure != nil || len(r.measures) > 0 && !r.measures[0].isCount() &&
		r.anyCond(func(c *condition) bool { return c.at == word.at+1 && c.isAboveZero() })) {
		r.unplaced(word.Text) // "the total including tax", "hours including overtime"
	}
	for i := 1; i < len(r.measures); i++ {
		previous, m := r.measures[i-1], r.measures[i]
		ranked := r.rank != nil && (r.rank.by == m || r.rank.by == previous) && (m.at != previous.at+1 || m.marks != 0)
		if !ranked && !r.has(lex.Versus) && !m.totalled && !r.areJoined(previous, m) {
			r.unplaced(m.text)
		}
		if !ranked && !m.totalled && r.narrowsJustOne(previous, m) {
			r.fail("two_questions")
		}
		// "At how many events were there more guests than seats" sets no two figures side by side.
		if r.periodCount() < 2 && (r.said[lex.Versus].Arg == "" || !r.measures[0].ofThings) {
			r.use(lex.Versus)
		}
	}
}

// datePrefixes name the extremes of a date.
var datePrefixes = map[query.Aggregate]string{query.Min: "earliest ", query.Max: "latest "}

// areJoined reports whether an "and", a "with" or a comma stands between two figures.
func (r *reader) areJoined(a, b *measure) bool {
	between := r.items[min(a.at+1, b.at):min(b.at+1, len(r.items))]
	return slices.ContainsFunc(between, func(it item) bool { return it.After(lex.AfterAnd | lex.AfterBreak | lex.AfterWith) })
}

// narrowsJustOne reports whether a condition or a verb may belong to only one of two figures.
func (r *reader) narrowsJustOne(a, b *measure) bool {
	between := func(at int) bool { return a.at < at && at < b.at }
	// In "patients billed and the total", the verb narrows only the patients.
	if trade, ok := r.said[lex.Trade]; ok && a.isCount() && !a.thing.Is(vocabulary.Event) && between(trade.at) {
		return true
	}
	return r.anyCond(func(c *condition) bool {
		return between(c.at) || c.at == b.at+1 && !c.isTime() && r.items[c.at].Marks == 0
	})
}

// measureOf returns the typed measure for a figure.
func (r *reader) measureOf(m *measure) query.Measure {
	t := m.thing
	value, hasValue := t.Value()
	switch {
	case m.isCount() && t.Entity != nil:
		return query.Measure{Agg: query.Count, Entity: t.Entity.Name}
	case m.isCount() && hasValue:
		ownKey := t.Has(catalog.Key) && r.Schema.LinkFrom(t.Table.Name, t.Column.Name) == nil
		if ownKey && t.Column.Stats.Distinct == t.Table.Rows {
			return query.Measure{Agg: query.Count, Value: value}
		}
		return query.Measure{Agg: query.CountDistinct, Value: value}
	case t.Metric != nil && (m.agg == "" || m.agg == query.Sum && !t.IsAveraged() || m.agg == query.Avg && t.IsAveraged()):
		return query.Measure{Metric: t.Metric.Name}
	case m.agg == query.Avg && r.meansOrderValue(m):
		return query.Measure{Metric: schema.OrderValueMetric}
	case !hasValue:
		r.fail("cannot_fold", "figure", t.Name())
	}
	measure := query.Measure{Agg: cmp.Or(m.agg, query.Sum), Value: value}
	if m.agg == "" && t.IsAveraged() {
		measure.Agg = query.Avg
	}
	if t.Has(catalog.Time) {
		measure.Name = datePrefixes[m.agg] + t.Name()
	}
	if value.Expr != "" {
		// An expression has no name of its own.
		measure.Name, measure.Unit = query.Measure{Agg: measure.Agg, Value: query.Column("", t.Name())}.DefaultName(), t.Unit()
	}
	return measure
}

// meansOrderValue reports whether an average of sales is that of whole orders. Only "average sales", said of a
// column of that name, is the average of its rows.
func (r *reader) meansOrderValue(m *measure) bool {
	if m.thing.Metric == nil || m.thing.Metric.Name != schema.SalesMetric || r.Schema.Metric(schema.OrderValueMetric) == nil {
		return false
	}
	return m.thing.Column == nil || !slices.Equal(words.Concepts(m.text), words.Concepts(m.thing.Column.Name))
}

// convert changes a length of time to the unit that was asked for: "in minutes".
func (r *reader) convert(m query.Measure) query.Measure {
	unit := table.Unit(r.said[lex.Unit].Arg)
	if unit == m.Unit {
		r.use(lex.Unit)
	}
	if unit == "" || m.Field == nil {
		return m
	}
	column := r.Schema.Table(m.Field.Table).Column(m.Field.Column)
	from, to := column.Unit.Seconds(), unit.Seconds()
	if from > 0 && to > 0 || column.Unit == unit {
		r.use(lex.Unit)
	}
	if from > 0 && to > 0 && from != to {
		m.Name, m.Unit = query.Measure{Agg: m.Agg, Value: query.Column("", string(unit))}.DefaultName(), unit
		factor := fmt.Sprintf("* %.0f", from/to)
		if to > from {
			factor = fmt.Sprintf("/ %.0f", to/from)
		}
		m.Value = query.Value{Table: m.Field.Table, Expr: sqltree.QuoteName(column.Name) + " " + factor}
	}
	return m
}

// rateBase returns the things of which a rate is a part: the orders, for a flag kept in a table of returns.
func (r *reader) rateBase(c *condition) *schema.Thing {
	if main := r.Schema.Main(); main != nil && r.isSparse(r.Schema.RowThing(main.Name), c.column) {
		return r.eventOf(r.Schema.RowThing(main.Name))
	}
	return r.rowsNear(c.column, true)
}

// addPart adds a part of a figure, its whole, and the share that one is of the other.
func (r *reader) addPart(m *measure, filters []query.Filter, name string) {
	if m.rate != nil {
		m = &measure{agg: query.Count, thing: m.thing}
	}
	whole := r.measureOf(m)
	if m.thing.IsAveraged() {
		r.fail("no_share", "figure", m.thing.Name())
	}
	if f := filters[0]; f.Other != nil && f.Field != nil && r.columnAt(f.Field).Table.MayBeBlank(r.columnAt(f.Field).Column) &&
		!slices.ContainsFunc(r.Query.Filters, func(o query.Filter) bool { return o.Op == query.NotNull }) {
		// What has not been delivered is neither late nor on time yet.
		r.Query.Filters = append(r.Query.Filters, notNull(r.columnAt(f.Field)))
	}
	part := whole
	part.Name, part.Filters = nameOf(whole), filters
	whole.Name = "all " + part.Name
	r.addQuotient(part, whole, name, table.Fraction)
}

func (r *reader) addRatio(m *measure) {
	of, over := r.measureOf(m), r.measureOf(m.over)
	r.reach(m.over.thing)
	switch {
	case m.less:
		r.addQuotient(of, over, "difference", m.thing.Unit())
		r.Query.Measures[len(r.Query.Measures)-1].Calc = query.Difference
	case m.fraction:
		r.addQuotient(of, over, nameOf(of)+" share", table.Fraction)
	default:
		r.addQuotient(of, over, nameOf(of)+" per "+words.Singular(nameOf(over)), "")
	}
}

func (r *reader) addQuotient(of, over query.Measure, name string, unit table.Unit) {
	ratio := query.Measure{Name: name, Calc: query.Ratio, Of: nameOf(of), Over: nameOf(over), Unit: unit}
	r.Query.Measures = append(r.Query.Measures, of, over, ratio)
	if len(r.Query.Dimensions) > 0 && !r.isOverTime() {
		r.Query.Order = []query.Order{{By: name, Desc: true}}
	}
}
