package method

import (
	"cmp"
	"slices"

	"assay/internal/catalog"
	"assay/internal/plan"
	"assay/internal/planner/instant/lex"
	"assay/internal/query"
	"assay/internal/words"
)

// drivers needs something to explain: a change, or a level with something to set it against.
func (f *fitting) drivers() bool {
	isOutcome := !f.namesFigure() && (f.namesOutcome() || slices.ContainsFunc(f.Terms, func(t lex.Term) bool {
		return t.Thing != nil && (t.Thing.IsStatus() || t.Thing.Has(catalog.Time) && t.Loose)
	}))
	f.countListed()
	if f.Compare == nil && len(f.Dimensions) == 1 && f.said(lex.Versus) {
		f.compareTwoValues()
	}
	if f.Compare == nil {
		f.compareEnds()
	}
	if f.Compare == nil && f.roles[level] && !f.roles[change] && !slices.ContainsFunc(f.Filters, query.Filter.KeepsPeriod) {
		f.compareWithTheRest()
	}
	placed := f.Compare != nil || slices.ContainsFunc(f.Filters, query.Filter.KeepsPeriod)
	// "Why did orders get returned in March" is about an outcome, and no change.
	isAsked := f.roles[change] || f.Compare != nil || f.roles[level] && placed || len(f.Terms) == 0 && (placed || f.isOverTime()) ||
		placed && !isOutcome
	if len(f.Terms) == 0 {
		// The last answer's groups are no limit on where to look.
		f.Dimensions = slices.DeleteFunc(f.Dimensions, func(d query.Dimension) bool { return !f.isTime(d) })
	}
	return isAsked && f.figures() <= 1 && (placed || !f.roles[level])
}

// compareEnds reads a change "between 2023 and 2024" as the last against the first, and not as one long period.
func (f *fitting) compareEnds() {
	ends := slices.DeleteFunc(slices.Clone(f.Terms), func(t lex.Term) bool { return t.Class != lex.Period })
	at := slices.IndexFunc(f.Filters, query.Filter.KeepsPeriod)
	if len(ends) != 2 || at < 0 {
		return
	}
	if grain, ok := ends[1].Period.Bounds(f.Today).Grain(); ok {
		first, whole := f.Filters[at], f.Filters[at].Period.Bounds(f.Today)
		first.Period, f.Filters[at].Period = new(whole.From.Bucket(grain)), new(whole.To.Plus(-1, query.Day).Bucket(grain))
		f.Compare, f.Dimensions = &query.Compare{Against: []query.Filter{first}}, f.groupings()
	}
}

// compareTwoValues turns two groups side by side into the first against the second.
func (f *fitting) compareTwoValues() {
	for i, filter := range f.Filters {
		if filter.Op == query.Is && len(filter.Values) == 2 && plan.Shows(f.Dimensions[0], filter.Field, f.Schema.Catalog) {
			f.Filters[i].Values, filter.Values = filter.Values[:1], filter.Values[1:]
			f.Compare, f.Dimensions = &query.Compare{Against: []query.Filter{filter}}, nil
			return
		}
	}
}

// compareWithTheRest sets one group against all others. Their totals differ by size alone, so it takes only a
// ratio or an average, and reads profit as margin.
func (f *fitting) compareWithTheRest() {
	if len(f.Filters) != 1 || f.Filters[0].Op != query.Is || f.Filters[0].Not || f.isYes(f.Filters[0]) || f.figures() != 1 {
		return
	}
	m, c := f.Measures[0], f.Schema.Catalog
	if name := cmp.Or(m.Metric, m.DefaultName()); slices.Contains(words.Concepts(name), "profit") && len(f.Measures) == 1 &&
		(m.Agg == "" || m.Agg == query.Sum) && c.Metric("margin") != nil {
		m = query.Measure{Metric: "margin"}
		f.Measures = []query.Measure{m}
	}
	isRatio := slices.ContainsFunc(f.Measures, func(m query.Measure) bool { return m.Calc == query.Ratio })
	if metric := c.Metric(m.Metric); isRatio || m.Agg == query.Avg || metric != nil && metric.Averaged {
		rest := f.Filters[0]
		rest.Op = query.IsNot
		f.Compare = &query.Compare{Against: []query.Filter{rest}}
	}
}

// countListed reads "orders", which alone is a list, as their number, and "churn" alone as its rate.
func (f *fitting) countListed() {
	if !f.roles[again] && len(f.Terms) > 0 && !f.namesFigure() && f.namesOutcome() {
		f.Measures = nil
		f.measureListed()
		f.takeOutcome()
	}
	if f.unlist(); len(f.Measures) > 0 || len(f.Dimensions) == 0 || f.said(lex.By, lex.Per) && !f.isNamedAsSubject() {
		return
	}
	if entity := f.Dimensions[0].Entity; entity != "" {
		f.Measures, f.Dimensions = []query.Measure{{Agg: query.Count, Entity: entity}}, f.Dimensions[1:]
	}
}

// isNamedAsSubject reports whether a thing was named before any "by".
func (f *fitting) isNamedAsSubject() bool {
	at := slices.IndexFunc(f.Terms, func(t lex.Term) bool { return t.Class == lex.Thing || t.Class == lex.By || t.Class == lex.Per })
	return at >= 0 && f.Terms[at].Class == lex.Thing
}

func (f *fitting) trend() bool {
	f.countListed()
	// "What is the trend in monthly sales" names its periods, and gets them all as a plain table.
	isPlain := !f.roles[ask] && f.said(lex.Trend, lex.Grain)
	return !isPlain && f.figures() <= 1 && len(f.groupings()) <= 1
}

func (f *fitting) anomalies() bool {
	if f.grain != "" {
		f.countListed()
	} else if len(f.Measures) == 0 && len(f.Dimensions) > 0 {
		return f.byThings()
	}
	return f.figures() <= 1 && len(f.groupings()) <= 1 && f.setGrain(f.grain)
}

// cohorts only count, so "sales retention" does not fit.
func (f *fitting) cohorts() bool {
	isOther := func(m query.Measure) bool { return !plan.Counts(m) || len(m.Filters) > 0 }
	if (f.namesFigure() || f.said(lex.Share)) && slices.ContainsFunc(f.Measures, isOther) {
		return false
	}
	if !f.byThings() {
		return false
	}
	f.dateByActivity()
	return f.setGrain(f.grain)
}

// dateByActivity swaps a thing's own date, which comes once, for that of the main table if it links to the thing.
func (f *fitting) dateByActivity() {
	at, main := slices.IndexFunc(f.Dimensions, f.isTime), f.Schema.Main()
	if at < 0 || main == nil || len(f.groupings()) != 1 || len(f.Measures) > 0 || f.isNamed(f.Dimensions[at]) {
		return
	}
	own, e, active := f.Dimensions[at].Field, f.Schema.Entity(f.groupings()[0].Entity), f.Schema.Time(main.Name)
	if e != nil && active != nil && own != nil && own.Table == e.Table && f.Schema.IsParent(main.Name, e.Table) {
		f.Dimensions[at].Value, _ = active.Value()
		f.Table = main.Name
	}
}

func (f *fitting) date() (query.Value, bool) {
	if at := slices.IndexFunc(f.Dimensions, f.isTime); at >= 0 {
		return f.Dimensions[at].Value, true
	}
	if at := slices.IndexFunc(f.Filters, query.Filter.KeepsPeriod); at >= 0 {
		return f.Filters[at].Value, true
	}
	if t := f.Schema.Time(plan.HomeOf(f.Query, f.Schema.Catalog)); t != nil {
		return t.Value()
	}
	return query.Value{}, false
}

// setGrain groups by time. With no date it leaves the method to say so.
func (f *fitting) setGrain(g query.Grain) bool {
	if date, ok := f.date(); ok && g != "" {
		f.Dimensions = append([]query.Dimension{{Value: date, Grain: g}}, f.groupings()...)
	}
	return true
}

// forecast takes a period that runs past the data for where to end, and one with no end for the history to use.
func (f *fitting) forecast() bool {
	// With only a time to come, anything but one named figure is a plain question: "what is due next week?".
	if !f.roles[ask] && !f.roles[opens] && !f.roles[future] && (!f.namesFigure() || len(f.groupings()) > 0) {
		return false
	}
	f.countListed()
	date, _ := f.date()
	var covered query.Period
	if date.Field != nil {
		covered, _ = plan.Covered(f.Schema.Catalog, *date.Field)
	}
	if at := slices.IndexFunc(f.Filters, query.Filter.KeepsPeriod); at >= 0 && !f.Filters[at].Period.Bounds(f.Today).To.IsZero() {
		period := *f.Filters[at].Period
		f.Filters = slices.Delete(f.Filters, at, at+1)
		if f.said(lex.Period) && !f.aimAt(period, covered) {
			return false
		}
	}
	// Rows that are dated ahead, as bookings are, already say what will be.
	isBooked := covered.To.After(f.Today.Plus(1, query.Day).Time)
	if !f.roles[ask] && !f.roles[opens] && (f.Through == nil && !f.roles[ahead] || isBooked) {
		return false
	}
	if date.Field != nil && f.grain != "" {
		f.fitHorizon(date, covered)
	}
	// The method says why it takes no groups, but "by region" after a forecast is a plain breakdown.
	return f.figures() <= 1 && (len(f.groupings()) == 0 || !f.roles[again])
}

func (f *fitting) aimAt(period, covered query.Period) bool {
	lacksYear := slices.ContainsFunc(f.Terms, func(t lex.Term) bool { return t.Lacks == query.Year })
	if lacksYear && !period.To.After(covered.To.Time) {
		period = query.Period{From: period.From.Plus(1, query.Year), To: period.To.Plus(1, query.Year)}
	}
	bounds := period.Bounds(f.Today)
	f.Through, f.Count = &period, 0
	if f.grain, _ = bounds.Grain(); f.grain == query.Day && !bounds.To.After(f.Today.Time) {
		return false
	}
	return bounds.To.After(covered.To.Time) && (period.Relative == nil || bounds.To.After(f.Today.Time))
}

var daysIn = map[query.Grain]float64{query.Day: 1, query.Week: 7, query.Month: 365.0 / 12, query.Quarter: 365.0 / 4, query.Year: 365}

// fitHorizon forecasts by the grain that was named, or else by the horizon's, if the history has enough of those.
func (f *fitting) fitHorizon(date query.Value, covered query.Period) {
	const enough = 12
	step := f.grain
	if at := slices.IndexFunc(f.Dimensions, f.isTime); at >= 0 && f.Dimensions[at].Grain != "" &&
		f.said(lex.Trend, lex.Grain) {
		step = f.Dimensions[at].Grain
	} else if daysIn[step] > daysIn[query.Month] && covered.From.Plus(enough, step).After(covered.To.Time) {
		step = query.Month
	}
	if f.Count > 0 && daysIn[step] > 0 {
		f.Count, f.Through = max(1, int(float64(f.Count)*daysIn[f.grain]/daysIn[step]+0.5)), nil
	}
	f.Dimensions = append([]query.Dimension{{Value: date, Grain: step}}, f.groupings()...)
}
