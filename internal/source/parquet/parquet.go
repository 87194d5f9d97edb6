// Package parquet says how the columns of Parquet files become a table's, for files and lakes alike.
package parquet

import (
	"context"
	"database/sql"
	"fmt"
	"regexp"
	"strings"

	"assay/internal/catalog"
	"assay/internal/sqltree"
	"assay/internal/table"
)

// Column is a column with the SQL that reads it, and the DuckDB type that this gives.
type Column struct {
	*catalog.Column
	Expr, SQLType string
}

// Describe returns the columns of a FROM clause, and a note for each one that is left out.
func Describe(ctx context.Context, db *sql.DB, from string) (columns []Column, notes []string, err error) {
	rows, err := db.QueryContext(ctx, "SELECT column_name, column_type FROM (DESCRIBE FROM "+from+")")
	if err != nil {
		return nil, nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var name, stored string
		if err := rows.Scan(&name, &stored); err != nil {
			return nil, nil, err
		}
		if stored == "BLOB" {
			notes = append(notes, fmt.Sprintf("Left out the column %q: it holds binary data.", name))
			continue
		}
		kind, sqlType, expr := reading(stored)
		columns = append(columns, Column{
			Column: &catalog.Column{Name: name, Type: kind, Instant: stored == zonedTimestamp},
			Expr:   strings.ReplaceAll(expr, "{}", sqltree.QuoteName(name)), SQLType: sqlType,
		})
	}
	return columns, notes, rows.Err()
}

const zonedTimestamp = "TIMESTAMP WITH TIME ZONE"

var (
	nestedType  = regexp.MustCompile(`\]$|^(STRUCT|MAP|UNION|VARIANT)`)
	integerType = regexp.MustCompile(`^(U?(TINYINT|SMALLINT|INTEGER)|DECIMAL\((\d|1[0-8]),0\))$`)
)

// reading returns how a column is shown, and the SQL that reads it from {}.
func reading(stored string) (kind table.Type, sqlType, expr string) {
	switch {
	case nestedType.MatchString(stored):
		return table.Text, "VARCHAR", "CAST(to_json({}) AS VARCHAR)"
	// Each statement that reads a table in place binds all its casts, so none is written in vain.
	case stored == "VARCHAR":
		return table.Text, stored, "{}"
	case stored == "BIGINT":
		return table.Integer, stored, "{}"
	case integerType.MatchString(stored):
		return table.Integer, "BIGINT", "CAST({} AS BIGINT)"
	case stored == "UBIGINT":
		return table.Integer, stored, "{}"
	case strings.HasPrefix(stored, "DECIMAL"):
		return table.Number, stored, "{}"
	case stored == "DOUBLE":
		// Data frames write NaN for a missing value, and one NaN would spoil a whole sum.
		return table.Number, stored, "CASE WHEN isfinite({}) THEN {} END"
	case stored == "FLOAT":
		// By way of text, 0.1 stays 0.1 and does not become 0.10000000149.
		return table.Number, "DOUBLE", "CASE WHEN isfinite({}) THEN CAST(CAST({} AS VARCHAR) AS DOUBLE) END"
	case stored == "BOOLEAN":
		return table.Boolean, stored, "{}"
	case stored == "DATE":
		return table.Date, stored, "{}"
	case stored == zonedTimestamp:
		return table.Timestamp, "TIMESTAMP", "make_timestamp(epoch_us({}))"
	case strings.HasPrefix(stored, "TIMESTAMP"):
		return table.Timestamp, "TIMESTAMP", "CAST({} AS TIMESTAMP)"
	}
	return table.Text, "VARCHAR", "CAST({} AS VARCHAR)"
}
