package grammar

import (
	"slices"

	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/schema"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/query"
)

// tookPlace is the outcome that every verb of happening stands for.
const tookPlace = "took place"

// heedVerbs keeps the rows that a verb speaks of, where the data tells them from others: those that were delivered,
// or for money that came in, those that were paid.
func (r *reader) heedVerbs() {
	paying := r.asksWhatWasPaid()
	if payments := r.paymentsMeant(paying); payments != nil {
		r.measures[0].thing, r.home = payments, payments.Table.Name
		r.dates = without(r.dates, func(date item) bool { return date.Verbal })
		return
	}
	if paying {
		r.verbs = append(formsOf("paid"), r.verbs...)
	}
	if hasKind(r.verbs, vocabulary.Happening) {
		r.verbs = append(slices.Clip(r.verbs), tookPlace)
	}
	if r.has(lex.Share) || r.anyCond(func(c *condition) bool {
		return c.filter.Not || c.absence != nil && len(c.absence.conds) > 0
	}) {
		return
	}
	table := r.Schema.Table(r.eventTable())
	for _, verb := range r.verbs {
		if table == nil || !vocabulary.OfBusiness().Is(verb, vocabulary.Outcome) || verb == "paid" && !paying {
			continue
		}
		date := r.dateCalled([]string{verb}, table)
		status := r.unaskedValues(table.Name, (*schema.Thing).IsStatus, func(value string) bool {
			return schema.WordOf(value).Stem == schema.WordOf(verb).Stem || verb == tookPlace && isOfKind(value, vocabulary.TookPlace)
		})
		switch {
		case date != nil && (r.anyCond((*condition).isTime) || r.isOverTime()):
		case date != nil && paying && date.Column.Stats.Nulls > 0:
			r.conds = append(r.conds, conditionOn(date, query.NotNull).cond)
		case status != nil && verb != "paid":
			r.conds = append(r.conds, status)
		default:
			continue
		}
		return
	}
}

// asksWhatWasPaid reports whether the one figure is money that a verb says came in.
func (r *reader) asksWhatWasPaid() bool {
	if len(r.measures) != 1 {
		return false
	}
	isPaying := func(t lex.Term) bool {
		return t.Verbal && isOfKind(t.Text, vocabulary.Paying)
	}
	m, row := r.measures[0], r.rowOf(r.measures[0].thing)
	loose := isGeneric(m.text) || m.thing.Metric != nil || row != nil && row.Is(vocabulary.Payment)
	return loose && !m.isCount() && m.thing.Unit().IsMoney() &&
		(hasKind(r.verbs, vocabulary.Paying) || slices.ContainsFunc(r.terms, isPaying))
}

// paymentsMeant returns the amount of the payments that are kept apart from the bills, when they are meant in place of the
// sales, or of what has been paid of each bill, which did not come in on its date. Otherwise it returns nil.
func (r *reader) paymentsMeant(paying bool) *schema.Thing {
	if len(r.measures) != 1 || r.measures[0].isCount() || r.measures[0].over != nil {
		return nil
	}
	figure := r.measures[0].thing
	isSales := paying && figure.Metric != nil && figure.Metric.Name == schema.SalesMetric
	isPaid := holds(figure.ColumnName(), "paid") && (r.anyCond((*condition).isTime) || r.isOverTime())
	payment := r.onlyThing(func(t *schema.Thing) bool {
		return t.IsRow() && len(t.Via) == 0 && t.Is(vocabulary.Payment) && !r.leadsTo(figure, t)
	})
	if paid := r.calledBy("paid"); payment == nil && isSales && r.isRivalOf(paid, figure) {
		return paid
	} else if payment == nil || !isSales && !isPaid {
		return nil
	}
	return r.Schema.AmountOf(payment.Table)
}
