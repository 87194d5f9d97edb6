package layout

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"assay/internal/source/grid"
)

// Area is a block of cells. Rows count from 1 and columns from 0, and both ends are inside it.
type Area struct{ Top, Left, Bottom, Right int }

var areaPattern = regexp.MustCompile(`^([A-Z]{1,3})([1-9]\d{0,8}):([A-Z]{1,3})([1-9]\d{0,8})?$`)

// ParseArea reads a range such as A5:F40, or A5:F for one that runs to the last row.
func ParseArea(text string) (Area, bool) {
	found := areaPattern.FindStringSubmatch(strings.ToUpper(strings.ReplaceAll(strings.TrimSpace(text), "$", "")))
	if found == nil {
		return Area{}, false
	}
	a := Area{Left: grid.ColumnOf(found[1]), Right: grid.ColumnOf(found[3]), Bottom: math.MaxInt}
	a.Top, _ = strconv.Atoi(found[2])
	if found[4] != "" {
		a.Bottom, _ = strconv.Atoi(found[4])
	}
	return a, a.Top <= a.Bottom && a.Left <= a.Right
}

func (a Area) String() string {
	text := fmt.Sprintf("%s%d:%s", columnLetters(a.Left), a.Top, columnLetters(a.Right))
	if a.Bottom == math.MaxInt {
		return text
	}
	return text + strconv.Itoa(a.Bottom)
}

func columnLetters(column int) string {
	const letters = 26
	if column < letters {
		return string(rune('A' + column))
	}
	return columnLetters(column/letters-1) + columnLetters(column%letters)
}

// within returns the part of a sheet that lies in an area.
func (s Sheet) within(a Area) Sheet {
	rows := s.Rows
	s.Delimited = false // the lines of other tables may be of any length
	s.Rows = func(yield func(Row, error) bool) {
		for row, err := range rows {
			if row.Number > a.Bottom {
				return
			}
			if (row.Number >= a.Top || err != nil) && !yield(row.between(a.Left, a.Right), err) {
				return
			}
		}
	}
	return s
}

func (r Row) between(left, right int) Row {
	r.Cells = r.Cells[min(left, len(r.Cells)):min(right+1, len(r.Cells))]
	return r
}
