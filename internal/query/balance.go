package query

import (
	"slices"

	"assay/internal/catalog"
	"assay/internal/table"
)

// addsRows reports whether a measure is a sum or a count, or a metric that holds a sum. Over a snapshot's
// dates it would take each thing many times. A count of those dates does not.
func (s *schema) addsRows(m Measure, t *catalog.Table) bool {
	if m.Metric == "" {
		isCount := m.Agg == Count || m.Agg == CountDistinct
		return m.Agg == Sum || isCount && !s.followsSnapshot(t, place{table: t.Name}, m.Value)
	}
	for node := range s.parse(s.metric(m.Metric).Expression).All() {
		if node.Op == "sum" {
			return true
		}
	}
	return false
}

// followsSnapshot reports whether a value depends on a snapshot's date: it reads that column, a part
// of it, or a calendar table that it links to.
func (s *schema) followsSnapshot(t *catalog.Table, at place, v Value) bool {
	if path := s.path(t.Name, at.table, at.via); len(path) > 0 {
		return path.ToOne() && slices.Equal(path[0].Link.FromColumns, []string{t.Snapshot})
	}
	return slices.ContainsFunc(s.fieldsIn(v), func(f Field) bool {
		return f.Table == t.Name && (f.Column == t.Snapshot || s.column(&f).DatePart != "")
	})
}

func (s *schema) choosesDates(t *catalog.Table, x Filter) bool {
	if x.Field != nil || x.Expr != "" {
		return s.followsSnapshot(t, x.place(), x.Value)
	}
	return slices.ContainsFunc(slices.Concat(x.Any, x.All), func(inner Filter) bool { return s.choosesDates(t, inner) })
}

// atLastDate keeps a snapshot's rows of the last date in each bucket, the same date for all groups.
// Only filters on dates choose it: a product that has left the snapshots has no stock, not its old one.
func (b *builder) atLastDate(l *leg, dims []*dimension) expr {
	t := l.table
	if t.Column(t.Snapshot) == nil {
		panic(unanswerable("Ask an admin about it.", "The table %s repeats balances for dates that cannot be told apart.", t.Name))
	}
	dating, _ := split(l.filters, func(x Filter) bool { return b.choosesDates(t, x) })
	last := b.newLeg(t.Name, dating, l.shift)
	last.taken = namesOf([]string{"date"})
	last.sel.add(folded("max", last.read(t.Snapshot).asDay()), "date")
	for _, d := range dims {
		if b.followsSnapshot(t, b.placeOf(d.Dimension), d.Value) {
			for _, c := range last.cells(d) {
				c.name = last.taken.unique("bucket")
				last.sel.group(c)
			}
		}
	}
	last.where(last.conditions(last.filters)...)
	b.warn("query.snapshot", "table", t.Name, "column", t.Snapshot)
	return test("{} IN {}", l.read(t.Snapshot).asDay().expr, selectFrom(last.sel.named("last dates").expr(), ident("date")).expr())
}

func isBucketBalance(x Filter) bool { return x.Open != nil && x.Open.At.IsZero() && !x.Not }

func (d Dimension) bucketsOn(f Field) bool { return d.Grain != "" && same(d.Field, &f) }

// dateBalances takes a balance today when nothing else gives it a day.
func (s *schema) dateBalances(q *Query) {
	q.eachFilter(func(x *Filter) {
		if x.Open != nil && x.Open.At.IsZero() && (len(q.Measures) == 0 ||
			!slices.ContainsFunc(q.Dimensions, func(d Dimension) bool { return d.bucketsOn(x.Open.Opened) })) {
			x.Open.At = s.today()
		}
	})
}

// openBefore holds for rows that were opened, and not closed, before a day began.
func (f frame) openBefore(o *Open, day expr) expr {
	opened, closed := f.value(Value{Field: &o.Opened}), f.value(Value{Field: &o.Closed})
	requireTime(opened, "A balance")
	requireTime(closed, "A balance")
	return and(test("{} < {}", opened.expr, day), or(isNull(closed.expr), test("{} >= {}", closed.expr, day)))
}

// balanceBuckets is a joined row for each bucket at whose end a row was open.
type balanceBuckets struct {
	dimension *dimension
	start     typed
}

// joinBuckets turns an Open with no day into a balance at the end of each bucket. A period on the
// opening date then chooses the buckets, since what was opened earlier is still in the balance.
func (b *builder) joinBuckets(l *leg, dims []*dimension) {
	balances, filters := split(l.filters, isBucketBalance)
	if len(balances) == 0 {
		return
	}
	open := balances[0].Open
	onOpened, _ := split(b.dims, func(d *dimension) bool { return same(d.Field, &open.Opened) })
	if len(balances) > 1 || len(onOpened) > 1 || onOpened[0].Grain == Hour || len(l.gaps(balances[0])) > 0 {
		panic(malformed("Give the balance a day in at.",
			"A balance for each bucket needs one open filter on the measure's own rows, and one dimension on its opening date, by day or longer."))
	}
	periods, filters := split(filters, func(x Filter) bool { return x.Period != nil && !x.Not && same(x.Field, &open.Opened) })
	l.filters = filters
	days, d := b.balanceDays(open, periods), onOpened[0]
	if !slices.Contains(dims, d) {
		l.where(l.openBefore(open, dateParam(days.To)))
		return
	}
	name := l.aliases.unique("bucket")
	start := qualified(name, "start")
	l.buckets = &balanceBuckets{dimension: d, start: typed{expr: start, typ: table.Date}}
	l.sel.joins = append(l.sel.joins, sql("CROSS JOIN {}", aliased(calendar(days, d.Grain).expr(), name)))
	l.where(l.openBefore(open, call("LEAST", bucketAfter(start, d.Grain, one), dateParam(days.To))))
}

// balanceDays returns the days that the buckets cover: those asked for, or else those of the data.
func (b *builder) balanceDays(open *Open, periods []Filter) Period {
	var days Period
	for _, x := range periods {
		days.From, days.To = later(days.From, x.Period.From), earlier(days.To, x.Period.To)
	}
	covered, _ := b.coverage(open.Opened)
	if days.From.IsZero() {
		days.From = covered.From
	}
	if days.To.IsZero() {
		days.To = covered.To
	}
	if today := b.scope.Today; !today.Before(days.From.Time) {
		days.To = earlier(days.To, today.Plus(1, Day))
	}
	if days.From.IsZero() || days.To.IsZero() || DaysBetween(days.From, days.To) > maxCount {
		panic(unanswerable("Add a period of at most a century.", "The dates that the balance should cover are not known, or are too many."))
	}
	return days
}

func bucketAfter(start expr, g Grain, count expr) expr {
	return cast(addTime(string(g), start, count), table.Date)
}

// calendar numbers its buckets with digits, since databases stop a recursion after 10 to 1,000 rounds.
func calendar(days Period, g Grain) *cte {
	first, count := days.From.Start(g), int64(1)
	for first.Plus(int(count), g).Before(days.To.Time) {
		count++
	}
	digits := (&selection{}).named("digits")
	for digit := range int64(10) {
		digits.body.union = append(digits.body.union, &selection{columns: []selected{{expr: literal(digit).expr, as: "digit"}}})
	}
	s, number := selectFrom(aliased(digits.expr(), "times 1")), qualified("times 1", "digit")
	for scale := int64(10); scale < count; scale *= 10 {
		factor := literal(scale).expr
		s.joins = append(s.joins, sql("CROSS JOIN {}", aliased(digits.expr(), "times "+factor.text)))
		number = arithmetic(number, "+", arithmetic(qualified("times "+factor.text, "digit"), "*", factor))
	}
	s.add(bucketAfter(dateParam(first), g, number), "start")
	s.where = []expr{test("{} < {}", number, literal(count).expr)}
	return s.named("buckets")
}
