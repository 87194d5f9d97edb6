package layout

import (
	"slices"
	"strings"

	"assay/internal/source/file/typing"
	"assay/internal/source/file/vocabulary"
)

// line is a row that is not blank, with its own copy of the cells.
type line struct {
	Row
	filled   int
	afterGap bool
}

// shape is what the ordinary rows near the top of a sheet look like.
type shape struct {
	// typical is how many cells they fill.
	typical int
	// kinds holds each column's commonest kind of cell.
	kinds []typing.Kind
	// steady marks the columns that are nearly always filled.
	steady []bool
}

func shapeOf(lines []line) shape {
	if len(lines) == 0 {
		return shape{}
	}
	fills, width := make([]int, len(lines)), widthOf(lines)
	for i, l := range lines {
		fills[i] = l.filled
	}
	slices.Sort(fills)
	s := shape{typical: fills[len(fills)*3/4], kinds: make([]typing.Kind, width), steady: make([]bool, width)}
	ordinary := slices.DeleteFunc(slices.Clone(lines), s.isNarrow)
	for column := range width {
		var blanks int
		s.kinds[column], blanks = commonestKind(ordinary, column)
		// One blank is allowed even among few rows, since a totals row may be one of them.
		s.steady[column] = blanks*2 < len(ordinary) && blanks <= 1+len(ordinary)/10
	}
	return s
}

func commonestKind(lines []line, column int) (commonest typing.Kind, blanks int) {
	var counts [typing.Boolean + 1]int
	for _, l := range lines {
		counts[typing.KindOf(l.At(column))]++
	}
	blanks, counts[typing.Blank], counts[typing.Missing] = counts[typing.Blank], 0, 0
	for kind, count := range counts {
		if count > 0 && count >= counts[commonest] {
			commonest = typing.Kind(kind)
		}
	}
	return commonest, blanks
}

func (s shape) isNarrow(l line) bool { return l.filled*2 <= s.typical }

func (s shape) kind(column int) typing.Kind {
	if column >= 0 && column < len(s.kinds) {
		return s.kinds[column]
	}
	return typing.Blank
}

func (s shape) isAnchor(column int) bool {
	return column < len(s.steady) && s.steady[column] && s.kinds[column] != typing.Number
}

// match counts the cells that fit, and that clash with, columns of numbers, dates or booleans.
func (s shape) match(l line) (fits, clashes int) {
	for column, want := range s.kinds {
		if !want.IsValue() {
			continue
		}
		switch got := typing.KindOf(l.At(column)); {
		case got == want || got == typing.Number && want == typing.Time:
			fits++
		case got > typing.Missing:
			clashes++
		}
	}
	return fits, clashes
}

// anchors counts the anchor columns, other than the one given, that a row fills and leaves blank.
func (s shape) anchors(l line, except int) (filled, blank int) {
	for column := range s.kinds {
		switch {
		case column == except || !s.isAnchor(column):
		case typing.IsBlank(l.At(column)):
			blank++
		default:
			filled++
		}
	}
	return filled, blank
}

// hasHole reports whether a row leaves a steady column blank.
func (s shape) hasHole(l line) bool {
	for column, steady := range s.steady {
		if steady && typing.IsBlank(l.At(column)) {
			return true
		}
	}
	return false
}

// isRemark reports whether a row starts as a remark does: "Source: …", "Region:", "# exported".
func isRemark(l line) bool {
	text := strings.ToLower(l.text(l.lead()))
	isTag := text[0] == '#' && !strings.Contains(text, " ") // "#" heads a column, and "#1001" is an order
	return strings.HasSuffix(text, ":") || !isTag && vocabulary.Words().Remarks.Starts(text)
}
