package query_test

import (
	"testing"
	"time"

	"assay/internal/catalog"
	"assay/internal/query"
	"assay/internal/table"
)

func TestAQuietSpellIsNotMissingData(t *testing.T) {
	t.Parallel()
	day := func(month time.Month, d int) query.Date {
		return query.DateOf(time.Date(2024, month, d, 0, 0, 0, 0, time.UTC))
	}
	later, year, december := day(24, 1), query.YearOf(2024), day(12, 1).Bucket(query.Month)
	for name, c := range map[string]struct {
		last, today query.Date
		distinct    int64
		period      query.Period
		short       bool
	}{
		"a long weekend in a month":     {day(12, 28), later, 260, december, false},
		"the same, where no day misses": {day(12, 28), later, 363, december, true},
		"a week in a month":             {day(12, 24), later, 100, december, true},
		"ten days of sparse data":       {day(12, 21), later, 100, year, false},
		"ten days of dense data":        {day(12, 21), later, 340, year, true},
		"a month of sparse data":        {day(11, 30), later, 30, year, true},
		"a day of a running period":     {day(12, 30), day(12, 30), 100, year, true},
		"its last day, on that day":     {day(12, 30), day(12, 31), 100, year, false},
	} {
		dates := &catalog.Column{Type: table.Date, Stats: catalog.Stats{First: year.From.Time, Last: c.last.Time, Distinct: c.distinct}}
		covered, _ := query.CoverageOf(&catalog.Catalog{Tables: []*catalog.Table{{Columns: []*catalog.Column{dates}}}}, query.Field{})
		if got := covered.FallsShort(c.period, c.today); got != c.short {
			t.Errorf("%s: falls short: %t", name, got)
		}
	}
}
