package layout

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"assay/internal/source/file/typing"
	"assay/internal/source/grid"
)

// With fewer rows than this, one may be the sum of the others by chance.
const fewestRows = 3

const unevenTotal = "Left out row %d (%s) as a total, though it is not the sum of the rows above it."

func (s *scanner) mayBeFooter(l line) bool {
	filled, blank := s.shape.anchors(l, -1)
	if s.isSparse(l) || filled == 0 && blank > 0 {
		return true
	}
	label, _ := labelOf(l)
	return label != unlabelled
}

// isSparse reports whether a row has too few cells to be taken for data on sight.
func (s *scanner) isSparse(l line) bool {
	return s.shape.isNarrow(l) || l.filled == 2 && s.shape.typical == 3 && isRemark(l)
}

// cutFooter ends the table at the first held row that is a total or a remark, and accepts those before it.
func (s *scanner) cutFooter() error {
	for i, l := range s.held {
		rest := s.held[i:]
		switch {
		case s.table.Count == 0:
		case s.sheet.KeepFooter:
			if _, matches := s.sums(l, (*typing.Profile).IsSum); matches > 0 && s.isTotal(l) {
				s.warn("Kept row %d (%s) as asked, though it is the sum of the rows above it.", l.Number, l.Quote())
			}
		case s.isTotal(l) && !slices.ContainsFunc(rest[1:], s.isWhole):
			s.endAt(rest)
			s.noteTotal(l)
			s.noteRemarks(rest[1:])
			return nil
		case s.areRemarks(rest):
			s.endAt(rest)
			s.noteRemarks(rest)
			return nil
		case i == len(s.held)-1:
			s.watchLastRow(l)
		}
		if err := s.accept(l); err != nil {
			return err
		}
	}
	return nil
}

func (s *scanner) endAt(footer []line) {
	s.end = footer[0].Number
	for _, l := range footer {
		s.table.Footer = append(s.table.Footer, l.Row)
	}
}

func (s *scanner) noteTotal(l line) {
	s.table.Total = l.Row
	if numbers, matches := s.sums(l, (*typing.Profile).IsSum); numbers > 0 && matches == 0 && s.table.Count > 1 && s.subtotal.count == 0 && !s.sheet.Sampled {
		s.unevenTotal = fmt.Sprintf(unevenTotal, l.Number, l.Quote())
		s.table.Warnings = append(s.table.Warnings, s.unevenTotal)
		return
	}
	s.note("Left out the totals in row %d: %s.", l.Number, l.Quote())
}

func (s *scanner) noteRemarks(lines []line) {
	if len(lines) > 0 {
		s.note("Left out %s below the table, starting with %s.", placesOf(lines), lines[0].Quote())
	}
}

// isWhole reports whether a held row fills the anchors as data does.
func (s *scanner) isWhole(l line) bool {
	_, column := labelOf(l)
	filled, blank := s.shape.anchors(l, column)
	return filled > 0 && blank == 0 && !s.isSparse(l)
}

// needsSums reports whether only the sums of all the rows can tell if a last row is data.
func (s *scanner) needsSums(l line) bool {
	filled, blank := s.shape.anchors(l, -1)
	if filled+blank == 0 && s.shape.hasHole(l) {
		return true
	}
	return s.mayBeFooter(l) && (filled < 3 || !s.isWhole(l))
}

// sums counts a row's numbers, and those that are the sums of their columns.
func (s *scanner) sums(l line, isSum func(*typing.Profile, grid.Cell) bool) (numbers, matches int) {
	for column, profile := range s.profiles {
		if s.shape.kind(column) == typing.Number && typing.KindOf(l.At(column)) == typing.Number {
			numbers++
			if isSum(profile, l.At(column)) {
				matches++
			}
		}
	}
	return numbers, matches
}

func (s *scanner) isTotal(l line) bool {
	label, column := labelOf(l)
	filled, blank := s.shape.anchors(l, column)
	numbers, matches := s.sums(l, (*typing.Profile).IsSum)
	misplaced := s.shape.kind(column).IsValue()
	switch label {
	case namedTotal:
		// A full row may be about a firm named Total, or be the last of many subtotals.
		return matches > 0 || misplaced || blank > 0 || filled == 0
	case hinted:
		return misplaced || filled == 0 && blank > 1 || matches > 0 && (blank > 0 || matches == numbers && s.table.Count >= fewestRows)
	}
	if s.sheet.Sampled && filled == 0 && blank > 0 && numbers > 0 {
		return true // the importer checks it against the sums of all the rows
	}
	if filled > 0 || matches == 0 {
		return false
	}
	return blank > 0 || s.shape.hasHole(l) && matches*2 >= numbers || matches == numbers && numbers > 1 && s.table.Count >= fewestRows
}

// areRemarks reports whether rows are all sparse, and plainly not rows of data with gaps in them.
func (s *scanner) areRemarks(lines []line) bool {
	const sentence = 5
	plainly := false
	for _, l := range lines {
		label, _ := labelOf(l)
		fits, clashes := s.shape.match(l)
		lead := l.text(l.lead())
		marked := isRemark(l) || footnoteStart.MatchString(lead) && l.filled == 1 || label == namedTotal
		worded := typing.KindOf(l.At(l.lead())) == typing.Word
		setApart := l.afterGap && s.gaps == 0 && worded
		if s.isWhole(l) || !s.isSparse(l) && label != namedTotal || fits > 0 && !marked && !setApart && (!plainly || !worded) {
			return false
		}
		// A scrap on an unended line may be what is left of a row that was cut off.
		isScrap := l.Unended && (!strings.Contains(lead, " ") || unicode.IsDigit(rune(lead[0])))
		misplaced := clashes > 0 && !isScrap
		isProse := l.filled == 1 && (strings.Count(lead, " ") >= sentence-1 || strings.Contains(lead, ": "))
		plainly = plainly || marked || setApart || misplaced || isProse
	}
	return plainly
}
