package grammar

import (
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/schema"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/query"
)

// inYearOf moves a period that lacks its year, or its month, into those of a day.
func inYearOf(p query.Period, lacks query.Grain, day query.Date) query.Period {
	anchor := p.From
	if anchor.IsZero() {
		anchor = p.To.Plus(-1, query.Day)
	}
	months := (day.Year() - anchor.Year()) * 12
	if lacks == query.Month {
		months += int(day.Month() - anchor.Month())
	}
	if !p.From.IsZero() {
		p.From = p.From.Plus(months, query.Month)
	}
	if !p.To.IsZero() {
		// The last day moves, and not the bound after it, unless the period ends with its month.
		if p.To.Day() == 1 && (p.From.IsZero() || p.From.Day() == 1) {
			p.To = p.To.Plus(months, query.Month)
		} else {
			p.To = p.To.Plus(-1, query.Day).Plus(months, query.Month).Plus(1, query.Day)
		}
	}
	return p
}

// partOfYear joins a month or quarter to the year said next to it: "the second half of last year".
func partOfYear(r *reader, i int) bool {
	part, whole := r.at(i), r.at(i+1)
	if year := r.at(i + 2); part.Lacks == query.Year && whole.is(lex.Thing) && whole.Marks == 0 && !isTime(whole) &&
		year.is(lex.Period) && year.Lacks == "" && year.onlyAfter(lex.AfterGap) {
		// "March sales last year".
		r.items[i], r.items[i+1] = whole, part
		r.items[i].Marks, r.items[i+1].Marks = part.Marks, 0
		return true
	}
	if whole.Lacks == query.Year && whole.Marks == 0 {
		part, whole = whole, part
	}
	apart := r.at(i + 1).After(lex.AfterTo | lex.AfterAnd | lex.AfterOr)
	if !part.is(lex.Period) || !whole.is(lex.Period) || part.Lacks != query.Year || apart {
		return false
	}
	year := whole.Period.Bounds(r.Today)
	if grain, _ := year.Grain(); grain != query.Year || whole.Lacks != "" {
		return false
	}
	part.Period, part.Lacks = inYearOf(part.Period, query.Year, year.From), ""
	return r.replace(i, i+1, part)
}

// lastMonthOfName reads "last July" as the July before this year's, when the two are compared, or else as the latest that has ended.
func lastMonthOfName(r *reader, i int) bool {
	last, month := r.at(i), r.at(i+1)
	grain, _ := month.Period.Grain()
	if !last.is(lex.Latest) || !strings.EqualFold(last.Text, "last") || month.Lacks != query.Year || month.Marks != 0 || grain != query.Month {
		return false
	}
	this := slices.IndexFunc(r.items[:i], func(it item) bool { return it.is(lex.Period) && it.Period == month.Period })
	if month.Period, month.Lacks = inYearOf(month.Period, query.Year, r.Today), ""; this >= 0 {
		r.items[this].Period, r.items[this].Lacks = month.Period, ""
	}
	if this >= 0 || month.Period.To.After(r.Today.Time) {
		month.Period = inYearOf(month.Period, query.Year, r.Today.Plus(-1, query.Year))
	}
	return r.replace(i, i+1, month)
}

// periodRange reads "from March to June" and "between 2019 and 2021", unless the question asks what changed between them.
func periodRange(r *reader, i int) bool {
	first := i
	if r.at(i).is(lex.Between) {
		first++
	}
	from, to := r.at(first), r.at(first+1)
	if !from.is(lex.Period) || !to.is(lex.Period) {
		return false
	}
	if r.mentions(lex.Growth, lex.Versus) && r.count(lex.Period) == 2 && !r.mentions(lex.Trend, lex.Earlier) {
		return first > i && r.drop(i, lex.AfterGap)
	}
	joined := to.After(lex.AfterTo) || to.Marks == 0 && from.Lacks != "" || first > i && to.After(lex.AfterAnd)
	if !joined {
		return false
	}
	start, end := from.Period.Bounds(r.Today), to.Period.Bounds(r.Today)
	switch {
	case from.Lacks != "":
		start, from.Lacks = inYearOf(start, from.Lacks, end.From), to.Lacks
		if start.From.After(end.From.Time) {
			start.From = start.From.Plus(-1, query.Year)
		}
	case to.Lacks != "":
		end = inYearOf(end, to.Lacks, start.From)
	}
	if !start.From.Before(end.To.Time) {
		return false
	}
	from.Period = query.Period{From: start.From, To: end.To}
	return r.replace(i, first+1, from)
}

var agoBounds = map[query.Op]string{query.Greater: argBefore, query.AtLeast: argUntil, query.Less: argAfter}

// periodBound reads "since March", "before 2020" and "over 90 days ago".
func periodBound(r *reader, i int) bool {
	bound, it := r.at(i), r.at(i+1)
	if arg := agoBounds[query.Op(bound.Arg)]; bound.is(lex.Compare) && arg != "" && it.is(lex.Period) && it.Ago {
		bound.Class, bound.Arg = lex.Bound, arg
	}
	if !bound.is(lex.Bound) || !it.is(lex.Period) {
		return false
	}
	// "From March until June" is a range.
	if bound.Arg == argUntil && r.at(i-1).is(lex.Period) {
		return r.drop(i, lex.AfterTo)
	}
	p := it.Period.Bounds(r.Today)
	if it.Lacks != "" {
		p, it.Lacks = r.latest(p, it.Lacks, r.Today), ""
	}
	switch bound.Arg {
	case argSince:
		it.Period = query.Period{From: p.From}
	case argAfter:
		it.Period = query.Period{From: p.To}
	case argBefore:
		it.Period = query.Period{To: p.From}
	case argUntil:
		it.Period = query.Period{To: p.To}
	}
	return r.replace(i, i+1, it)
}

// latest completes a period so that it is the last such one to have begun by a day, and within the main table's dates.
func (r *reader) latest(p query.Period, lacks query.Grain, day query.Date) query.Period {
	if main := r.Schema.Main(); main != nil {
		if last, ok := lastDay(r.Schema.Time(main.Name)); ok && last.Before(day.Time) {
			day = last
		}
	}
	if completed := inYearOf(p, lacks, day); !completed.From.After(day.Time) {
		return completed
	}
	return inYearOf(p, lacks, day.Plus(-1, lacks))
}

func lastDay(time *schema.Thing) (query.Date, bool) {
	if time == nil {
		return query.Date{}, false
	}
	last, isKnown := time.Table.LastKnown(time.Column)
	return query.DateOf(last), isKnown
}

func isTime(it item) bool {
	return it.is(lex.Thing) && (it.Thing.Has(catalog.Time) || it.Thing.Column != nil && it.Thing.Column.DatePart == "year")
}

// timeCondition makes a condition of a period, on the date that is named before it, if any: "shipped in May".
func timeCondition(r *reader, i int) bool {
	it, first := r.at(i), i
	if !it.is(lex.Period) {
		return false
	}
	c := &condition{period: &it.Period, lacks: it.Lacks}
	if before := r.at(i - 1); isTime(before) && !it.After(lex.AfterBreak) && !r.isAskedFor(i-1) && !r.at(i-2).isRank() {
		// "Delivered in July" is about the date of delivery, though Delivered is also a status.
		c.column, first = before.Thing, i-1
		r.Cost -= bonusDated
	}
	return r.replace(first, i, conditionItem(c, it.Text))
}

var boundOps = map[string]query.Op{
	argSince: query.AtLeast, argAfter: query.Greater, argBefore: query.Less, argUntil: query.AtMost,
}

// timeAgainstTime reads "shipped after the required date".
func timeAgainstTime(r *reader, i int) bool {
	a, bound, b := r.at(i), r.at(i+1), r.at(i+2)
	if bound.is(lex.By) && a.Verbal && isTime(b) && b.Thing.IsPlanned() && b.After(lex.AfterGap) {
		bound.Class, bound.Arg = lex.Bound, argUntil // "finished by their due date"
	}
	if a.is(lex.Bound) && a.Arg == argAfter && a.After(lex.AfterVerb) && isTime(bound) && bound.Thing.IsPlanned() && !isTime(r.at(i-1)) {
		// "Came in after the due date" is said of the one date that can meet it.
		actual := r.onlyThing(func(t *schema.Thing) bool {
			return t.Has(catalog.Time) && !t.IsPlanned() && t != r.Schema.Time(bound.Thing.Table.Name) && r.leadsTo(t, bound.Thing) &&
				(t.Table == bound.Thing.Table || r.rowOf(t).Is(vocabulary.Payment))
		})
		if actual != nil {
			r.items = slices.Insert(r.items, i, item{Term: lex.Term{Class: lex.Thing, Thing: actual, Marks: a.Marks}})
		}
		return actual != nil
	}
	if !isTime(a) || a.Thing.Column.DatePart != "" || !bound.is(lex.Bound) || !isTime(b) || a.Thing.Same(b.Thing) {
		return false
	}
	c := conditionOn(a.Thing, boundOps[bound.Arg])
	other, _ := b.Thing.Value()
	c.cond.filter.Other = &other
	return r.replace(i, i+2, c)
}

// comingPeriod gives "the next 30 days" its days, where there are dates to come. Elsewhere it asks for a forecast.
func comingPeriod(r *reader, i int) bool {
	it := r.at(i)
	if !it.Ahead {
		return false
	}
	isDatedAhead := func(t *schema.Thing) bool {
		named := r.anyItem(func(o item) bool {
			return o.Thing != nil && (o.Thing.Same(t) || r.Schema.Time(o.Thing.Table.Name) == t)
		})
		return t.Has(catalog.Time) && named &&
			(t.Column.Stats.Last.After(r.Today.Plus(1, query.Day).Time) || t.Table.Time != t.Column.Name)
	}
	if !slices.ContainsFunc(r.Schema.Things, isDatedAhead) {
		r.unplaced(it.Text)
	}
	length := it.Period.Relative
	it.Period, it.Ahead = query.Period{From: r.Today, To: r.Today.Plus(length.Last, length.Grain).Plus(1, query.Day)}, false
	return r.replace(i, i, it)
}

// daysOverdue reads "over 90 days past due" as due before the day 90 days ago.
func daysOverdue(r *reader, i int) bool {
	over, due := r.at(i), i+2
	if len(over.numbers) != 1 || query.Op(over.Arg) != query.Greater || !r.at(i+1).is(lex.Grain) ||
		r.at(i+1).Arg != string(query.Day) {
		return false
	}
	if r.at(due).cond != nil {
		due++
	}
	const longest = 100_000
	days, until := over.numbers[0].Number, r.at(due+1)
	if !isTime(r.at(due)) || !until.is(lex.Period) || until.Period != (query.Period{To: r.Today}) || days < 0 || days > longest {
		return false
	}
	r.items[due+1].Period.To = r.Today.Plus(-int(days), query.Day)
	r.drop(i+1, 0)
	return r.drop(i, 0)
}
