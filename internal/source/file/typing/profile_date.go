package typing

import (
	"fmt"
	"math/bits"

	"assay/internal/table"
)

type dateProfile struct {
	tally
	// misfits is in the order of orders.
	misfits [len(orders)]tally
	// ambiguous counts the dates that are different days when day and month swap.
	ambiguous, open tally
	series          Series
	// thirds has a bit for each small number seen in the last place of an open date.
	thirds         uint64
	seasons, zoned int
	hasTimes       bool
}

func (p *dateProfile) add(d date, text string, row int) {
	p.tally.add(text, row)
	p.hasTimes = p.hasTimes || d.sinceMidnight != 0
	if d.zoned {
		p.zoned++
	}
	if isSeason(text, d) {
		p.seasons++
	}
	if !d.open {
		return
	}
	p.open.add(text, row)
	for i, order := range orders {
		if _, exists := d.under(order); !exists {
			p.misfits[i].add(text, row)
		}
	}
	if d.parts[0] != d.parts[1] {
		p.ambiguous.add(text, row)
	}
	year := fullYear(d.parts[2])
	p.series.merge(Series{1 << min(d.parts[0], 63), 1 << min(d.parts[1], 63), year, year})
	p.thirds |= 1 << min(d.parts[2], 63)
}

func (p *dateProfile) fits(order Order) bool {
	for i := range orders {
		if orders[i] == order {
			return p.misfits[i].count == 0
		}
	}
	return false
}

// mayStartWithYear spots 24/01/15, 24/01/16, 24/02/03: the first number barely moves and the last does.
func (p *dateProfile) mayStartWithYear() bool {
	const firstRecentYear, fewestDays = 13, 4
	firsts, thirds := bits.OnesCount64(p.series.Firsts), bits.OnesCount64(p.thirds)
	return p.fits(YearFirst) && bits.TrailingZeros64(p.series.Firsts) >= firstRecentYear &&
		(thirds >= fewestDays && thirds > firsts || thirds > 1 && firsts == 1)
}

// ownOrder returns the order when the column alone settles it.
func (p *Profile) ownOrder() Order {
	switch d := &p.dates; {
	case d.open.count == 0 || d.mayStartWithYear():
		return ""
	case d.fits(DayFirst) && d.fits(MonthFirst):
		return d.series.order(p.saysMonth)
	case d.fits(DayFirst):
		return DayFirst
	case d.fits(MonthFirst):
		return MonthFirst
	}
	return ""
}

func (r *Reading) decideDate(given Given) {
	p := r.profile
	d := &p.dates
	either := d.fits(DayFirst) && d.fits(MonthFirst)
	r.order = p.ownOrder()
	switch {
	case d.fits(given.Order):
		r.order = given.Order
	case either && given.Evidence.Order() != "":
		r.order = given.Evidence.Order()
	case either && d.ambiguous.count == 0:
		r.order = DayFirst
	}
	switch {
	case r.order != "":
	case either:
		r.NeedsOrder = true
		r.doubt(table.Date, "Pass --date-order dmy if the day comes first, or --date-order mdy if the month does.",
			"holds dates such as %s, and nothing in the file tells whether the day or the month comes first", d.ambiguous.where())
		return
	case d.fits(YearFirst):
		r.doubt(table.Date, "Pass --date-order ymd if the year comes first, or --date-order dmy if the day does.",
			"holds dates such as %s, and nothing in the file tells whether the year or the day comes first", d.open.where())
		return
	default:
		r.doubt(table.Date, "Write them all one way in the file, such as 2024-01-31.",
			"mixes ways of writing dates: %s and %s", d.misfits[0].where(), d.misfits[1].where())
		return
	}
	r.Type = table.Date
	if d.hasTimes || p.numbers.hasSerialTimes {
		r.Type, r.Instant = table.Timestamp, d.zoned > 0
	}
	if r.Instant && d.zoned < d.count {
		r.Notes = append(r.Notes, fmt.Sprintf("Column %s: times with no zone were read as UTC.", Quote(p.name)))
	}
	if p.numbers.count > 0 {
		r.Notes = append(r.Notes, fmt.Sprintf("Column %s: numbers such as %s were read as spreadsheet dates.", Quote(p.name), p.numbers.where()))
	}
}
