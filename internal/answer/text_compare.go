package answer

import (
	"slices"

	"assay/internal/plan"
	"assay/internal/query"
)

// compared words one measure beside what it is compared with.
func (w *writer) compared(row, column int, scope any) {
	before, change, growth := w.sibling(column, query.BeforeOutput), w.sibling(column, query.ChangeOutput), w.sibling(column, query.GrowthOutput)
	clause := w.clause(row, column, scope, w.brief)
	if before < 0 {
		w.write("sentence", "clause", clause)
		return
	}
	now, hasNow := w.number(row, column)
	then, hasThen := w.number(row, before)
	key := "against"
	switch {
	case !hasNow || !hasThen || w.isUneven(row):
	case same(now, then):
		key = "same"
	case now > then:
		key = "above"
	default:
		key = "below"
	}
	var gap any = ""
	if (key == "above" || key == "below") && change >= 0 && !isPercentage(w.table.Columns[column]) {
		gap = message("compared.gap", "change", w.brief(row, change))
		if growth >= 0 && w.table.Rows[row][growth] != nil {
			gap = message("compared.growth", "change", w.brief(row, change), "growth", w.brief(row, growth))
		}
	}
	if (key == "above" || key == "below") && w.isOverTime() {
		key += ".time"
	}
	w.write("compared."+key, "clause", clause, "before", w.brief(row, before), "other", w.phraser.Against(), "gap", gap)
}

// isOverTime reports whether the comparison is with an earlier period, so that "up" and "down" fit.
func (w *writer) isOverTime() bool {
	if w.query.Compare.Back != nil {
		return true
	}
	return slices.ContainsFunc(w.query.Compare.Against, func(other query.Filter) bool {
		return other.Period != nil && slices.ContainsFunc(w.query.Filters, func(own query.Filter) bool {
			return own.Period != nil && other.Period.From.Before(own.Period.From.Time)
		})
	})
}

// isUneven reports whether either side of a row's comparison lacks some of its days.
func (w *writer) isUneven(row int) bool {
	for _, column := range w.columns(query.DimensionOutput) {
		if w.dimension(column).Grain != "" && w.query.Compare.Back != nil {
			return w.isPartial(row, column, nil) || w.isPartial(row, column, w.query.Compare.Back)
		}
	}
	return w.step.Has(plan.PartlyOutside) || w.step.Has(plan.PartialBucket)
}

// movers names the largest rise and the largest fall among the groups, where the table proves them.
func (w *writer) movers(column int, labels []int) bool {
	var rows []int
	for row := range w.table.Rows {
		if _, ok := w.number(row, column); ok {
			if w.isUneven(row) {
				return false
			}
			rows = append(rows, row)
		}
	}
	key, written := "mover.", false
	if w.outputs[column].Kind == query.GrowthOutput {
		key = "mover.growth."
	}
	for _, end := range []end{highest, lowest} {
		best := w.extremes(rows, column, end)
		if len(best) == 0 || !w.proves(column, end) {
			continue
		}
		if v, _ := w.number(best[0], column); v*end.sign() > 0 && w.isOverTime() {
			var scope any = ""
			if !written {
				scope = message("mover.scope", "measure", w.phraser.Measure(w.measure(column)), "scope", w.scope(), "other", w.phraser.Against())
			}
			w.write(key+string(end), "labels", w.labels(best, labels), "scope", scope, "value", w.brief(best[0], column))
			written = true
		}
	}
	return written
}
