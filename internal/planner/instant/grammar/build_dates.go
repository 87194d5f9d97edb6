package grammar

import (
	"fmt"
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/schema"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/query"
	"assay/internal/words"
)

// chooseDate returns the date that a period or a trend means: one that was named, else that of the figure's rows.
func (r *reader) chooseDate() *schema.Thing {
	switch named := slices.IndexFunc(r.conds, func(c *condition) bool { return c.period != nil && c.column != nil }); {
	case len(r.dates) > 0:
		r.date, r.dates = r.dates[0].Thing, r.dates[1:]
	case r.date != nil:
	case named >= 0:
		r.date = r.conds[named].column
	default:
		if r.date = r.dateOfOutcome(); r.date == nil {
			if r.date = r.defaultDate(r.eventTable()); r.date != nil {
				r.date = r.dateOfVerb(r.date)
				r.checkRecurring(r.date)
			}
		}
	}
	return r.date
}

// dateOfOutcome returns the date on which rows got the status that is asked for, or the figure came about: the close date of
// Closed Won, or the paid date of the amount paid.
func (r *reader) dateOfOutcome() *schema.Thing {
	filters := slices.Clone(r.Query.Filters)
	for _, c := range r.conds {
		filters = append(filters, c.filter)
	}
	for _, f := range filters {
		status := r.columnAt(f.Field)
		if status != nil && status.IsStatus() && f.Op == query.Is && !f.Not && len(f.Values) == 1 && !r.has(lex.Share) {
			if said := formsOf(fmt.Sprint(f.Values[0])); slices.ContainsFunc(said, lex.IsDenial) {
				continue
			} else if date := r.dateCalled(said, status.Table); date != nil {
				return date
			}
		}
	}
	var figure *schema.Thing
	if len(r.measures) == 1 {
		figure = r.measures[0].thing
	} else if r.Edits && len(r.Query.Measures) == 1 {
		figure = r.columnAt(r.Query.Measures[0].Field)
	}
	if figure != nil && figure.Has(catalog.Measure) && (!slices.Contains(r.verbs, "paid") || says(figure.Column.Name, vocabulary.Paying)) &&
		!figure.Unit().IsDuration() {
		return r.dateCalled(words.Concepts(figure.Column.Name), figure.Table)
	}
	return nil
}

// dateOfVerb returns the date that the verb names in the table of the usual one, or else the usual one.
func (r *reader) dateOfVerb(usual *schema.Thing) *schema.Thing {
	verbs := r.verbs
	if hasKind(verbs, vocabulary.Taking) && !r.anyMeasure(func(m *measure) bool { return m.thing.Unit().IsMoney() }) {
		verbs = without(verbs, func(v string) bool { return v == "paid" || v == "payment" }) // a patient who came in
	}
	countsBookings := func(m *measure) bool { return m.isCount() && slices.Contains(formsOf(m.text), "booking") }
	if (r.has(lex.Newly) || hasKind(verbs, vocabulary.Taking)) && r.anyMeasure(countsBookings) {
		verbs = append(slices.Clip(verbs), "booked")
	}
	if named := r.dateCalled(verbs, usual.Table); named != nil && !named.IsPlanned() {
		return named
	}
	return usual
}

// dateCalled returns the date in a table that one of the words names, or nil.
func (r *reader) dateCalled(said []string, t *catalog.Table) *schema.Thing {
	for _, word := range said {
		if word == "receipt" && r.calledBy("receipt date") == nil {
			word = "received"
		}
		for _, m := range r.Schema.Called(strings.TrimSuffix(word, " date") + " date") {
			if m.Thing.Table == t && m.Thing.Has(catalog.Time) && !vocabulary.IsMinor(word) {
				return m.Thing
			}
		}
	}
	return nil
}

// checkRecurring fails on "rent in April" when that would add up the monthly rent of the leases that began then.
func (r *reader) checkRecurring(date *schema.Thing) {
	recurs := func(m *measure) bool {
		return m.isNamed() && !m.isCount() && m.thing.Table == date.Table && hasKind(words.OfText(m.thing.Name()), vocabulary.Recurring)
	}
	// Nor are those that "were live on 1 May" the ones that began then.
	stood := len(r.measures) > 0 && r.anyCond(func(c *condition) bool {
		if c.period == nil || c.marks&lex.AfterVerb == 0 && r.at(c.at-1).cond == nil {
			return false
		}
		grain, _ := c.period.Bounds(r.Today).Grain()
		return grain == query.Day
	})
	begins := r.dateCalled([]string{"start"}, date.Table) == date
	if (begins && r.anyMeasure(recurs) || stood && (begins || r.rowOf(date) != nil && r.rowOf(date).IsParty())) && !r.has(lex.Newly) {
		r.fail("no_date", "things", r.measures[0].thing.Name())
	}
}

// eventTable returns the table whose rows happen at a time. For things that are counted or listed, it is
// that of the orders or sales which the question ties them to.
func (r *reader) eventTable() string {
	home := r.home
	if home == "" {
		if anchor := r.anchor(); anchor != nil {
			home = anchor.Table.Name
		} else if main := r.Schema.Main(); main != nil {
			home = main.Name
		}
	}
	if len(r.measures) > 0 && !r.measures[0].isCount() {
		return home
	}
	var related []*schema.Thing
	for _, n := range r.nouns {
		related = append(related, n.Thing)
	}
	for _, c := range r.conds {
		if m := c.figure(); m != nil {
			related = append(related, m.thing)
		}
	}
	related = append(related, r.tradedFigure())
	related = append(related, r.dealingsOf(r.Schema.RowThing(home))...)
	for _, t := range related {
		if t != nil && t.Table.Name != home && r.Schema.IsParent(t.Table.Name, home) && r.Schema.Time(t.Table.Name) != nil {
			return t.Table.Name
		}
	}
	return home
}

// dealingsOf returns the rows whose date may be meant in place of a thing's own: those "who visited in May" did not join then.
func (r *reader) dealingsOf(row *schema.Thing) (things []*schema.Thing) {
	if row == nil || row.Is(vocabulary.Event) {
		return nil
	}
	isAcross := func(t *schema.Thing) bool { return !r.inLine(row.Table.Name, t.Table.Name) }
	dealt := r.has(lex.Trade, lex.Verb) || r.ranksAs(lex.Latest) && r.has(lex.When) && r.rank.desc() ||
		slices.ContainsFunc(r.terms, func(t lex.Term) bool { return t.After(lex.AfterDealing) || t.Agent }) ||
		!r.has(lex.Newly) && (r.anyCond(func(c *condition) bool { return c.isValue() && isAcross(c.column) }) ||
			slices.ContainsFunc(r.nouns, func(n noun) bool { return n.isNoun() && isAcross(n.Thing) }))
	for _, c := range r.conds {
		if row.IsParty() && !r.has(lex.Newly) && !c.isTime() {
			things = append(things, c.column)
		}
	}
	if row.Is(vocabulary.Customer) && (dealt || r.Schema.Time(row.Table.Name) == nil) {
		things = append(things, r.Schema.MetricThing(schema.SalesMetric))
	}
	if dealt && (row.IsParty() || r.Schema.Time(row.Table.Name) == nil) {
		things = append(things, r.rowsNear(row, true))
	}
	return things
}

func (r *reader) defaultDate(table string) *schema.Thing {
	if table == "" {
		r.fail("nothing_asked")
		return nil
	}
	date := r.Schema.Time(table)
	if date == nil {
		r.fail("no_date", "things", words.Plural(r.nameOfRows(table)))
	}
	return date
}

// lacksDate reports whether a later figure has a date of its own, or none, rather than the one in a table.
// A count of things with no date, such as customers, follows the rows that have it.
func (r *reader) lacksDate(table string) bool {
	return slices.ContainsFunc(r.measures[min(1, len(r.measures)):], func(m *measure) bool {
		if m.isCount() && !m.thing.Is(vocabulary.Event) && r.Schema.IsParent(table, m.thing.Table.Name) {
			return false
		}
		own := r.Schema.Time(m.thing.Table.Name)
		if own == nil || !r.inLine(own.Table.Name, table) {
			return true
		}
		return own.Table.Name != table && words.Plain(own.Column.Name) != words.Plain(r.Schema.Table(table).Time)
	})
}

// addBareDates reads a verb of time with no period as "it has happened": "orders shipped".
func (r *reader) addBareDates() {
	r.dates = slices.DeleteFunc(r.dates, func(date item) bool {
		if !date.Verbal && (!date.Loose || !date.After(lex.AfterVerb) || date.After(lex.AfterTo)) {
			return false
		}
		table, optional := date.Thing.Table.Name, date.Thing.Column.Stats.Nulls > 0
		past := strings.Contains(strings.ToLower(date.Text)+" ", "d ") || date.Plural || !date.Singular && !date.Thing.IsPlanned()
		// To have a deadline is not to have passed it.
		if !past && !optional || !r.inLine(r.home, table) ||
			date.Thing.IsPlanned() && (past || date.Marks&lex.AfterGap != 0 && !date.Singular) {
			return false
		}
		if r.anyMeasure(func(m *measure) bool { return m.thing.Unit().IsMoney() && r.isChild(date.Thing, m.thing) }) {
			return false // "the rent that we collected" is not that of leases with a payment
		}
		r.Cost += costHop
		if optional || !r.Schema.IsParent(r.home, table) && !r.passesThrough(table, nil) {
			r.Query.Filters = append(r.Query.Filters, r.filterOf(conditionOn(date.Thing, query.NotNull).cond))
		}
		return true
	})
}
