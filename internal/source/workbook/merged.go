package workbook

import (
	"slices"

	"assay/internal/source/grid"
)

// merge is the first column of a merged block, which holds its value in the first row.
type merge struct{ column, firstRow, lastRow int }

// mergedLabels repeats a label that is merged down over several rows, as a region is over its shops.
// Left blank, those rows would fall out of their group. A merged number is not repeated, since it would
// then be summed twice, and nor is a merged heading: both rows must hold a number to count as data.
type mergedLabels struct {
	starting map[int][]merge
	open     []mergedLabel
}

type mergedLabel struct {
	merge
	cell grid.Cell
}

func newMergedLabels(merges []merge) *mergedLabels {
	labels := &mergedLabels{starting: map[int][]merge{}}
	for _, m := range merges {
		labels.starting[m.firstRow] = append(labels.starting[m.firstRow], m)
	}
	return labels
}

// fill takes the rows in order.
func (l *mergedLabels) fill(row int, cells []grid.Cell) []grid.Cell {
	if len(l.starting) == 0 || !slices.ContainsFunc(cells, func(c grid.Cell) bool { return c.Kind == grid.Number }) {
		return cells
	}
	l.open = slices.DeleteFunc(l.open, func(label mergedLabel) bool { return label.lastRow < row })
	for _, m := range l.starting[row] {
		// Sound blocks do not overlap, so there is at most one to a column.
		if m.column >= 0 && m.column < len(cells) && cells[m.column].Kind != grid.Number && len(l.open) < maxColumns {
			l.open = append(l.open, mergedLabel{m, cells[m.column]})
		}
	}
	for _, label := range l.open {
		if label.column >= len(cells) || cells[label.column].Kind == grid.Empty {
			cells = withCell(cells, label.column, label.cell)
		}
	}
	return cells
}
