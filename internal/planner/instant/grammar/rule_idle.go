package grammar

import (
	"slices"

	"assay/internal/catalog"
	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/schema"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/table"
	"assay/internal/words"
)

// dropIdleWord removes a word that adds nothing where it stands.
func dropIdleWord(r *reader, i int) bool {
	before, it, next := r.at(i-1), r.at(i), r.at(i+1)
	switch {
	case it.cond.isValue() && before.isColumn() && before.Thing.Has(catalog.Flag) &&
		slices.Contains(words.Concepts(before.Thing.Name()), words.Fold(it.Text)):
		// "Opted in to the newsletter" is one name.
		r.Cost -= bonusTogether
	case it.is(lex.Elapsed) && before.is(lex.Most) && r.namesLength():
		// "Waiting longest".
	case it.isFigure() && isSalesWord(it) && (r.namesSale(before) && it.Marks == 0 && !before.Singular ||
		r.namesSale(next) && next.Marks == 0 && next.Plural):
	// "Sales invoices" and "nota penjualan" are the invoices.
	case it.isFigure() && next.is(lex.Compare) && it.Text == next.Text && before.isFigure() && before.Thing.Same(it.Thing):
	// In "whose wait is longer than", the comparison names the figure again.
	case it.is(lex.Details):
		r.showsAll = true
	case it.is(lex.By) && next.is(lex.Value) && it.Arg == "":
		// "Managed by Kyle".
		return r.drop(i, lex.AfterGap)
	case it.is(lex.By) && (next.is(lex.By, lex.Per) || before.is(lex.Sort) && it.Marks == 0 && next.isNoun()):
	case it.is(lex.By) && it.Arg == "" && next.Class == "" && r.trailing&lex.AfterVerb != 0:
		r.unplaced(it.Text) // in "by make" the word is no verb
	case it.is(lex.By) && (next.Class == "" || next.After(lex.AfterBreak)) &&
		(it.Arg == "" || slices.ContainsFunc(r.items[:i], item.continuesList)):
		// "Cities, and the customers in each".
	case it.is(lex.Distinct) && before.is(lex.By) && next.is(lex.Thing):
	case it.is(lex.Share) && it.Marks == 0 && before.isFigure() && before.Thing.Unit() == table.Fraction:
		// "Margin %".
	case it.is(lex.Elapsed) && next.is(lex.Compare) && r.at(i+2).is(lex.Number) && r.at(i+3).isFigure():
		// "Longer than 7 nights".
	case it.is(lex.Both) && !slices.ContainsFunc(r.items[i:], func(o item) bool { return o.is(lex.Value, lex.Period, lex.Number) }):
		// "Show both the city and the count".
		return (next.Class == "" || before.is(lex.List)) && r.drop(i, lex.AfterGap)
	case !it.is(lex.Rows) || it.Arg != "" || it.Marks != 0:
		return false
	case before.isEntity() && before.Thing.IsRow():
		// "Payment records".
		r.items[i-1].Singular, r.items[i-1].Plural = false, true
		return r.drop(i, 0)
	default:
		// In "hours, approved entries only" the rows are not what is asked for.
		return before.cond != nil && r.hasMeasureWord() && !r.mentions(lex.Count) && r.drop(i, 0)
	}
	return r.drop(i, 0)
}

// recastOpening gives a question word the class that the rest of the question shows it to have.
func recastOpening(r *reader, i int) bool {
	before, it, next := r.at(i-1), r.at(i), r.at(i+1)
	switch {
	case it.is(lex.Who) && it.Marks == 0 && i == 1 && before.isNoun() && before.Thing.IsParty() && next.After(lex.AfterWith):
		r.items[i].Class = lex.Which // "operator siapa yang"
	case it.is(lex.Which) && i == 0 && next.After(lex.AfterVerb) && !r.mentions(lex.Many, lex.Most, lex.Not) && r.anyItem(isVerbOfMoney),
		it.is(lex.Elapsed) && i == 0 && r.namesLength():
		r.items[i].Class = lex.Amount // "what did we collect", "how long is the wait"
	default:
		return false
	}
	return true
}

// namesLength reports whether the question names a column of lengths of time, and no date to count from.
func (r *reader) namesLength() bool {
	return !r.anyItem(isTime) && !r.mentions(lex.Unit) &&
		r.anyItem(func(it item) bool { return it.isFigure() && it.Thing.Span == nil && it.Thing.Unit().IsDuration() })
}

// isVerbOfMoney reports whether a verb can only have an amount as its object.
func isVerbOfMoney(it item) bool {
	return it.is(lex.Verb, lex.Trade) && hasKind(it.Values, vocabulary.Paying) || it.is(lex.Trade) && hasKind(it.Values, vocabulary.Billing) ||
		it.is(lex.Above, lex.Deed) && it.Thing.Unit().IsMoney()
}

func isSalesWord(it item) bool { return slices.Equal(words.Concepts(it.Text), []string{"sale"}) }

// namesSale reports whether an item is a document on which sales are recorded.
func (r *reader) namesSale(it item) bool {
	sales := r.Schema.MetricThing(schema.SalesMetric)
	return sales != nil && it.isEntity() && it.Thing.Is(vocabulary.Event) && r.leadsTo(sales, it.Thing) && namesPaper(it.Text)
}
