package workbook

import (
	"fmt"
	"math"
	"time"

	"assay/internal/source/grid"
)

// epoch tells which of Excel's two calendars a workbook counts its days in.
type epoch bool

const (
	epoch1900 epoch = false
	epoch1904 epoch = true
)

func (e epoch) day() time.Time {
	if e == epoch1904 {
		return time.Date(1904, time.January, 1, 0, 0, 0, 0, time.UTC)
	}
	return time.Date(1899, time.December, 30, 0, 0, 0, 0, time.UTC)
}

const (
	millisPerDay = 24 * 60 * 60 * 1000
	// The serials of the years 1 to 9999. Others stay numbers, whatever their format.
	minSerial, endSerial = -693593, 2958466
	// phantomLeapDay is 29 February 1900, which Excel counts and the calendar does not have.
	phantomLeapDay = 60
	// Under a time format, a serial past this is a whole timestamp whose day is not shown.
	longestDuration = 366
)

// cell gives a stored number the meaning that its format shows.
func (f format) cell(value float64, e epoch) grid.Cell {
	isSerial := (f.date || f.clock) && value >= minSerial && value < endSerial
	switch {
	case isSerial && (f.elapsed || !f.date && value < longestDuration):
		return clockCell(value)
	case isSerial:
		return f.dateCell(value, e)
	case f.digits > 0 && value >= 0 && value < 1e15 && value == math.Trunc(value):
		return grid.TextCell(fmt.Sprintf("%0*d", f.digits, int64(value)))
	}
	cell := grid.FloatCell(value)
	if cell.Kind == grid.Number {
		cell.Currency, cell.Percent = f.currency, f.percent
	}
	return cell
}

func (f format) dateCell(serial float64, e epoch) grid.Cell {
	// Excel keeps time to the millisecond; what lies below is the float's error.
	days := math.Floor(serial)
	millis := math.Round((serial - days) * millisPerDay)
	if e == epoch1900 && days >= 0 && days <= phantomLeapDay {
		switch {
		case days == 0 && millis > 0:
			return clockCell(serial)
		case days == 0 || days == phantomLeapDay:
			return grid.Cell{Kind: grid.Failure, Text: "#NODATE"}
		}
		days++
	}
	moment := e.day().AddDate(0, 0, int(days)).Add(time.Duration(millis) * time.Millisecond)
	if f.clock || int(millis)%millisPerDay != 0 {
		return grid.Cell{Kind: grid.Timestamp, Time: moment}
	}
	return grid.Cell{Kind: grid.Date, Time: moment}
}

// clockCell writes a time of day or a duration as text, since it names no day.
func clockCell(days float64) grid.Cell {
	millis := int64(math.Round(math.Abs(days) * millisPerDay))
	text := fmt.Sprintf("%02d:%02d:%02d", millis/3_600_000, millis/60_000%60, millis/1000%60)
	if millis%1000 != 0 {
		text += fmt.Sprintf(".%03d", millis%1000)
	}
	if days < 0 {
		text = "-" + text
	}
	return grid.TextCell(text)
}
