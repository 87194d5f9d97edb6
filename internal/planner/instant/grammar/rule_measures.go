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

// occasions is the Arg of lex.Rows for "times".
const occasions = "times"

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

func measureItem(m *measure) item {
	return item{Term: lex.Term{Class: classMeasure, Text: m.text}, measure: m}
}

// rateMeasure reads "churn rate" and "rate of returns".
func rateMeasure(r *reader, i int) bool {
	what, word := r.at(i), r.at(i+1)
	if what.is(lex.Rate) {
		what, word = word, what
	}
	if !word.is(lex.Rate) || r.at(i+1).Marks&^lex.AfterOf != 0 {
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
	if !it.is(lex.Amount) || it.Arg != "of" || !noun.isEntity() || !noun.Thing.Is(vocabulary.Event) || noun.Marks&^(lex.AfterOf|lex.AfterGap) != 0 || r.hasMeasureWord() {
		return false
	}
	figure := r.defaultFigure(noun.Thing)
	return figure != nil && r.replace(i, i+1, item{Term: lex.Term{Class: lex.Thing, Thing: figure, Text: it.Text + " " + noun.Text}})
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
	r.items[i].Class, r.items[i].Arg = lex.Aggregate, string(extreme(it.Arg == "desc"))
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
	case noun.is(lex.Thing) && noun.Thing.IsMeasure() && m.isCount() && r.at(target+1).isEntity() && r.at(target+1).Marks == 0:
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
		case it.cond != nil, it.is(lex.Not, lex.Newly), it.is(classGroup) && it.group.per && it.group.isTime(), it.is(lex.Thing) && it.Verbal && isTime(it):
			if it.Marks&^(lex.AfterOf|lex.AfterGap) != 0 {
				return -1, false
			}
		case target > i+1 && it.Marks != 0 && !shared && m.isCount():
			return -1, false
		default:
			return target, shared
		}
	}
}

// canFold reports whether an aggregate applies to a thing, and settles what "number of units" and "total orders" mean.
func (r *reader) canFold(m *measure, noun item) bool {
	t := noun.Thing
	switch {
	case t.Metric != nil && t.Metric.Name == schema.SalesMetric && m.isCount() && noun.Plural && noun.Text == t.Metric.Name:
		// "How many sales" counts them.
		m.thing = r.eventOf(r.Schema.RowThing(t.Table.Name))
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
	case r.amountOf(t) != nil && !slices.ContainsFunc(r.items, func(it item) bool { return it.is(lex.Thing) && it.Thing.IsMeasure() && it.Thing.Table == t.Table }):
		// "Total payments" and "the average expense" are about their amounts.
		m.thing = r.amountOf(t)
		return true
	case m.agg == query.Sum && t.Entity != nil && !r.mentions(lex.Amount) && !r.hasMeasureWord():
		m.agg = query.Count
		return true
	}
	return t.Has(catalog.Category) && t.Column.Type.IsNumeric() && m.agg != query.Sum
}

func (r *reader) hasMeasureWord() bool {
	for _, it := range r.items {
		if it.is(lex.Thing) && it.Thing.IsMeasure() {
			return true
		}
	}
	return false
}

// trailingCount reads "order count" and "distinct customers".
func trailingCount(r *reader, i int) bool {
	it, next := r.at(i), r.at(i+1)
	switch {
	case it.isNoun() && !it.Loose && next.is(lex.Count) && next.Marks == 0 && !r.at(i+2).isNoun():
		return r.replace(i, i+1, measureItem(&measure{agg: query.Count, thing: it.Thing, text: it.Text}))
	case it.isEntity() && it.Plural && r.Schema.IsGoods(it.Thing) && next.is(lex.Trade) && next.Marks == 0 && !r.isAskedAt(i):
		// "By tracks sold".
		return r.replace(i, i, measureItem(&measure{agg: query.Count, thing: it.Thing, text: it.Text}))
	case it.is(lex.Distinct) && next.isNoun() && !r.mentions(lex.Which, lex.List, lex.Who, classMeasure) && !r.at(i+2).continuesList():
		return r.replace(i, i+1, measureItem(&measure{agg: query.Count, distinct: true, thing: next.Thing, text: next.Text}))
	}
	return false
}

// bareMeasure reads a figure's name on its own, with a "total" or "average" that may follow it.
func bareMeasure(r *reader, i int) bool {
	it, next := r.at(i), r.at(i+1)
	switch {
	case it.is(lex.Thing) && it.Thing.IsMeasure():
		return r.replace(i, i, measureItem(&measure{thing: it.Thing, text: it.Text}))
	case it.is(lex.Rows):
		return r.replace(i, i, measureItem(&measure{agg: query.Count, rows: &it.Term, text: it.Text}))
	case it.measure != nil && it.measure.thing.Same(r.Schema.MetricThing(schema.UnitsMetric)) && next.Marks&^(lex.AfterOf|lex.AfterVerb|lex.AfterGap) == 0 &&
		next.is(lex.Thing) && next.Thing.IsMeasure() && next.Thing.Unit() == "" && !next.Thing.IsAveraged() && it.measure.agg != query.Avg:
		// "Units on hand" only counts the stock in units.
		return r.drop(i, 0)
	case it.is(classMeasure) && next.is(classMeasure) && next.Marks&^lex.AfterOf == 0 && it.measure.isBare() && it.measure.thing.Same(next.measure.thing):
		return r.drop(i, 0)
	}
	return false
}

// ratioMeasure reads "cost per km", "tax as a percentage of pay" and "the ratio of profit to cost".
func ratioMeasure(r *reader, i int) bool {
	first, a, word, b := i, r.at(i), r.at(i+1), r.at(i+2)
	if a.is(lex.Rate) && b.After(lex.AfterTo) {
		a, word = word, a
	}
	if a.measure == nil || b.measure == nil || a.measure.thing == nil || !b.measure.isBare() && b.measure.agg != query.Sum || b.measure.thing == nil ||
		a.measure.over != nil || a.measure.thing.Same(b.measure.thing) || !word.is(lex.Per, lex.Over, lex.Share, lex.Rate) {
		return false
	}
	if a.measure.thing.IsAveraged() || b.measure.thing.IsAveraged() {
		return false
	}
	// "Average cost per km" is the same ratio of totals.
	if a.measure.agg == query.Avg {
		a.measure.agg = ""
	}
	a.measure.over, a.measure.fraction = b.measure, word.is(lex.Share)
	return r.replace(first, i+2, a)
}

// figureAsCondition reads a figure that counted things are said to have as "above zero": "how many people got a bonus".
func figureAsCondition(r *reader, i int) bool {
	it := r.at(i)
	m := it.measure
	if m == nil || !m.isBare() || m.thing.Column == nil || m.thing.Metric != nil || m.thing.Column.Stats.Min > 0 && m.thing.Column.Stats.Nulls == 0 {
		return false
	}
	counted := r.ownerBefore(i) != nil && slices.ContainsFunc(r.items, func(other item) bool { return other.measure != nil && other.measure.isCount() })
	denied := r.at(i-1).is(lex.Not) && r.ownerBefore(i) != nil
	if !denied && (!counted && !r.mentions(lex.Share) || !it.After(lex.AfterVerb|lex.AfterWith) || it.After(lex.AfterAnd)) || r.at(i+1).is(lex.Compare, lex.Number) {
		return false
	}
	return r.replace(i, i, conditionOn(m.thing, query.Greater, 0))
}

// rankLimit joins a number to the ranking beside it: "top 5", "three longest", "5 teratas".
func rankLimit(r *reader, i int) bool {
	rank, number := r.at(i), r.at(i+1)
	if rank.is(lex.Number) {
		rank, number = number, rank
	}
	if !rank.isRank() || rank.limit > 0 || !isLimit(number) || r.at(i+1).Marks != 0 || r.at(i-1).is(lex.Compare) || r.at(i).is(lex.Many) {
		return false
	}
	rank.limit = int(number.Number)
	return r.replace(i, i+1, rank)
}

func isLimit(it item) bool {
	const largest = 100_000
	return it.is(lex.Number) && !it.Money && !it.Percent && it.Number >= 1 && it.Number <= largest && it.Number == float64(int(it.Number))
}
