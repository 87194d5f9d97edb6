package answer

import (
	"slices"

	"assay/internal/locale"
	"assay/internal/query"
	"assay/internal/table"
)

// list words rows that were listed, not grouped.
func (w *writer) list() {
	columns := w.columns(query.DimensionOutput)
	labels, ordered := columns[:1], w.table.Index(w.phraser.LeadingOrder().By)
	isNamed := w.dimension(0).Entity != "" || w.table.Columns[0].Type == table.Text || w.table.Columns[0].Unit == table.Code
	switch {
	case w.query.Limit > 0 && len(w.query.LimitPer) == 0 && isNamed && ordered > 0 &&
		w.table.Columns[ordered].Unit != table.Code && w.ranking(ordered, labels, w.scope()):
	case w.table.TotalRows == 1 && w.isWhole():
		w.lookUp(columns, isNamed)
	case !w.isWhole() && w.query.Limit > 0 && isNamed:
		w.write("list.start", "things", w.phraser.Things(), "scope", w.scope(), "labels", w.labels(w.allRows(), labels))
	case !w.isWhole() && w.query.Limit > 0:
		w.write("list.limited", "things", w.phraser.Things(), "scope", w.scope())
	default:
		w.matches()
		if isNamed && w.table.Rows[0][0] != nil {
			w.listNames(labels)
		}
	}
}

// matches says how many rows there are.
func (w *writer) matches() {
	if w.table.TotalRows == 1 {
		w.write("list.one", "thing", w.phraser.Word(w.phraser.Subject()), "scope", w.scope())
		return
	}
	w.write("sentence", "clause", message("clause.count", "value", w.rowCount(), "things", w.phraser.Things(), "scope", w.scope()))
}

func (w *writer) listNames(labels []int) {
	rows := w.allRows()[:min(len(w.table.Rows), mostLabels)]
	names := each(rows, func(row int) string { return w.Language.Full(w.table.Columns[0], w.table.Rows[row][0]) })
	switch {
	case len(slices.Compact(slices.Sorted(slices.Values(names)))) < len(names): // repeats name nothing
	case int64(len(rows)) == w.table.TotalRows:
		w.write("list.all", "labels", w.labels(rows, labels))
	default:
		w.write("list.some", "labels", w.labels(rows, labels))
	}
}

// lookUp words the only row that matched.
func (w *writer) lookUp(columns []int, isNamed bool) {
	switch isEntity := w.dimension(0).Entity != "" || w.query.From != nil && w.name(0) == w.phraser.Subject(); {
	case isEntity && len(columns) == 1 || isNamed && len(columns) > mostFigures+1:
		w.write("list.only", "thing", w.phraser.Word(w.phraser.Subject()), "scope", w.scope(), "label", w.full(0, 0))
	case isEntity:
		w.write("look_up", "label", w.label(0, columns[:1]), "facts", w.facts(columns[1:], ""))
	default:
		w.write("sentence", "clause", w.facts(columns, w.scope()))
	}
}

// facts says the first few cells of the only row.
func (w *writer) facts(columns []int, scope string) locale.Phrase {
	var clauses []locale.Message
	for _, column := range columns[:min(len(columns), mostFigures)] {
		key := "clause.is"
		if w.table.Rows[0][column] == nil {
			key = "clause.null"
		}
		clauses, scope = append(clauses, message(key, "measure", w.name(column), "scope", scope, "value", w.full(0, column))), ""
	}
	return locale.And(clauses)
}
