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

// absence is a clause that says what the subject has none of: "never bought chairs in 2024".
type absence struct {
	// of is the noun or figure that is missing, if one is named.
	of    *schema.Thing
	trade string
	conds []*condition
}

// negation gives a "not" its scope: the clause after it, or else the one condition or column.
func negation(r *reader, i int) bool {
	it := r.at(i)
	if !it.is(lex.Not) {
		return false
	}
	if it.Arg != "except" && r.absenceAt(i) {
		return true
	}
	last := i + 1
	if r.at(last).is(lex.Verb) || it.Arg == "except" && r.at(last).isEntity() && r.at(last+1).cond != nil {
		last++
	}
	next := r.at(last)
	switch {
	case next.cond != nil:
		next.cond.filter.Not = !next.cond.filter.Not
		return r.replace(i, last, next)
	case it.Arg == "except":
		return false
	case next.isColumn() && (!next.Loose || isTime(next)) && (next.Thing.Column.Stats.Nulls > 0 || !next.Thing.Has(catalog.Category)):
		return r.replace(i, last, conditionOn(next.Thing, query.IsNull))
	case next.measure != nil && next.measure.isBare() && next.measure.thing.Column != nil:
		some := conditionOn(next.measure.thing, query.Greater, 0)
		some.cond.filter.Not = true
		return r.replace(i, last, some)
	}
	return false
}

// absenceAt reads the clause after a "not", when it speaks of related rows: it has a verb of trade, a
// noun of its own, or "never".
func (r *reader) absenceAt(i int) bool {
	a, owner, last := &absence{}, r.ownerBefore(i), i
	for ; r.staysInClause(last+1, a, owner); last++ {
		switch it := r.at(last + 1); {
		case it.is(lex.Trade):
			a.trade = it.Arg
		case it.cond != nil:
			a.conds = append(a.conds, it.cond)
		case it.isEntity() && (a.of == nil || r.Schema.IsParent(it.Thing.Table.Name, a.of.Table.Name) && it.Thing.Table != a.of.Table):
			a.of = it.Thing
		case it.measure != nil:
			a.of = it.measure.thing
		case isTime(it) && it.Thing.Table != owner.Table:
			a.of = r.Schema.RowThing(it.Thing.Table.Name)
		}
	}
	// "Unpaid invoices" are not missing ones: a verb that names nothing in the data needs a condition to speak for it.
	if len(a.conds) == 0 && slices.ContainsFunc(r.items[i:last+1], func(it item) bool { return it.is(lex.Verb) }) {
		return false
	}
	// "Has not ordered since May" after "ordered in March", and "but not in 2024", lean on the verb before.
	if verb := slices.IndexFunc(r.items[:i], func(it item) bool { return it.is(lex.Trade) }); verb >= 0 && a.trade == "" && r.at(i).After(lex.AfterAnd) && owner != nil {
		a.trade = r.items[verb].Arg
	}
	if len(a.conds) == 1 && a.conds[0].isTime() && r.at(i-1).cond != nil && r.at(i-1).cond.isTime() && r.at(i).After(lex.AfterAnd) && owner != nil && !owner.Is(vocabulary.Event) {
		a.trade = cmp.Or(a.trade, schema.SalesMetric)
	}
	// "Never used" has only a small word after it.
	if last == i && i == len(r.items)-1 && r.at(i).Arg == "never" && owner != nil && owner.IsRow() {
		a.of = r.rowsNear(owner, true)
		return a.of != nil && r.replace(i, i, item{Term: lex.Term{Class: classCondition}, cond: &condition{absence: a}})
	}
	related := a.of != nil && !a.of.Same(owner) && (a.of.Entity != nil || a.of.Metric != nil)
	if last == i || a.trade == "" && (owner == nil || !related && (len(a.conds) == 0 || r.at(i).Arg != "never" && !r.deniesAmount(a, owner))) {
		return false
	}
	return r.replace(i, last, item{Term: lex.Term{Class: classCondition, Text: r.at(i).Text}, cond: &condition{absence: a}})
}

// deniesAmount reports whether a thing with many rows is said to have none of a figure, as in "staff with no overtime".
func (r *reader) deniesAmount(a *absence, owner *schema.Thing) bool {
	first := a.conds[0]
	return first.filter.Op == query.Greater && first.threshold == nil && first.filter.Other == nil && owner.Entity != nil && r.hasSeveral(owner, first.column)
}

func (r *reader) staysInClause(i int, a *absence, owner *schema.Thing) bool {
	it := r.at(i)
	// In "no orders where the product is tea and the date is in 2024", the date is the orders'.
	goesOn := !it.After(lex.AfterBreak|lex.AfterVerb) && it.cond != nil && it.cond.isTime() && it.cond.column != nil && len(a.conds) > 0
	if it.After(lex.AfterAnd|lex.AfterBreak) && !r.at(i-1).is(lex.Not) && !goesOn {
		return false
	}
	switch {
	case it.is(lex.Trade, lex.Verb, lex.Holding, lex.Which, lex.Inside), it.cond != nil:
		return true
	case isTime(it):
		// In "never paid late" the verb names a date, and the clause is about what follows.
		// In "never enrolled" it is the date of rows that the owner lacks.
		return it.Verbal && owner != nil && (r.at(i+1).cond != nil || it.Thing.Table != owner.Table && r.Schema.IsParent(it.Thing.Table.Name, owner.Table.Name))
	case it.isEntity():
		return owner != nil && !it.Thing.Same(owner)
	case it.measure != nil:
		return a.of == nil && it.measure.isBare() && it.measure.thing.Metric != nil && owner != nil && !(owner.IsRow() && owner.Table == it.measure.thing.Table)
	}
	return false
}
