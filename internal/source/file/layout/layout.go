// Package layout finds the table in a sheet of cells: its header, its rows, and what surrounds them.
package layout

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"
	"time"

	"assay/internal/source/file/typing"
	"assay/internal/source/grid"
)

// MaxColumns is the widest table that is read. A spreadsheet holds no more.
const MaxColumns = 16_384

// Row is one row of a sheet. Its cells are only valid until the next row.
type Row struct {
	// Number is where users find the row: a spreadsheet's row, or a text file's line.
	Number int
	Cells  []grid.Cell
	// Unended is set for the last line of a text file when no line break follows it.
	Unended bool
}

// At returns a cell, which is empty past the end of a short row.
func (r Row) At(column int) grid.Cell {
	if column < len(r.Cells) {
		return r.Cells[column]
	}
	return grid.Cell{}
}

func (r Row) text(column int) string { return typing.Text(r.At(column)) }

// fill counts the cells that are not blank.
func (r Row) fill() int {
	n := 0
	for i := range r.Cells {
		if !typing.IsBlank(r.Cells[i]) {
			n++
		}
	}
	return n
}

// lead returns the position of the first cell that is not blank, or -1.
func (r Row) lead() int {
	return slices.IndexFunc(r.Cells, func(cell grid.Cell) bool { return !typing.IsBlank(cell) })
}

// end returns the position of the last cell that is not blank, or -1.
func (r Row) end() int {
	at := len(r.Cells) - 1
	for at >= 0 && typing.IsBlank(r.Cells[at]) {
		at--
	}
	return at
}

func (r Row) equals(other Row) bool {
	for column := range max(len(r.Cells), len(other.Cells)) {
		if r.text(column) != other.text(column) {
			return false
		}
	}
	return true
}

// Sheet is the rows that may hold a table.
type Sheet struct {
	// Name is the sheet's, and Measure a name for the amounts of a pivot, should no title give one.
	Name, Measure string
	// Rows can be ranged over more than once.
	Rows iter.Seq2[Row, error]
	// Header is set when the format names the columns. Every row is then a row of the table.
	Header []string
	// Delimited is set for text, where a line of the wrong length has been split wrongly or cut off.
	Delimited bool
	// Sampled is set when rows are missing, so that their sums say nothing.
	Sampled bool
	Epoch   time.Time
	// HeaderRow is the user's word on which row names the columns, or NoHeader. Zero means to look for it.
	HeaderRow int
	// HeaderRows is their word on how many rows do, and Areas on where the tables are.
	HeaderRows int
	Areas      []Area
	// KeepColumns is their word that no columns are to be turned into rows.
	KeepColumns bool
	// KeepFooter is the user's word that the rows which look like totals or remarks are data.
	KeepFooter bool
}

// NoHeader says that every row is data.
const NoHeader = -1

// Table is the table found in a sheet. It has no columns when the sheet is blank.
type Table struct {
	// Title tells it from the other tables of its sheet. It is empty for the main one.
	Title string
	// Doubt is set when some rows may be totals of others, so that no sum can be trusted.
	Doubt   *Fault
	Columns []Column
	Count   int64
	// TitleNotes say what was left out above the header, and Notes what was left out elsewhere.
	TitleNotes, Notes []string
	// Warnings say what may make a sum wrong.
	Warnings []string
	// Rows yields the rows of data.
	Rows iter.Seq2[Row, error]
	// Header is the row that names the columns. Its Number is 0 when there is none.
	Header Row
	// Footer holds the rows below the data, and Total the one of them that adds it up, if any does.
	Footer []Row
	Total  Row
	// Regular is set when all between the header and the footer is plainly data, or empty lines.
	Regular bool

	// IsPivot is set when columns were turned into rows.
	IsPivot, isSection bool
}

// Column is one column of a table.
type Column struct {
	Name string
	// Index is the position of its cells in a row.
	Index   int
	Profile *typing.Profile
	// Anchor is set for a column of words or dates that ordinary rows always fill.
	Anchor   bool
	Synonyms []string
}

// Fault is a flaw in a sheet's rows. The caller knows the file's name.
type Fault struct{ Cause, Remedy string }

func (f *Fault) Error() string { return f.Cause + " " + f.Remedy }

// Read passes over a sheet once, to find its table and profile the columns. It rearranges nothing.
func Read(ctx context.Context, sheet Sheet) (*Table, error) {
	if sheet.Header != nil {
		return readDeclared(ctx, sheet)
	}
	s, err := scan(ctx, sheet)
	return &s.table, err
}

func scan(ctx context.Context, sheet Sheet) (*scanner, error) {
	s := &scanner{sheet: sheet}
	if err := Each(ctx, sheet.Rows, s.take); err != nil {
		return s, err
	}
	return s, s.finish()
}

func readDeclared(ctx context.Context, sheet Sheet) (*Table, error) {
	if len(sheet.Header) > MaxColumns {
		return nil, tooWide()
	}
	table := &Table{Rows: sheet.Rows}
	for i, name := range UniqueNames(sheet.Header) {
		table.Columns = append(table.Columns, Column{Name: name, Index: i, Profile: typing.NewProfile(name, sheet.Epoch)})
	}
	return table, Each(ctx, sheet.Rows, func(row Row) error {
		table.Count++
		for i, column := range table.Columns {
			column.Profile.Add(row.At(i), row.Number)
		}
		return nil
	})
}

// Each visits rows until one fails or the context ends.
func Each(ctx context.Context, rows iter.Seq2[Row, error], visit func(Row) error) error {
	for row, err := range rows {
		if err == nil {
			err = ctx.Err()
		}
		if err == nil {
			err = visit(row)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func tooWide() error {
	return &Fault{fmt.Sprintf("It has more than %d columns.", MaxColumns), "Keep only the columns that you need, or give each record its own line."}
}

// UniqueNames fills in empty names and numbers repeated ones. SQL does not tell names apart by case.
func UniqueNames(names []string) []string {
	const unused, reserved, used = 0, 1, 2
	unique := make([]string, len(names))
	state, tries := map[string]int{}, map[string]int{}
	for i, name := range names {
		unique[i] = strings.Join(strings.FieldsFunc(strings.TrimSpace(name), isControl), " ")
		state[strings.ToLower(unique[i])] = reserved
	}
	for i, name := range unique {
		base, key := name, strings.ToLower(name)
		if name == "" || state[key] == used {
			if name == "" {
				base = fmt.Sprintf("column_%d", i+1)
			}
			for name = base; state[strings.ToLower(name)] != unused; {
				tries[key]++
				name = fmt.Sprintf("%s_%d", base, tries[key]+1)
			}
		}
		unique[i], state[strings.ToLower(name)] = name, used
	}
	return unique
}

func isControl(r rune) bool { return r < ' ' }
