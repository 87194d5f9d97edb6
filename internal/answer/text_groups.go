package answer

import (
	"slices"

	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/query"
)

// groups picks the wording for measures by dimensions.
func (w *writer) groups() {
	q, labels, lead := w.query, w.columns(query.DimensionOutput), w.lead()
	unranked := q.Limit == 0 && len(q.Having) == 0 && !w.table.IsCut()
	switch {
	case w.mixesCurrencies(lead):
		w.currencies(lead, labels)
	case len(q.LimitPer) > 0:
		w.topPerGroup(lead, labels)
	case len(w.table.Rows) == 1 && (unranked || q.Limit > 0 && !w.isOrderedBy(lead)):
		w.rowOf(0, labels)
	case len(labels) == 1 && w.dimension(labels[0]).Grain != "" && w.isOrderedBy(labels[0]) && len(q.Having) == 0:
		w.trend(lead, labels[0])
	case q.Compare != nil:
		w.comparedGroups(lead, labels)
	case len(w.table.Rows) == 2 && len(labels) == 1 && unranked && w.step.Total == nil:
		w.pair(w.measure(lead), w.scopeOfRow(), side{w.label(0, labels), 0, lead}, side{w.label(1, labels), 1, lead})
	case len(q.Having) > 0 && q.Limit == 0:
		w.matches()
		w.ranking(lead, labels, "")
	case !w.ranking(lead, labels, w.scope()):
		w.overview(lead)
	}
}

func (w *writer) rowOf(row int, labels []int) {
	w.row(row, message("scope.row", "label", w.label(row, labels), "scope", w.scopeOfRow()))
}

// scopeOfRow is the scope without the filters that a row's label already says.
func (w *writer) scopeOfRow() string {
	narrowed := *w
	narrowed.query.Filters = slices.DeleteFunc(slices.Clone(w.query.Filters), func(f query.Filter) bool {
		return !f.Not && f.Part == "" && (f.Op == query.Is || f.Period != nil) &&
			slices.ContainsFunc(w.query.Dimensions, func(d query.Dimension) bool { return plan.Shows(d, f.Field, w.Scope.Catalog) })
	})
	return narrowed.scope()
}

func (w *writer) comparedGroups(lead int, labels []int) {
	if w.outputs[lead].Kind == query.MeasureOutput && w.query.Limit == 0 && !w.table.IsCut() {
		if change := w.sibling(lead, query.ChangeOutput); change >= 0 && !isPercentage(w.table.Columns[lead]) {
			lead = change
		}
	}
	kind := w.outputs[lead].Kind
	if (kind == query.ChangeOutput || kind == query.GrowthOutput) && w.movers(lead, labels) {
		return
	}
	w.compared(0, w.sibling(lead, query.MeasureOutput), message("scope.row", "label", w.label(0, labels), "scope", w.scopeOfRow()))
}

// lead returns the column that the text is about: the one that orders the rows or, failing that, the
// first measure. A ratio or a difference outranks its operands, unless one of them picked the rows.
func (w *writer) lead() int {
	measures := w.columns(query.MeasureOutput)
	lead := measures[max(0, slices.IndexFunc(measures, func(c int) bool { return w.measure(c).Calc != query.Rank }))]
	if c := w.table.Index(w.phraser.LeadingOrder().By); c >= 0 && w.outputs[c].Kind >= query.MeasureOutput && w.measure(c).Calc != query.Rank {
		lead = c
	}
	for _, c := range measures {
		m, name := w.measure(c), w.outputs[lead].Name
		if (m.Over != "" || m.Calc == query.Running) && (m.Of == name || m.Over == name) && w.isWhole() {
			return c
		}
	}
	return lead
}

// mixesCurrencies reports whether ranking the column would weigh one currency against another.
func (w *writer) mixesCurrencies(column int) bool {
	i := plan.CurrencyDimension(w.query, w.Scope.Catalog)
	if i < 0 || plan.Counts(w.measure(column)) || slices.Contains(w.query.LimitPer, w.query.Dimensions[i].Name) {
		return false
	}
	return !w.isWhole() || len(w.table.Rows) > 1 && (len(w.query.Dimensions) == 1 || w.varies(w.table.Index(w.query.Dimensions[i].Name)))
}

func (w *writer) varies(column int) bool {
	return slices.ContainsFunc(w.table.Rows, func(row []any) bool { return row[column] != w.table.Rows[0][column] })
}

func (w *writer) currencies(lead int, labels []int) {
	if len(w.table.Rows) <= mostFigures && w.outputs[lead].Kind == query.MeasureOutput {
		w.listed(w.measure(lead), w.scope(), each(w.allRows(), func(row int) side { return side{w.label(row, labels), row, lead} }))
	} else {
		w.overview(lead)
	}
	w.write("currencies")
}

// overview says what the table shows, for results that support no claim.
func (w *writer) overview(lead int) {
	if !slices.ContainsFunc(w.table.Rows, func(row []any) bool { return row[lead] != nil }) && !w.table.IsCut() {
		w.write("sentence", "clause", message("clause.null", "measure", w.name(lead), "scope", w.scope()))
		return
	}
	w.write("overview", "measure", w.name(lead), "dimensions", w.phraser.Dimensions(), "scope", w.scope())
}

// topPerGroup names the first row within each of the first few groups.
func (w *writer) topPerGroup(lead int, labels []int) {
	isGroup := func(column int) bool { return slices.Contains(w.query.LimitPer, w.outputs[column].Name) }
	members := slices.DeleteFunc(slices.Clone(labels), isGroup)
	groups := slices.DeleteFunc(slices.Clone(labels), func(column int) bool { return !isGroup(column) })
	var firsts []int
	for row, cells := range w.table.Rows {
		isNew := !slices.ContainsFunc(firsts, func(first int) bool {
			return !slices.ContainsFunc(groups, func(column int) bool { return cells[column] != w.table.Rows[first][column] })
		})
		if isNew && cells[lead] != nil && len(firsts) <= mostLabels {
			firsts = append(firsts, row)
		}
	}
	if !w.isOrderedBy(lead) || len(members) == 0 || len(firsts) == 0 {
		w.overview(lead)
		return
	}
	key := "per_group"
	if len(firsts) > mostLabels || w.table.IsCut() {
		key, firsts = "per_group.more", firsts[:min(len(firsts), mostLabels)]
	}
	leaders := each(firsts, func(row int) locale.Message {
		return message("per_group.one", "label", w.label(row, members), "group", w.label(row, groups), "value", w.brief(row, lead))
	})
	w.write(key, "extreme", w.extreme(w.orderedEnd(), lead), "scope", w.scope(), "leaders", locale.And(leaders))
}
