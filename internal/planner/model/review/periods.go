package review

import (
	"fmt"
	"slices"
	"time"

	"assay/internal/planner/model/lineage"
	"assay/internal/query"
)

// Dates gathers the periods that one SQL statement tests date columns against. The runner checks those of
// a typed query, but cannot see into SQL.
type Dates []dated

type dated struct {
	field query.Field
	// named runs from the earliest date to the latest. A day counts only as the instant that it starts,
	// since it is as often the open end of a period.
	named query.Period
}

// Note takes a constant that may be a day, a month or a year.
func (d *Dates) Note(c lineage.Constant) {
	named, isDate := periodIn(fmt.Sprint(c.Value))
	if !isDate || !c.Operand || c.Against.Dated == nil {
		return
	}
	field := *c.Against.Dated
	i := slices.IndexFunc(*d, func(o dated) bool { return o.field.String() == field.String() })
	if i < 0 {
		*d = append(*d, dated{field, named})
		return
	}
	if span := &(*d)[i].named; named.From.Before(span.From.Time) {
		span.From = named.From
	}
	if span := &(*d)[i].named; named.To.After(span.To.Time) {
		span.To = named.To
	}
}

func periodIn(text string) (query.Period, bool) {
	if day, err := time.Parse(time.DateOnly, text[:min(len(text), len(time.DateOnly))]); err == nil {
		return query.Period{From: query.DateOf(day), To: query.DateOf(day)}, true
	}
	if month, err := time.Parse("2006-01", text); err == nil {
		return query.DateOf(month).Bucket(query.Month), true
	}
	year, err := time.Parse("2006", text)
	return query.YearOf(year.Year()), err == nil
}

// Gap is a column whose data does not cover the dates that it is tested against.
type Gap struct {
	Field   query.Field
	Covered query.Period
	// Whole is set when a period was named, and the data has none of it.
	Whole bool
}

// Gaps compares the dates with those in the data.
func (d Dates) Gaps(scope query.Scope) (gaps []Gap) {
	for _, one := range d {
		covered, known := query.CoverageOf(scope.Catalog, one.field)
		if named := one.named; known && covered.FallsShort(named, scope.Today) {
			misses := !named.To.After(covered.From.Time) || !named.From.Before(covered.To.Time)
			gaps = append(gaps, Gap{one.field, covered.Period, misses && named.From.Before(named.To.Time)})
		}
	}
	return gaps
}
