package template

import (
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"time"

	"assay/internal/query"
)

var (
	digitRuns  = regexp.MustCompile(`\d+(?:-\d\d){0,2}`)
	readsToday = regexp.MustCompile(`(?i)"relative":|current_date|current_timestamp|\b(today|now)\s*\(`)
)

// fixedDate is a day, a month or a year that a plan spells out.
type fixedDate struct {
	query.Date
	isYear bool
}

// datesIn finds what looks like a date in any text, SQL included.
func datesIn(text string) (dates []fixedDate) {
	const earliest, latest = 1900, 2100
	for _, run := range digitRuns.FindAllString(text, -1) {
		for _, layout := range []string{time.DateOnly, "2006-01", "20060102", "200601", "2006"} {
			if t, err := time.Parse(layout, run); err == nil && t.Year() >= earliest && t.Year() <= latest {
				dates = append(dates, fixedDate{query.DateOf(t), layout == "2006"})
				break
			}
		}
	}
	return dates
}

// validDays returns the days on which a plan with no period slot still means what its question says.
// That is always, if the question names its dates; while "last month" is the same month, if they came
// from such words; and otherwise only on the day that it was made.
func (b binder) validDays() (days query.Period) {
	today := b.origin.Today
	b.dropTitles()
	encoded, _ := json.Marshal(b.plan) // it was read from JSON
	said := b.wording.quantities(b.origin.Language, nil)
	said = slices.DeleteFunc(said, func(q quantity) bool { return q.earlier && b.comparesBack })
	dates := datesIn(string(encoded))
	if slices.ContainsFunc(dates, func(d fixedDate) bool { return !b.accountsFor(said, d) }) {
		return today.Bucket(query.Day)
	}
	followsToday := len(dates) == 0 && readsToday.Match(encoded)
	for _, q := range said {
		if q.period == nil {
			continue
		}
		if r := q.period.Period.Relative; r != nil && !followsToday {
			days = narrowed(days, unchanged(r, today))
		}
		// The reverse: the question names a year that the plan counts from today.
		for _, p := range b.periods {
			if p.Relative != nil && sameDays(p.Bounds(today), q.period.Period) {
				days = narrowed(days, unchanged(p.Relative, today))
			}
		}
	}
	return days
}

// unchanged returns the days on which a relative period has the bounds that it has today.
func unchanged(r *query.Relative, today query.Date) query.Period {
	if r.ToDate || r.Last > 0 {
		return today.Bucket(query.Day)
	}
	return today.Bucket(r.Grain)
}

func narrowed(days, within query.Period) query.Period {
	if days.From.IsZero() || within.From.After(days.From.Time) {
		days.From = within.From
	}
	if days.To.IsZero() || within.To.Before(days.To.Time) {
		days.To = within.To
	}
	return days
}

func (b binder) accountsFor(said []quantity, d fixedDate) bool {
	year := strconv.Itoa(d.Year())
	if d.isYear && slices.ContainsFunc(b.wording.words, func(word string) bool { return slices.Contains(digitRuns.FindAllString(word, -1), year) }) {
		return true
	}
	countsFromToday := lists().FromToday.areIn(b.wording) ||
		slices.ContainsFunc(said, func(q quantity) bool { return q.period != nil && q.period.Period.Relative != nil })
	return slices.ContainsFunc(said, func(q quantity) bool {
		if q.number != nil && d.isYear && q.number.Number == float64(d.Year()) {
			return true
		}
		if q.period == nil {
			return false
		}
		if q.period.Lacks != "" {
			return q.period.Lacks == query.Year && b.isEdgeInSaidYear(d, q.period.Period, said)
		}
		return b.isEdge(d, q.period.Period) || !countsFromToday && b.isNear(d, q.period.Period)
	})
}

// isEdge reports whether a date bounds a period. The year of one that is still running does not count:
// it may be a part of today's date.
func (b binder) isEdge(d fixedDate, p query.Period) bool {
	bounds := p.Bounds(b.origin.Today)
	if d.isYear {
		return d.Year() == bounds.From.Year() && (p.Relative == nil || !bounds.To.After(b.origin.Today.Time))
	}
	return slices.ContainsFunc([]query.Date{firstDay(bounds), dayAfter(bounds), lastDay(bounds)}, func(edge query.Date) bool { return edge.Equal(d.Time) })
}

// isEdgeInSaidYear lets a period borrow its year from another, as in "from March to May 2024".
func (b binder) isEdgeInSaidYear(d fixedDate, yearless query.Period, said []quantity) bool {
	return !d.isYear && slices.ContainsFunc(said, func(q quantity) bool {
		if q.period == nil || q.period.Lacks != "" {
			return false
		}
		years := q.period.Period.Bounds(b.origin.Today).From.Year() - yearless.From.Year()
		return b.isEdge(d, query.Period{From: yearless.From.Plus(years, query.Year), To: yearless.To.Plus(years, query.Year)})
	})
}

// isNear reports whether a date starts or ends a month within a year of a named period, as those of
// "fiscal 2023" do, and is no bound of the present month or year.
func (b binder) isNear(d fixedDate, named query.Period) bool {
	start := d.Date
	if next := d.Plus(1, query.Day); next.Day() == 1 {
		start = next
	}
	month, year := b.origin.Today.Bucket(query.Month), b.origin.Today.Start(query.Year)
	isPresent := start.Equal(month.From.Time) || start.Equal(month.To.Time) || start.Equal(year.Time)
	return start.Day() == 1 && !isPresent &&
		!start.Before(named.From.Plus(-1, query.Year).Time) && !start.After(named.To.Plus(1, query.Year).Time)
}

// Holds reports whether the plan's dates are right on a day.
func (t *Template) Holds(today query.Date) bool {
	return t.Days.From.IsZero() || !today.Before(t.Days.From.Time) && today.Before(t.Days.To.Time)
}
