package eval

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/cases"
)

// Expected numbers are often written rounded: to 2 decimals, or to 3 below one.
const (
	roundingSlack      = 0.0051
	smallRoundingSlack = 0.00051
	relativeSlack      = 1e-6
)

var (
	wholeSecond = regexp.MustCompile(`^(\d{4}-\d\d-\d\d)[ T](\d\d:\d\d:\d\d)(?:\.0+)?Z?$`)
	newYear     = regexp.MustCompile(`^(\d{4})-01-01$`)
)

// cell is a value with all that does not matter taken out: its type, letter case and spacing.
type cell struct {
	isNull, isNumber bool
	number           float64
	// text is the same for a year and its first day, and for a day and its midnight.
	text string
	// words is set for text.
	words []string
}

func cellOf(value any) cell {
	if value == nil {
		return cell{isNull: true}
	}
	written := fmt.Sprint(value)
	plain := strings.TrimSuffix(wholeSecond.ReplaceAllString(written, "$1 $2"), " 00:00:00")
	words := strings.Fields(cases.Fold().String(plain))
	c := cell{text: newYear.ReplaceAllString(strings.Join(words, " "), "$1")}
	switch v := value.(type) {
	case string:
		c.words = words
	case bool:
		written = map[bool]string{false: "0", true: "1"}[v]
	}
	if number, err := strconv.ParseFloat(strings.TrimSpace(written), 64); err == nil && !math.IsInf(number, 0) && !math.IsNaN(number) {
		c.isNumber, c.number = true, number
	}
	return c
}

// isNothing makes no difference between NULL and zero, as engines differ on the sum of no rows.
func (c cell) isNothing() bool { return c.isNull || c.isNumber && c.number == 0 }

func (c cell) equals(want cell, percent bool) bool {
	switch {
	case c.isNull || want.isNull:
		return c.isNothing() && want.isNothing()
	case !c.isNumber || !want.isNumber:
		return c.text == want.text
	}
	slack := roundingSlack
	if math.Abs(want.number) < 1 {
		slack = smallRoundingSlack
	}
	near := func(n float64) bool {
		return math.Abs(n-c.number) <= max(slack, relativeSlack*max(math.Abs(n), math.Abs(c.number)))
	}
	return near(want.number) || percent && near(100*want.number)
}

// row is a row's cells, in no order.
type row struct {
	cells []cell
	words []string
}

func rowOf(values []any) row {
	r := row{cells: make([]cell, len(values))}
	for i, value := range values {
		r.cells[i] = cellOf(value)
		r.words = append(r.words, r.cells[i].words...)
	}
	return r
}

func rowsOf(values [][]any) []row {
	rows := make([]row, len(values))
	for i := range values {
		rows[i] = rowOf(values[i])
	}
	return rows
}

// holds reports whether the row has every wanted cell.
func (r row) holds(want row, percent bool) bool {
	for _, w := range want.cells {
		if !slices.ContainsFunc(r.cells, func(c cell) bool { return c.equals(w, percent) }) && !r.spells(w) {
			return false
		}
	}
	return true
}

// spells finds a name that the row splits over several columns, or joins to another.
func (r row) spells(name cell) bool {
	return !name.isNumber && len(name.words) > 0 &&
		!slices.ContainsFunc(name.words, func(word string) bool { return !slices.Contains(r.words, word) })
}
