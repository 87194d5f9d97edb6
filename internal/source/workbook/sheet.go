package workbook

import (
	"fmt"

	"assay/internal/source/grid"
)

const (
	// Excel's own limits.
	maxRows, maxColumns = 1 << 20, 1 << 14
	// maxCells counts blanks too, which a small file can have billions of by using the last column.
	maxCells = 1 << 28
)

var errManyCells = &refusal{fmt.Sprintf("A sheet spans more than the limit of %d cells.", maxCells),
	"Delete stray cells far to the right of the table, or export the data as CSV."}

// sheet is a worksheet of either kind of workbook.
type sheet struct {
	name   string
	hidden bool
	epoch  epoch
	// scan calls put for each cell, row by row.
	scan func(put putCell) error
	// merges lists the merged blocks.
	merges func() ([]merge, error)
}

// putCell takes a cell and its position, counted from 0.
type putCell func(row, column int, cell grid.Cell) error

// rows gathers cells into rows. Blank rows and cells that only trail, as formatting leaves them, are not kept.
func (s sheet) rows(emit grid.Emit) error {
	merges, err := s.merges()
	if err != nil {
		return err
	}
	labels := newMergedLabels(merges)
	var cells []grid.Cell
	current, spanned := 0, 0
	flush := func() error {
		if cells = labels.fill(current, cells); spanned+len(cells) > maxCells {
			return errManyCells
		}
		spanned += len(cells)
		return emit(cells)
	}
	err = s.scan(func(row, column int, cell grid.Cell) error {
		if cell.Kind == grid.Empty {
			return nil
		}
		if row < current || row >= maxRows || column < 0 || column >= maxColumns {
			return fmt.Errorf("a cell is out of place at row %d, column %d", row+1, column+1)
		}
		for ; current < row; current++ {
			if err := flush(); err != nil {
				return err
			}
			cells = cells[:0]
		}
		cells = withCell(cells, column, cell)
		return nil
	})
	if err != nil || len(cells) == 0 {
		return err
	}
	return flush()
}

func withCell(cells []grid.Cell, column int, cell grid.Cell) []grid.Cell {
	cells = append(cells, make([]grid.Cell, max(0, column+1-len(cells)))...)
	cells[column] = cell
	return cells
}

// sharedText returns an entry of the workbook's table of strings.
func sharedText(texts []string, index int) (grid.Cell, error) {
	if index < 0 || index >= len(texts) {
		return grid.Cell{}, fmt.Errorf("shared string %d is missing", index)
	}
	return grid.TextCell(texts[index]), nil
}
