package grammar

import (
	"slices"

	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/query"
)

func (r *reader) periods() []*condition {
	return without(r.conds, func(c *condition) bool { return c.period == nil })
}

func (r *reader) periodCount() int { return len(r.periods()) }

// timeFilter returns the filter for a period or a day of the week, with its date chosen and its year filled in.
func (r *reader) timeFilter(c *condition) query.Filter {
	if c.column == nil {
		if c.column = r.chooseDate(); c.column == nil {
			return query.Filter{}
		}
	}
	if r.lacksDate(c.column.Table.Name) {
		r.reachFrom(r.home, c.column)
	} else {
		r.reach(c.column)
	}
	f := c.filter
	f.Value, _ = c.column.Value()
	if c.period != nil {
		p := r.complete(c)
		f.Period = &p
		if c.column.Column.DatePart != "" && !wholeYears(p.Bounds(r.Today)) {
			r.fail("only_years", "column", c.column.Name())
		}
	}
	return f
}

func wholeYears(p query.Period) bool { return p.From.YearDay() == 1 && p.To.YearDay() == 1 }

// complete gives "in March" the year of another period in the question or the last turn, and else the latest March.
func (r *reader) complete(c *condition) query.Period {
	if c.lacks == "" {
		return *c.period
	}
	known := periodsOf(r.Previous)
	if !r.Edits {
		known = nil
	}
	for _, other := range r.periods() {
		if other.lacks == "" {
			known = append(known, other.period)
		}
	}
	if n := len(known); n > 0 && !known[n-1].Bounds(r.Today).From.IsZero() {
		return inYearOf(*c.period, c.lacks, known[n-1].Bounds(r.Today).From)
	}
	if c.column != nil && c.column.IsPlanned() && c.lacks == query.Year && !hasKind(r.verbs, vocabulary.Past) {
		// What falls due in a month does so in the nearest one, though that is yet to come.
		if p := inYearOf(*c.period, c.lacks, r.Today); p.From.Before(r.Today.Plus(monthsInYear/2, query.Month).Time) &&
			!p.From.After(c.column.Column.Stats.Last) {
			return p
		}
	}
	return r.latest(*c.period, c.lacks, r.Today)
}

// addPeriods filters by the question's periods. Two that are compared become the period and what it is set against.
func (r *reader) addPeriods() {
	var filters []query.Filter
	for _, c := range r.periods() {
		filters = append(filters, r.timeFilter(c))
	}
	if r.Misfit != nil || len(filters) == 0 {
		return
	}
	if r.addOwnPeriods(filters) {
		return
	}
	oneDate := !slices.ContainsFunc(filters, func(f query.Filter) bool {
		return f.Not || f.Field.String() != filters[0].Field.String()
	})
	open := slices.ContainsFunc(filters, func(f query.Filter) bool {
		p := f.Period.Bounds(r.Today)
		return p.From.IsZero() || p.To.IsZero()
	})
	last := r.periods()[len(filters)-1]
	switch {
	case len(filters) == 1 || !oneDate || open && last.marks&lex.AfterOr == 0:
		r.Query.Filters = append(r.Query.Filters, filters...)
	case len(filters) == 2 && r.has(lex.Versus, lex.Growth) && len(r.Query.Measures) > 0 && !r.isOverTime():
		a, b := filters[0].Period.Bounds(r.Today), filters[1].Period.Bounds(r.Today)
		if whole, _ := b.Grain(); whole == query.Year && r.periods()[0].period.Relative == nil && a.From.Year() != b.From.Year() &&
			a.To.Before(a.From.Bucket(query.Year).To.Time) {
			// "July this year against last year".
			b = inYearOf(a, query.Year, b.From)
			filters[1].Period = &b
		}
		if a.From.Before(b.From.Time) {
			slices.Reverse(filters)
		}
		if first := r.periods()[0]; a == b && first.lacks == query.Year && last.lacks == "" {
			// "August against August last year".
			filters[0].Period = &query.Period{From: a.From.Plus(1, query.Year), To: a.To.Plus(1, query.Year)}
		} else if a == b {
			r.fail("compare_with_what")
		}
		r.Query.Filters, r.Query.Compare = append(r.Query.Filters, filters[0]), &query.Compare{Against: filters[1:]}
	default:
		r.addSeveralPeriods(filters, last)
	}
}

// addOwnPeriods gives each figure the period on its own date, when the figures do not share one: "invoices and payments in May".
func (r *reader) addOwnPeriods(filters []query.Filter) bool {
	if !r.lacksDate(filters[0].Field.Table) {
		return false
	}
	if len(filters) > 1 || len(r.Query.Measures) != len(r.measures) {
		r.fail("two_questions")
		return true
	}
	for i, m := range r.measures {
		f := filters[0]
		if date := r.defaultDate(m.thing.Table.Name); date != nil && i > 0 {
			f.Value, _ = date.Value()
		}
		r.Query.Measures[i].Filters = []query.Filter{f}
	}
	return true
}

// addSeveralPeriods shows "in 2023 and 2024" as a row for each.
func (r *reader) addSeveralPeriods(filters []query.Filter, last *condition) {
	if last.marks&(lex.AfterAnd|lex.AfterOr|lex.AfterBreak) == 0 && !r.has(lex.Versus) {
		r.unplaced(last.text)
		return
	}
	// "Customers who bought in 2023 and 2024" may mean in both or in either.
	owner := r.ownerBefore(last.at)
	if owner != nil && owner.Entity != nil && r.has(lex.Trade) && r.isAbout(owner) && last.marks&lex.AfterOr == 0 {
		r.use(lex.Both)
		for _, f := range filters {
			r.Query.Filters = append(r.Query.Filters, r.related(owner, f.Field.Table, f))
		}
		return
	}
	r.Query.Filters = append(r.Query.Filters, query.Filter{Any: filters})
	grain, whole := filters[0].Period.Bounds(r.Today).Grain()
	for _, f := range filters {
		other, _ := f.Period.Bounds(r.Today).Grain()
		whole = whole && other == grain
	}
	if r.isOverTime() {
		r.use(lex.Versus)
	} else if whole && !r.lists && r.rank == nil && last.marks&lex.AfterOr == 0 {
		r.use(lex.Versus)
		r.addTrend(&grouping{grain: grain, thing: last.column})
	}
}
