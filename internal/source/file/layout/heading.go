package layout

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"assay/internal/source/file/typing"
	"assay/internal/source/grid"
)

// A header has at most this many rows.
const tallestHeader = 6

// heading holds, for each column, what each row of the header says of it. A name above a group of columns is given to
// them all.
type heading [][]string

func headingOf(rows []line, width int) heading {
	h := make(heading, width)
	for column := range h {
		for _, l := range rows {
			h[column] = append(h[column], strings.Join(strings.FieldsFunc(l.text(column), isControl), " "))
		}
	}
	isSaid := func(part string) bool { return part != "" }
	for level := range len(rows) - 1 {
		// Where a row has merged cells, they tell how far each name reaches.
		isMerged := slices.ContainsFunc(rows[level].Cells, func(cell grid.Cell) bool { return cell.Span > 0 })
		if !isMerged {
			h.alignCentred(level)
		}
		reach := int(rows[level].At(0).Span)
		for column := 1; column < width; column++ {
			here, left := h[column], h[column-1]
			if here[level] != "" {
				reach = column + int(rows[level].At(column).Span)
			} else if (!isMerged || column <= reach) && slices.Equal(here[:level], left[:level]) &&
				slices.ContainsFunc(here[level:], isSaid) && slices.ContainsFunc(left[level+1:], isSaid) {
				here[level] = left[level]
			}
		}
	}
	return h
}

// alignCentred moves names that were typed above the middle of their groups to where each group starts.
func (h heading) alignCentred(level int) {
	below := func(column int) string { return h[column][level+1] }
	seen, first := map[string]int{}, -1
	for column := 0; column < len(h) && first < 0; column++ {
		if at, again := seen[below(column)]; again && below(column) != "" {
			first = at
		}
		seen[below(column)] = column
	}
	if first < 0 || slices.ContainsFunc(h[min(1, first):first+1], func(parts []string) bool { return parts[level] != "" }) {
		return
	}
	start := first
	for column := first; column < len(h); column++ {
		if below(column) == below(first) {
			start = column
		}
		if h[start][level] == "" && below(column) != "" {
			h[start][level], h[column][level] = h[column][level], ""
		}
	}
}

// said leaves out the blanks and repeats among a column's parts.
func said(parts []string) []string {
	return slices.Compact(slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return part == "" }))
}

func (h heading) names() []string {
	names := make([]string, len(h))
	for column, parts := range h {
		// Under a name, "#" only tells the figure itself from its share.
		if parts = said(parts); len(parts) > 1 && parts[len(parts)-1] == "#" {
			parts = parts[:len(parts)-1]
		} else if len(parts) > 1 && parts[len(parts)-1] == "%" {
			parts[len(parts)-1] = "percent"
		}
		names[column] = strings.Join(parts, " ")
	}
	return names
}

// synonyms returns, for each column, the parts of its name that no other column has, and the name as written.
func (h heading) synonyms() [][]string {
	counts := map[string]int{}
	for _, parts := range h {
		for _, part := range said(parts) {
			counts[strings.ToLower(part)]++
		}
	}
	synonyms := make([][]string, len(h))
	for column, name := range h.names() {
		if parts := said(h[column]); len(parts) > 1 {
			synonyms[column] = slices.DeleteFunc(parts, func(part string) bool {
				return counts[strings.ToLower(part)] > 1 || !strings.ContainsFunc(part, unicode.IsLetter)
			})
		}
		if written := strings.Join(said(h[column]), " "); written != name {
			synonyms[column] = append(synonyms[column], written)
		}
	}
	return synonyms
}

// faults counts the columns in use that have no name, or the name of another.
func (h heading) faults(s shape) (n int) {
	seen := map[string]bool{"": true}
	for column, name := range h.names() {
		if s.kind(column) != typing.Blank && seen[name] {
			n++
		}
		seen[name] = true
	}
	return n
}

// widenHeader takes one row of a header, and returns all its rows as positions among lines.
func widenHeader(lines []line, row int) (top, end int) {
	s, width := shapeOf(lines[row+1:]), widthOf(lines)
	top, end = row, row+1
	for end < len(lines)-1 && end-top < tallestHeader && s.goesOnWithHeader(lines[top:end], lines[end], lines[end+1:]) {
		end++
	}
	s = shapeOf(lines[end:])
	faults := headingOf(lines[top:end], width).faults(s)
	hasPeriods := periodsIn(lines[row]) > 1
	for above := top - 1; above >= 0 && end-above <= tallestHeader; above-- {
		l := lines[above]
		if lines[above+1].afterGap && faults == 0 || isRemark(l) || l.filled == 1 && l.lead() <= s.firstColumn() {
			break
		}
		// A row is of the header if it tells columns apart, or stands right above the values of a header of several rows.
		fewer := headingOf(lines[above:end], width).faults(s)
		isOver := above == top-1 && (hasPeriods || end-top > 1) && l.lead() == slices.Index(s.kinds, typing.Number)
		if fewer < faults && (l.filled > 1 || s.kind(l.lead()).IsValue()) || isOver {
			top, faults = above, fewer
		}
	}
	return top, end
}

func widthOf(lines []line) (width int) {
	for _, l := range lines {
		width = max(width, len(l.Cells))
	}
	return width
}

func (s shape) firstColumn() int {
	return slices.IndexFunc(s.kinds, func(kind typing.Kind) bool { return kind != typing.Blank })
}

// goesOnWithHeader reports whether the row under a header gives units, or the names within groups of columns.
func (s shape) goesOnWithHeader(header []line, l line, body []line) bool {
	fits, clashes := s.match(l)
	above, first := header[len(header)-1], s.firstColumn()
	if first < 0 {
		return false
	}
	lacksLabel := l.text(first) == "" || l.text(first) == above.text(first)
	fillsGap, onlyGaps := false, true
	for column, cell := range l.Cells {
		if !typing.IsBlank(cell) {
			fillsGap, onlyGaps = fillsGap || above.text(column) == "", onlyGaps && above.text(column) == ""
		}
	}
	switch {
	case fits > 0:
		return s.namesPeriods(l) && periodsIn(l) > 1 && periodsIn(above) < 2 && (fillsGap || lacksLabel)
	case clashes > 0 && (lacksLabel && !s.isNarrow(l) || s.isSubheader(l) && lacksLabel):
		return true
	case clashes > 1 && fillsGap, fillsGap && l.lead() > above.lead() && !s.isNarrow(l):
		return true
	}
	// The names of the label columns may stand in a row of their own, which a section's heading would not be alone in.
	isLike := func(other line) bool { return other.filled == l.filled && other.end() == l.end() }
	return clashes == 0 && onlyGaps && !slices.ContainsFunc(body, isLike) && s.kind(l.lead()) != typing.Blank
}

// numbersColumns reports whether a row only counts the columns, as "(1), (2), (3)" does in official tables.
func (s shape) numbersColumns(l line) bool {
	const fewest = 3
	next, underWords := 1, false
	for column := l.lead(); column <= l.end(); column++ {
		n, isNumber := typing.Float(l.At(column))
		switch {
		case isNumber && math.Abs(n) == float64(next):
			underWords = underWords || s.kind(column) == typing.Word
		case next < fewest || !strings.Contains(l.text(column), "="): // "5=3+4"
			return false
		}
		next++
	}
	return next > fewest && underWords
}
