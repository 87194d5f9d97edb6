package typing

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"
)

// Given is what a column may lean on when its own values can be read two ways.
type Given struct {
	// Order and Mark are the user's word.
	Order Order
	Mark  Mark
	// Evidence comes from the other columns of the file, and of the files stacked with it.
	Evidence Evidence
	// CommaSeparated files come from places that write a decimal point, so "1,234" is thousands.
	CommaSeparated bool
}

func (g Given) mark(example string) Mark {
	mark := cmp.Or(g.Mark, g.Evidence.Mark())
	if mark == "" && g.CommaSeparated && len(g.Evidence.Marks) == 0 && strings.Contains(example, ",") {
		return Point
	}
	return mark
}

// Evidence is what some columns show about how dates and numbers were written.
type Evidence struct {
	Orders []Order
	Marks  []Mark
	// Open describes the dates whose order no column settles alone.
	Open Series
}

// Evidence returns what this column shows.
func (p *Profile) Evidence() Evidence {
	var e Evidence
	switch order := p.ownOrder(); {
	case p.words.count > 0:
	case order != "":
		e.Orders = []Order{order}
	case p.dates.count > 0:
		e.Open = p.dates.series
	case p.numbers.ownMark() != "" && !p.numbers.hasCodes:
		e.Marks = []Mark{p.numbers.ownMark()}
	}
	return e
}

// With returns the evidence of both.
func (e Evidence) With(other Evidence) Evidence {
	e.Orders, e.Marks = union(e.Orders, other.Orders), union(e.Marks, other.Marks)
	e.Open.merge(other.Open)
	return e
}

// Conclusions returns the least evidence that settles the same things.
func (e Evidence) Conclusions() (least Evidence) {
	if order := e.Order(); order != "" {
		least.Orders = []Order{order}
	}
	if mark := e.Mark(); mark != "" {
		least.Marks = []Mark{mark}
	}
	return least
}

// Order returns the order that all the evidence agrees on, or "".
func (e Evidence) Order() Order {
	if len(e.Orders) == 0 {
		return e.Open.order(false)
	}
	return only(e.Orders)
}

// Mark returns the decimal mark that all the evidence agrees on, or "".
func (e Evidence) Mark() Mark { return only(e.Marks) }

func union[T ~string](a, b []T) []T {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}

func only[T ~string](values []T) T {
	if len(values) != 1 {
		return ""
	}
	return values[0]
}

// Series describes dates such as 01/02/2024 by the numbers seen in their first two places, one bit each.
type Series struct {
	Firsts, Seconds     uint64
	FirstYear, LastYear int
}

func (s *Series) merge(other Series) {
	if other.Firsts != 0 {
		*s = Series{
			s.Firsts | other.Firsts, s.Seconds | other.Seconds,
			min(cmp.Or(s.FirstYear, other.FirstYear), other.FirstYear), max(s.LastYear, other.LastYear),
		}
	}
}

// order recognises firsts of months. Within one year they might as well be the first days of January,
// unless the column is known to hold months.
func (s Series) order(holdsMonths bool) Order {
	const onlyOne, fewestMonths = 1 << 1, 3
	switch {
	case s.FirstYear == s.LastYear && !holdsMonths:
		return ""
	case s.Firsts == onlyOne && bits.OnesCount64(s.Seconds) >= fewestMonths:
		return DayFirst
	case s.Seconds == onlyOne && bits.OnesCount64(s.Firsts) >= fewestMonths:
		return MonthFirst
	}
	return ""
}
