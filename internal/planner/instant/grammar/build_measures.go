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

func plural(name string) string { return words.Plural(name) }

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
	if row := r.Schema.RowThing(m.thing.Table.Name); m.thing.IsAveraged() && row != nil && len(row.Entity.Label) > 0 {
		r.Cost -= bonusListPrice
	}
	if trade, ok := r.said[lex.Trade]; ok && !m.isCount() && r.traded(trade.Arg) != nil && r.traded(trade.Arg).Table != m.thing.Table {
		r.Cost += costOthersColumn
	}
	if next := r.at(m.at + 1); m.isBare() && r.rank == nil && next.isNoun() && next.Marks == 0 {
		r.Cost += costLooseNoun
	}
	if m.isCount() && m.thing.Is(vocabulary.Place) && r.Schema.RowThing(m.thing.Table.Name).Is(vocabulary.Customer) {
		r.Cost -= bonusCustomer
	}
}

// checkMeasureList fails when figures stand side by side with nothing to join them, or when a condition
// may belong to just one of them.
func (r *reader) checkMeasureList() {
	for i, m := range r.measures[min(1, len(r.measures)):] {
		previous := r.measures[i]
		between := r.items[min(previous.at+1, m.at):min(m.at+1, len(r.items))]
		_, versus := r.said[lex.Versus]
		ranked := r.rank != nil && (r.rank.by == m || r.rank.by == previous) && (m.at != previous.at+1 || m.marks != 0)
		if !versus && !ranked && !slices.ContainsFunc(between, func(it item) bool { return it.After(lex.AfterAnd | lex.AfterBreak | lex.AfterWith) }) {
			r.unplaced(m.text)
		}
		own := slices.ContainsFunc(r.conds, func(c *condition) bool {
			return c.at > previous.at && c.at < m.at || c.at == m.at+1 && !c.isTime() && r.items[c.at].Marks == 0
		})
		// In "patients billed and the total", the verb narrows only the patients.
		if trade, ok := r.said[lex.Trade]; ok && previous.isCount() && !previous.thing.Is(vocabulary.Event) && trade.at > previous.at && trade.at < m.at {
			own = true
		}
		if own && !ranked {
			r.fail("two_questions")
		}
		if versus && r.periodCount() < 2 {
			r.use(lex.Versus)
		}
	}
}

// measureOf returns the typed measure for a figure.
func (r *reader) measureOf(m *measure) query.Measure {
	t := m.thing
	value, hasValue := t.Value()
	switch {
	case m.isCount() && t.Entity != nil:
		return query.Measure{Agg: query.Count, Entity: t.Entity.Name}
	case m.isCount():
		if link := r.Schema.LinkFrom(t.Table.Name, t.Column.Name); t.Has(catalog.Key) && link == nil && t.Column.Stats.Distinct == t.Table.Rows {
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
		measure.Name = map[query.Aggregate]string{query.Min: "earliest ", query.Max: "latest "}[m.agg] + t.Name()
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
	if from > 0 {
		r.use(lex.Unit)
	}
	if from > 0 && from != to {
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
	part := whole
	part.Name, part.Filters = nameOf(whole), filters
	whole.Name = "all " + part.Name
	r.addQuotient(part, whole, name, table.Fraction)
}

func (r *reader) addRatio(m *measure) {
	of, over := r.measureOf(m), r.measureOf(m.over)
	r.reach(m.over.thing)
	if m.fraction {
		r.addQuotient(of, over, nameOf(of)+" share", table.Fraction)
	} else {
		r.addQuotient(of, over, nameOf(of)+" per "+words.Singular(nameOf(over)), "")
	}
}

func (r *reader) addQuotient(of, over query.Measure, name string, unit table.Unit) {
	r.Query.Measures = append(r.Query.Measures, of, over, query.Measure{Name: name, Calc: query.Ratio, Of: nameOf(of), Over: nameOf(over), Unit: unit})
	if len(r.Query.Dimensions) > 0 && !slices.ContainsFunc(r.dims, (*grouping).isTime) {
		r.Query.Order = []query.Order{{By: name, Desc: true}}
	}
}

// mainName names the measure that a question is about: the first, or the ratio that it is a part of.
func mainName(measures []query.Measure) string {
	if i := slices.IndexFunc(measures, func(m query.Measure) bool { return m.Calc == query.Ratio && m.Of == nameOf(measures[0]) }); i >= 0 {
		return measures[i].Name
	}
	return nameOf(measures[0])
}

func nameOf(m query.Measure) string {
	if m.Name != "" {
		return m.Name
	}
	return m.DefaultName()
}
