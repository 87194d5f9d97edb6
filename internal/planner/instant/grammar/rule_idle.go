package grammar

import (
	"slices"

	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/table"
)

// dropIdleWord removes a word that adds nothing where it stands.
func dropIdleWord(r *reader, i int) bool {
	before, it, next := r.at(i-1), r.at(i), r.at(i+1)
	switch {
	case it.is(lex.Details):
		r.showsAll = true
	case it.is(lex.By) && next.is(lex.Value) && it.Arg == "":
		// "Managed by Kyle".
		return r.drop(i, lex.AfterGap)
	case it.is(lex.By) && (next.is(lex.By, lex.Per) || before.is(lex.Sort) && it.Marks == 0 && next.isNoun()):
	case it.Arg == argEach && next.Class == "" && r.anyItem(func(o item) bool { return o.cond != nil && o.After(lex.AfterAnd|lex.AfterOr) }):
		r.items[i].Class, r.items[i].Arg = lex.Versus, "" // "tea or coffee: how many of each"
		return true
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
		return false
	}
	return r.drop(i, 0)
}

// recastOpening reads "what did we collect" and "how long is the wait" as asking how much.
func recastOpening(r *reader, i int) bool {
	it := r.at(i)
	paid := it.is(lex.Which) && r.at(i+1).After(lex.AfterVerb) && !r.mentions(lex.Many, lex.Most, lex.Not) && r.anyItem(isVerbOfMoney)
	if i > 0 || !paid && (!it.is(lex.Elapsed) || !r.namesLength()) {
		return false
	}
	r.items[i].Class = lex.Amount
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
