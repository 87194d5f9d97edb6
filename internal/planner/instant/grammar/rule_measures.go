package grammar

import (
	"cmp"
	"slices"

	"assay/internal/catalog"
	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/schema"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/query"
)

// measure is a figure while it is being understood.
type measure struct {
	// thing is nil when the words name none: "how much", "how many", "on average".
	thing *schema.Thing
	// agg is empty for the thing's natural one: a sum, or the average of a price.
	agg      query.Aggregate
	distinct bool
	// rows is the lex.Rows term that is counted, if any.
	rows *lex.Term
	// rate is the condition whose share of rows is asked for.
	rate *condition
	// over is the figure that this one is divided by, and fraction tells that it is then a part of a whole.
	over     *measure
	fraction bool
	// described is set when a condition stands in for the noun: "how many women".
	described bool
	// averaged is set when a count or a total is then averaged: "average number of orders per customer".
	averaged bool

	text  string
	at    int
	marks lex.Marks
}

func (m *measure) isCount() bool { return m.agg == query.Count }

// isBare reports whether the measure is just a name, with no word on how to fold it.
func (m *measure) isBare() bool {
	return m.agg == "" && m.thing != nil && m.rate == nil && m.over == nil
}

func (m *measure) isBareColumn() bool { return m.isBare() && m.thing.Column != nil }

func (m *measure) isNamed() bool { return m.thing != nil }

func measureItem(m *measure) item {
	return item{Term: lex.Term{Class: classMeasure, Text: m.text}, measure: m}
}

// rateMeasure reads "churn rate" and "rate of returns".
func rateMeasure(r *reader, i int) bool {
	what, word := r.at(i), r.at(i+1)
	if what.is(lex.Rate) {
		what, word = word, what
	}
	if !word.is(lex.Rate) || !r.at(i+1).onlyAfter(lex.AfterOf) {
		return false
	}
	c := what.cond
	if main := r.Schema.Main(); what.isEntity() && main != nil && r.isSparse(r.Schema.RowThing(main.Name), what.Thing) {
		c = &condition{column: what.Thing, filter: query.Filter{Has: &query.Related{Table: what.Thing.Table.Name}}}
	}
	if c == nil || c.column == nil || c.isTime() || r.rateBase(c) == nil {
		return false
	}
	return r.replace(i, i+1, measureItem(&measure{thing: r.rateBase(c), rate: c, text: what.Text + " " + word.Text}))
}

// amountOfNoun reads "the value of the deals" as their figure.
func amountOfNoun(r *reader, i int) bool {
	it, noun := r.at(i), r.at(i+1)
	ofEvent := noun.isEntity() && noun.Thing.Is(vocabulary.Event) && noun.onlyAfter(lex.AfterOf|lex.AfterGap)
	if !it.is(lex.Amount) || it.Arg != argOf || !ofEvent || r.hasMeasureWord() {
		return false
	}
	figure := r.defaultFigure(noun.Thing)
	term := lex.Term{Class: lex.Thing, Thing: figure, Text: it.Text + " " + noun.Text}
	return figure != nil && r.replace(i, i+1, item{Term: term})
}

// mostAsAggregate reads "highest" as a maximum where it stands in a list of aggregates: "the lowest and highest price".
func mostAsAggregate(r *reader, i int) bool {
	it := r.at(i)
	if !it.is(lex.Most, lex.Latest) {
		return false
	}
	listed := func(j int) bool { return r.at(j).is(lex.Most, lex.Latest, lex.Aggregate) }
	inList := listed(i+1) && r.at(i+1).continuesList() ||
		it.continuesList() && (listed(i-1) || listed(i-2) && r.at(i-1).is(lex.Thing)) ||
		listed(i+2) && r.at(i+2).continuesList() && r.at(i+1).is(lex.Thing)
	if !inList {
		return false
	}
	r.items[i].Class, r.items[i].Arg = lex.Aggregate, string(extreme(it.Arg == argDesc))
	return true
}

func extreme(highest bool) query.Aggregate {
	if highest {
		return query.Max
	}
	return query.Min
}

// aggregateMeasure joins "average" or "how many" to what it folds, over any words that describe that.
func aggregateMeasure(r *reader, i int) bool {
	it := r.at(i)
	if !it.is(lex.Aggregate, lex.Count) {
		return false
	}
	m := &measure{agg: query.Count, text: it.Text}
	if it.is(lex.Aggregate) {
		m.agg = query.Aggregate(it.Arg)
	}
	target, shared := r.target(i, m)
	noun := r.at(target)
	switch {
	case noun.is(lex.Count) && !shared:
		// In "average number of orders" the count is the measure, and the average floats.
		return r.replace(i, i, measureItem(m))
	case noun.is(lex.Rows):
		m.rows, m.agg = &noun.Term, query.Count
	case noun.isFigure() && m.isCount() && r.at(target+1).isEntity() && r.at(target+1).Marks == 0:
		// In "number of open orders" the figure only describes what is counted.
		return false
	case noun.is(lex.Thing) && r.canFold(m, noun):
		m.thing, m.text = cmp.Or(m.thing, noun.Thing), noun.Text
	case noun.is(lex.Trade) && noun.Marks == 0 && !m.isCount() && r.traded(noun.Arg) != nil && !r.hasMeasureWord():
		// "Total billed". The verb stays, since it may also tie a noun to the sales.
		m.thing, shared = r.traded(noun.Arg), true
	case noun.is(lex.Amount) && !m.isCount():
		r.drop(target, 0)
		return true
	default:
		m.described = m.isCount() && r.at(i+1).cond != nil && !r.at(i+1).cond.isTime() && !r.at(i+1).After(lex.AfterVerb)
		return r.replace(i, i, measureItem(m))
	}
	if !shared {
		r.items = slices.Delete(r.items, target, target+1)
	}
	return r.replace(i, i, measureItem(m))
}

// target finds what an aggregate folds. It is shared when further aggregates stand between: "min and max price".
func (r *reader) target(i int, m *measure) (target int, shared bool) {
	for target = i + 1; ; target++ {
		switch it := r.at(target); {
		case it.is(lex.Aggregate) && it.continuesList():
			shared = true
		case it.After(lex.AfterVerb | lex.AfterBreak | lex.AfterWith):
			return -1, false
		case it.is(lex.Distinct):
			m.distinct = true
			r.drop(target, 0)
			target--
		case describesNoun(it):
			if !it.onlyAfter(lex.AfterOf | lex.AfterGap) {
				return -1, false
			}
		case target > i+1 && it.Marks != 0 && !shared && m.isCount():
			return -1, false
		default:
			return target, shared
		}
	}
}

// describesNoun reports whether an item can stand between an aggregate and its noun: "average monthly sales".
func describesNoun(it item) bool {
	return it.cond != nil || it.is(lex.Not, lex.Newly) || it.is(classGroup) && it.group.per && it.group.isTime() ||
		it.Verbal && isTime(it)
}

// canFold reports whether an aggregate applies to a thing, and settles what "number of units" and "total orders" mean.
func (r *reader) canFold(m *measure, noun item) bool {
	t := noun.Thing
	switch {
	case t.Metric != nil && t.Metric.Name == schema.SalesMetric && m.isCount() && noun.Plural && noun.Text == t.Metric.Name:
		// "How many sales" counts them.
		m.thing = r.eventOf(r.rowOf(t))
		return true
	case t.IsMeasure() && m.isCount() && !m.distinct:
		// "How many units" is their sum, and "how many days late" an average.
		m.agg = ""
		return true
	case t.IsMeasure():
		return true
	case noun.Loose || noun.Verbal:
		return false
	case t.Has(catalog.Time):
		return m.agg == query.Min || m.agg == query.Max
	case m.isCount():
		return true
	case r.amountOf(t) != nil && !r.anyItem(func(it item) bool { return it.isFigure() && it.Thing.Table == t.Table }):
		// "Total payments" and "the average expense" are about their amounts.
		m.thing = r.amountOf(t)
		return true
	case m.agg == query.Sum && t.Entity != nil && !r.mentions(lex.Amount) && !r.hasMeasureWord():
		m.agg = query.Count
		return true
	}
	return t.Has(catalog.Category) && t.Column.Type.IsNumeric() && m.agg != query.Sum
}

func (r *reader) hasMeasureWord() bool { return r.anyItem(item.isFigure) }

// trailingCount reads "order count" and "distinct customers".
func trailingCount(r *reader, i int) bool {
	it, next := r.at(i), r.at(i+1)
	switch {
	case it.isNoun() && !it.Loose && next.is(lex.Count) && next.Marks == 0 && !r.at(i+2).isNoun():
		return r.replace(i, i+1, measureItem(&measure{agg: query.Count, thing: it.Thing, text: it.Text}))
	case r.isGoodsSold(i) && !r.isAskedAt(i):
		// "By tracks sold".
		return r.replace(i, i, measureItem(&measure{agg: query.Count, thing: it.Thing, text: it.Text}))
	case it.is(lex.Distinct) && next.isNoun() && !r.at(i+2).continuesList() &&
		!r.mentions(lex.Which, lex.List, lex.Who, classMeasure):
		return r.replace(i, i+1, measureItem(&measure{agg: query.Count, distinct: true, thing: next.Thing, text: next.Text}))
	}
	return false
}

// isGoodsSold reports whether the words at a position are like "tracks sold".
func (r *reader) isGoodsSold(i int) bool {
	it, next := r.at(i), r.at(i+1)
	return it.isEntity() && it.Plural && r.Schema.IsGoods(it.Thing) && next.is(lex.Trade) && next.Marks == 0
}

// bareMeasure reads a figure's name on its own, with a "total" or "average" that may follow it.
func bareMeasure(r *reader, i int) bool {
	it, next := r.at(i), r.at(i+1)
	switch {
	case it.isFigure():
		return r.replace(i, i, measureItem(&measure{thing: it.Thing, text: it.Text}))
	case it.is(lex.Rows):
		return r.replace(i, i, measureItem(&measure{agg: query.Count, rows: &it.Term, text: it.Text}))
	case it.measure != nil && r.isUnitOf(it.measure, next), it.is(classMeasure) && repeatsFigure(it.measure, next):
		return r.drop(i, 0)
	}
	return false
}

// isUnitOf reports whether "units" only says what the next figure is counted in: "units on hand".
func (r *reader) isUnitOf(m *measure, next item) bool {
	units := m.thing.Same(r.Schema.MetricThing(schema.UnitsMetric)) && m.agg != query.Avg
	counted := next.isFigure() && next.Thing.Unit() == "" && !next.Thing.IsAveraged()
	return units && counted && next.onlyAfter(lex.AfterOf|lex.AfterVerb|lex.AfterGap)
}

// repeatsFigure reports whether the next item names the same figure again: "sales revenue".
func repeatsFigure(m *measure, next item) bool {
	return next.is(classMeasure) && next.onlyAfter(lex.AfterOf) && m.isBare() && m.thing.Same(next.measure.thing)
}

// ratioMeasure reads "cost per km", "tax as a percentage of pay" and "the ratio of profit to cost".
func ratioMeasure(r *reader, i int) bool {
	a, word, b := r.at(i), r.at(i+1), r.at(i+2)
	if a.is(lex.Rate) && b.After(lex.AfterTo) {
		a, word = word, a
	}
	if !word.is(lex.Per, lex.Over, lex.Share, lex.Rate) || !canDivide(a.measure, b.measure) {
		return false
	}
	// "Average cost per km" is the same ratio of totals.
	if a.measure.agg == query.Avg {
		a.measure.agg = ""
	}
	a.measure.over, a.measure.fraction = b.measure, word.is(lex.Share)
	return r.replace(i, i+2, a)
}

// canDivide reports whether two figures are different totals, so that their ratio has a meaning.
func canDivide(of, over *measure) bool {
	if of == nil || over == nil || of.thing == nil || over.thing == nil || of.over != nil || of.thing.Same(over.thing) {
		return false
	}
	return (over.isBare() || over.agg == query.Sum) && !of.thing.IsAveraged() && !over.thing.IsAveraged()
}

// figureAsCondition reads a figure that counted things are said to have as "above zero": "how many people got a bonus".
func figureAsCondition(r *reader, i int) bool {
	it := r.at(i)
	m := it.measure
	if m == nil || !m.isBareColumn() || m.thing.Metric != nil || r.at(i+1).is(lex.Compare, lex.Number) {
		return false
	}
	if stats := m.thing.Column.Stats; stats.Min > 0 && stats.Nulls == 0 {
		return false
	}
	owned := r.ownerBefore(i) != nil
	counted := owned && r.anyItem(func(other item) bool { return other.measure != nil && other.measure.isCount() })
	had := (counted || r.mentions(lex.Share)) && it.After(lex.AfterVerb|lex.AfterWith) && !it.After(lex.AfterAnd)
	denied := owned && r.at(i-1).is(lex.Not)
	return (had || denied) && r.replace(i, i, conditionOn(m.thing, query.Greater, 0))
}

// rankLimit joins a number to the ranking beside it: "top 5", "three longest", "5 teratas".
func rankLimit(r *reader, i int) bool {
	rank, number := r.at(i), r.at(i+1)
	if rank.is(lex.Number) {
		rank, number = number, rank
	}
	beside := r.at(i+1).Marks == 0 && !r.at(i-1).is(lex.Compare) && !r.at(i).is(lex.Many)
	if !rank.isRank() || rank.limit > 0 || !isLimit(number) || !beside {
		return false
	}
	rank.limit = int(number.Number)
	return r.replace(i, i+1, rank)
}

func isLimit(it item) bool {
	const largest = 100_000
	plain := it.is(lex.Number) && !it.Money && !it.Percent
	return plain && it.Number >= 1 && it.Number <= largest && it.Number == float64(int(it.Number))
}
