package grammar

import (
	"slices"

	"assay/internal/catalog"
	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/schema"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/query"
	"assay/internal/words"
)

// unaskedValues returns the condition for the wanted values, in the first column of its sort that has any and that the question
// neither tests nor shows. Otherwise it returns nil.
func (r *reader) unaskedValues(table string, isColumn func(*schema.Thing) bool, wanted func(value string) bool) *condition {
	for _, t := range r.Schema.Things {
		if t.Table.Name != table || !t.Has(catalog.Category) || !isColumn(t) || r.hasDimension(t) ||
			r.anyCond(func(c *condition) bool { return t.Same(c.column) }) {
			continue
		}
		if values := valuesOf(t, wanted); len(values) > 0 {
			return conditionOn(t, query.Is, values...).cond
		}
	}
	return nil
}

// valuesOf returns the wanted values of a category. They are tested folded.
func valuesOf(t *schema.Thing, wanted func(string) bool) (values []any) {
	for _, value := range t.Column.Stats.Common {
		if wanted(words.Fold(value)) {
			values = append(values, value)
		}
	}
	return values
}

func ofKind(kinds ...vocabulary.Kind) func(string) bool {
	return func(value string) bool { return isOfKind(value, kinds...) || isOfKind(words.Singular(value), kinds...) }
}

func hasValue(t *schema.Thing, kinds ...vocabulary.Kind) bool {
	return len(valuesOf(t, ofKind(kinds...))) > 0
}

// keepCurrent keeps, for "current staff" and "how many do we have now", the things that are in force or have not ended. It fails
// where their rows end in some other way, since the count of all that there ever were is then another figure.
func (r *reader) keepCurrent() {
	row := r.Schema.RowThing(r.home)
	if s := r.subjectThing(); s != nil && s.IsRow() && s.IsParty() {
		row = s
	}
	settles := func(c *condition) bool {
		return c.isOutcome() && !c.column.Has(catalog.Flag) || r.pinsRow(c) && r.lists && c.column.Table == row.Table ||
			!c.isValue() && (!row.IsParty() || isOfKind(r.present, vocabulary.Ongoing)) || c.isTime() && r.eventTable() == row.Table.Name
	}
	if r.present == "" || row == nil || r.anyCond(settles) || r.isOverTime() || len(r.dates) > 0 {
		return
	}
	// Someone's rate now is not the average of all their payslips.
	if r.anyMeasure(func(m *measure) bool {
		return m.isBare() && m.thing.IsAveraged() && !r.rowOf(m.thing).IsParty() && m.thing.Table.Time != ""
	}) {
		r.unplaced(r.present)
	}
	status := r.onlyThing(func(t *schema.Thing) bool { return t.Table == row.Table && t.IsStatus() })
	ended := r.dateCalled(vocabulary.OfBusiness().Of(vocabulary.Ending), row.Table)
	counts := r.anyMeasure(func(m *measure) bool { return m.isCount() && m.thing.IsRow() })
	// Only people and agreements are current. The sales to date are not those of the orders that are active.
	isPast := func(m *measure) bool {
		return r.hasAccrued(m) || !m.isCount() && !row.IsParty() && !row.Is(vocabulary.Agreement)
	}
	switch active := r.unaskedValues(row.Table.Name, (*schema.Thing).IsStatus, ofKind(vocabulary.InForce)); {
	case status != nil && r.hasDimension(status), r.anyMeasure(isPast):
	case active != nil:
		r.Query.Filters = append(r.Query.Filters, active.filter)
	case ended != nil && ended.Column.Stats.Nulls > 0:
		r.Query.Filters = append(r.Query.Filters, conditionOn(ended, query.IsNull).cond.filter)
	case status != nil && counts && row.Is(vocabulary.Event) && len(r.conds) == 0:
		r.unplaced(r.present)
	}
}

// hasAccrued reports whether a figure is of what has happened, such as the total paid, and so stands whatever became of its row.
func (r *reader) hasAccrued(m *measure) bool {
	name := words.Concepts(m.thing.ColumnName())
	return !m.isCount() && hasKind(name, vocabulary.Accrued, vocabulary.Debt, vocabulary.Owing) && !hasKind(name, vocabulary.Recurring)
}

// heedDirection keeps what came in or what went out, in a table that lists both. It fails when no word says which, since
// the two do not add up.
func (r *reader) heedDirection() {
	isFlow := func(m *measure) bool {
		return !m.isCount() && !m.thing.IsAveraged() && !m.thing.Unit().IsMoney() && m.thing.Table.Name == r.home
	}
	isDirection := func(t *schema.Thing) bool {
		return !t.IsStatus() && hasValue(t, vocabulary.Inward) && hasValue(t, vocabulary.Outward)
	}
	if !r.anyMeasure(isFlow) || r.anyCond((*condition).isOutcome) {
		return
	}
	way, figure := vocabulary.Outward, r.measures[0].thing
	if hasKind(r.verbs, vocabulary.Inward) {
		way = vocabulary.Inward
	}
	switch direction := r.unaskedValues(r.home, isDirection, ofKind(way)); {
	case direction == nil:
	case hasKind(r.verbs, vocabulary.Inward) != hasKind(r.verbs, vocabulary.Outward):
		r.conds = append(r.conds, direction)
	case figure.Column != nil && figure.Column.Stats.Min >= 0 && !figure.Unit().IsDuration():
		r.fail("which_direction", "column", direction.column.Name())
	}
}

// heedTypes leaves a ledger's credit notes and payments out of what the words call invoices.
func (r *reader) heedTypes() {
	isBill := func(t lex.Term) bool {
		return t.Class == lex.Thing && !t.Verbal && !t.Thing.Has(catalog.Time) && says(t.Text, vocabulary.Billing)
	}
	isType := func(t *schema.Thing) bool {
		return says(t.Name(), vocabulary.Sorting) && !t.IsStatus() && len(valuesOf(t, func(v string) bool { return says(v, vocabulary.Billing) })) > 0
	}
	if !slices.ContainsFunc(r.terms, isBill) {
		return
	}
	if offsets := r.unaskedValues(r.home, isType, ofKind(vocabulary.Offset)); offsets != nil {
		offsets.filter.Op = query.IsNot
		r.conds = append(r.conds, offsets)
	}
}

// keepAttended goes by the appointments that took place, where people are picked by theirs or the last one is asked for.
// Whoever missed a scan has not had one.
func (r *reader) keepAttended() {
	who, dated := r.subjectThing(), len(r.measures) == 1 && r.measures[0].thing.Has(catalog.Time)
	if len(r.measures) == 1 && r.measures[0].isCount() {
		who = r.measures[0].thing
	} else if !r.lists && !dated {
		return
	}
	status := r.onlyThing(func(t *schema.Thing) bool {
		return t.IsStatus() && hasValue(t, vocabulary.Missed) && hasValue(t, vocabulary.TookPlace)
	})
	if status == nil || r.speaksOfOutcome(status) || r.Query.From != nil || hasKind(r.verbs, vocabulary.Booking) ||
		slices.ContainsFunc(r.terms, func(t lex.Term) bool { return isOfKind(t.Text, vocabulary.Booking) }) ||
		!dated && (who == nil || !who.IsParty() || !r.leadsTo(status, who)) {
		return
	}
	if slices.ContainsFunc(periodsOf(&r.Query), r.isToCome) {
		return
	}
	attended := conditionOn(status, query.Is, valuesOf(status, ofKind(vocabulary.TookPlace))...).cond.filter
	direct := dated && r.measures[0].thing == r.Schema.Time(status.Table.Name)
	for _, f := range r.Query.Filters {
		if has := f.Has; has != nil && len(has.Filters) > 0 && r.Schema.IsParent(status.Table.Name, has.Table) {
			has.Table, has.Filters = status.Table.Name, append(has.Filters, attended)
		} else if t := r.columnAt(f.Field); t != nil && !dated && r.leadsTo(status, t) && r.hasSeveral(who, t) && r.isOfOccasion(t, who) {
			direct = true
		}
	}
	if direct {
		r.Query.Filters = append(r.Query.Filters, attended)
	}
}

// isToCome reports whether a period lies ahead, or has not ended and is spoken of in the present: "who has an appointment this month".
func (r *reader) isToCome(p *query.Period) bool {
	b := p.Bounds(r.Today)
	isPast := hasKind(r.verbs, vocabulary.Past, vocabulary.Happening) || slices.ContainsFunc(r.verbs, vocabulary.IsParticiple)
	return b.From.After(r.Today.Time) || b.To.After(r.Today.Plus(1, query.Day).Time) && b.To.Before(b.From.Plus(1, query.Year).Time) && !isPast
}

// isOfOccasion reports whether a column tells of one appointment. In a flat table, most tell of the person on each of them.
func (r *reader) isOfOccasion(t, who *schema.Thing) bool {
	return who.IsRow() || t == r.Schema.Time(t.Table.Name) || t.Is(vocabulary.Staff, vocabulary.Event, vocabulary.Service)
}
