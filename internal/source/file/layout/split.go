package layout

import (
	"slices"

	"assay/internal/source/file/typing"
)

// region is a part of a sheet that may hold one table, with its titles and remarks.
type region struct {
	rows []Row
	// left is the sheet's column at which the rows start.
	left int
}

func (r region) area() Area {
	lines := linesOf(r.rows)
	a := Area{Top: lines[0].Number, Bottom: lines[len(lines)-1].Number, Left: MaxColumns}
	for _, l := range lines {
		a.Left, a.Right = min(a.Left, r.left+l.lead()), max(a.Right, r.left+l.end())
	}
	return a
}

// split cuts a region between tables that stand above or beside each other, until each part holds one.
func (r region) split() []region {
	const deepest = 4
	regions := []region{r}
	for range deepest {
		var parts []region
		for _, whole := range regions {
			for _, band := range whole.splitDown() {
				parts = append(parts, band.splitAcross()...)
			}
		}
		if len(parts) == len(regions) {
			break
		}
		regions = parts
	}
	return regions
}

// isHeading reports whether a row holds only names: words, or periods as the columns of a pivot have.
func isHeading(l line) bool {
	periods := 0
	for _, cell := range l.Cells {
		if kind := typing.KindOf(cell); kind == typing.Missing && len(cell.Text) > 1 {
			return false
		} else if kind.IsValue() {
			if _, ok := periodOf(typing.Text(cell)); !ok {
				return false
			}
			periods++
		}
	}
	return periods == 0 || periods > 1 && periods+2 >= l.filled && shape{}.namesPeriods(l) || periods > 2 && periods+1 >= l.filled
}

// headerAt returns where the header ends when lines start with one, perhaps under titles, and else 0. A header has a
// name above every value of the first row that has any.
func headerAt(lines []line) (end int) {
	const mostRows = 10
	data := slices.IndexFunc(lines[:min(len(lines), mostRows)], func(l line) bool { return !isHeading(l) })
	if data < 1 || lines[data].filled < 2 {
		return 0
	}
	for end = data; end > 0 && lines[end-1].filled < 2; {
		end-- // a section's heading
	}
	if end == 0 || isRemark(lines[end-1]) {
		return 0
	}
	for column, cell := range lines[data].Cells {
		isNamed := func(l line) bool { return l.text(column) != "" }
		if typing.KindOf(cell).IsValue() && !slices.ContainsFunc(lines[max(0, end-3):end], isNamed) {
			return 0
		}
	}
	return end
}

// splitDown cuts above each header that differs from the one before. The same header again goes on with its table.
func (r region) splitDown() []region {
	lines := linesOf(r.rows)
	var parts []region
	header, from := -1, 0
	for i := 0; i < len(lines); i++ {
		if header >= 0 && !lines[i].afterGap && lines[i].filled > 1 && !isNamedTotal(lines[i-1]) || isRemark(lines[i]) {
			continue
		}
		end := headerAt(lines[i:])
		if end == 0 {
			continue
		}
		// One row under two words is a pair of facts above a table, as in "Company, Acme" and "Year, 2024".
		isTable := header >= 0 && (i-header > 2 || lines[header].filled > 2)
		if isTable && !lines[header].equals(lines[i+end-1].Row) {
			at, _ := slices.BinarySearchFunc(r.rows, lines[i].Number, func(row Row, number int) int { return row.Number - number })
			parts, from = append(parts, region{r.rows[from:at], r.left}), at
		}
		header, i = i+end-1, i+end
	}
	return append(parts, region{r.rows[from:], r.left})
}

func isNamedTotal(l line) bool {
	label, _ := labelOf(l)
	return label == namedTotal
}

// splitAcross cuts at each empty column that has a table on both sides.
func (r region) splitAcross() []region {
	var used []bool
	for _, l := range linesOf(r.rows) {
		used = append(used, make([]bool, max(0, len(l.Cells)-len(used)))...)
		for column, cell := range l.Cells {
			used[column] = used[column] || !typing.IsBlank(cell)
		}
	}
	const mostGaps = 50
	var starts []int
	for column := range used {
		if used[column] && (column == 0 || !used[column-1]) && len(starts) < mostGaps {
			starts = append(starts, column)
		}
	}
	starts = append(starts, len(used))
	var parts []region
	from := 0
	for i := 1; i < len(starts)-1; i++ {
		if left := r.between(from, starts[i]-1); areApart(linesOf(left.rows), linesOf(r.between(starts[i], starts[i+1]-1).rows)) {
			parts, from = append(parts, left), starts[i]
		}
	}
	if from == 0 {
		return []region{r}
	}
	return append(parts, r.between(from, len(used)))
}

func (r region) between(left, right int) region {
	part := region{make([]Row, len(r.rows)), r.left + left}
	for i, row := range r.rows {
		part.rows[i] = row.between(left, right)
	}
	return part
}

// areApart tells two tables from one with an empty column in it, whose sides have the same rows.
func areApart(left, right []line) bool {
	a, b := headerAt(left), headerAt(right)
	if a == 0 || b == 0 || len(right) < b+2 {
		return false
	}
	leftName, rightName := left[a-1].text(left[a-1].lead()), right[b-1].text(right[b-1].lead())
	if _, isPeriod := periodOf(rightName); isPeriod || typing.KindOf(right[b].At(0)) == typing.Number && leftName != rightName &&
		typing.KindOf(right[b].At(1)) != typing.Word {
		return false // it has no labels of its own
	}
	if leftName == rightName || left[a-1].Number != right[b-1].Number {
		return true
	}
	isTitled := func(lines []line, header int) bool { return header > 1 && lines[header-2].filled == 1 }
	isRecord := func(l line) bool { return l.filled > 1 && !isNamedTotal(l) }
	ours := slices.DeleteFunc(slices.Clone(left[a:]), func(l line) bool { return !isRecord(l) })
	theirs := slices.DeleteFunc(slices.Clone(right[b:]), func(l line) bool { return !isRecord(l) })
	shorter := min(len(ours), len(theirs))
	sameRows := slices.EqualFunc(ours[:shorter], theirs[:shorter], func(a, b line) bool { return a.Number == b.Number })
	return sameRows && len(ours) != len(theirs) || isTitled(left, a) && isTitled(right, b)
}
