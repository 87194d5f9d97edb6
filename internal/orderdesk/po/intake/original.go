package intake

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"assay/internal/locale"
	"assay/internal/source/document"
	"assay/internal/source/file/layout"
	"assay/internal/source/grid"
)

// Part is a file or a mail's body, as text alone.
type Part struct {
	Name string    `json:"name"`
	Rows []PartRow `json:"rows" nullable:"false"`
}

// PartRow is a line of text, or a table's row.
type PartRow struct {
	Cells    [][]Span `json:"cells" nullable:"false"`
	IsHeader bool     `json:"is_header,omitempty"`
	Page     int      `json:"page,omitempty"`
}

// Span is a piece of a cell.
type Span struct {
	Text  string `json:"text"`
	Found bool   `json:"found,omitempty" doc:"Whether a value of the order was found here."`
	Line  int    `json:"line,omitempty" doc:"The origin of the line that it belongs to."`
}

// textRow is a line of text, a paragraph or a table's row.
type textRow struct {
	cells []string
	// starts are the columns at which the cells of a typed line begin.
	starts []int
	page   int
	// isGrid means that a blank cell keeps its place.
	isGrid, isHeader bool
	// isApart is set after a blank line.
	isApart bool
}

func (r textRow) text() string { return strings.Join(r.filled(), " ") }

func (r textRow) filled() []string {
	return slices.DeleteFunc(slices.Clone(r.cells), func(cell string) bool { return cell == "" })
}

func cellOf(text string) grid.Cell { return grid.Cell{Kind: grid.Text, Text: text} }

func rowOf(number int, cells []string) layout.Row {
	row := layout.Row{Number: number, Cells: make([]grid.Cell, len(cells))}
	for i, text := range cells {
		row.Cells[i] = cellOf(text)
	}
	return row
}

func rowsOfDocument(d *document.Document) (rows []textRow) {
	for _, b := range d.Blocks {
		if b.Kind != document.Table {
			rows = append(rows, textRow{cells: []string{b.Text}, page: b.Page})
		}
		for _, cells := range b.Rows {
			rows = append(rows, textRow{cells: cells, page: b.Page, isGrid: true})
		}
	}
	return rows
}

var (
	quoting   = regexp.MustCompile(`^(> ?)+`)
	ruler     = regexp.MustCompile(`^[-=_+|:*~ \t─│┼]*$`)
	typedCell = regexp.MustCompile(`\S+( \S+)*`)
	spaces    = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\f", "\n", "\u00a0", " ")
)

// rowsOfText keeps each line with its blank cells and its indent, which the blocks of a document do not.
func rowsOfText(text string) (rows []textRow) {
	isApart := false
	for line := range strings.SplitSeq(spaces.Replace(text), "\n") {
		line = quoting.ReplaceAllString(strings.ToValidUTF8(line, "?"), "")
		if ruler.MatchString(line) {
			isApart = isApart || strings.TrimSpace(line) == ""
			continue
		}
		row := textRow{isApart: isApart, isGrid: true}
		switch {
		case strings.Contains(line, "\t"):
			row.cells = strings.SplitN(line, "\t", maxColumns)
		case strings.Count(line, "|") > 1:
			row.cells = strings.SplitN(strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(line), "|"), "|"), "|", maxColumns)
		default:
			row.isGrid = false
			found := typedCell.FindAllStringIndex(line, maxColumns)
			if len(found) == maxColumns {
				found[maxColumns-1][1] = len(line)
			}
			for _, at := range found {
				row.cells, row.starts = append(row.cells, line[at[0]:at[1]]), append(row.starts, utf8.RuneCountInString(line[:at[0]]))
			}
		}
		for i, cell := range row.cells {
			row.cells[i] = locale.OneLine(strings.ReplaceAll(cell, "**", ""))
		}
		if row.text() != "" {
			rows, isApart = append(rows, row), false
		}
		if len(rows) > maxRows {
			break
		}
	}
	return rows
}

// place is a stretch of a cell, in bytes.
type place struct{ row, cell, from, to int }

type mark struct {
	place
	line int
}

func partOf(name string, rows []textRow, marks []mark) Part {
	slices.SortFunc(marks, func(a, b mark) int { return cmp.Or(a.row-b.row, a.cell-b.cell, a.from-b.from) })
	part := Part{Name: name, Rows: make([]PartRow, len(rows))}
	for r, row := range rows {
		part.Rows[r] = PartRow{Cells: make([][]Span, len(row.cells)), IsHeader: row.isHeader, Page: row.page}
		for c, text := range row.cells {
			spans, done := []Span{}, 0
			for ; len(marks) > 0 && marks[0].row == r && marks[0].cell == c; marks = marks[1:] {
				switch m, last := marks[0], len(spans)-1; {
				case m.from < done:
				case last >= 0 && spans[last].Line == m.line && m.from-done < 2:
					spans[last].Text, done = spans[last].Text+text[done:m.to], m.to
				default:
					spans, done = append(spans, Span{Text: text[done:m.from]}, Span{text[m.from:m.to], true, m.line}), m.to
				}
			}
			part.Rows[r].Cells[c] = slices.DeleteFunc(append(spans, Span{Text: text[done:]}), func(s Span) bool { return s.Text == "" })
		}
	}
	return part
}
