package grammar

import (
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/schema"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/query"
	"assay/internal/table"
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
	// less is set when over is taken away instead.
	less bool
	// described is set when a condition stands in for the noun: "how many women".
	described bool
	// ofThings is set for a count whose words never ask for an amount.
	ofThings bool
	// averaged is set when a count or a total is then averaged: "average number of orders per customer".
	averaged bool
	// totalled is set for "total loans", which may be how many or how much.
	totalled bool
	// each is set when a column was said in the plural, and so means each row's value: "salaries".
	each bool
	// verbal is set when a verb named it: "donated".
	verbal bool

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

// isOfEach reports whether the measure asks for the value that each of some things has.
func (m *measure) isOfEach(t *schema.Thing) bool {
	return m != nil && m.each && m.isBareColumn() && t.IsRow() && t.Table == m.thing.Table
}

func (m *measure) isAverageOn(t *catalog.Table) bool {
	return m != nil && m.agg == query.Avg && tableOf(m.thing) == t
}

// isBareCount reports whether the measure is a "how many" that does not say of what.
func (m *measure) isBareCount() bool {
	return m.isCount() && m.thing == nil && m.rows == nil && !m.described
}

func (m *measure) isNamed() bool { return m.thing != nil }

func (m *measure) isExtreme() bool { return m.agg == query.Min || m.agg == query.Max }

func measureItem(m *measure) item {
	return item{Term: lex.Term{Class: classMeasure, Text: m.text}, measure: m}
}

// rateMeasure reads "churn rate" and "rate of returns".
func rateMeasure(r *reader, i int) bool {
	what, word := r.at(i), r.at(i+1)
	if what.cond != nil && (word.isEntity() || isTime(word) && word.Loose) && r.at(i+2).is(lex.Rate, lex.Share) && word.Marks|r.at(i+2).Marks == 0 {
		// "On-time delivery rate".
		return r.drop(i+1, 0)
	}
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
	if figure != nil && r.at(i-1).is(lex.Most) && noun.Marks == 0 {
		return r.replace(i, i, item{Term: term}) // "the cheapest order" is still an order
	}
	return figure != nil && r.replace(i, i+1, item{Term: term})
}

// bareMeasure reads a figure's name on its own, with a "total" or "average" that may follow it.
func bareMeasure(r *reader, i int) bool {
	it, next := r.at(i), r.at(i+1)
	switch {
	case it.isFigure() && it.Marks == lex.AfterAnd && it.Thing.Metric == nil && r.at(i-1).measure.isAverageOn(it.Thing.Table):
		// "Average salary and bonus".
		return r.replace(i, i, measureItem(&measure{thing: it.Thing, text: it.Text, agg: query.Avg}))
	case it.isFigure() && it.Priced && !r.at(i-1).isRank() && !it.Thing.IsAveraged() &&
		!holds(it.Thing.Name(), "price"):
		// The price of a course is not all the fees that were charged for it.
		r.Cost += costLooseNoun
		return r.replace(i, i, measureItem(&measure{thing: it.Thing, text: it.Text, agg: query.Avg}))
	case it.isFigure() && it.Thing.IsAveraged() && isGeneric(it.Text) && slices.Contains([]table.Unit{"minutes", "km", "miles"}, it.Thing.Unit()) &&
		r.at(i-1).is(lex.By, lex.Many):
		// "By minutes" are all of them, though the length of one lesson is averaged.
		return r.replace(i, i, measureItem(&measure{thing: it.Thing, text: it.Text, agg: query.Sum}))
	case it.isFigure():
		each := it.Plural && it.Thing.Metric == nil && !strings.Contains(it.Thing.Name()+" ", "s ")
		return r.replace(i, i, measureItem(&measure{thing: it.Thing, text: it.Text, each: each, verbal: it.Verbal}))
	case it.is(lex.Rows) && it.Arg == "" && r.at(i-1).is(lex.List, lex.Which) && r.Schema.Main() != nil:
		r.items[i].Class, r.items[i].Thing, r.items[i].Plural = lex.Thing, r.Schema.RowThing(r.Schema.Main().Name), true
		return true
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
	if !word.is(lex.Per, lex.Over, lex.Share, lex.Rate, lex.Minus) || !canDivide(a.measure, b.measure) {
		return false
	}
	if a.measure.less = word.is(lex.Minus); a.measure.less &&
		(a.measure.agg == query.Avg || !isAlike(a.measure.thing, b.measure.thing)) {
		r.unplaced(word.Text)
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

func isAlike(a, b *schema.Thing) bool {
	return a.Unit() == b.Unit() || a.Unit().IsMoney() && b.Unit().IsMoney()
}

// unitOfFigure reads the "hours" of "downtime hours" and "hours of downtime" as the unit to give it in.
func unitOfFigure(r *reader, i int) bool {
	it, before, next := r.at(i), r.at(i-1), r.at(i+1)
	lasts := func(o item) bool { return o.isFigure() && o.Thing.Unit().IsDuration() }
	hours, days := it.is(lex.Part) && it.Arg == string(query.HourOfDay), it.is(lex.Grain) && it.Arg == string(query.Day)
	if days && lasts(next) && next.Thing.Unit() == "days" && next.onlyAfter(lex.AfterOf|lex.AfterTo) && !before.is(lex.By, lex.Per, lex.Which, lex.Number) {
		return r.replace(i, i+1, next)
	}
	if !hours || before.is(lex.Number) || (!lasts(before) || it.Marks != 0) && (!lasts(next) || next.Marks != lex.AfterOf) {
		return false
	}
	r.items[i].Class, r.items[i].Arg = lex.Unit, string(unitOf(it))
	return true
}

func isAverage(m *measure) bool { return m.agg == query.Avg }
