package grammar

import (
	"cmp"
	"slices"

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
		return t.Verbal && isOfKind(t.Text, vocabulary.Paying)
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
			if schema.WordOf(said).Stem == schema.WordOf(verb).Stem || verb == tookPlace && isOfKind(said, vocabulary.TookPlace) {
				return conditionOn(status, query.Is, value).cond
			}
		}
	}
	return nil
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

// keepCurrent counts or lists, for "how many do we have now", the things that are active or have not left. It fails where their rows
// end in some other way, since the count of all that there ever were is then another figure.
func (r *reader) keepCurrent() {
	// Someone's rate now is not the average of all their payslips.
	isPast := func(m *measure) bool {
		return m.isBare() && m.thing.IsAveraged() && r.rowOf(m.thing) != nil && !r.rowOf(m.thing).IsParty() && m.thing.Table.Time != ""
	}
	if r.present != "" && r.anyMeasure(isPast) && !r.anyCond((*condition).isTime) {
		r.unplaced(r.present)
	}
	things := r.subjectThing()
	if len(r.measures) == 1 && r.measures[0].isCount() {
		things = r.measures[0].thing
	} else if !r.lists || things == nil || !things.IsParty() || r.anyCond(r.pinsRow) {
		return
	}
	if r.present == "" || !things.IsRow() || r.anyCond(func(c *condition) bool { return !c.isValue() || c.isOutcome() }) || r.isOverTime() || len(r.dates) > 0 {
		return
	}
	table := things.Table
	ended := r.dateCalled([]string{"leave", "exit", "termination", "cancel"}, table)
	status := r.onlyThing(func(t *schema.Thing) bool { return t.Table == table && t.IsStatus() })
	switch active := cmp.Or(r.statusCalled("active", table), r.statusCalled("aktif", table)); {
	case status != nil && r.hasDimension(status):
	case active != nil:
		r.conds = append(r.conds, active)
	case ended != nil && ended.Column.Stats.Nulls > 0:
		r.conds = append(r.conds, conditionOn(ended, query.IsNull).cond)
	case status != nil && things.Is(vocabulary.Event) && len(r.conds) == 0:
		r.unplaced(r.present)
	}
}

// heedDirection keeps what came in or what went out, in a table that lists both. It fails when no word says which, since
// the two do not add up.
func (r *reader) heedDirection() {
	if !r.anyMeasure(func(m *measure) bool {
		return !m.isCount() && !m.thing.IsAveraged() && !m.thing.Unit().IsMoney() && m.thing.Table.Name == r.home
	}) {
		return
	}
	valuesOf := func(t *schema.Thing, kind vocabulary.Kind) []string {
		return without(t.Column.Stats.Common, func(v string) bool { return !isOfKind(v, kind) })
	}
	direction := r.onlyThing(func(t *schema.Thing) bool {
		return t.Table.Name == r.home && t.Has(catalog.Category) && !t.IsStatus() &&
			len(valuesOf(t, vocabulary.Inward)) == 1 && len(valuesOf(t, vocabulary.Outward)) == 1
	})
	if direction == nil || r.hasDimension(direction) || r.anyCond(func(c *condition) bool { return c.isOutcome() || direction.Same(c.column) }) {
		return
	}
	switch in, out := hasKind(r.verbs, vocabulary.Inward), hasKind(r.verbs, vocabulary.Outward); {
	case in && !out:
		r.conds = append(r.conds, conditionOn(direction, query.Is, valuesOf(direction, vocabulary.Inward)[0]).cond)
	case out && !in:
		r.conds = append(r.conds, conditionOn(direction, query.Is, valuesOf(direction, vocabulary.Outward)[0]).cond)
	case r.measures[0].thing.Column != nil && r.measures[0].thing.Column.Stats.Min >= 0 && !r.measures[0].thing.Unit().IsDuration():
		r.fail("which_direction", "column", direction.Name())
	}
}

// heedTypes leaves a ledger's credit notes and payments out of what the words call invoices.
func (r *reader) heedTypes() {
	isBill := func(t lex.Term) bool {
		return t.Class == lex.Thing && !t.Verbal && !t.Thing.Has(catalog.Time) && says(t.Text, vocabulary.Billing)
	}
	if !slices.ContainsFunc(r.terms, isBill) {
		return
	}
	for _, t := range r.Schema.Things {
		if t.Table.Name != r.home || !t.Has(catalog.Category) || !says(t.Name(), vocabulary.Sorting) || t.IsStatus() || r.hasDimension(t) ||
			r.anyCond(func(c *condition) bool { return t.Same(c.column) }) {
			continue
		}
		var offsets []any
		for _, value := range t.Column.Stats.Common {
			if isOfKind(words.Singular(words.Fold(value)), vocabulary.Offset) {
				offsets = append(offsets, value)
			}
		}
		if len(offsets) > 0 && slices.ContainsFunc(t.Column.Stats.Common, func(v string) bool { return says(v, vocabulary.Billing) }) {
			r.conds = append(r.conds, conditionOn(t, query.IsNot, offsets...).cond)
		}
	}
}
