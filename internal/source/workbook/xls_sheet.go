package workbook

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"assay/internal/source/grid"
)

type placedCell struct {
	row, column int
	grid.Cell
}

// biffSheet collects a sheet's cells, which the format allows in any order.
type biffSheet struct {
	*biff
	cells []placedCell
	// awaitsText is set while the last cell is a formula whose text comes in a STRING record.
	awaitsText bool
}

func (b *biff) scanSheet(offset int, put putCell) error {
	sheet := &biffSheet{biff: b}
	if err := b.eachRecord(offset, sheet.readRecord); err != nil {
		return err
	}
	slices.SortStableFunc(sheet.cells, func(a, b placedCell) int { return cmp.Compare(a.row, b.row) })
	for _, c := range sheet.cells {
		if err := put(c.row, c.column, c.Cell); err != nil {
			return err
		}
	}
	return nil
}

func (b *biff) readMerges(offset int) (merges []merge, err error) {
	err = b.eachRecord(offset, func(r *record) error {
		if r.id != recordMergeCells {
			return nil
		}
		for count := r.uint16(); count > 0 && !r.short; count-- {
			merges = append(merges, merge{firstRow: r.uint16(), lastRow: r.uint16(), column: r.uint16(), lastColumn: r.uint16()})
		}
		return nil
	})
	return merges, err
}

// eachRecord visits the records of the sheet that starts at an offset.
func (b *biff) eachRecord(offset int, visit func(*record) error) error {
	records := &records{rest: b.stream[min(offset, len(b.stream)):]}
	// An embedded chart is a nested substream, with cell records of its own.
	for depth := 0; ; {
		r, err := records.next()
		switch {
		case err != nil:
			return err
		case r.id == recordBOF:
			depth++
		case depth == 0:
			return errors.New("a sheet does not start where the workbook says")
		case r.id == recordEOF:
			if depth--; depth == 0 {
				return nil
			}
		case depth == 1:
			if err := visit(r); err != nil {
				return err
			}
			if r.short {
				return errShortRecord
			}
		}
	}
}

func (s *biffSheet) readRecord(r *record) error {
	switch r.id {
	case recordString:
		if s.awaitsText {
			s.cells[len(s.cells)-1].Cell, s.awaitsText = grid.TextCell(r.text(r.uint16())), false
		}
	case recordMulRK:
		// Six bytes a cell, and then the number of the last column.
		for row, column := r.uint16(), r.uint16(); len(r.data) >= 6; column++ {
			f := s.styles.at(r.uint16())
			s.add(row, column, f.cell(rkNumber(r.uint32()), s.epoch))
		}
	case recordNumber, recordRK, recordLabelSST, recordLabel, recordRString, recordBoolErr, recordFormula:
		row, column, f := r.uint16(), r.uint16(), s.styles.at(r.uint16())
		cell, err := s.readValue(r, f)
		s.add(row, column, cell)
		s.awaitsText = cell.Kind == grid.Failure && cell.Text == grid.Uncalculated
		return err
	}
	return nil
}

func (s *biffSheet) add(row, column int, cell grid.Cell) {
	s.cells, s.awaitsText = append(s.cells, placedCell{row, column, cell}), false
}

func (s *biffSheet) readValue(r *record, f format) (grid.Cell, error) {
	switch r.id {
	case recordNumber:
		return f.cell(math.Float64frombits(r.uint64()), s.epoch), nil
	case recordRK:
		return f.cell(rkNumber(r.uint32()), s.epoch), nil
	case recordLabelSST:
		return sharedText(s.texts, r.uint32())
	case recordFormula:
		return s.formulaResult(r.uint64(), f), nil
	case recordBoolErr:
		value := r.uint8()
		if r.uint8() != 0 {
			return failureCell(value), nil
		}
		return grid.BooleanCell(value != 0), nil
	}
	return grid.TextCell(r.text(r.uint16())), nil
}

// formulaResult reads a float, unless its top two bytes are all ones: then the first byte gives a
// kind and the third a value.
func (s *biffSheet) formulaResult(bits uint64, f format) grid.Cell {
	if bits>>48 != 0xFFFF {
		return f.cell(math.Float64frombits(bits), s.epoch)
	}
	const boolean, failure, emptyText = 1, 2, 3
	switch value := int(bits >> 16 & 0xFF); bits & 0xFF {
	case boolean:
		return grid.BooleanCell(value != 0)
	case failure:
		return failureCell(value)
	case emptyText:
		return grid.Cell{}
	}
	return grid.Cell{Kind: grid.Failure, Text: grid.Uncalculated}
}

// rkNumber unpacks 30 bits that are an integer or the top of a float, and may be in hundredths.
func rkNumber(rk int) float64 {
	const inHundredths, isInteger = 1, 2
	value := math.Float64frombits(uint64(rk&^3) << 32)
	if rk&isInteger != 0 {
		value = float64(int32(rk) >> 2)
	}
	if rk&inHundredths != 0 {
		value /= 100
	}
	return value
}

var failureNames = map[int]string{
	0x00: "#NULL!", 0x07: "#DIV/0!", 0x0F: "#VALUE!", 0x17: "#REF!", 0x1D: "#NAME?", 0x24: "#NUM!", 0x2A: "#N/A",
}

func failureCell(code int) grid.Cell {
	return grid.Cell{Kind: grid.Failure, Text: cmp.Or(failureNames[code], "#ERROR")}
}
