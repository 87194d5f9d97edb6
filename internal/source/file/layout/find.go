package layout

import (
	"context"
	"fmt"
	"iter"
	"slices"
)

const (
	// A sheet of up to smallCells is always looked at as a whole. A larger one is read as a plain table, and held in
	// memory, at 72 bytes a cell, only if it then shows signs of being a report.
	smallCells, mostCells = 100_000, 3_000_000

	tooLarge  = "The sheet is too large to rearrange."
	giveRange = "Pass --range with the cells of the table alone, or --keep-totals if such rows are data."
)

// Find returns the tables of a sheet, with reports rearranged so that each row is one record and no amount is in
// two rows.
func Find(ctx context.Context, sheet Sheet) ([]*Table, error) {
	if sheet.Header != nil {
		table, err := readDeclared(ctx, sheet)
		return []*Table{table}, err
	}
	if len(sheet.Areas) == 0 {
		return find(ctx, sheet)
	}
	var tables []*Table
	for _, area := range sheet.Areas {
		found, err := find(ctx, sheet.within(area))
		if err != nil {
			return nil, err
		}
		if len(found[0].Columns) == 0 {
			return nil, &Fault{fmt.Sprintf("The range %s is empty.", area), "Give the cells that hold the table."}
		}
		tables = append(tables, found...)
	}
	return named(tables), nil
}

func find(ctx context.Context, sheet Sheet) ([]*Table, error) {
	rows, whole, err := load(ctx, sheet.Rows, smallCells)
	if err != nil {
		return nil, err
	}
	if whole {
		return findAmong(ctx, sheet, rows)
	}
	s, err := scan(ctx, sheet)
	if err != nil {
		return nil, err
	}
	if s.isPlain() {
		return []*Table{&s.table}, nil
	}
	if rows, whole, err = load(ctx, sheet.Rows, mostCells); err != nil {
		return nil, err
	}
	if whole {
		return findAmong(ctx, sheet, rows)
	}
	if s.suspicion != "" && !sheet.KeepFooter {
		s.table.Doubt = &Fault{s.suspicion + " " + tooLarge, giveRange}
	}
	s.warnOfPeriods()
	return []*Table{&s.table}, nil
}

// load reports false when the rows hold more cells than the limit.
func load(ctx context.Context, from iter.Seq2[Row, error], limit int) (rows []Row, whole bool, err error) {
	for row, err := range from {
		if err != nil {
			return nil, false, err
		}
		if limit -= len(row.Cells) + 1; limit < 0 || ctx.Err() != nil {
			return nil, false, ctx.Err()
		}
		row.Cells = slices.Clone(row.Cells)
		rows = append(rows, row)
	}
	return rows, true, nil
}

// Listed yields rows that are in memory.
func Listed(rows []Row) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		for _, row := range rows {
			if !yield(row, nil) {
				return
			}
		}
	}
}

func findAmong(ctx context.Context, sheet Sheet, rows []Row) ([]*Table, error) {
	regions := []region{{rows: rows}}
	if len(sheet.Areas) == 0 && sheet.HeaderRow == 0 && sheet.HeaderRows == 0 {
		regions = regions[0].split()
	}
	var tables []*Table
	for _, r := range regions {
		sheet.Rows, sheet.Delimited = Listed(r.rows), sheet.Delimited && len(regions) == 1
		s, err := scan(ctx, sheet)
		if err != nil {
			return nil, err
		}
		found, err := s.rearrange(ctx, linesOf(r.rows))
		if err != nil {
			return nil, err
		}
		for _, table := range found {
			if len(regions) > 1 {
				table.TitleNotes = slices.Insert(table.TitleNotes, 0,
					fmt.Sprintf("The sheet holds several tables, and this one was read from %s.", r.area()))
			}
		}
		tables = append(tables, found...)
	}
	return named(tables), nil
}

// named leaves a title only to the tables that must be told apart. One that holds most of the cells goes by its sheet.
func named(tables []*Table) []*Table {
	size := func(t *Table) int64 { return t.Count * int64(len(t.Columns)) }
	var all int64
	for _, t := range tables {
		all += size(t)
	}
	for _, t := range tables {
		switch {
		case len(tables) == 1 || !t.isSection && size(t)*5 > all*4:
			t.Title = ""
		case t.Title == "" && len(t.Columns) > 0:
			t.Title = t.Columns[0].Name
		}
	}
	return tables
}

func linesOf(rows []Row) []line {
	var lines []line
	inGap := false
	for _, row := range rows {
		l := line{Row: row, filled: row.fill(), afterGap: inGap}
		if inGap = l.filled == 0; !inGap {
			lines = append(lines, l)
		}
	}
	return lines
}
