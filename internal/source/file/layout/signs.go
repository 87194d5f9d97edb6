package layout

import (
	"math"
	"slices"
	"strings"

	"assay/internal/source/file/typing"
	"assay/internal/source/file/vocabulary"
)

// subtotals watches the rows of data for ones that add up their neighbours.
type subtotals struct {
	places
	example string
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
	if label == named || isAll || label == hinted && (blank > 0 || t.rows > 1 && isClose(amount, t.running)) {
		if t.add(l.Number); t.count == 1 {
			t.example = typing.Quote(l.text(column))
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

func (s *scanner) warnOfLastRow(l line) {
	numbers, matches := s.sums(l, (*typing.Profile).IsSum)
	filled, blank := s.shape.anchors(l, -1)
	if numbers > 0 && filled == 0 && blank > 1 || matches > 1 && s.table.Count >= fewestRows {
		s.warn("The last row, %d (%s), may be a total of the others. It was kept, so sums may count them twice.", l.Number, l.Quote())
	}
}

func (s *scanner) warnOfFirstRow(l line) {
	_, matches := s.sums(l, (*typing.Profile).IsSumOfRest)
	if s.table.Count > fewestRows && s.subtotal.count == 0 && (matches > 1 || matches == 1 && s.shape.hasHole(l)) {
		s.warn("The first row, %d (%s), equals the sum of the others. It was kept, so sums may count them twice.", l.Number, l.Quote())
	}
}

// warnOfHeader looks for a header of several rows, and for periods spread across columns.
func (s *scanner) warnOfHeader(titles []line, header line, body []line) {
	// A row of groups above the header matters only when the header's own names do not suffice.
	stacked := len(titles) > 0 && !header.afterGap && titles[len(titles)-1].filled > 1 && !isRemark(titles[len(titles)-1]) &&
		!slices.Equal(s.names[header.lead():], UniqueNames(s.names)[header.lead():])
	if len(body) > 1 {
		fits, clashes := s.shape.match(body[0])
		// Words under a gap in the header, in a row that lacks its first cell, name a part of a merged heading.
		under := body[0].lead() > header.lead() && fits == 0 && fillsGap(body[0], header)
		stacked = stacked || fits == 0 && clashes > 1 || under
	}
	if stacked {
		s.warn("The header seems to span several rows, and only row %d names the columns. Check that they mean what they say.", header.Number)
	}
	const fewestPeriods = 3
	periods := 0
	for column, cell := range header.Cells {
		named := typing.KindOf(cell).IsValue() || vocabulary.Month(strings.ToLower(header.text(column))) > 0
		if named && s.shape.kind(column) == typing.Number {
			periods++
		}
	}
	if periods >= fewestPeriods {
		s.warn("The table looks like a pivot, with one measure spread over %d columns. A figure covers only the columns that it names.", periods)
	}
}

func fillsGap(l, header line) bool {
	for column, cell := range l.Cells {
		if header.text(column) == "" && typing.KindOf(cell) == typing.Word {
			return true
		}
	}
	return false
}

// warnOfOutline looks near the top for the marks of a grouped report.
func (s *scanner) warnOfOutline(body []line) {
	if s.subtotal.column < 0 {
		return
	}
	if found := unlabelledSubtotals(body, s.subtotal.column); found.count > 1 {
		s.warn("Some rows, such as %s, equal the sum of the rows next to them. If they are subtotals, sums count amounts twice.", found)
	}
	if column := slices.Index(s.shape.kinds, typing.Word); column >= 0 && column == s.table.Header.lead() && isGroupLabel(body, column) {
		s.warn("Column %s seems to name each group on its first row only. The other rows count under no group.", typing.Quote(s.names[column]))
	}
}

// unlabelledSubtotals finds rows that equal the sum of the run of rows before or after them, when that
// run fills other cells than they do.
func unlabelledSubtotals(body []line, column int) places {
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
	var found places
	for i := range body {
		for _, step := range []int{-1, 1} {
			sum, run := 0.0, 0
			for j := i + step; j >= 0 && j < len(body) && patterns[j] == patterns[i+step] && patterns[j] != patterns[i]; j += step {
				sum, run = sum+amounts[j], run+1
			}
			// Small counts add up by chance.
			const smallest = 50
			if run > 1 && math.Abs(sum) > smallest && isClose(amounts[i], sum) {
				found.add(body[i].Number)
				break
			}
		}
	}
	return found
}

// isGroupLabel reports whether a column starts filled, is mostly blank, and never repeats a value.
func isGroupLabel(body []line, column int) bool {
	seen := map[string]bool{}
	for _, l := range body {
		text := l.text(column)
		if text != "" && seen[text] {
			return false
		}
		seen[text] = true
	}
	labels := len(seen) - 1
	return body[0].text(column) != "" && seen[""] && labels > 1 && labels*2 <= len(body)
}
