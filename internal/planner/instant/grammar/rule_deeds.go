package grammar

import (
	"slices"

	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/schema"
	"assay/internal/planner/instant/vocabulary"
)

// deed lets a verb pick the figure that has it in its name: "kilos" that were picked, or "how much" was quoted.
func deed(r *reader, i int) bool {
	it := r.at(i)
	if !it.is(lex.Deed) {
		return false
	}
	figure := slices.IndexFunc(r.items, func(o item) bool {
		return o.isFigure() && isAlike(o.Thing, it.Thing) && (o.Thing.Same(it.Thing) ||
			(isGeneric(o.Text) || says(o.Text, vocabulary.Sum) && isOfKind(it.Text, vocabulary.Paying)) &&
				!it.Thing.IsAveraged())
	})
	isValue := func(o item) bool { return o.is(lex.Amount) && (o.Arg == argOf || o.Currency != nil) }
	// "How much did we order" is money, where there is any.
	howMuch := r.mentions(lex.Amount) && !it.Thing.IsAveraged() &&
		(it.Thing.Unit().IsMoney() || r.Schema.Metric(schema.SalesMetric) == nil && !r.anyItem(isValue))
	asksAmount := howMuch || r.mentions(lex.Aggregate) && !r.mentions(lex.Count)
	switch {
	case r.at(i - 1).is(lex.Not), r.count(lex.Deed) > 1, it.continuesList(),
		r.at(i+1).continuesList() && r.at(i+1).is(lex.Thing, lex.Deed):
		return false
	case figure >= 0 && r.items[figure].Text != it.Text:
		r.Cost -= bonusDeed
		r.items[figure].Thing = it.Thing
		return r.drop(i, lex.AfterVerb)
	case !r.hasMeasureWord() && asksAmount:
		if r.Cost += costDefault; it.Thing.Unit().IsMoney() {
			r.Cost -= bonusDeed
		}
		it.Class, it.Verbal = lex.Thing, true
		return r.replace(i, i, it)
	}
	return false
}
