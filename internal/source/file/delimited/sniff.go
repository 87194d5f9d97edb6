package delimited

import (
	"strings"

	"assay/internal/source/file/typing"
)

// In order of preference: a semicolon on every line is no accident, but a comma may be a decimal mark.
const separators = "\t;|,"

// split is how the first lines of a text fall apart under one dialect.
type split struct {
	// lines counts the rows that are not blank; divided, those with several fields; and even, those with
	// the commonest number of fields above one.
	lines, divided, even int
	// first is the number of fields on the first line.
	first  int
	faults int
}

func trySplit(head string, whole bool, dialect Dialect) split {
	const enough = 500
	var s split
	p := &parser{Dialect: dialect, text: head, atEnd: true}
	widths := map[int]int{}
	for row, err := range p.rows() {
		if err != nil && (whole || s.lines < enough/10) {
			s.faults++
		}
		if err != nil || s.lines == enough {
			break
		}
		if len(row.Cells) == 1 && typing.IsBlank(row.Cells[0]) {
			continue
		}
		if s.lines++; s.lines == 1 {
			s.first = len(row.Cells)
		}
		if len(row.Cells) > 1 {
			widths[len(row.Cells)]++
			s.divided, s.even = s.divided+1, max(s.even, widths[len(row.Cells)])
		}
	}
	s.faults += p.oddQuotes
	return s
}

func (s split) score() int {
	if s.first < 2 && (s.even < 2 || s.even*3 < s.lines) {
		return 0
	}
	return max(1, s.divided+s.even-s.faults)
}

// sniff picks the dialect that splits the start of a text most evenly.
func sniff(head string, whole bool) (Dialect, split) {
	var best Dialect
	var bestSplit split
	for _, backslash := range []bool{false, true} {
		if backslash && !strings.Contains(head, `\"`) {
			break
		}
		for _, separator := range []byte(separators) {
			dialect := Dialect{separator, backslash}
			if s := trySplit(head, whole, dialect); s.score() > bestSplit.score() {
				best, bestSplit = dialect, s
			}
		}
	}
	if best.Separator == ',' && bestSplit.first == 1 && isColumnOfNumbers(head) {
		return Dialect{}, split{}
	}
	return best, bestSplit
}

// isColumnOfNumbers reports whether every line below the first is one number, such as 1,5.
func isColumnOfNumbers(head string) bool {
	p := &parser{text: head, atEnd: true}
	for row, err := range p.rows() {
		if err != nil {
			return false
		}
		if kind := typing.KindOf(row.Cells[0]); row.Number > 1 && !row.Unended && kind > typing.Missing && kind != typing.Number {
			return false
		}
	}
	return true
}

// declaredSeparator reads the line "sep=;" that spreadsheets honour.
func declaredSeparator(head string) (separator byte, ok bool) {
	line := strings.Trim(head[:strings.IndexAny(head+"\n", "\r\n")], "\ufeff\"")
	if len(line) != len("sep=;") || !strings.EqualFold(line[:4], "sep=") {
		return 0, false
	}
	return line[4], true
}
