package verify

import (
	"slices"
	"strconv"
	"time"
)

// period holds the parts of a date that are stated. The rest are zero.
type period [5]int

const (
	yearPart = iota
	quarterPart
	monthPart
	dayPart
	weekdayPart
)

// parts is a set of the parts of a period, one bit each.
type parts uint8

func (p period) parts() (set parts) {
	for i, v := range p {
		if v != 0 {
			set |= 1 << i
		}
	}
	return set
}

func (p period) isZero() bool { return p == period{} }

// without blanks some parts.
func (p period) without(set parts) period {
	for i := range p {
		if set&(1<<i) != 0 {
			p[i] = 0
		}
	}
	return p
}

// agrees reports whether two periods are the same in every part that both state.
func (p period) agrees(q period) bool { return p.without(^q.parts()) == q.without(^p.parts()) }

// within reports whether p states all that q does, and the same.
func (p period) within(q period) bool { return p.without(^q.parts()) == q }

func (p period) compare(q period) int { return slices.Compare(p[:], q[:]) }

func monthOf(year, month int) period { return period{year, (month + 2) / 3, month} }

// periodOf returns the period of a grain that starts at t.
func periodOf(t time.Time, grain string) period {
	p := monthOf(t.Year(), int(t.Month()))
	switch grain {
	case "year":
		return period{t.Year()}
	case "quarter":
		p[monthPart] = 0
	case "month":
	default:
		p[dayPart], p[weekdayPart] = t.Day(), (int(t.Weekday())+6)%7+1
	}
	return p
}

// dateReader reads one date from the start of some tokens.
type dateReader struct {
	lexicon lexicon
	tokens  []token
	used    int
}

// readPeriod returns the date, month, quarter, year or weekday that starts the tokens, and its length.
func (l lexicon) readPeriod(tokens []token) (period, int) {
	for _, form := range []func(*dateReader) period{(*dateReader).named, (*dateReader).quarter, (*dateReader).numeric} {
		r := dateReader{lexicon: l, tokens: tokens}
		if p := form(&r); !p.isZero() {
			return p, r.used
		}
	}
	return period{}, 0
}

// named reads "Monday", "March", "17 March 2024" and "March 17, 2024".
func (r *dateReader) named() period {
	if day := r.name(weekday); day != 0 {
		return period{weekdayPart: day}
	}
	day := r.day()
	m := r.name(month)
	if m == 0 {
		return period{}
	}
	if day == 0 {
		day = r.day()
	}
	p := monthOf(r.trailingYear(), m)
	p[dayPart] = day
	return p
}

var romanQuarters = []string{"I", "II", "III", "IV"}

// quarter reads "Q3 2024", "kuartal III" and "third quarter of 2024".
func (r *dateReader) quarter() period {
	n := r.word(ordinal)
	s, size := r.lexicon.match(r.tokens[r.used:])
	if !s.is(quarter) {
		return period{}
	}
	if r.used += size; n == 0 {
		r.skip("-")
		if n = slices.Index(romanQuarters, r.peek().text) + 1; n > 0 {
			r.used++
		} else if n = r.word(ordinal); n == 0 {
			n = r.integer(1, 4)
		}
	}
	if n < 1 || n > 4 {
		return period{}
	}
	return period{r.trailingYear(), n}
}

// numeric reads "2024", "2024-03", "2024-03-17" and "2024-Q1".
func (r *dateReader) numeric() period {
	year := r.year()
	if year == 0 {
		return period{}
	}
	rest := *r
	dashed := rest.peek().glued && rest.skip("-")
	if later := rest; later.peek().folded == "q" {
		if q := later.quarter(); !q.isZero() && q[yearPart] == 0 {
			*r = later
			return period{year, q[quarterPart]}
		}
	}
	m := rest.integer(1, 12)
	if !dashed || m == 0 {
		return period{year}
	}
	p := monthOf(year, m)
	if *r = rest; rest.peek().glued && rest.skip("-") {
		if p[dayPart] = rest.integer(1, 31); p[dayPart] != 0 {
			*r = rest
		}
	}
	return p
}

func (r *dateReader) peek() token { return tokenAt(r.tokens, r.used) }

func (r *dateReader) skip(text string) bool {
	found := r.peek().folded == text
	if found {
		r.used++
	}
	return found
}

// name reads a month or a weekday. It must have a capital or a year, which tells May from may.
func (r *dateReader) name(c class) int {
	if rest := (dateReader{r.lexicon, r.tokens, r.used + 1}); !r.peek().isCapital() && rest.year() == 0 {
		return 0
	}
	return r.word(c)
}

func (r *dateReader) word(c class) int {
	n := int(r.lexicon[r.peek().folded].value(c))
	if n != 0 {
		r.used++
	}
	return n
}

func (r *dateReader) day() int {
	day := r.integer(1, 31)
	if day != 0 && r.peek().glued && r.lexicon[r.peek().folded].is(nth) {
		r.used++
	}
	return day
}

func (r *dateReader) year() int { return r.integer(1900, 2100) }

func (r *dateReader) trailingYear() int {
	rest := *r
	if s := r.lexicon[rest.peek().folded]; s.is(of, timeUnit) || rest.peek().folded == "," || rest.peek().folded == "-" {
		rest.used++
	}
	year := rest.year()
	if year != 0 {
		*r = rest
	}
	return year
}

// integer reads digits within bounds, unless a percent sign or a scale makes them a figure.
func (r *dateReader) integer(least, most int) int {
	n, err := strconv.Atoi(r.peek().text)
	if err != nil || n < least || n > most || r.lexicon[tokenAt(r.tokens, r.used+1).folded].is(percent, scale) {
		return 0
	}
	r.used++
	return n
}
