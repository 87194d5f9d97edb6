package grammar

import (
	"cmp"
	"slices"

	"assay/internal/planner/instant/lex"
	"assay/internal/query"
)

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
