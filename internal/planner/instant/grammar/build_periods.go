package grammar

import (
	"cmp"
	"slices"

	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/query"
	"assay/internal/words"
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

func hasPeriod(f query.Filter) bool { return f.Period != nil }

// complete gives "in March" the year of another period in the question or the last turn, and else the latest March.
func (r *reader) complete(c *condition) query.Period {
	if c.lacks == "" {
		return *c.period
	}
	known := periodsOf(r.Previous)
	if !r.editing {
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
	return r.latest(*c.period, c.lacks, r.Today)
}

func periodsOf(q *query.Query) []*query.Period {
	var periods []*query.Period
	if q != nil {
		eachFilter(q, func(f *query.Filter) {
			if f.Period != nil {
				periods = append(periods, f.Period)
			}
		})
	}
	return periods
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
		if a.From.Before(b.From.Time) {
			slices.Reverse(filters)
		}
		if a == b {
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

// addComparison reads growth, and "compared with" a time that is not named in full.
func (r *reader) addComparison() {
	if len(r.Query.Measures) == 0 {
		return
	}
	open := r.has(lex.Versus) && !r.isUsed(lex.Versus)
	switch {
	case r.Query.Compare != nil:
	case r.has(lex.Rest) && open:
		r.compareWithRest()
	case r.has(lex.Growth, lex.Earlier) || open && r.periodCount() == 1:
		r.compareWithEarlier()
	}
	if r.Query.Compare == nil {
		// "Which stores sold more tea than coffee" is no plain comparison.
		more, subject := r.said[lex.Versus], r.subjectThing()
		if more.Arg != "" && subject != nil && !r.anyCond(func(c *condition) bool { return c.column.Same(subject) }) {
			r.unplaced(more.Text)
		}
		return
	}
	versus, _ := r.use(lex.Versus)
	growth, said := r.use(lex.Growth)
	if said {
		r.use(lex.Share)
	}
	direction := cmp.Or(growth.Arg, versus.Arg)
	if (direction == argUp || direction == argDown) && r.subject != nil && (r.rank == nil || r.rank.desc()) {
		// "More in 2023 than in 2024" names the earlier period first.
		reversed := growth.Arg == "" && r.namesEarlierFirst()
		r.keepChanged((direction == argUp) != reversed)
	}
}

func (r *reader) namesEarlierFirst() bool {
	p := r.periods()
	return len(p) == 2 && r.complete(p[0]).Bounds(r.Today).From.Before(r.complete(p[1]).Bounds(r.Today).From.Time)
}

// keepChanged keeps the groups that rose, or those that fell: "which regions grew".
func (r *reader) keepChanged(rose bool) {
	f := query.Filter{Measure: query.Change(mainName(r.Query.Measures)), Op: query.Less, Values: []any{0}}
	if rose {
		f.Op = query.Greater
	}
	r.Query.Having = append(r.Query.Having, f)
}

func (r *reader) compareWithRest() {
	values := without(r.conds, (*condition).isTime)
	if len(values) == 1 && values[0].column != nil {
		rest := *values[0]
		rest.filter.Not = !rest.filter.Not
		r.Query.Compare = &query.Compare{Against: []query.Filter{r.filterOf(&rest)}}
		r.use(lex.Rest)
	}
}

func (r *reader) compareWithEarlier() {
	earlier, named := r.said[lex.Earlier]
	back := query.Span{Count: 1, Grain: query.Grain(earlier.Arg)}
	if growth := r.said[lex.Growth].Arg; growth != argUp && growth != argDown && back.Grain == "" {
		back.Grain = query.Grain(growth)
	}
	if named && !r.has(lex.Versus, lex.Growth) {
		return
	}
	trend := slices.IndexFunc(r.Query.Dimensions, func(d query.Dimension) bool { return d.Grain != "" })
	current := slices.IndexFunc(r.Query.Filters, hasPeriod)
	switch {
	case trend >= 0 && back.Grain == "":
		back.Grain = r.Query.Dimensions[trend].Grain
	case trend >= 0:
	case current >= 0:
		r.spanOfPeriod(&back, &r.Query.Filters[current], named)
	case named || len(r.dims) > 0:
		r.compareLatest(&back)
	default:
		if back.Grain == "" {
			back.Grain = query.Year
		}
		r.addTrend(&grouping{grain: back.Grain})
	}
	r.use(lex.Earlier)
	r.Query.Compare = &query.Compare{Back: &back}
}

// spanOfPeriod settles how far back one period is compared. In "sales against last year" the period is the
// earlier side, and the present takes its place.
func (r *reader) spanOfPeriod(back *query.Span, f *query.Filter, earlierNamed bool) {
	p, c := *f.Period, condition{}
	if periods := r.periods(); len(periods) > 0 {
		c = *periods[0]
	}
	baseline := !earlierNamed && (c.marks&lex.AfterFrom != 0 || r.has(lex.Versus) && r.said[lex.Versus].at < c.at)
	grain, whole := p.Bounds(r.Today).Grain()
	switch {
	case baseline && p.Relative != nil && p.Relative.Offset < 0:
		*back = query.Span{Count: -p.Relative.Offset, Grain: p.Relative.Grain}
		f.Period = &query.Period{Relative: &query.Relative{Grain: p.Relative.Grain}}
	case baseline, p.Bounds(r.Today).To.IsZero() && back.Grain == "", p.Bounds(r.Today).From.IsZero():
		r.fail("compare_with_what")
	case back.Grain == query.Month && grain == query.Year, back.Grain == query.Quarter && grain == query.Year:
		r.addTrend(&grouping{grain: back.Grain})
	case back.Grain != "":
	case p.Relative != nil:
		*back = query.Span{Count: max(p.Relative.Last, 1), Grain: p.Relative.Grain}
	case whole:
		back.Grain = grain
	default:
		back.Grain = query.Year
	}
}

// compareLatest compares the last year, or other grain, that the data reaches into.
func (r *reader) compareLatest(back *query.Span) {
	if back.Grain == "" {
		back.Grain = query.Year
	}
	day := r.Today
	if last, ok := lastDay(r.chooseDate()); ok && last.Before(day.Time) {
		day = last
	}
	p := day.Bucket(back.Grain)
	r.Query.Filters = append(r.Query.Filters, r.timeFilter(&condition{period: &p}))
}
