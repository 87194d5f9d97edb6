package layout

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"assay/internal/source/file/typing"
)

// subtotals watches the rows of data for ones that add up their neighbours.
type subtotals struct {
	count int
	first line
	// running is the sum of one column over the rows since the last subtotal.
	column  int
	running float64
	rows    int
}

func (t *subtotals) watch(l line, s shape) {
	if t.column < 0 {
		return
	}
	amount, _ := typing.Float(l.At(t.column))
	label, column := labelOf(l)
	_, blank := s.anchors(l, column)
	isAll := label == hinted && strings.EqualFold(l.text(column), "all")
	if label == namedTotal && (blank > 0 || amount >= t.running/2) || isAll && isClose(amount, t.running) || label == hinted && (blank > 0 || t.rows > 1 && isClose(amount, t.running)) {
		if t.count++; t.count == 1 {
			t.first = l
		}
		t.running, t.rows = 0, 0
		return
	}
	t.running, t.rows = t.running+amount, t.rows+1
}

func isClose(a, b float64) bool { return a != 0 && math.Abs(a-b) <= math.Abs(a)*1e-5 }

func (s shape) lastNumberColumn() int {
	for column, kind := range slices.Backward(s.kinds) {
		if kind == typing.Number {
			return column
		}
	}
	return -1
}

// suspect keeps the first sign that some row adds up others.
func (s *scanner) suspect(number int, quoted string) {
	if s.suspicion == "" {
		s.suspicion = fmt.Sprintf(mayBeTotal, number, quoted)
	}
}

func (s *scanner) watchLastRow(l line) {
	numbers, matches := s.sums(l, (*typing.Profile).IsSum)
	filled, blank := s.shape.anchors(l, -1)
	if numbers > 0 && filled == 0 && blank > 1 {
		s.warn("The last row, %d (%s), may be a total of the others. It was kept, so sums may count them twice.", l.Number, l.Quote())
		s.unevenTotal = s.table.Warnings[len(s.table.Warnings)-1]
	}
	if matches > 1 && s.table.Count >= fewestRows {
		s.suspect(l.Number, l.Quote())
	}
}

func (s *scanner) watchFirstRow(l line) {
	_, matches := s.sums(l, (*typing.Profile).IsSumOfRest)
	if s.table.Count > fewestRows && (matches > 1 || matches == 1 && s.shape.hasHole(l)) {
		s.suspect(l.Number, l.Quote())
	}
}

// watchTop looks near the top for the marks of a grouped report, and of a second table.
func (s *scanner) watchTop(body []line) {
	if len(body) == 0 {
		return
	}
	if s.subtotal.column >= 0 {
		if found := unlabelledSubtotals(body, s.subtotal.column); len(found) > 1 {
			s.suspect(found[0].Number, found[0].Quote())
		}
	}
	var rows []Row
	for _, l := range s.head {
		rows = append(rows, l.Row)
	}
	s.isReport = s.shape.isNarrow(body[0]) || isGroupLabel(body, s.shape.firstColumn()) || s.periods() > 1 ||
		len(region{rows: rows}.splitAcross()) > 1
}

// periods counts the columns of numbers that are named for a period.
func (s *scanner) periods() (n int) {
	for column, parts := range s.heading {
		if s.shape.kind(column) == typing.Number && slices.ContainsFunc(parts, func(part string) bool { _, ok := periodOf(part); return ok }) {
			n++
		}
	}
	return n
}

func (s *scanner) warnOfPeriods() {
	const fewest = 3
	if n := s.periods(); n >= fewest && !s.sheet.KeepColumns {
		s.warn("The table looks like a pivot, with one measure spread over %d columns. A figure covers only the columns that it names.", n)
	}
}

// isPlain reports whether the scan saw nothing that rearranging would change.
func (s *scanner) isPlain() bool { return s.suspicion == "" && !s.isReport }

// unlabelledSubtotals finds rows that equal the sum of the run of rows before or after them, when that
// run fills other cells than they do.
func unlabelledSubtotals(body []line, column int) (found []line) {
	patterns, amounts := make([]string, len(body)), make([]float64, len(body))
	for i, l := range body {
		pattern := make([]byte, len(l.Cells))
		for c, cell := range l.Cells {
			if !typing.IsBlank(cell) {
				pattern[c] = 1
			}
		}
		patterns[i] = strings.TrimRight(string(pattern), "\x00")
		amounts[i], _ = typing.Float(l.At(column))
	}
	for i := range body {
		for _, step := range []int{-1, 1} {
			sum, run := 0.0, 0
			for j := i + step; j >= 0 && j < len(body) && patterns[j] == patterns[i+step] && patterns[j] != patterns[i]; j += step {
				sum, run = sum+amounts[j], run+1
			}
			// Small counts add up by chance.
			const smallest = 50
			if run > 1 && math.Abs(sum) > smallest && isClose(amounts[i], sum) {
				found = append(found, body[i])
				break
			}
		}
	}
	return found
}

// isGroupLabel reports whether a column starts filled, is mostly blank, and never repeats a value.
func isGroupLabel(body []line, column int) bool {
	if column < 0 {
		return false
	}
	seen := map[string]bool{}
	for _, l := range body {
		text := l.text(column)
		if text != "" && seen[text] {
			return false
		}
		seen[text] = true
	}
	labels := len(seen) - 1
	return body[0].text(column) != "" && seen[""] && labels > 1 && labels*4 <= len(body)*3
}
