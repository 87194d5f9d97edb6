package workbook

import (
	"slices"

	"assay/internal/source/grid"
)

// merge is a merged block, which holds its value in its first cell.
type merge struct{ column, lastColumn, firstRow, lastRow int }

// mergedLabels repeats a label that is merged down over several rows, as a region is over its shops.
// Left blank, those rows would fall out of their group. A merged number is not repeated, since it would
// then be summed twice, and nor is a merged heading: both rows must hold a number to count as data.
// Those cells are only marked, for the importer to fill if their column turns out to hold labels.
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
	if len(l.starting) == 0 {
		return cells
	}
	isData := slices.ContainsFunc(cells, func(c grid.Cell) bool { return c.Kind == grid.Number })
	l.open = slices.DeleteFunc(l.open, func(label mergedLabel) bool { return label.lastRow < row })
	for _, m := range l.starting[row] {
		// Sound blocks do not overlap, so there is at most one to a column.
		if m.column >= 0 && m.column < len(cells) && len(l.open) < maxColumns {
			cells[m.column].Span = uint16(min(max(m.lastColumn-m.column, 0), maxColumns))
			label := mergedLabel{m, cells[m.column]}
			if !isData || label.cell.Kind == grid.Number {
				label.cell = grid.Cell{Merged: true}
			}
			if m.lastRow > row {
				l.open = append(l.open, label)
			}
		}
	}
	for _, label := range l.open {
		switch isWithin := label.column < len(cells); {
		case isWithin && cells[label.column].Kind != grid.Empty:
		case isData && !label.cell.Merged:
			cells = withCell(cells, label.column, label.cell)
		case isWithin:
			cells[label.column].Merged = true
		}
	}
	return cells
}
