package grammar

import (
	"cmp"
	"fmt"
	"slices"

	"assay/internal/catalog"
	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/schema"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/query"
	"assay/internal/words"
)

// settleCash takes money that is owed as the balance and, failing that, money that is owed or was paid with its tax. It leaves a
// figure that the words name. It fails on a debt where some bills are paid in part, and where what is open is no bill.
func (r *reader) settleCash() {
	owing := r.anyCond(r.isOwing) || r.anyCond(isDue) && !r.has(lex.Trade) && !r.anyCond((*condition).isOutcome)
	isPaid := func(c *condition) bool {
		return c.isTime() && c.column != nil && says(c.column.Name(), vocabulary.Paying)
	}
	if r.basis != nil || !owing && !r.asksWhatWasPaid() && !r.anyCond(isPaid) {
		return
	}
	for _, m := range r.figures(func(c *condition) bool { return r.compared(c.threshold) != nil }) {
		isNamed := !isPlain(m.text) || slices.ContainsFunc(words.Concepts(m.text), func(word string) bool { return holds(m.thing.ColumnName(), word) })
		if m.isCount() || !m.thing.Unit().IsMoney() || isNamed || r.rowOf(m.thing).Is(vocabulary.Payment) || says(m.thing.Name(), vocabulary.Paying) {
			continue
		}
		if balance := r.beside(m.thing, isBalance); owing && balance != nil && (m.text == "" || r.anyCond(r.isOwing)) {
			// What a bill of any status has left is owed.
			m.thing, r.conds = balance, without(r.conds, r.standsForDebt)
			continue
		}
		m.thing = cmp.Or(r.beside(m.thing, isGross), m.thing)
		if owing && r.anyCond(r.hidesDebt) {
			r.fail("figure_unnamed")
		}
	}
	if len(r.measures) > 0 {
		r.home = r.measures[0].thing.Table.Name
	}
}

func isDue(c *condition) bool { return c.isTime() && c.column != nil && holds(c.column.Name(), "due") }

// isPlain reports whether a name says no more than that it is the amount of a document, or words of the kinds. A gross profit and
// an opening balance do.
func isPlain(name string, kinds ...vocabulary.Kind) bool {
	return saysOnly(name, append(kinds, vocabulary.Generic, vocabulary.Minor, vocabulary.Billing, vocabulary.Event)...)
}

// isOwing reports whether a condition picks bills that are open.
func (r *reader) isOwing(c *condition) bool {
	return c.filter.Op == query.IsNull && holds(c.column.Name(), "paid") || c.isValue() && c.column.IsStatus() && !c.filter.Not &&
		hasKind(append(sensesOf(c.text), words.Fold(fmt.Sprint(c.filter.Values...))), vocabulary.Owing, vocabulary.Debt)
}

// hidesDebt reports whether the amounts of the rows that a status picks are not what is owed.
func (r *reader) hidesDebt(c *condition) bool {
	isPartPaid := func(v string) bool { return isOfKind(v, vocabulary.PartPaid) }
	return r.standsForDebt(c) && (slices.ContainsFunc(c.column.Column.Stats.Common, isPartPaid) ||
		r.rowOf(c.column).IsA("order") && !says(c.column.Name(), vocabulary.Payment))
}

// beside returns the one amount of a kind in the table of a figure, or in that of its document if nothing is asked about the lines.
func (r *reader) beside(figure *schema.Thing, isKind func(*schema.Thing) bool) *schema.Thing {
	return r.onlyThing(func(t *schema.Thing) bool {
		isFiner := func(o *schema.Thing) bool { return o != nil && r.isChild(o, t) }
		near := t.Table == figure.Table || t.Table == r.eventOf(r.rowOf(figure)).Table &&
			!r.anyDim(func(g *grouping) bool { return !r.leadsTo(t, cmp.Or(g.thing, t)) }) && !r.anyCond(func(c *condition) bool { return isFiner(c.column) })
		return near && t.Metric == nil && t.Unit().IsMoney() && !t.IsAveraged() && isKind(t)
	})
}

func isBalance(t *schema.Thing) bool {
	return says(t.Name(), vocabulary.Owing, vocabulary.Debt) && isPlain(t.Name(), vocabulary.Owing, vocabulary.Debt)
}

// isGross reports whether an amount is the total of a row that also has a tax.
func isGross(t *schema.Thing) bool {
	isTax := func(c *catalog.Column) bool { return says(c.Name, vocabulary.Tax) }
	return says(t.Name(), vocabulary.Gross) && isPlain(t.Name(), vocabulary.Gross) && slices.ContainsFunc(t.Table.Columns, isTax)
}

// standsForDebt reports whether a status came from a word for what is owed, and was not said itself.
func (r *reader) standsForDebt(c *condition) bool {
	return c.isValue() && c.column.IsStatus() && r.at(c.at+1).is(lex.Amount) && r.at(c.at+1).Text == c.text
}
