package answer

import (
	"math"
	"slices"

	"assay/internal/answer/readas"
	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/query"
	"assay/internal/table"
)

// mostFigures is how many figures one sentence lists. The table has the rest.
const mostFigures = 4

// empty says that nothing matched, which is not the same as a sum of zero.
func (w *writer) empty() {
	if w.phraser.IsList() || len(w.query.Dimensions) > 0 && len(w.query.Having) > 0 {
		w.write("none", "things", w.phraser.Things(), "scope", w.scope())
		return
	}
	first := w.columns(query.MeasureOutput)[0]
	if things, ok := w.phraser.Counted(w.measure(first)); ok && len(w.measure(first).Filters) == 0 {
		w.write("none", "things", w.phraser.Plural(things), "scope", w.scope())
		return
	}
	w.write("none.measure", "measure", w.name(first), "scope", w.scope())
}

// totals words a result that has no dimension.
func (w *writer) totals() { w.row(0, w.scope()) }

// row words the measures of one row. Scope says which row it is.
func (w *writer) row(row int, scope any) {
	columns := w.columns(query.MeasureOutput)
	part := slices.IndexFunc(columns, func(c int) bool { return w.phraser.IsPart(w.measure(c)) })
	switch {
	case w.query.Compare != nil:
		for _, column := range columns[:min(len(columns), 2)] {
			w.compared(row, column, scope)
		}
	case part >= 0 && len(columns) <= 3:
		w.part(row, columns[part], scope)
	case w.areSides(columns):
		w.sides(row, columns, scope)
	case len(columns) == 1:
		w.write("sentence", "clause", w.clause(row, columns[0], scope, w.full))
	default:
		var clauses []locale.Message
		for _, column := range columns[:min(len(columns), mostFigures)] {
			clauses, scope = append(clauses, w.clause(row, column, scope, w.full)), ""
		}
		w.write("sentence", "clause", locale.And(clauses))
	}
}

// clause says one figure: "sales in 2024 came to 1.2M".
func (w *writer) clause(row, column int, scope any, show func(row, column int) phrase) locale.Message {
	m, key := w.measure(column), "is"
	things, counts := w.phraser.Counted(m)
	switch cell := w.table.Rows[row][column]; {
	case cell == nil:
		key = "null"
	case counts && len(m.Filters) == 0 && w.query.Compare == nil && cell != int64(1):
		key, things = "count", w.phraser.Plural(things)
	case isAmount(m):
		key = "came_to"
	}
	return message("clause."+key, "measure", w.subject(column), "things", things, "scope", scope, "value", show(row, column))
}

// subject names a column's measure, with the groups of a From query that it folds.
func (w *writer) subject(column int) string {
	if w.query.From != nil && w.measure(column).Field != nil {
		return w.phraser.OverInput(w.name(column))
	}
	return w.name(column)
}

// isAmount reports whether a measure's name may be a plural, as "sales" is, and so takes no "is".
func isAmount(m query.Measure) bool {
	return m.Metric != "" || m.Agg == query.Sum || m.Formula != "" || m.Calc == query.Difference ||
		m.Calc == query.Ratio && m.Unit != table.Fraction
}

// part words a part of a whole, with both if the table has them.
func (w *writer) part(row, column int, scope any) {
	m := w.measure(column)
	of, over := w.table.Index(m.Of), w.table.Index(m.Over)
	clause := w.clause(row, column, scope, w.full)
	if of < 0 || over < 0 || w.table.Rows[row][of] == nil || w.table.Rows[row][column] == nil {
		w.write("sentence", "clause", clause)
		return
	}
	w.write("part", "clause", clause, "part", w.brief(row, of), "whole", w.brief(row, over))
}

// areSides reports whether the columns are one measure under two filters.
func (w *writer) areSides(columns []int) bool {
	if len(columns) != 2 {
		return false
	}
	a, b := w.measure(columns[0]), w.measure(columns[1])
	_, aIsNamed := w.phraser.Short(a.Filters)
	_, bIsNamed := w.phraser.Short(b.Filters)
	return aIsNamed && bIsNamed && readas.Alike(a, b)
}

// side is one of two figures that are set beside each other.
type side struct {
	label       any
	row, column int
}

func (w *writer) sides(row int, columns []int, scope any) {
	sides := each(columns, func(column int) side {
		label, _ := w.phraser.Short(w.measure(column).Filters)
		return side{label, row, column}
	})
	m := w.measure(columns[0])
	m.Filters = nil
	w.pair(m, scope, sides[0], sides[1])
}

// pair words two figures and, when both rest on whole periods, which is higher and by how much.
func (w *writer) pair(m query.Measure, scope any, a, b side) {
	w.listed(m, scope, []side{a, b})
	x, hasX := w.number(a.row, a.column)
	y, hasY := w.number(b.row, b.column)
	if !hasX || !hasY || w.step.Has(plan.PartlyOutside) || w.step.Has(plan.PartialBucket) || same(x, y) {
		return
	}
	if y > x {
		a = b
	}
	c := w.table.Columns[a.column]
	if isPercentage(c) {
		w.write("higher", "label", a.label)
		return
	}
	gap := table.Column{Name: w.say("column.difference"), Type: table.Number, Unit: c.Unit}
	w.write("higher.by", "label", a.label, "gap", w.derive(gap, math.Abs(x-y)))
}

// listed gives one measure for each of a few groups.
func (w *writer) listed(m query.Measure, scope any, sides []side) {
	values := locale.And(each(sides, func(s side) locale.Message {
		return message("value_for", "value", w.brief(s.row, s.column), "label", s.label)
	}))
	key := "clause.is"
	if isAmount(m) {
		key = "clause.came_to"
	}
	w.write("sentence", "clause", message(key, "measure", w.phraser.Measure(m), "scope", scope, "value", values))
}

// same ignores the noise that adding floats in another order leaves.
func same(a, b float64) bool { return math.Abs(a-b) <= 1e-12*max(math.Abs(a), math.Abs(b)) }

// isPercentage marks the columns whose differences are points, which "up 2%" would misstate.
func isPercentage(c table.Column) bool { return c.Unit == table.Fraction || c.Unit == table.Percent }
