package typing

import (
	"math"
	"regexp"
	"time"

	"assay/internal/source/grid"
)

// footnoteMark follows a figure in "1,200*", "35.2 [r]", "2023 (p)" and "410¹".
var footnoteMark = regexp.MustCompile(`^(.*[\d%)])( ?(\*{1,3}\)?|[†‡]|\[[a-z]\]|\[note \d+\])| \([a-z]\))$|^(.*[\d.,]{3}) ?[¹²³⁴⁵⁶⁷⁸⁹]\)?$`)

// WithoutMark returns a figure without the mark of its footnote.
func WithoutMark(text string) string {
	if n := len(text); n < 2 || text[n-1] < 0x80 && text[n-1] != '*' && text[n-1] != ']' && text[n-1] != ')' {
		return text
	}
	if found := footnoteMark.FindStringSubmatch(text); found != nil {
		return found[1] + found[4]
	}
	return text
}

// Day reads a date or a month that can be read only one way.
func Day(text string) (time.Time, bool) {
	d, ok := parseDate(text)
	day, exists := d.under(YearFirst)
	return day, ok && exists && !d.open && d.sinceMidnight == 0
}

// Amounts reads a column's numbers under one decimal mark, for comparing them with each other. Other cells give NaN.
// Where nothing tells, a sign before three digits marks thousands.
func Amounts(cells []grid.Cell) []float64 {
	var under [len(marks)][]float64
	var misfits [len(marks)]int
	for _, cell := range cells {
		n, ok := numberOf(cell, Text(cell))
		for i := range marks {
			value := math.NaN()
			if ok && n.fits[i] {
				value = n.values[i].float()
			} else if ok {
				misfits[i]++
			}
			under[i] = append(under[i], value)
		}
	}
	if misfits[1] < misfits[0] {
		return under[1]
	}
	for row, other := range under[1] {
		if misfits[0] == misfits[1] && math.Abs(other) > math.Abs(under[0][row]) {
			under[0][row] = other
		}
	}
	return under[0]
}
