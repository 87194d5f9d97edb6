package workbook

import (
	"fmt"

	"assay/internal/source/grid"
)

// Excel's own limits.
const (
	maxRows    = 1 << 20
	maxColumns = 1 << 14
)

// sheet is a worksheet of either kind of workbook.
type sheet struct {
	name   string
	hidden bool
	epoch  epoch
	// scan calls put for each cell, row by row.
	scan func(put putCell) error
}

// putCell takes a cell and its position, counted from 0.
type putCell func(row, column int, cell grid.Cell) error

// rows gathers cells into rows. Blank rows and cells that only trail, as formatting leaves them, are not kept.
func (s sheet) rows(emit grid.Emit) error {
	var cells []grid.Cell
	current := 0
	err := s.scan(func(row, column int, cell grid.Cell) error {
		if cell.Kind == grid.Empty {
			return nil
		}
		if row < current || row >= maxRows || column < 0 || column >= maxColumns {
			return fmt.Errorf("a cell is out of place at row %d, column %d", row+1, column+1)
		}
		for ; current < row; current++ {
			if err := emit(cells); err != nil {
				return err
			}
			cells = cells[:0]
		}
		for len(cells) <= column {
			cells = append(cells, grid.Cell{})
		}
		cells[column] = cell
		return nil
	})
	if err != nil || len(cells) == 0 {
		return err
	}
	return emit(cells)
}

// sharedText returns an entry of the workbook's table of strings.
func sharedText(texts []string, index int) (grid.Cell, error) {
	if index < 0 || index >= len(texts) {
		return grid.Cell{}, fmt.Errorf("shared string %d is missing", index)
	}
	return grid.TextCell(texts[index]), nil
}
