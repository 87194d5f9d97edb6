package engine

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"strings"

	"assay/internal/query"
	"assay/internal/table"
)

// cellBytes is what a cell takes in memory, not counting its text.
const cellBytes = 24

type querier interface {
	QueryContext(ctx context.Context, text string, args ...any) (*sql.Rows, error)
}

// fetch runs a SELECT and converts its rows. The driver holds a whole result in memory, outside
// DuckDB's limit, so the cut is made in SQL and a cut result is counted by a second query.
func fetch(ctx context.Context, conn querier, st query.Statement, columns []column, maxRows int, limits Limits) (table.Table, error) {
	from := " FROM (\n" + st.SQL + "\n)"
	keep := limits.mostRows(len(columns))
	if maxRows > 0 {
		keep = min(keep, int64(maxRows))
	}
	items := make([]string, len(columns))
	for i, c := range columns {
		items[i] = c.selectItem(i + 1)
	}
	rows, err := conn.QueryContext(ctx, fmt.Sprintf("SELECT %s%s LIMIT %d", strings.Join(items, ", "), from, keep+1), st.Args...)
	if err != nil {
		return table.Table{}, err
	}
	defer rows.Close()

	var result table.Table
	var size int64
	for int64(len(result.Rows)) < keep && rows.Next() {
		row, rowSize, err := scanRow(rows, columns)
		if err != nil {
			return table.Table{}, err
		}
		if size += rowSize; size > limits.ResultBytes {
			return table.Table{}, limits.resultTooLarge()
		}
		result.Rows = append(result.Rows, row)
	}
	cut := rows.Next()
	if err := rows.Err(); err != nil {
		return table.Table{}, err
	}
	for i, c := range columns {
		result.Columns = append(result.Columns, c.settle(result.Rows, i))
	}
	result.TotalRows = int64(len(result.Rows))
	if !cut {
		return result, nil
	}
	if err := rows.Close(); err != nil {
		return table.Table{}, err
	}
	// A sample can come out smaller the second time, and must still show as cut.
	count := fmt.Sprintf("SELECT greatest(count(*), %d)%s", keep+1, from)
	counted, err := conn.QueryContext(ctx, count, st.Args...)
	if err != nil {
		return table.Table{}, err
	}
	defer counted.Close()
	if counted.Next() {
		err = counted.Scan(&result.TotalRows)
	}
	return result, cmp.Or(err, counted.Err())
}

// describe binds a SELECT without running it.
func describe(ctx context.Context, conn *sql.Conn, st query.Statement) ([]column, error) {
	rows, err := conn.QueryContext(ctx, "SELECT column_name, column_type FROM (DESCRIBE (\n"+st.SQL+"\n))", st.Args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var columns []column
	for rows.Next() {
		var name, duckType string
		if err := rows.Scan(&name, &duckType); err != nil {
			return nil, err
		}
		columns = append(columns, columnOf(name, duckType))
	}
	return columns, rows.Err()
}

func scanRow(rows *sql.Rows, columns []column) (row []any, size int64, err error) {
	row = make([]any, len(columns))
	targets := make([]any, len(columns))
	for i := range row {
		targets[i] = &row[i]
	}
	if err := rows.Scan(targets...); err != nil {
		return nil, 0, err
	}
	for i, c := range columns {
		if row[i], err = c.cell(row[i]); err != nil {
			return nil, 0, err
		}
	}
	return row, sizeOf(row), nil
}

// sizeOf is what a row takes in memory.
func sizeOf(row []any) (size int64) {
	for _, cell := range row {
		text, _ := cell.(string)
		size += int64(cellBytes + len(text))
	}
	return size
}
