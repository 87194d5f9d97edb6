package store

import (
	"context"
	"database/sql"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
)

func quoted(name string) string { return pgx.Identifier{name}.Sanitize() }

type column struct{ name, declared string }

// copyTable streams a table into Postgres, and checks that both sides count the same. COPY checks references at
// its end, so rows that refer to their own table may come in any order.
func (m *Move) copyTable(ctx context.Context, conn *sql.Conn, tx *sql.Tx, table string) (int64, error) {
	count := "SELECT count(*) FROM " + quoted(table)
	var had, has int64
	if err := m.source.QueryRowContext(ctx, count).Scan(&had); err != nil || had == 0 {
		return 0, err
	}
	rows, columns, err := readTable(ctx, m.source, m.source, table) //nolint:rowserrcheck // nextRow does
	if err != nil {
		return 0, err
	}
	defer rows.Close()
	var names []string
	for _, c := range columns {
		names = append(names, c.name)
	}
	err = conn.Raw(func(driver any) error {
		_, err := driver.(*stdlib.Conn).Conn().CopyFrom(ctx, pgx.Identifier{table}, names,
			pgx.CopyFromFunc(func() ([]any, error) { return nextRow(rows, columns) }))
		return err
	})
	if err == nil {
		err = tx.QueryRowContext(ctx, count).Scan(&has)
	}
	switch {
	case err != nil:
		return 0, fmt.Errorf("the table %s: %w", table, err)
	case has != had:
		return 0, notMoved(fmt.Sprintf("The table %s has %d rows, and %d arrived.", table, had, has), "Run the command again.")
	}
	return had, nil
}

// readTable selects the columns that a table has in a SQLite database. Close the rows.
func readTable(ctx context.Context, from, sqlite Querier, table string) (*sql.Rows, []column, error) {
	columns, err := Collect(ctx, sqlite, func(c *column) []any { return []any{&c.name, &c.declared} },
		"SELECT name, upper(type) FROM pragma_table_info($1)", table)
	if err != nil {
		return nil, nil, err
	}
	var selected []string
	for _, c := range columns {
		selected = append(selected, quoted(c.name))
	}
	rows, err := from.QueryContext(ctx, "SELECT "+strings.Join(selected, ", ")+" FROM "+quoted(table))
	return rows, columns, err
}

// nextRow returns a row's values as both databases take them, or nil after the last.
func nextRow(rows *sql.Rows, columns []column) ([]any, error) {
	if !rows.Next() {
		return nil, rows.Err()
	}
	values, into := make([]any, len(columns)), make([]any, len(columns))
	for i := range values {
		into[i] = &values[i]
	}
	err := rows.Scan(into...)
	for i, value := range values {
		switch value := value.(type) {
		case int64:
			if columns[i].declared == "BOOLEAN" {
				values[i] = value != 0
			}
		case string:
			if values[i] = Text(value); columns[i].declared == "BYTEA" {
				values[i] = []byte(value)
			}
		case []byte:
			values[i] = append([]byte{}, value...) // An empty one comes as nil, which would be NULL.
		case time.Time:
			values[i] = value.UTC()
		}
	}
	return values, err
}
