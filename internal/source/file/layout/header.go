package layout

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"assay/internal/source/file/typing"
)

// locateHeader returns the header's rows as positions in the head. Where there is none, both are those of the data.
func (s *scanner) locateHeader() (top, end int, err error) {
	given, rows := s.sheet.HeaderRow, s.sheet.HeaderRows
	switch {
	case given == NoHeader:
		return 0, 0, nil
	case given > 0:
		if top = slices.IndexFunc(s.head, func(l line) bool { return l.Number == given }); top < 0 {
			return 0, 0, &Fault{fmt.Sprintf("Row %d cannot be the header: it is empty, or not among the first %d rows.", given, window),
				"Choose the row that holds the names of the columns."}
		}
	case rows == 0 || len(s.sheet.Areas) == 0:
		header, data := findHeader(s.head)
		if header < 0 {
			return data, data, nil
		}
		if top, end = widenHeader(s.head, header); rows == 0 {
			return top, end, nil
		}
	}
	end = top + 1
	for end < len(s.head) && s.head[end].Number < s.head[top].Number+rows {
		end++
	}
	return top, end, nil
}

// findHeader returns the position among lines of the header, or -1, and of the first row of data.
func findHeader(lines []line) (header, data int) {
	s := shapeOf(lines)
	first := 0
	for first < len(lines)-1 && s.isNarrow(lines[first]) {
		first++
	}
	if s.isData(lines[first]) && !s.namesPeriods(lines[first]) {
		// A header may leave most of its columns unnamed, as a data frame's does for its index.
		if first > 0 && !lines[first].afterGap && (lines[first-1].filled > 1 || lines[first-1].lead() > 0) {
			return first - 1, first
		}
		return -1, first
	}
	const furthest = 30
	header = first
	for i := first + 1; i < min(len(lines)-1, first+furthest) && !s.isData(lines[i]); i++ {
		if s.outranks(lines[i], lines[header]) {
			header = i
		}
	}
	return header, header + 1
}

func (s shape) isData(l line) bool {
	fits, clashes := s.match(l)
	return fits > clashes && !isRemark(l)
}

// isSubheader reports whether a row has only words where the others have values, and names no thing.
func (s shape) isSubheader(l line) bool {
	fits, clashes := s.match(l)
	filled, blank := s.anchors(l, -1)
	return fits == 0 && (clashes > 0 || filled == 0 && s.kind(l.lead()).IsValue()) && blank > 0 && blank >= filled
}

// outranks reports whether a later row is the header, and an earlier one a title with several cells.
func (s shape) outranks(later, earlier line) bool {
	fits, clashes := s.match(later)
	if clashes > fits {
		return later.filled > earlier.filled || later.filled == earlier.filled && (later.afterGap || isRemark(earlier))
	}
	if s.typical == 1 {
		// A list has no second column to tell by. One word before a gap is its header, over a blank value.
		isTitle := isRemark(earlier) || later.afterGap && later.Number <= earlier.Number+3 && strings.Contains(earlier.text(earlier.lead()), " ")
		return fits == 0 && isTitle
	}
	// Among columns of words, only a title's own marks can tell.
	return fits == 0 && later.filled > earlier.filled && (later.afterGap || isRemark(earlier)) && earlier.filled <= 2
}

// namesPeriods reports whether a row's numbers are a run of years or months, as in "Region, 2023, 2024".
func (s shape) namesPeriods(l line) bool {
	const firstYear, lastYear, months = 1900, 2100, 12
	var numbers []int
	for column := range l.Cells {
		if kind := typing.KindOf(l.At(column)); kind.IsValue() {
			n, err := strconv.Atoi(typing.WithoutMark(l.text(column)))
			if err != nil {
				return false
			}
			numbers = append(numbers, n)
		}
	}
	years, counting := true, len(numbers) >= months
	for i, n := range numbers {
		years = years && n >= firstYear && n <= lastYear && (i == 0 || n != numbers[i-1])
		counting = counting && n == numbers[0]+i
	}
	return years && (len(numbers) > 1 || s.kind(l.lead()) == typing.Word) || counting
}
