package grammar

import (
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
	if it.Arg != argExcept && r.absenceAt(i) {
		return true
	}
	last := i + 1
	if r.at(last).is(lex.Verb) && r.at(last+1).cond.isValue() ||
		it.Arg == argExcept && r.at(last).isEntity() && r.at(last+1).cond != nil {
		last++
	}
	next, owner := r.at(last), r.ownerBefore(i)
	switch {
	case next.cond.isValue() && it.Arg == argNone && (it.After(lex.AfterWith) || next.Marks != 0) && !next.cond.isOutcome():
		return false // "with no sales" is not outside the Sales department, nor "phone no for Acme" outside Acme
	case next.cond != nil:
		next.cond.filter.Not = !next.cond.filter.Not
		return r.replace(i, last, next)
	case it.Arg == argExcept:
		return false
	case isTime(next) && owner != nil && r.isChild(next.Thing, owner) && next.Thing.Column.Stats.Nulls == 0:
		// What has never ordered has no orders, and not one without a date.
		return r.replace(i, last, conditionItem(&condition{absence: &absence{of: r.rowOf(next.Thing)}}, it.Text))
	case canBeMissing(next) && (owner == nil || r.leadsTo(owner, next.Thing) || r.isSparse(owner, next.Thing) || isTime(next)):
		return r.replace(i, last, conditionOn(next.Thing, query.IsNull))
	case next.measure != nil && next.measure.isBareColumn():
		some := conditionOn(next.measure.thing, query.Greater, 0)
		some.cond.filter.Not = true
		return r.replace(i, last, some)
	}
	return false
}

// canBeMissing reports whether "no" before an item means that its column is empty: "with no email".
func canBeMissing(it item) bool {
	return it.isColumn() && (!it.Loose && !it.Verbal || isTime(it)) &&
		(it.Thing.Column.Stats.Nulls > 0 || !it.Thing.Has(catalog.Category, catalog.Key, catalog.Time))
}

// absenceAt reads the clause after a "not", when it speaks of related rows: it has a verb of trade, a
// noun of its own, or "never".
func (r *reader) absenceAt(i int) bool {
	not, owner := r.at(i), r.ownerBefore(i)
	a, last := r.readClause(i, owner)
	// "Unpaid invoices" are not missing ones: a verb that names nothing in the data needs a condition to speak for it.
	// "Never sent us an invoice" does speak of one.
	anyOne := r.at(last).isEntity() && r.at(last).Singular && r.at(last).After(lex.AfterGap) && !hasKind(r.verbs, vocabulary.Paying)
	if len(a.conds) == 0 && !anyOne && slices.ContainsFunc(r.items[i:last+1], func(it item) bool { return it.is(lex.Verb) }) {
		return false
	}
	if a.trade == "" && owner != nil && not.After(lex.AfterAnd) {
		r.leanOnClauseBefore(i, a, owner)
	}
	if c := a.conds; a.trade == "" && a.of == nil && len(c) == 1 && c[0].isTime() && c[0].column == nil && owner != nil &&
		(owner.IsParty() || owner.Entity != nil && !owner.Is(vocabulary.Event) && owner.Is(vocabulary.Object, vocabulary.Goods)) &&
		(r.at(i+1).After(lex.AfterVerb) || r.at(i+1).is(lex.Verb)) {
		a.trade = schema.SalesMetric // "members who haven't come since May"
	}
	// "Never used" has only a small word after it.
	if i == len(r.items)-1 && not.Arg == argNever && owner != nil && owner.IsRow() {
		a.of = r.rowsNear(owner, true)
		return a.of != nil && r.replace(i, i, conditionItem(&condition{absence: a}, ""))
	}
	if last == i || a.trade == "" && !r.speaksOfRelated(not, a, owner) {
		return false
	}
	return r.replace(i, last, conditionItem(&condition{absence: a}, not.Text))
}

// readClause gathers the clause after the "not" at a position, and returns where it ends.
func (r *reader) readClause(i int, owner *schema.Thing) (a *absence, last int) {
	a = &absence{}
	for last = i; r.staysInClause(last+1, a, owner); last++ {
		switch it := r.at(last + 1); {
		case it.is(lex.Trade):
			a.trade = it.Arg
		case it.cond != nil:
			a.conds = append(a.conds, it.cond)
		case it.isEntity() && (a.of == nil || r.isChild(it.Thing, a.of)):
			a.of = it.Thing
		case it.measure != nil:
			a.of = it.measure.thing
		case isTime(it) && it.Thing.Table != owner.Table:
			a.of = r.rowOf(it.Thing)
		}
	}
	return a, last
}

// leanOnClauseBefore gives a clause with no verb that of the one before: "ordered in March but not in 2024".
func (r *reader) leanOnClauseBefore(i int, a *absence, owner *schema.Thing) {
	if verb := slices.IndexFunc(r.items[:i], func(it item) bool { return it.is(lex.Trade) }); verb >= 0 {
		a.trade = r.items[verb].Arg
		return
	}
	before := r.at(i - 1).cond
	if len(a.conds) != 1 || !a.conds[0].isTime() || before == nil || !before.isTime() || owner.Is(vocabulary.Event) || a.of != nil {
		return
	}
	switch noun := r.at(i - 2); {
	case before.column != nil && r.isChild(before.column, owner):
		a.of, a.conds[0].column = r.rowOf(before.column), before.column
	case noun.isEntity() && r.isChild(noun.Thing, owner):
		a.of = noun.Thing
	default:
		a.trade = schema.SalesMetric
	}
}

// speaksOfRelated reports whether a clause with no verb of trade is still about the owner's related rows.
func (r *reader) speaksOfRelated(not item, a *absence, owner *schema.Thing) bool {
	if owner == nil {
		return false
	}
	ownNoun := a.of != nil && !a.of.Same(owner) && (a.of.Entity != nil || a.of.IsMeasure())
	return ownNoun || len(a.conds) > 0 && (not.Arg == argNever || r.deniesAmount(a, owner) || r.deniesAny(not, a.conds[0], owner))
}

// deniesAny reports whether a value is denied of all of a thing's rows: "buses with no cancellations", and "took art but
// not music", which would say nothing of a single row.
func (r *reader) deniesAny(not item, c *condition, owner *schema.Thing) bool {
	if !c.isValue() || owner.Entity == nil || !r.hasSeveral(owner, c.column) {
		return false
	}
	return not.Arg == argNone && c.isOutcome() ||
		r.anyItem(func(it item) bool {
			return it.cond.isValue() && it.cond != c && !it.cond.filter.Not && it.cond.column.Same(c.column)
		})
}

// deniesAmount reports whether a thing with many rows is said to have none of a figure, as in "staff with no overtime".
func (r *reader) deniesAmount(a *absence, owner *schema.Thing) bool {
	first := a.conds[0]
	return first.isAboveZero() && owner.Entity != nil && r.hasSeveral(owner, first.column)
}

func (r *reader) staysInClause(i int, a *absence, owner *schema.Thing) bool {
	it := r.at(i)
	// In "no orders where the product is tea and the date is in 2024", the date is the orders'.
	dated := it.cond != nil && it.cond.isTime() && it.cond.column != nil
	goesOn := dated && len(a.conds) > 0 && !it.After(lex.AfterBreak|lex.AfterVerb)
	if it.After(lex.AfterAnd|lex.AfterBreak) && !r.at(i-1).is(lex.Not) && !goesOn {
		return false
	}
	switch {
	case it.is(lex.Trade, lex.Verb, lex.Holding, lex.Which, lex.Inside), it.cond != nil:
		return true
	case isTime(it):
		// In "never paid late" the verb names a date, and the clause is about what follows.
		// In "never enrolled" it is the date of rows that the owner lacks.
		return it.Verbal && owner != nil && (r.at(i+1).cond != nil || r.isChild(it.Thing, owner))
	case it.isEntity():
		return owner != nil && !it.Thing.Same(owner) && (a.of == nil || len(it.Thing.Via) == 0)
	case it.measure != nil:
		m := it.measure
		return a.of == nil && m.isBare() && owner != nil && r.isSummedFor(m.thing, owner)
	}
	return false
}

// isSummedFor reports whether a thing has a figure only through related rows, so that having none means having no such rows.
func (r *reader) isSummedFor(figure, owner *schema.Thing) bool {
	return r.isChild(figure, owner) || figure.Metric != nil && (!owner.IsRow() || owner.Table != figure.Table)
}

// nothingBut reads "who only bought tea" as having bought tea, and nothing that is not. Anywhere else "only" adds nothing.
func nothingBut(r *reader, i int) bool {
	if !r.at(i).is(lex.Only) {
		return false
	}
	at, verb := i+1, item{}
	if r.at(at).is(lex.Trade) {
		at, verb = at+1, r.at(at)
	} else if r.at(i - 1).is(lex.Trade) {
		verb = r.at(i - 1)
	}
	c, owner := r.at(at).cond, r.ownerBefore(i)
	inClause := verb.is(lex.Trade) && !r.at(i).After(lex.AfterBreak) || r.at(i).After(lex.AfterWith) || r.at(i-1).is(lex.Holding)
	switch {
	case r.at(i-1).Verbal && r.at(i-1).After(lex.AfterWith), r.at(at).Verbal && r.at(i).After(lex.AfterWith):
		// The verb was taken for a name, and "only" would be lost.
		return false
	case owner == nil || owner.Entity == nil || !inClause:
	case c.isValue() && r.hasSeveral(owner, c.column), c != nil && c.isTime() && !owner.Is(vocabulary.Event):
		other := *c
		other.filter.Not = !other.filter.Not
		none := conditionItem(&condition{absence: &absence{trade: verb.Arg, conds: []*condition{&other}}}, r.at(i).Text)
		r.items = slices.Insert(r.items, at+1, none)
	}
	return r.drop(i, lex.AfterGap)
}
