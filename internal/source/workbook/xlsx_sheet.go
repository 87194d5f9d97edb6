package workbook

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"assay/internal/source/grid"
)

func (x *xlsx) scanSheet(name string, put putCell) error {
	return x.archive.stream(name, maxSheetBytes, func(tokens *tokens) error {
		// A row or cell that states no position follows the one before it.
		row, column := -1, -1
		return tokens.within("sheetData", func(element []byte) (err error) {
			switch position := string(tokens.attribute("r")); string(element) {
			case "row":
				row, column = row+1, -1
				if position != "" {
					row, err = strconv.Atoi(position)
					row--
				}
			case "c":
				if column++; position != "" {
					column = grid.ColumnOf(position)
				}
				var cell grid.Cell
				if cell, err = x.readCell(tokens); err == nil {
					err = put(row, column, cell)
				}
			}
			return err
		})
	})
}

func (x *xlsx) readCell(tokens *tokens) (grid.Cell, error) {
	kind := string(tokens.attribute("t"))
	style := 0
	if stated := tokens.attribute("s"); stated != nil {
		style, _ = strconv.Atoi(string(stated))
	}
	var value string
	var hasValue, hasFormula bool
	err := tokens.within("c", func(element []byte) (err error) {
		switch string(element) {
		case "f":
			hasFormula = true
		case "v":
			value, err = tokens.text()
			// Only a formula that gives text can have an empty result.
			hasValue = value != "" || kind == "str"
		case "is":
			value, err = tokens.richText("is")
			kind, hasValue = "inlineStr", true
		}
		return err
	})
	if err != nil {
		return grid.Cell{}, err
	}
	// XlsxWriter and its kin store 0 for every formula, and ask Excel to work them out on loading.
	if hasFormula && (!hasValue || x.recalculates && value == "0") {
		return grid.Cell{Kind: grid.Failure, Text: grid.Uncalculated}, nil
	}
	if value == "" {
		return grid.Cell{}, nil
	}
	return x.cell(kind, value, x.styles.at(style))
}

func (x *xlsx) cell(kind, value string, f format) (grid.Cell, error) {
	switch kind {
	case "s":
		index, err := strconv.Atoi(strings.TrimSpace(value))
		if err != nil {
			return grid.Cell{}, err
		}
		return sharedText(x.texts, index)
	case "inlineStr":
		return grid.TextCell(value), nil
	case "str":
		return grid.TextCell(unescape(value)), nil
	case "b":
		truth, err := strconv.ParseBool(strings.TrimSpace(value))
		return grid.BooleanCell(truth), err
	case "e":
		return grid.Cell{Kind: grid.Failure, Text: value}, nil
	case "d":
		return isoCell(value, f), nil
	case "", "n":
		return x.numberCell(strings.TrimSpace(value), f), nil
	}
	return grid.Cell{}, fmt.Errorf("unknown cell type %q", kind)
}

func (x *xlsx) numberCell(value string, f format) grid.Cell {
	number, err := strconv.ParseFloat(value, 64)
	if errors.Is(err, strconv.ErrSyntax) {
		// Careless exports leave the type off their text.
		return grid.TextCell(value)
	}
	cell := f.cell(number, x.epoch)
	// Programs other than Excel write ids with more digits than a float holds.
	if cell.Kind == grid.Number && number >= 1<<53 && strings.Trim(value, "0123456789") == "" {
		cell.Text = value
	}
	return cell
}

// isoCell reads a date as the strict dialect stores it. A time with no day stays text.
func isoCell(value string, f format) grid.Cell {
	for _, layout := range []string{time.DateOnly, "2006-01-02T15:04:05", "2006-01-02T15:04:05Z"} {
		moment, err := time.Parse(layout, value)
		if err != nil {
			continue
		}
		if moment = moment.Round(time.Millisecond); f.clock || !moment.Equal(moment.Truncate(24*time.Hour)) {
			return grid.Cell{Kind: grid.Timestamp, Time: moment}
		}
		return grid.Cell{Kind: grid.Date, Time: moment}
	}
	return grid.TextCell(value)
}
