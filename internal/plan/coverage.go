package plan

import (
	"assay/internal/catalog"
	"assay/internal/query"
)

// Covered returns the days for which a date column, or a column of years, has data.
func Covered(c *catalog.Catalog, f query.Field) (query.Period, bool) {
	covered, known := query.CoverageOf(c, f)
	return covered.Period, known
}

// overlap returns the days that two periods share, and whether there are any.
func overlap(a, b query.Period) (query.Period, bool) {
	if a.From.IsZero() || b.From.After(a.From.Time) {
		a.From = b.From
	}
	if a.To.IsZero() || !b.To.IsZero() && b.To.Before(a.To.Time) {
		a.To = b.To
	}
	return a, a.To.IsZero() || a.From.Before(a.To.Time)
}

// IsPartial reports whether the step's figure for a bucket rests on only some of its days.
func (r Result) IsPartial(bucket query.Period, today query.Date) bool {
	for _, f := range r.Findings {
		if _, meets := overlap(f.Asked, bucket); meets &&
			(f.Check == PartialBucket || f.Check == PartlyOutside && query.Coverage{Period: f.Covered}.FallsShort(bucket, today)) {
			return true
		}
	}
	return false
}
