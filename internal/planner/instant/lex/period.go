package lex

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"assay/internal/query"
)

// anyYear holds a period whose year was not said. It is a leap year, so that 29 February fits.
const anyYear = 2000

const mostGrains = 10000

func day(year, month, dayOfMonth int) query.Date {
	return query.DateOf(time.Date(year, time.Month(month), dayOfMonth, 0, 0, 0, 0, time.UTC))
}

func (q *Question) addPeriods(from int) {
	if q.tokens[from].quote > 0 {
		q.addDigitDate(from, from)
		return
	}
	q.addDigitDate(from, from)
	q.addNamedMonths(from, from)
	q.addDays(from, from)
	q.addRelative(from)
	q.addComing(from)
	q.addFiscalYear(from)
	if _, end, ok := q.keyword(from, string(Between)); ok && end < len(q.tokens) {
		q.addDays(from, end)
	}
	// "The month of March" and "tahun 2024" say no more than "March" and "2024".
	grain, end, _ := q.keyword(from, string(Grain))
	switch at := q.skip(end, "of"); {
	case at == len(q.tokens):
	case query.Grain(grain) == query.Year:
		q.addDigitDate(from, at)
	case query.Grain(grain) == query.Month:
		q.addNamedMonths(from, at)
	case query.Grain(grain) == query.Day:
		q.addDays(from, at)
	}
}

func (q *Question) addPeriod(from, to int, p query.Period, lacks query.Grain) {
	q.add(from, to, costTerm, Term{Class: Period, Period: p, Lacks: lacks})
}

func (q *Question) year(at int) (int, bool) {
	if at >= len(q.tokens) || len(q.tokens[at].word) != 4 {
		return 0, false
	}
	year, err := strconv.Atoi(q.tokens[at].word)
	return year, err == nil && year >= 1800 && year <= 2200
}

func (q *Question) addDigitDate(from, at int) {
	word := q.tokens[at].word
	if year, ok := q.year(at); ok {
		q.addPeriod(from, at+1, day(year, 1, 1).Bucket(query.Year), "")
	}
	if t, err := time.Parse("2006-01", word); err == nil {
		q.addPeriod(from, at+1, query.DateOf(t).Bucket(query.Month), "")
	}
	// 03/04/2024 is left unread: only a date with one possible order of day and month is taken.
	found := map[time.Time]bool{}
	for _, layout := range []string{time.DateOnly, "2/1/2006", "1/2/2006"} {
		if t, err := time.Parse(layout, word); err == nil {
			found[t] = true
		}
	}
	for t := range found {
		if len(found) == 1 {
			q.addPeriod(from, at+1, query.DateOf(t).Bucket(query.Day), "")
		}
	}
}

// months reads the name of a month, quarter or half year.
func (q *Question) months(at int) (first, count, end int, ok bool) {
	arg, end, ok := q.keyword(at, "months")
	if ok {
		_, _ = fmt.Sscan(arg, &first, &count)
	}
	return first, count, end, ok
}

// addWithYear adds a period as it is, and with the year that may follow it.
func (q *Question) addWithYear(from, at int, in func(year int) (query.Period, bool)) {
	if p, ok := in(anyYear); ok {
		q.addPeriod(from, at, p, query.Year)
	}
	at = q.skip(q.skip(at, ","), "of")
	if grain, end, ok := q.keyword(at, string(Grain)); ok && query.Grain(grain) == query.Year {
		at = end
	}
	if year, ok := q.year(at); ok {
		if p, ok := in(year); ok {
			q.addPeriod(from, at+1, p, "")
		}
	}
}

func (q *Question) addNamedMonths(from, at int) {
	year, yearFirst := q.year(at)
	if yearFirst {
		at++
	}
	first, count, end, ok := q.months(at)
	if !ok {
		return
	}
	in := func(year int) (query.Period, bool) {
		start := day(year, first, 1)
		return query.Period{From: start, To: start.Plus(count, query.Month)}, true
	}
	if yearFirst {
		p, _ := in(year)
		q.addPeriod(from, end, p, "")
		return
	}
	q.addWithYear(from, end, in)
	if firstDay, lastDay, afterDays, ok := q.days(end); ok && count == 1 {
		q.addWithYear(from, afterDays, daysOf(first, firstDay, lastDay))
	}
}

func (q *Question) addDays(from, at int) {
	firstDay, lastDay, end, ok := q.days(at)
	if _, _, between := q.keyword(from, string(Between)); !ok || between && firstDay == lastDay {
		return
	}
	if month, count, afterMonth, ok := q.months(q.skip(end, "of")); ok && count == 1 {
		q.addWithYear(from, afterMonth, daysOf(month, firstDay, lastDay))
	} else if _, err := strconv.Atoi(q.tokens[at].word); err != nil || from < at && firstDay == lastDay {
		p, _ := daysOf(1, firstDay, lastDay)(anyYear)
		q.addPeriod(from, end, p, query.Month)
	}
}

func daysOf(month, first, last int) func(year int) (query.Period, bool) {
	return func(year int) (query.Period, bool) {
		end := day(year, month, last)
		return query.Period{From: day(year, month, first), To: end.Plus(1, query.Day)}, end.Day() == last
	}
}

var dayPattern = regexp.MustCompile(`^(3[01]|[12]\d|0?[1-9])(st|nd|rd|th)?$`)

// days reads a day of the month, or a run of them: "9th", "6-10", "1 to 17".
func (q *Question) days(at int) (first, last, end int, ok bool) {
	read := func(at int) int {
		if at >= len(q.tokens) || !dayPattern.MatchString(q.tokens[at].word) {
			return 0
		}
		n, _ := strconv.Atoi(strings.TrimRight(q.tokens[at].word, "stndrh"))
		return n
	}
	if first = read(at); first == 0 {
		return 0, 0, at, false
	}
	var joinsRange Marks
	if _, end, between := q.keyword(max(at-1, 0), string(Between)); between && end == at {
		joinsRange = AfterAnd
	}
	next := q.skip(at+1, "-")
	if _, after, ok := q.keyword(next, string(mark)); ok && q.marksOf(next, after)&(AfterTo|joinsRange) != 0 {
		next = after
	}
	if last = read(next); last > first {
		return first, last, next + 1, true
	}
	return first, first, at + 1, true
}

func (q *Question) addRelative(from int) {
	if arg, end, ok := q.keyword(from, "period"); ok {
		var r query.Relative
		var toDate string
		_, _ = fmt.Sscan(arg, &r.Grain, &r.Offset, &toDate)
		r.ToDate = toDate != ""
		q.addPeriod(from, end, query.Period{Relative: &r}, "")
	}
	// "The last 3 months", "3 bulan terakhir", "the past year" and "2 years ago".
	_, at, recent := q.keyword(from, "recent")
	_, _, named := q.keyword(from, "period")
	n, afterNumber, counted := q.quantity(max(at, from))
	if counted {
		at = afterNumber
	} else if n = 1; !recent || named {
		return
	}
	grain, at, ok := q.keyword(at, string(Grain))
	if !ok || n != float64(int(n)) || n < 1 || n > mostGrains {
		return
	}
	r := query.Relative{Grain: query.Grain(grain), Last: int(n)}
	if _, end, ok := q.keyword(at, "ago"); ok && !recent {
		r.Offset, r.Last = -int(n), 0
		q.add(from, end, costTerm, Term{Class: Period, Period: query.Period{Relative: &r}, Ago: true})
		return
	} else if _, end, ok := q.keyword(at, "recent"); ok && !recent {
		at = end
	} else if !recent && !q.followsLapse(from) {
		return
	}
	q.addPeriod(from, at, query.Period{Relative: &r}, "")
}

// addComing reads "the next 30 days" and "3 bulan ke depan".
func (q *Question) addComing(from int) {
	_, at, before := q.keyword(from, "coming")
	n, at, counted := q.quantity(max(at, from))
	grain, at, timed := q.keyword(at, string(Grain))
	_, end, after := q.keyword(at, "coming")
	if counted && timed && before != after && n == float64(int(n)) && n >= 1 && n <= mostGrains {
		length := query.Period{Relative: &query.Relative{Grain: query.Grain(grain), Last: int(n)}}
		q.add(from, max(at, end), costTerm, Term{Class: Period, Period: length, Ahead: true})
	}
}

// followsLapse reports whether a length of time is the latest one, as in "not ordered in 90 days". After any other verb it
// may be how long something took.
func (q *Question) followsLapse(at int) bool {
	for from := range at {
		end, ok := from, true
		for _, class := range []string{string(Not), string(Trade), "lapse"} {
			if ok {
				_, end, ok = q.keyword(end, class)
			}
		}
		if ok && end == at {
			return true
		}
	}
	return false
}
