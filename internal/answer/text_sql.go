package answer

import (
	"slices"
	"unicode/utf8"

	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/table"
)

// statement words the result of plain SQL. Its meaning is not known, so the text quotes cells and
// makes no claim about them.
func (w *writer) statement() {
	switch {
	case w.step.Has(plan.Empty):
		w.write("sql.none")
	case w.table.TotalRows > 1:
		w.severalRows()
	case len(w.table.Columns) > mostFigures:
		w.write("sql.row")
	case len(w.table.Columns) == 1 && w.table.Rows[0][0] == nil:
		w.write("sql.null")
	case len(w.table.Columns) == 1:
		w.write("sql.value", "value", w.full(0, 0))
	default:
		w.write("sql.cells", "cells", w.firstRow())
	}
}

// severalRows quotes the first rows of a list, or of labels with one figure. Of any other narrow
// table it quotes the first row.
func (w *writer) severalRows() {
	columns, rows, key := w.table.Columns, w.allRows(), "sql.all"
	if w.table.TotalRows > mostFigures || w.table.IsCut() {
		rows, key = rows[:min(len(rows), mostLabels)], "sql.start"
	}
	switch {
	case len(columns) > mostFigures || len(rows) == 0 || slices.ContainsFunc(w.table.Rows[:len(rows)], holdsProse):
		w.write("sql.rows", "count", w.rowCount())
	case len(columns) == 1:
		w.write(key, "count", w.rowCount(), "rows", locale.And(each(rows, func(row int) phrase { return w.full(row, 0) })))
	case len(columns) == 2 && !columns[0].Type.IsNumeric() && columns[1].Type.IsNumeric() && columns[1].Unit != table.Code:
		w.write(key+".by", "count", w.rowCount(), "figure", locale.Printable(columns[1].Name), "label", locale.Printable(columns[0].Name),
			"rows", locale.And(each(rows, func(row int) locale.Message {
				return message("rank.row", "label", w.full(row, 0), "value", w.full(row, 1))
			})))
	default:
		w.write("sql.first", "count", w.rowCount(), "cells", w.firstRow())
	}
}

// holdsProse reports whether a row has text too long for a name. Quoted, it would pass for Assay's own words.
func holdsProse(row []any) bool {
	const longestName = 40
	return slices.ContainsFunc(row, func(cell any) bool {
		text, _ := cell.(string)
		return utf8.RuneCountInString(text) > longestName
	})
}

func (w *writer) firstRow() locale.Phrase {
	var cells []locale.Message
	for column, c := range w.table.Columns {
		cells = append(cells, message("sql.cell", "name", locale.Printable(c.Name), "value", w.full(0, column)))
	}
	return locale.And(cells)
}
