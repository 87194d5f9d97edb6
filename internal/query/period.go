package query

import "time"

// Date is a calendar day, at midnight UTC. In JSON it is YYYY-MM-DD.
type Date struct{ time.Time }

// DateOf returns the day that t's wall clock shows.
func DateOf(t time.Time) Date {
	return Date{time.Date(t.Year(), t.Month(), t.Day(), 0, 0, 0, 0, time.UTC)}
}

// Period is the days from From up to, but not including, To. A zero bound is open.
type Period struct {
	From Date `json:"from,omitzero"`
	To   Date `json:"to,omitzero"`
	// Relative stands for both bounds until the query is resolved against today.
	Relative *Relative `json:"relative,omitempty"`
}

// Span is a length of calendar time.
type Span struct {
	Count int   `json:"count"`
	Grain Grain `json:"grain"`
}

// Relative is a period counted from today.
type Relative struct {
	Grain Grain `json:"grain"`
	// Offset picks one calendar bucket: 0 is this one and -1 the last.
	Offset int `json:"offset,omitempty"`
	// ToDate ends that bucket at the day that corresponds to today.
	ToDate bool `json:"to_date,omitempty"`
	// Last, when set, is instead this many grains that end with today.
	Last int `json:"last,omitempty"`
}

// Bounds returns the period with fixed bounds.
func (p Period) Bounds(today Date) Period {
	r := p.Relative
	switch {
	case r == nil:
		return p
	case r.Last > 0:
		end := today.Plus(1, Day)
		return Period{From: end.Plus(-r.Last, r.Grain), To: end}
	}
	bucket := today.Start(r.Grain).Plus(r.Offset, r.Grain).Bucket(r.Grain)
	if r.ToDate {
		bucket.To = today.Plus(r.Offset, r.Grain).Plus(1, Day)
	}
	return bucket
}

// Grain returns the grain of which the period is exactly one bucket.
func (p Period) Grain() (Grain, bool) {
	for _, g := range []Grain{Day, Week, Month, Quarter, Year} {
		if b := p.From.Bucket(g); b.From.Equal(p.From.Time) && b.To.Equal(p.To.Time) {
			return g, true
		}
	}
	return "", false
}

// Start returns the first day of the bucket that holds d.
func (d Date) Start(g Grain) Date {
	switch g {
	case Week:
		return d.Plus(-(int(d.Weekday())+6)%7, Day)
	case Month:
		return d.Plus(1-d.Day(), Day)
	case Quarter:
		return d.Start(Month).Plus(-(int(d.Month())-1)%3, Month)
	case Year:
		return d.Plus(1-d.YearDay(), Day)
	default:
		return d
	}
}

// Bucket returns the whole bucket that holds d.
func (d Date) Bucket(g Grain) Period {
	return Period{From: d.Start(g), To: d.Start(g).Plus(1, g)}
}

// Plus moves by n grains. A day that the target month lacks becomes its last, as in SQL.
func (d Date) Plus(n int, g Grain) Date {
	switch g {
	case Year:
		return d.Plus(12*n, Month)
	case Quarter:
		return d.Plus(3*n, Month)
	case Month:
		last := time.Date(d.Year(), d.Month()+time.Month(n)+1, 0, 0, 0, 0, 0, time.UTC)
		return Date{last.AddDate(0, 0, min(d.Day()-last.Day(), 0))}
	case Week:
		return Date{d.AddDate(0, 0, 7*n)}
	default:
		return Date{d.AddDate(0, 0, n)}
	}
}
