package plan

import (
	"slices"
	"time"

	"assay/internal/query"
	"assay/internal/table"
)

// checkpoint looks at typed queries and their results in the light of the catalog.
type checkpoint struct{ query.Scope }

// periods finds the periods, anywhere in a query, that reach past the dates in the data.
func (c checkpoint) periods(q query.Query) []Finding {
	found := c.filters(slices.Concat(q.Filters, q.Having), false)
	if q.From != nil {
		found = append(found, c.periods(*q.From)...)
	}
	for _, m := range q.Measures {
		found = append(found, c.filters(m.Filters, false)...)
	}
	if q.Compare != nil {
		found = append(found, c.filters(q.Compare.Against, false)...)
		found = append(found, c.filters(earlier(q.Filters, q.Compare.Back), false)...)
	}
	return found
}

// earlier returns the period filters, moved back. It returns none for a nil span.
func earlier(filters []query.Filter, back *query.Span) []query.Filter {
	var moved []query.Filter
	for _, f := range filters {
		if f.Period == nil || back == nil {
			continue
		}
		period := *f.Period
		for _, bound := range []*query.Date{&period.From, &period.To} {
			if !bound.IsZero() {
				*bound = bound.Plus(-back.Count, back.Grain)
			}
		}
		f.Period = &period
		moved = append(moved, f)
	}
	return moved
}

func (c checkpoint) filters(filters []query.Filter, negated bool) []Finding {
	var found []Finding
	for _, f := range filters {
		found = append(found, c.filter(f, negated != f.Not)...)
	}
	return found
}

// filter ignores a period that is left out, since leaving out nothing is harmless. Within Has it is
// not: everyone has "no orders in 2030".
func (c checkpoint) filter(f query.Filter, negated bool) []Finding {
	var alternatives [][]Finding
	switch {
	case f.Has != nil:
		return c.filters(f.Has.Filters, false)
	case f.Query != nil:
		return c.periods(*f.Query)
	case f.Open != nil:
		return c.balance(*f.Open)
	case len(f.All) > 0:
		return c.filters(f.All, negated)
	case len(f.Any) > 0:
		for _, one := range f.Any {
			alternatives = append(alternatives, c.filter(one, negated != one.Not))
		}
	case f.Field != nil && f.Part == "" && !negated:
		for _, period := range c.asked(f) {
			alternatives = append(alternatives, c.period(*f.Field, period))
		}
	}
	return either(alternatives)
}

// either merges the findings of alternatives. While one of them meets the data, the rest only warn.
func either(alternatives [][]Finding) []Finding {
	found := slices.Concat(alternatives...)
	if slices.ContainsFunc(alternatives, func(some []Finding) bool { return !(Result{Findings: some}).Has(Outside) }) {
		for i := range found {
			found[i].Check = PartlyOutside
		}
	}
	return found
}

func (c checkpoint) period(field query.Field, asked query.Period) []Finding {
	covered, known := query.CoverageOf(c.Catalog, field)
	found := Finding{Check: Outside, Field: field, Asked: asked, Covered: covered.Period}
	switch _, meets := overlap(asked, covered.Period); {
	case !known || meets && !covered.FallsShort(asked, c.Today):
		return nil
	case meets:
		found.Check = PartlyOutside
	}
	return []Finding{found}
}

// balance checks the day of a balance. After the last entry it is the last known balance, which warns.
func (c checkpoint) balance(o query.Open) []Finding {
	if o.At.IsZero() {
		return nil
	}
	found := c.period(o.Opened, o.At.Bucket(query.Day))
	if len(found) == 0 || o.At.Before(found[0].Covered.From.Time) {
		return found
	}
	found[0].Check = PartlyOutside
	return found
}

// asked returns the periods that a filter keeps, whether it names them or compares with dates or years.
func (c checkpoint) asked(f query.Filter) []query.Period {
	if f.Period != nil {
		return []query.Period{f.Period.Bounds(c.Today)}
	}
	var named []query.Period
	for _, v := range f.Values {
		period, ok := periodOf(v)
		if !ok {
			return nil
		}
		named = append(named, period)
	}
	if len(named) == 0 || f.Op == query.Is {
		return named
	}
	first, last := named[0], named[len(named)-1]
	bounds, ok := map[query.Op]query.Period{
		query.Less: {To: first.From}, query.AtMost: {To: first.To},
		query.Greater: {From: first.To}, query.AtLeast: {From: first.From},
		query.Between: {From: first.From, To: last.To},
	}[f.Op]
	if !ok {
		return nil
	}
	return []query.Period{bounds}
}

// periodOf reads a filter's value as a day, or as a year when it is a number.
func periodOf(value any) (query.Period, bool) {
	switch v := value.(type) {
	case int:
		return query.YearOf(v), true
	case string:
		day, err := time.Parse(time.DateOnly, v)
		return query.DateOf(day).Bucket(query.Day), err == nil
	case query.Date:
		return v.Bucket(query.Day), true
	case time.Time:
		return query.DateOf(v).Bucket(query.Day), v.Equal(query.DateOf(v).Time)
	}
	n, ok := table.Float(value)
	return query.YearOf(int(n)), ok
}
