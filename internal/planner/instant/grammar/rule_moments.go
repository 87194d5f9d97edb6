package grammar

import (
	"slices"

	"assay/internal/catalog"
	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/schema"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/query"
	"assay/internal/table"
)

// happenings reads a date that is named in the plural as the rows that have it: "arrivals", "sign-ups by month".
func happenings(r *reader, i int) bool {
	it := r.at(i)
	// A language with no plural shows it by the word before: "berapa transaksi".
	counted := !it.Singular && it.Marks == 0 && (r.at(i-1).is(lex.Count) || r.at(i-1).Arg == argEither)
	if !isTime(it) || !it.Loose || !it.Plural && !counted || it.Verbal || r.rowOf(it.Thing) == nil {
		return false
	}
	r.Cost += costLooseNoun + costHop
	date := it
	it.Thing, date.Verbal, date.Marks = r.rowOf(it.Thing), true, 0
	if !it.Plural {
		it.Thing = r.rowsNear(date.Thing, true)
	}
	// Where each customer has many rows and one such date, it is the customer's.
	if owner := r.onlyThing(func(t *schema.Thing) bool {
		return t.Table == date.Thing.Table && t.Entity != nil && t.Entity.Repeats && t.Is(vocabulary.Customer) && r.keyOf(t) != nil &&
			t.Table.Time != date.Thing.Column.Name && 2*r.keyOf(t).Column.Stats.Distinct < t.Table.Rows &&
			date.Thing.Column.Stats.Distinct <= r.keyOf(t).Column.Stats.Distinct
	}); owner != nil {
		it.Thing = owner
	}
	r.items = slices.Replace(r.items, i, i+1, it, date)
	return true
}

// spanFigure reads the time between two moments: "days from order to delivery", "how long it takes to resolve a ticket",
// "paid over 30 days after the due date". A moment that is not named is the row's main date.
func spanFigure(r *reader, i int) bool {
	it, unit := r.at(i), table.Unit("")
	bounded := r.at(i-1).numbers != nil && isTime(r.at(i-2)) && !r.at(i-1).After(lex.AfterAnd)
	switch {
	case bounded && it.is(lex.Grain) && it.Arg == string(query.Week) && len(r.at(i-1).numbers) == 1:
		r.items[i-1].numbers, r.items[i].Arg = []lex.Term{{Number: 7 * r.at(i - 1).numbers[0].Number}}, string(query.Day)
		return true
	case it.is(lex.Grain) && it.Arg == string(query.Day) && !r.at(i-1).is(lex.By, lex.Per, lex.Which),
		it.is(lex.Part) && it.Arg == string(query.HourOfDay), it.is(lex.Unit):
		unit = unitOf(it)
	case !it.is(lex.Elapsed):
		return false
	}
	moments, spent, joined := r.momentsOf(i, bounded)
	if named := slices.IndexFunc(r.items[i+1:], func(o item) bool { return o.is(lex.Unit) }); named >= 0 {
		unit = table.Unit(r.at(i + 1 + named).Arg)
	}
	span := r.spanOf(moments, i, unit)
	took := r.at(i-1).numbers != nil && r.at(i-1).After(lex.AfterVerb) && !r.at(i-2).isFigure() && !r.hasSpan()
	lasted := r.at(i-1).is(lex.Count) && len(moments) == 0 && r.mentions(lex.Aggregate) && !r.hasSpan()
	if end := slices.IndexFunc(r.items[:i], isTime); lasted && end >= 0 && r.at(end).Verbal {
		// "Of those who left, how many days did they stay on average?"
		span, moments, joined = r.spanOf([]int{end}, i, unit), []int{end}, true
	} else if span == nil && (it.is(lex.Elapsed) || took || lasted) && !r.anyItem(isTime) {
		// "The slowest carrier" and "jobs that took over 3 days" go by the only time that the data tells.
		span, moments, spent, joined = r.onlySpan(unit), nil, nil, true
	}
	if span == nil || !joined {
		return false
	}
	r.Cost -= bonusDated
	r.items[i].Term = lex.Term{Class: lex.Thing, Thing: span, Text: it.Text, Marks: it.Marks}
	for _, j := range slices.Backward(slices.Sorted(slices.Values(slices.Concat(moments, spent)))) {
		if j < i {
			r.drop(j, 0)
		} else {
			r.items = slices.Delete(r.items, j, j+1)
		}
	}
	return true
}

func (r *reader) isMoment(it item) bool {
	return isTime(it) || it.isEntity() && it.Thing.Is(vocabulary.Event) && r.Schema.Time(it.Thing.Table.Name) != nil
}

func (r *reader) hasSpan() bool {
	return r.anyItem(func(it item) bool { return it.is(lex.Thing) && it.Thing.Unit().IsDuration() })
}

// momentsOf finds the moments that go with the unit at a position, the words that join them, and whether any do.
func (r *reader) momentsOf(i int, bounded bool) (moments, spent []int, joined bool) {
	if bounded {
		moments = append(moments, i-2)
	}
	joined = bounded || r.at(i).is(lex.Elapsed)
	for j := i + 1; len(moments) < 2 && !r.at(j).After(lex.AfterBreak|lex.AfterWith); j++ {
		next := r.at(j)
		joined = joined || next.After(lex.AfterTo) || next.is(lex.Between, lex.Bound)
		object := next.isEntity() && isTime(r.at(j-1)) && !next.After(lex.AfterTo|lex.AfterAnd) // "applying for a loan"
		switch {
		case r.isMoment(next) && !object:
			moments = append(moments, j)
		case next.is(lex.Between), next.is(lex.Bound) && next.Arg == argAfter:
			spent = append(spent, j)
		case !next.is(lex.Aggregate, lex.Unit, lex.By) && !next.isNoun() && !next.cond.isValue():
			return moments, spent, joined
		}
	}
	return moments, spent, joined
}

// onlySpan returns the time that the things in the question take, when the data tells just one.
func (r *reader) onlySpan(unit table.Unit) *schema.Thing {
	span := r.onlyThing(func(t *schema.Thing) bool {
		apart := func(it item) bool { return it.is(lex.Thing) && !r.leadsTo(t, it.Thing) }
		return t.Unit().IsDuration() && (t.Span == nil || !t.Span.Planned) && !r.anyItem(apart)
	})
	if span == nil || span.Span == nil || unit != "" && unit != span.Unit() {
		return nil
	}
	return span
}

// spanOf puts two moments in order: the main date is the start, or else that which the other comes after.
func (r *reader) spanOf(moments []int, unitAt int, unit table.Unit) *schema.Thing {
	var dates []*schema.Thing
	for _, j := range moments {
		date := r.at(j).Thing
		if date.Entity != nil {
			date = r.Schema.Time(date.Table.Name)
		}
		dates = append(dates, date)
	}
	if len(dates) == 0 {
		return nil
	}
	// "Ten days after they were due" and "within a week of arrival" count from that moment.
	from := slices.IndexFunc(moments, func(j int) bool {
		return r.at(j-1).is(lex.Bound) || j == unitAt+1 && r.at(j).After(lex.AfterOf)
	})
	if len(dates) == 1 && from == 0 {
		dates = append(dates, r.otherMoment(dates[0]))
	} else if len(dates) == 1 {
		dates = slices.Insert(dates, 0, r.Schema.Time(dates[0].Table.Name))
	}
	start, end := dates[0], dates[1]
	switch {
	case start == nil || end == nil:
		return nil
	case from == 1, from < 0 && len(moments) == 2 && (moments[0] < unitAt && unitAt < moments[1] || r.isChild(start, end) ||
		start.Table == end.Table && end.Column.Name == end.Table.Time):
		start, end = end, start
	}
	if (from < 0 || r.at(moments[from]).After(lex.AfterOf)) && end.Precedes(start) {
		start, end = end, start
	}
	return r.Schema.Between(start, end, unit)
}

// otherMoment returns the date that is set against one: that of the verb in the question, or else the
// row's only other date, unless it may be that of another thing.
func (r *reader) otherMoment(date *schema.Thing) *schema.Thing {
	if named := r.dateCalled(r.verbs, date.Table); named != nil && named != date {
		return named
	}
	if r.anyItem(func(it item) bool { return it.isEntity() && r.isChild(it.Thing, date) }) {
		return nil
	}
	return r.onlyThing(func(t *schema.Thing) bool { return t.Table == date.Table && t.Has(catalog.Time) && t != date })
}

// firstOrLast reads "customers whose first order was in 2024", "who last bought before March" and "new customers in May"
// as having rows in the period, and none before it or none after.
func firstOrLast(r *reader, i int) bool {
	it, owner, first := r.at(i), r.ownerBefore(i), i
	isFigure := func(o item) bool { return o.measure != nil && !o.measure.isCount() }
	if !it.is(lex.Latest, lex.Newly) || it.limit > 0 || r.anyItem(isFigure) {
		return false
	}
	isEvent := func(o item) bool { return o.isEntity() && o.Thing.Is(vocabulary.Event) }
	if before := r.at(i - 1); before.is(lex.Trade) || isEvent(before) && it.Marks == 0 {
		first, owner = i-1, r.ownerBefore(i-1)
	}
	last := i + 1
	if next := r.at(last); it.is(lex.Newly) && next.isEntity() && !isEvent(next) {
		r.items[i], r.items[last] = next, it
		r.items[i].Marks, r.items[last].Marks = it.Marks, 0
		return true
	}
	for isEvent(r.at(last)) || r.at(last).is(lex.Trade) {
		last++
	}
	when := r.at(last).cond
	if when == nil || when.period == nil || owner == nil || owner.Entity == nil || owner.Is(vocabulary.Event) ||
		r.mentions(classGroup) {
		return false
	}
	some := &absence{trade: schema.SalesMetric, conds: []*condition{when}}
	if at := slices.IndexFunc(r.items[first:last], isEvent); at >= 0 {
		some.of, some.trade = r.at(first+at).Thing, ""
	}
	if it.is(lex.Newly) {
		if owner.IsRow() && owner.Table.Time != "" {
			return false
		}
	} else if !r.speaksOfEach(first) {
		return false
	}
	p := when.period.Bounds(r.Today)
	if when.lacks != "" {
		p = r.latest(p, when.lacks, r.Today)
	}
	beyond := query.Period{To: p.From}
	if it.Arg == argDesc {
		beyond = query.Period{From: p.To}
	}
	r.replace(first, last, conditionItem(&condition{absence: some, filter: query.Filter{Not: true}}, it.Text))
	if none := *some; beyond != (query.Period{}) {
		none.conds = []*condition{{period: &beyond, column: when.column}}
		r.items = slices.Insert(r.items, first+1, conditionItem(&condition{absence: &none}, it.Text))
	}
	return true
}

// speaksOfEach reports whether a clause describes several things, and does not pick the one that came first.
func (r *reader) speaksOfEach(at int) bool {
	before := r.at(at - 1)
	return before.measure != nil || before.isEntity() && !before.Singular && (r.at(at).Marks != 0 || r.at(at+1).is(lex.Trade))
}
