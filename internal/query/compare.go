package query

import (
	"slices"
	"strconv"

	"assay/internal/table"
)

// side is one half of a comparison. A query with none has only the first.
type side struct {
	isBefore bool
	filters  []Filter
	// narrow rewrites a measure's own filters for this side.
	narrow func([]Filter) []Filter
	// shift is how much earlier this side's times are.
	shift *Span
	// unbounded is a time dimension whose last bucket only the data can tell.
	unbounded *dimension
}

func (s side) column(measure string) string {
	if s.isBefore {
		return Before(measure)
	}
	return measure
}

// planSides decides what each side reads. It trims the periods in b.q that are cut short.
func (b *builder) planSides() {
	var before []side
	if compare := b.q.Compare; compare != nil && compare.Back != nil {
		before = append(before, b.sideBack(*compare.Back))
	} else if compare != nil {
		before = append(before, b.sideAgainst())
	}
	b.sides = append([]side{{filters: b.q.Filters, narrow: slices.Clone[[]Filter]}}, before...)
}

func (b *builder) sideBack(back Span) side {
	b.q.Filters = b.trimmed(b.q.Filters, back)
	b.q.Measures = mapped(b.q.Measures, func(m Measure) Measure {
		m.Filters = b.trimmed(m.Filters, back)
		return m
	})
	mover := &mover{schema: b.schema, back: back}
	before := side{isBefore: true, filters: b.q.Filters, narrow: mover.filters, shift: &back}
	along := b.timeDimension(&b.q)
	if along >= 0 {
		if bound, known := b.endOfTrend(b.q.Dimensions[along], back); known {
			before.filters = slices.Concat(before.filters, bound)
		} else {
			before.unbounded = b.dims[along]
		}
	}
	before.filters = mover.filters(before.filters)
	for _, m := range b.baseMeasures() {
		own := *mover
		if own.filters(m.Filters); !own.moved && along < 0 {
			panic(malformed("Add a period or a time dimension.", "There are no dates to move back for %s.", m.Name))
		}
	}
	return before
}

func (b *builder) sideAgainst() side {
	against, own := slices.Clone(b.q.Compare.Against), slices.Clone(b.q.Filters)
	before := side{isBefore: true}
	for i, theirs := range against {
		j := slices.IndexFunc(own, func(x Filter) bool { return same(x.Value, theirs.Value) && isBounded(x) })
		if j < 0 || !isBounded(theirs) {
			continue
		}
		before.shift = new(spanBetween(theirs.Period.From, own[j].Period.From))
		own[j].Period, against[i].Period = b.trimmedPair(own[j].Field, *own[j].Period, *theirs.Period)
	}
	b.q.Filters, b.q.Compare = own, &Compare{Against: against}
	before.narrow = func(filters []Filter) []Filter { return replaced(filters, against) }
	before.filters = slices.Concat(before.narrow(own), against)
	return before
}

func isBounded(x Filter) bool {
	return x.Period != nil && !x.Not && !x.Period.From.IsZero() && !x.Period.To.IsZero()
}

// replaced drops the filters that test only what the others test.
func replaced(filters, others []Filter) []Filter {
	taken := subjects(Filter{All: others})
	_, kept := split(flattened(filters), func(x Filter) bool {
		return !slices.ContainsFunc(subjects(x), func(subject Filter) bool {
			return !slices.ContainsFunc(taken, func(other Filter) bool { return same(other, subject) })
		})
	})
	return kept
}

// subjects returns what a filter tests, without how.
func subjects(x Filter) []Filter {
	switch {
	case x.Has != nil:
		return []Filter{{Has: &Related{Entity: x.Has.Entity, Field: x.Has.Field, Table: x.Has.Table, Via: x.Has.Via}}}
	case x.Open != nil:
		return []Filter{{Open: &Open{Opened: x.Open.Opened, Closed: x.Open.Closed}}}
	case len(x.Any)+len(x.All) > 0:
		return slices.Concat(mapped(slices.Concat(x.Any, x.All), subjects)...)
	}
	return []Filter{{Value: x.Value, Part: x.Part}}
}

// mover copies filters with their dates moved back.
type mover struct {
	*schema
	back  Span
	moved bool
}

func (m *mover) filters(filters []Filter) []Filter { return mapped(filters, m.filter) }

func (m *mover) filter(x Filter) Filter {
	x.Any, x.All = m.filters(x.Any), m.filters(x.All)
	if m.isCycle(Dimension{Value: x.Value, Part: x.Part}) {
		m.back.years("a filter on months or quarters")
	}
	switch {
	case x.Has != nil:
		has := *x.Has
		has.Filters, x.Has = m.filters(has.Filters), &has
	case x.Open != nil && !x.Open.At.IsZero():
		open := *x.Open
		open.At, x.Open, m.moved = m.back.endBefore(open.At.Plus(1, Day)).Plus(-1, Day), &open, true
	case x.Period != nil:
		x.Period, m.moved = new(m.back.Before(*x.Period)), true
	case x.Query != nil && x.Query.From == nil:
		q := *x.Query
		q.Filters, x.Query = m.filters(q.Filters), &q
	case x.Part == "" && x.Field != nil:
		x.Values = mapped(x.Values, func(v any) any { return m.value(x.Field, v) })
	}
	return x
}

func (m *mover) value(f *Field, v any) any {
	c := m.column(f)
	if t, typ, ok := parseTime(operandText(v)); ok && c.Type.IsTime() {
		m.moved = true
		moved := DateOf(t).Plus(-m.back.Count, m.back.Grain)
		if typ == table.Date {
			return moved
		}
		return moved.Add(t.Sub(DateOf(t).Time)).Format("2006-01-02 15:04:05.000000")
	}
	if year, err := strconv.Atoi(operandText(v)); err == nil && c.DatePart == "year" {
		m.moved = true
		return year - m.back.years(c.Name)
	}
	return v
}

// shifted moves a time forward to the bucket that it is compared with.
func (l *leg) shifted(d Dimension, value typed) typed {
	by := *l.shift
	switch {
	case isYear(value):
		value.expr = cast(arithmetic(asInteger(value), "+", literal(int64(by.years(value.of.Name))).expr), value.typ)
	case !value.typ.IsTime() && l.isCycle(d):
		by.years(value.description())
	case value.typ.IsTime() && (d.Part == "" || l.isCycle(d)):
		count := literal(int64(by.Count)).expr
		moved := addTime(string(by.Grain), value.expr, count)
		if by.months() != 0 && d.Part == "" && (d.Grain == "" || d.Grain == Hour || d.Grain == Day) {
			// 31 January has no counterpart in February, and must not be added to the 28th.
			l.where(test("{} = {}", timePart("day", moved), timePart("day", value.expr)))
		}
		value.expr = cast(moved, value.typ)
	}
	return value
}

// withinData drops the shifted buckets that lie past the last one with data.
func (b *builder) withinData(l *leg, d *dimension) expr {
	all := b.newLeg(b.placeOf(d.Dimension).table, nil, nil)
	all.sel.add(folded("max", cut(d.Dimension, all.row.value(d.Value))), "")
	return test("{} <= {}", l.cells(d)[0].expr, all.sel.expr())
}
