package layout

import (
	"regexp"
	"slices"
	"strings"

	"assay/internal/source/file/typing"
	"assay/internal/source/grid"
)

// fillDown repeats the labels that a report gives only on the first row of each group. These are the columns on the
// left that never repeat a value within the group around them, and the cells that are merged with those above.
func (f *frame) fillDown() {
	records := f.records()
	// starts marks the rows that begin a group of the columns so far.
	starts, inGroups := make([]bool, len(records)), false
	for i, column := range f.labels {
		var blanks []int
		for row, e := range records {
			if typing.IsBlank(e.Cells[column]) {
				blanks = append(blanks, row)
			}
		}
		isOnLeft := i == column && i+1 < len(f.fields)
		if len(blanks) == 0 || blanks[0] == 0 {
			continue
		}
		isMerged := func(row int) bool { return records[row].Cells[column].Merged }
		if isOnLeft && (i == 0 || inGroups || f.fields[0].kind == typing.Number) && f.isNamedOnce(records, column, starts, len(blanks)) {
			for row, e := range records {
				starts[row] = starts[row] || !typing.IsBlank(e.Cells[column])
			}
			inGroups = true
		} else if blanks = slices.DeleteFunc(blanks, func(row int) bool { return !isMerged(row) }); len(blanks) == 0 {
			continue
		}
		for _, row := range blanks {
			records[row].Cells[column] = records[row-1].Cells[column]
		}
		f.note("Column %s names each group on its first row only, and was filled down.", typing.Quote(f.fields[column].name))
	}
}

func (f *frame) isNamedOnce(records []*entry, column int, starts []bool, blanks int) bool {
	seen, repeats, continued := map[string]bool{}, false, 0
	for row, e := range records {
		text := e.text(column)
		if text == "" && row > 0 && records[row-1].text(column) != "" {
			continued++
		}
		if starts[row] && text == "" {
			return false
		}
		if starts[row] {
			clear(seen)
		}
		repeats = repeats || text != "" && seen[text]
		seen[text] = true
	}
	// A label may come again, as a customer does, if subtotals show where the groups end.
	groups, ended := len(records)-blanks, 0
	for _, e := range f.entries {
		if e.addsUp && !typing.IsBlank(f.entries[e.first].Cells[column]) {
			ended++
		}
	}
	hasDetail := slices.ContainsFunc(f.labels, func(other int) bool {
		return other > column && !slices.ContainsFunc(records, func(e *entry) bool { return typing.IsBlank(e.Cells[other]) })
	})
	// In a list that merely lacks some names, few of them have a blank below.
	isOutline := !repeats && (continued >= 2 || groups == 1) && continued*2 >= groups
	return ended >= max(groups, 2) || isOutline && (blanks*4 >= len(records) && hasDetail || blanks*2 > len(records) && groups > 2)
}

var (
	noteReference = regexp.MustCompile(`(?i)\s*\[(note|catatan) ?\d+\]$`)
	footnoteStart = regexp.MustCompile(`^(\*+\)?|[†‡]|[¹²³⁴⁵⁶⁷⁸⁹]\)?|\(\w\)|\[\w\]|\d\))`)
)

// dropMarks takes off names and labels the marks that refer to the footnotes.
func (f *frame) dropMarks(footer []Row) {
	var marks []string
	for _, row := range footer {
		text := strings.TrimSpace(row.words())
		if _, after, ok := strings.Cut(text, ": "); ok && !footnoteStart.MatchString(text) {
			text = after // "Note: * Provisional"
		}
		if mark := footnoteStart.FindString(text); mark != "" {
			marks = append(marks, mark)
		}
	}
	slices.SortFunc(marks, func(a, b string) int { return len(b) - len(a) })
	unmarked := func(text string) string {
		bare := text
		if strings.HasSuffix(text, "]") {
			bare = noteReference.ReplaceAllString(text, "")
		}
		for _, mark := range marks {
			if before, ok := strings.CutSuffix(bare, mark); ok && before != "" && (strings.Contains(mark, "(") || !strings.Contains(before, "(")) {
				bare = strings.TrimSpace(before)
			}
		}
		if bare != text && !f.changed {
			f.note("Left out the marks of footnotes, as in %s.", typing.Quote(text))
		}
		return bare
	}
	for i := range f.fields {
		f.fields[i].name = unmarked(f.fields[i].name)
	}
	for _, e := range f.entries {
		for _, column := range f.labels {
			if text := e.text(column); e.Cells[column].Kind == grid.Text && !e.inFooter && unmarked(text) != text {
				e.Cells[column].Text = unmarked(text)
			}
		}
	}
}
