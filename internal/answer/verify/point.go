package verify

import (
	"cmp"
	"math"
	"slices"

	"assay/internal/table"
)

// point is one cell of a measure.
type point struct {
	*column
	row int
}

// value is NaN for an empty cell, so that no comparison with it holds.
func (p point) value() float64 {
	if v, ok := table.Float(p.sheet.cell(p.row, p.index)); ok {
		return v
	}
	return math.NaN()
}

func (p point) sharesLabels(q point) bool {
	return slices.Equal(p.sheet.labels[p.row], q.sheet.labels[q.row])
}

// compareTime orders two cells of one measure by their rows' dates, and then their columns'.
func (p point) compareTime(q point) int {
	return cmp.Or(p.sheet.timeOf(p.row).compare(q.sheet.timeOf(q.row)), p.column.compareTime(q.column))
}

// step returns the same figure one period later (1) or earlier (-1): in the next column if the
// measure has one for each period, and otherwise in the next row.
func (p point) step(by int) (point, bool) {
	if columns := p.timeline(); len(columns) > 1 {
		if i := slices.Index(columns, p.column) + by; i >= 0 && i < len(columns) {
			return point{columns[i], p.row}, true
		}
		return point{}, false
	}
	rows := p.sheet.series(p.row)
	// Where rows are missing, the neighbour in the table need not be the neighbour in time.
	inOrder := p.sheet.isComplete() || !slices.ContainsFunc(p.sheet.measures, func(m *column) bool {
		return m.Name == p.sheet.order.Column
	})
	if i := slices.Index(rows, p.row) + by; i >= 0 && i < len(rows) && inOrder {
		return point{p.column, rows[i]}, true
	}
	return point{}, false
}
