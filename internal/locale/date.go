package locale

import (
	"fmt"
	"strconv"
	"time"
)

// Month names a month.
func (l Language) Month(m time.Month) string { return l.Template("month." + strconv.Itoa(int(m))) }

// Weekday names a day of the week, where 1 is Monday.
func (l Language) Weekday(day int) string { return l.Template("weekday." + strconv.Itoa(day)) }

// Part names a place in a cycle, such as the "day_of_week" 6.
func (l Language) Part(part string, n int) string {
	switch {
	case part == "day_of_week" && n >= 1 && n <= 7:
		return l.Weekday(n)
	case part == "month_of_year" && n >= 1 && n <= 12:
		return l.Month(time.Month(n))
	case part == "quarter_of_year":
		return l.Say(M("date.quarter_of_year", "quarter", n))
	case part == "hour_of_day":
		return fmt.Sprintf("%02d:00", n)
	}
	return strconv.Itoa(n)
}

// Date writes a day: "17 August 2025".
func (l Language) Date(t time.Time) string { return l.date("date.day", t) }

// Bucket names the period of a grain that starts at t: "March 2024", "Q3 1997". With no grain it
// writes the day, and the time unless that is midnight.
func (l Language) Bucket(t time.Time, grain string) string {
	switch grain {
	case "day", "week", "month", "quarter", "year":
		return l.date("date."+grain, t)
	}
	if grain == "" && t.Equal(t.Truncate(24*time.Hour)) {
		return l.Date(t)
	}
	return l.Date(t) + t.Format(" 15:04")
}

// Period names the days from one up to, but not including, another, as briefly as is exact:
// "2024", "January to March 2025", "1 to 17 August 2025".
func (l Language) Period(from, to time.Time) string {
	for _, bucket := range []struct {
		grain  string
		months int
	}{{"year", 12}, {"quarter", 3}, {"month", 1}} {
		if startsBucket(from, bucket.months) && from.AddDate(0, bucket.months, 0).Equal(to) {
			return l.Bucket(from, bucket.grain)
		}
	}
	last := to.AddDate(0, 0, -1)
	switch {
	case startsBucket(from, 12) && startsBucket(to, 12):
		return l.span(l.Bucket(from, "year"), l.Bucket(last, "year"))
	case startsBucket(from, 1) && startsBucket(to, 1) && from.Year() == last.Year():
		return l.span(l.Month(from.Month()), l.Bucket(last, "month"))
	case startsBucket(from, 1) && startsBucket(to, 1):
		return l.span(l.Bucket(from, "month"), l.Bucket(last, "month"))
	}
	return l.Days(from, last)
}

// Days writes the days from first to last, both included, and does not repeat a month or a year.
func (l Language) Days(first, last time.Time) string {
	switch {
	case first.Year() != last.Year():
		return l.span(l.Date(first), l.Date(last))
	case first.Month() != last.Month():
		return l.span(l.date("date.day_of_year", first), l.Date(last))
	case first.Day() != last.Day():
		return l.span(strconv.Itoa(first.Day()), l.Date(last))
	}
	return l.Date(last)
}

func startsBucket(t time.Time, months int) bool {
	return t.Day() == 1 && (int(t.Month())-1)%months == 0
}

func (l Language) span(first, last string) string {
	return l.Say(M("date.span", "first", first, "last", last))
}

func (l Language) date(key string, t time.Time) string {
	return l.Say(M(key, "day", t.Day(), "month", l.Month(t.Month()), "quarter", (int(t.Month())+2)/3, "year", strconv.Itoa(t.Year())))
}
