package typing

import (
	"strconv"
	"strings"
	"time"
	"unicode"

	"assay/internal/source/file/vocabulary"
)

// Order says how the three numbers of a date such as 01/02/24 are arranged.
type Order string

// The orders of a date.
const (
	DayFirst   Order = "dmy"
	MonthFirst Order = "mdy"
	YearFirst  Order = "ymd"
)

var orders = [...]Order{DayFirst, MonthFirst, YearFirst}

// Two-digit years from this one on are in the 1900s.
const centuryPivot = 50

// date is a cell that reads as a date under at least one order.
type date struct {
	// parts are year, month and day, unless open is set: then they are as written.
	parts [3]int
	open  bool
	clock
}

// under returns the day, if the date is a real one in that order.
func (d date) under(order Order) (time.Time, bool) {
	year, month, day := d.parts[0], d.parts[1], d.parts[2]
	if d.open && order != YearFirst {
		year, day = day, year
	}
	if d.open && order == MonthFirst {
		month, day = day, month
	}
	t := time.Date(fullYear(year), time.Month(month), day, 0, 0, 0, 0, time.UTC)
	return t, int(t.Month()) == month && t.Day() == day
}

func fullYear(year int) int {
	switch {
	case year < centuryPivot:
		return 2000 + year
	case year < 100:
		return 1900 + year
	}
	return year
}

// isSeason reports whether the date may be a span of two years, as 2010-11 is.
func isSeason(text string, d date) bool {
	return len(text) == len("2010-11") && !d.open && d.parts[1] == (d.parts[0]+1)%100
}

// parseDate reads trimmed text that holds a date or a month, and perhaps a time of day.
func parseDate(text string) (date, bool) {
	const shortest, longest = 5, 64
	if len(text) < shortest || len(text) > longest {
		return date{}, false
	}
	day, clock, ok := cutClock(text)
	if !ok {
		return date{}, false
	}
	d, ok := parseNumericDay(day)
	if !ok {
		d, ok = parseNamedDay(day)
	}
	d.clock = clock
	for _, order := range orders {
		if _, exists := d.under(order); exists {
			return d, ok
		}
	}
	return date{}, false
}

func parseNumericDay(text string) (date, bool) {
	head := leadingDigits(text)
	if head == 0 || head == len(text) || !strings.ContainsAny(text[head:head+1], "-/.") {
		return date{}, false
	}
	separator := text[head : head+1]
	second, third, hasThird := strings.Cut(text[head+1:], separator)
	a, b, c := atoi(text[:head]), atoi(second), atoi(third)
	switch {
	case !hasThird && separator != "." && isYear(text[:head]) && len(second) == 2 && isDayPart(second):
		return date{parts: [3]int{a, b, 1}}, true
	case !hasThird && separator != "." && head <= 2 && isYear(second):
		return date{parts: [3]int{b, a, 1}}, true
	case !isDayPart(second):
		return date{}, false
	case head == 4 && a >= 1000 && isDayPart(third):
		return date{parts: [3]int{a, b, c}}, true
	}
	// 1.2.10 is a version.
	shortYear := len(third) == 2 && allDigits(third) && (separator != "." || head == 2 && len(second) == 2)
	return date{parts: [3]int{a, b, c}, open: true}, head <= 2 && (shortYear || len(third) == 4 && c >= 1000)
}

// parseNamedDay reads "5 Jan 2024", "Friday, January 5th, 2024", "05-JAN-24", "2024 Jan 5" and "Jan-24".
func parseNamedDay(text string) (date, bool) {
	if !strings.ContainsAny(text, "0123456789") {
		return date{}, false
	}
	month, numbers := splitNamedDay(strings.ToLower(text))
	day, year := "1", ""
	switch {
	case len(numbers) == 1 && (isYear(numbers[0]) || strings.ContainsAny(text, "-'") && !isDigit(text[0])):
		year = numbers[0]
	case len(numbers) == 2 && isYear(numbers[0]):
		year, day = numbers[0], numbers[1]
	case len(numbers) == 2:
		day, year = numbers[0], numbers[1]
	}
	return date{parts: [3]int{atoi(year), month, atoi(day)}}, month > 0 && isDayPart(day) && (len(year) == 2 || isYear(year))
}

// splitNamedDay returns month 0 when the text holds any other word.
func splitNamedDay(text string) (month int, numbers []string) {
	for text != "" {
		if n := leadingDigits(text); n > 0 {
			numbers, text = append(numbers, text[:n]), text[n:]
			continue
		}
		end := strings.IndexFunc(text+" ", func(r rune) bool { return !unicode.IsLetter(r) })
		switch word := text[:end]; {
		case word == "" && strings.ContainsAny(text[:1], " -/.,'"):
			end = 1
		case month == 0 && vocabulary.Month(word) > 0:
			month = vocabulary.Month(word)
		case len(numbers) > 0 && (word == "st" || word == "nd" || word == "rd" || word == "th"):
		case !vocabulary.Words().Weekdays.Has(word):
			return 0, nil
		}
		text = text[end:]
	}
	return month, numbers
}

// parseCompactDay reads 20240131 and 202401.
func parseCompactDay(text string) (date, bool) {
	if len(text) == len("200601") {
		text += "01"
	}
	if len(text) != len("20060102") || !allDigits(text) || !isYear(text[:4]) {
		return date{}, false
	}
	d := date{parts: [3]int{atoi(text[:4]), atoi(text[4:6]), atoi(text[6:])}}
	_, exists := d.under(YearFirst)
	return d, exists
}

func isYear(text string) bool { return len(text) == 4 && atoi(text) >= 1800 && atoi(text) < 2200 }

func isDayPart(text string) bool { return text != "" && len(text) <= 2 && allDigits(text) }

// atoi gives 0 for anything but digits.
func atoi(text string) int {
	if text == "" || !allDigits(text) {
		return 0
	}
	n, _ := strconv.Atoi(text)
	return n
}
