package grammar

import (
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/schema"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/query"
	"assay/internal/words"
)

// tookPlace is the outcome that every verb of happening stands for.
const tookPlace = "took place"

// heedVerbs keeps the rows that a verb speaks of, where the data tells them from others: those that were delivered,
// or for money that came in, those that were paid.
func (r *reader) heedVerbs() {
	paying := r.asksWhatWasPaid()
	if paying {
		if m, payments := r.measures[0], r.paymentsOf(r.measures[0].thing); payments != nil {
			m.thing, r.home = payments, payments.Table.Name
			r.dates = without(r.dates, func(date item) bool { return date.Verbal })
			return
		}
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
		switch status := r.statusCalled(verb, table); {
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
		return t.Verbal && hasKind([]string{strings.ToLower(t.Text)}, vocabulary.Paying)
	}
	m, row := r.measures[0], r.rowOf(r.measures[0].thing)
	loose := isGeneric(m.text) || m.thing.Metric != nil || row != nil && row.Is(vocabulary.Payment)
	return loose && !m.isCount() && m.thing.Unit().IsMoney() &&
		(hasKind(r.verbs, vocabulary.Paying) || slices.ContainsFunc(r.terms, isPaying))
}

// statusCalled returns the condition that a table's status is the one that a verb names, unless the question speaks of it.
func (r *reader) statusCalled(verb string, table *catalog.Table) *condition {
	for _, status := range r.Schema.Things {
		if status.Table != table || !status.IsStatus() || r.hasDimension(status) ||
			r.anyCond(func(c *condition) bool { return status.Same(c.column) }) {
			continue
		}
		for _, value := range status.Column.Stats.Common {
			said := words.Fold(value)
			if schema.WordOf(said).Stem == schema.WordOf(verb).Stem || verb == tookPlace && hasKind([]string{said}, vocabulary.TookPlace) {
				return conditionOn(status, query.Is, value).cond
			}
		}
	}
	return nil
}

// paymentsOf returns the amount of the payments that are kept apart from the sales, or nil.
func (r *reader) paymentsOf(sales *schema.Thing) *schema.Thing {
	payment := r.onlyThing(func(t *schema.Thing) bool {
		return t.IsRow() && len(t.Via) == 0 && t.Is(vocabulary.Payment) && !r.leadsTo(sales, t)
	})
	if payment == nil || sales.Metric == nil || sales.Metric.Name != schema.SalesMetric {
		return nil
	}
	return r.Schema.AmountOf(payment.Table)
}
