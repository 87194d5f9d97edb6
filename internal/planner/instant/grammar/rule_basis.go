package grammar

import (
	"slices"

	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/schema"
	"assay/internal/planner/instant/vocabulary"
)

// basis says that an amount is to be taken without an extra such as tax, or with it. A discount goes the other way round.
type basis struct {
	extra item
	net   bool
}

// netOrGross reads "before tax", "after discounts" and "including VAT".
func netOrGross(r *reader, i int) bool {
	word, extra := r.at(i), r.at(i+1)
	if word.isFigure() && extra.is(lex.Holding) && extra.Marks == 0 && !r.at(i+2).is(lex.Thing, lex.Value) {
		word, extra = extra, word
	}
	if !extra.isFigure() || !says(extra.Text, vocabulary.Extra) || r.basis != nil || r.at(i+2).is(lex.Compare) {
		return false
	}
	leftOut := word.is(lex.Not) && word.Arg == argExcept || word.is(lex.Bound) && word.Arg == argBefore
	if !leftOut && !word.is(lex.Holding) && (!word.is(lex.Bound) || word.Arg != argAfter || !isDiscount(extra)) {
		return false
	}
	r.basis = &basis{extra, leftOut != isDiscount(extra)}
	r.Cost -= bonusDeed
	r.drop(i+1, 0)
	return r.drop(i, 0)
}

func isDiscount(it item) bool { return holds(it.Text, "discount") }

// stockAtCost reads "the stock that we hold, at cost" as its value.
func stockAtCost(r *reader, i int) bool {
	it, value := r.at(i), r.Schema.MetricThing(schema.StockValueMetric)
	if value == nil || value.Metric.Description != "" || !it.isFigure() || !it.After(lex.AfterGap) ||
		!holds(it.Text, "cost") && !holds(it.Thing.Name(), "cost") {
		return false
	}
	isStock := func(o item) bool {
		return o.isFigure() && o.Thing.Table == value.Table && !o.Thing.IsAveraged() && o.Text != it.Text
	}
	stock := slices.IndexFunc(r.items[:i], isStock)
	if stock < 0 {
		return false
	}
	r.Cost -= bonusDeed
	r.items[stock].Thing = value
	r.items = slices.Concat(r.items[:stock+1], without(r.items[stock+1:i], isStock), r.items[i+1:])
	return true
}
