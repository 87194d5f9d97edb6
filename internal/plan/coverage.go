package plan

import (
	"time"

	"assay/internal/catalog"
	"assay/internal/query"
)

// Covered returns the days for which a date column, or a column of years, has data.
func Covered(c *catalog.Catalog, f query.Field) (query.Period, bool) {
	column := c.Table(f.Table).Column(f.Column)
	switch {
	case column == nil:
		return query.Period{}, false
	case column.DatePart == "year" && column.Stats.Min > 0:
		return query.Period{From: year(column.Stats.Min).From, To: year(column.Stats.Max).To}, true
	case column.Stats.Last.IsZero():
		return query.Period{}, false
	}
	zone := time.UTC
	if local, err := time.LoadLocation(c.TimeZone); err == nil && column.Instant {
		zone = local
	}
	first, last := query.DateOf(column.Stats.First.In(zone)), query.DateOf(column.Stats.Last.In(zone))
	for _, grain := range []query.Grain{query.Year, query.Quarter, query.Month} {
		if standsForBuckets(first, last, column.Stats.Distinct, grain) {
			return query.Period{From: first.Start(grain), To: last.Bucket(grain).To}, true
		}
	}
	return query.Period{From: first, To: last.Plus(1, query.Day)}, true
}

func year(n float64) query.Period {
	return query.DateOf(time.Date(int(n), 1, 1, 0, 0, 0, 0, time.UTC)).Bucket(query.Year)
}

var monthsIn = map[query.Grain]int{query.Year: 12, query.Quarter: 3, query.Month: 1}

// standsForBuckets reports whether a column has one date for each bucket, as monthly figures do.
// Its last month is then whole, though it is dated the 1st.
func standsForBuckets(first, last query.Date, distinct int64, grain query.Grain) bool {
	starts := func(d query.Date) bool { return d.Start(grain).Equal(d.Time) }
	atEdges := starts(first) && starts(last) || starts(first.Plus(1, query.Day)) && starts(last.Plus(1, query.Day))
	buckets := int64((12*(last.Year()-first.Year())+int(last.Month()-first.Month()))/monthsIn[grain] + 1)
	// The count of distinct values may be an estimate.
	return atEdges && distinct > 1 && distinct <= buckets+buckets/4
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

// fallsShort reports whether the data starts late or ends early for a period. A gap of a day in a
// month, or of a long weekend in a longer period, is a quiet spell and not missing data, unless the
// period is still running.
func fallsShort(covered, asked query.Period, today query.Date) bool {
	const shortestMonth, longWeekend = 28, 3
	grace := longWeekend
	if !asked.From.IsZero() && !asked.To.IsZero() {
		grace = min(grace, int(asked.To.Sub(asked.From.Time).Hours())/24/shortestMonth)
	}
	if !asked.From.IsZero() && covered.From.After(asked.From.AddDate(0, 0, grace)) {
		return true
	}
	if asked.To.After(today.Time) {
		grace = 0
	}
	return !asked.To.IsZero() && covered.To.AddDate(0, 0, grace).Before(asked.To.Time)
}

// IsPartial reports whether the step's figure for a bucket rests on only some of its days.
func (r Result) IsPartial(bucket query.Period, today query.Date) bool {
	for _, f := range r.Findings {
		if _, meets := overlap(f.Asked, bucket); meets &&
			(f.Check == PartialBucket || f.Check == PartlyOutside && fallsShort(f.Covered, bucket, today)) {
			return true
		}
	}
	return false
}
