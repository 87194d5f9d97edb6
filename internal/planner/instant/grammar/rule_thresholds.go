package grammar

import (
	"cmp"
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/schema"
	"assay/internal/query"
	"assay/internal/table"
	"assay/internal/words"
)

// comparison tests a figure against numbers, another figure, or a benchmark made of the same figure.
type comparison struct {
	// measure is nil when the words name none: "orders over $500".
	measure *measure
	op      query.Op
	numbers []lex.Term
	other   *measure
	// fold makes the benchmark, such as an average. It is taken over the rows that pass among, or else within each group
	// of the column in within, or else over all.
	fold   query.Aggregate
	among  *condition
	within *schema.Thing
	// owner is the noun before it, whose figure is meant: each customer's sales in "customers with sales over 100".
	owner *schema.Thing
}

func comparisonItem(op query.Op, numbers ...lex.Term) item {
	return item{Term: lex.Term{Class: lex.Compare, Arg: string(op)}, numbers: numbers}
}

// orMore rewrites "5 or more" and "5 orders or more" as "at least 5".
func orMore(r *reader, i int) bool {
	if !r.at(i).is(lex.Number) {
		return false
	}
	word := i + 1
	if r.at(word).is(lex.Thing, lex.Grain, lex.Rows) {
		word++
	}
	if !r.at(word).is(lex.OrMore) {
		return false
	}
	op := query.Op(r.at(word).Arg)
	r.items = slices.Delete(r.items, word, word+1)
	return r.replace(i, i, comparisonItem(op, r.at(i).Term))
}

// numberRange gives a comparison its numbers: "over 5", "between 5 and 10", "from 5 to 10".
func numberRange(r *reader, i int) bool {
	it, a, b := r.at(i), r.at(i+1), r.at(i+2)
	switch {
	case it.is(lex.Between) && a.is(lex.Number) && b.is(lex.Number):
		return r.replace(i, i+2, comparisonItem(query.Between, a.Term, b.Term))
	case it.is(lex.Number) && a.is(lex.Number) && a.After(lex.AfterTo) && a.Number > it.Number:
		return r.replace(i, i+1, comparisonItem(query.Between, it.Term, a.Term))
	case it.is(lex.Compare) && it.numbers == nil && a.is(lex.Grain, lex.Part) && a.Marks == lex.AfterGap && !strings.HasSuffix(a.Text, "s"):
		// "Longer than a week".
		r.items[i+1].Marks = 0
		return r.replace(i, i, comparisonItem(query.Op(it.Arg), lex.Term{Number: 1}))
	case it.is(lex.Compare) && it.numbers == nil && a.is(lex.Number) && a.onlyAfter(lex.AfterGap):
		return r.replace(i, i+1, comparisonItem(query.Op(it.Arg), a.Term))
	}
	return false
}

// threshold joins a comparison to its figure, which stands before it or after its number.
func threshold(r *reader, i int) bool {
	it := r.at(i)
	c := &comparison{op: query.Op(it.Arg), numbers: it.numbers}
	switch {
	case it.is(lex.Number) && r.isExactAmount(i):
		c.op, c.numbers = query.Is, []lex.Term{it.Term}
	case !it.is(lex.Compare):
		return false
	}
	first, last := i, i
	if c.numbers == nil && !r.comparand(c, i, &last) {
		return false
	}
	if c.numbers != nil {
		r.figureAfter(c, &last)
	}
	before := i - 1
	if r.at(before).is(lex.Not) {
		before--
	}
	joined := !it.After(lex.AfterBreak | lex.AfterAnd | lex.AfterOr | lex.AfterWith)
	if m := r.figureAt(before); m != nil && joined && (c.measure == nil || c.measure.thing.Same(m.thing)) {
		c.measure, first = m, before
	}
	if m, noun := c.measure, r.at(before); m != nil && m.rows != nil && joined && noun.isEntity() && r.ownerBefore(before) != nil {
		// "Who failed the exam more than twice" counts exams.
		c.measure, first = &measure{agg: query.Count, thing: noun.Thing, text: noun.Text}, before
	}
	if first < i && r.at(first-1).is(lex.Growth) {
		// "Change in sales under 0" tests the change, which no filter on the figure would.
		return false
	}
	if previous := r.at(i - 1).cond; c.measure == nil && previous != nil && previous.threshold != nil {
		c.measure = previous.threshold.measure
	}
	if c.measure == nil && c.other != nil {
		c.measure = r.figureAgainst(c.other.thing, r.at(i-1))
	}
	if c.other != nil && (c.measure == nil || c.other.thing.Same(c.measure.thing) || !areComparable(c.measure, c.other)) ||
		!r.dropUnit(c, &last) {
		return false
	}
	// After a comma, a column is tested row by row: "sales by region, quantity over 5".
	apart := r.at(first).After(lex.AfterBreak) && first < i && c.measure.isBareColumn()
	if !apart {
		c.owner = r.ownerBefore(first)
	}
	// In "makers whose products have an average price over 5" a product has just the one price.
	if m := c.measure; m != nil && m.agg == query.Avg && r.identifiesRowOf(c.owner, m.thing) {
		c.owner = cmp.Or(r.ownerBefore(first-1), c.owner)
	}
	cond := &condition{threshold: c, filter: query.Filter{Not: first < i-1}}
	return r.replace(first, last, conditionItem(cond, ""))
}

// areComparable keeps money from being compared with hours.
func areComparable(a, b *measure) bool {
	return a.thing == nil || a.thing.Unit() == "" || b.thing.Unit() == "" || isAlike(a.thing, b.thing)
}

// isExactAmount reports whether a number with no comparing word is a figure's value: "priced at 5", "with 3 orders".
func (r *reader) isExactAmount(i int) bool {
	it, next := r.at(i), r.at(i+1)
	if it.Yearlike {
		return false
	}
	if m := r.at(i - 1).measure; m != nil && m.isBare() && !it.After(lex.AfterBreak) && !next.isNoun() {
		return true
	}
	// "3 bedroom flats" have that many, where a column holds a few small numbers.
	if m := next.measure; m != nil && m.isBare() && next.Marks == 0 && isOneOfFew(it.Number, m.thing) &&
		!r.mentions(lex.Top, lex.Most, lex.Many) {
		return true
	}
	counts := next.Marks == 0 && (next.is(classMeasure) || next.isEntity())
	return counts && r.ownerBefore(i) != nil && !r.ownerBefore(i).Same(next.Thing) && (it.After(lex.AfterWith|lex.AfterVerb) || r.at(i-1).is(lex.Trade))
}

// figureAfter reads the figure that follows the number, over words that describe it: "10 late orders", "50k in sales".
func (r *reader) figureAfter(c *comparison, last *int) {
	at := *last + 1
	for r.at(at).cond != nil && r.at(at).Marks == 0 && !r.at(at).cond.isTime() {
		at++
	}
	it := r.at(at)
	switch {
	case it.measure != nil && it.onlyAfter(lex.AfterGap|lex.AfterOf) && (it.Marks == 0 || r.figureAt(*last-1) == nil && unitIn(it.Text) == ""):
		c.measure = it.measure
	case it.is(lex.Distinct) && r.at(at+1).isNoun():
		r.items = slices.Delete(r.items, at, at+1)
		c.measure = &measure{agg: query.Count, distinct: true, thing: r.at(at).Thing, text: r.at(at).Text}
	case it.isNoun() && it.Marks == 0 && !it.Thing.Has(catalog.Time) && !c.numbers[0].Money && !c.numbers[0].Percent:
		c.measure = &measure{agg: query.Count, thing: it.Thing, text: it.Text}
	case at > *last+1 && r.at(at-1).cond.isOutcome() && strings.HasSuffix(r.at(at-1).Text, "s") && !c.numbers[0].Money &&
		r.figureAt(*last-1) == nil:
		c.measure = &measure{agg: query.Count} // "3 no-shows"
		return
	default:
		return
	}
	r.items = slices.Delete(r.items, at, at+1)
}

func isMoney(m *measure) bool { return m != nil && m.isBare() && m.thing.Unit().IsMoney() }

// figureAt returns the figure at a position, when a comparison can be about it. The count that a question
// asks for is not one: "how many orders over 500" compares each order's value.
func (r *reader) figureAt(i int) *measure {
	it := r.at(i)
	if it.isColumn() && it.Thing.Column.Type.IsNumeric() {
		return &measure{thing: it.Thing, text: it.Text}
	}
	m := it.measure
	if m == nil || m.isCount() && r.ownerBefore(i) == nil || !m.isCount() && m.thing == nil {
		return nil
	}
	return m
}

// dropUnit takes "weeks" after a number, and puts the number into the unit of the figure.
func (r *reader) dropUnit(c *comparison, last *int) bool {
	it := r.at(*last + 1)
	if !it.is(lex.Grain, lex.Part, lex.Unit) || it.Marks != 0 {
		return true
	}
	if c.measure == nil || c.measure.thing == nil {
		return false
	}
	said, unit := unitOf(it), c.measure.thing.Unit()
	factor := map[[2]table.Unit]float64{{said, said}: 1, {"weeks", "days"}: 7, {"years", "months"}: 12,
		{"months", "years"}: 1.0 / 12}[[2]table.Unit{said, unit}]
	if factor == 0 && unit.Seconds() > 0 {
		factor = said.Seconds() / unit.Seconds()
	}
	c.numbers = slices.Clone(c.numbers)
	for i := range c.numbers {
		c.numbers[i].Number *= factor
	}
	*last++
	return factor > 0
}

// figureAsCondition reads a figure that counted things are said to have as "above zero": "how many people got a bonus".
func figureAsCondition(r *reader, i int) bool {
	it := r.at(i)
	m := it.measure
	if m == nil || !m.isBareColumn() || m.thing.Metric != nil || r.at(i+1).is(lex.Compare, lex.Number) ||
		r.at(i+1).cond != nil && r.at(i+1).cond.threshold != nil && r.at(i+1).Marks == 0 {
		return false
	}
	owner := r.ownerBefore(i)
	if stats := m.thing.Column.Stats; stats.Min > 0 && stats.Nulls == 0 &&
		(!m.verbal || owner == nil || slices.ContainsFunc(r.items[i:], item.continuesList) || !r.isChild(m.thing, owner)) {
		return false
	}
	if r.Previous != nil && r.mentions(lex.Again, lex.Them) && it.After(lex.AfterWith) && !it.After(lex.AfterAnd) {
		return r.replace(i, i, conditionOn(m.thing, query.Greater, 0)) // "just the ones with children"
	}
	owned := owner != nil
	counted := owned && r.anyItem(func(other item) bool { return other.measure != nil && other.measure.isCount() })
	clause := owned && it.After(lex.AfterWith) && it.After(lex.AfterVerb) && i == len(r.items)-1
	had := (counted || clause || r.mentions(lex.Share)) &&
		(it.After(lex.AfterVerb|lex.AfterWith) || m.verbal && r.at(i-1).measure != nil) && !it.After(lex.AfterAnd)
	denied := owned && r.at(i-1).is(lex.Not) && r.at(i-1).Arg != argExcept
	return (had || denied) && r.replace(i, i, conditionOn(m.thing, query.Greater, 0))
}

// unitOf returns the length of time that a word such as "day", "hours" or "in minutes" stands for.
func unitOf(it item) table.Unit {
	return table.Unit(words.Plural(strings.TrimSuffix(it.Arg, "_of_day")))
}

// isOneOfFew reports whether a number is among the few that a column holds.
func isOneOfFew(n float64, t *schema.Thing) bool {
	const few = 12
	return t.Column != nil && t.Metric == nil && t.Column.Stats.Distinct <= few && t.Column.Stats.Min <= n && n <= t.Column.Stats.Max
}
