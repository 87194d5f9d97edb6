package importer

import (
	"context"
	"database/sql"
	"fmt"
	"regexp"
	"strings"

	"assay/internal/catalog"
	"assay/internal/duck"
	"assay/internal/engine"
	"assay/internal/source/cache"
	"assay/internal/source/grid"
	"assay/internal/sqltree"
	"assay/internal/table"
)

// NativeRelation names the one table in the native copy of a Parquet file.
const NativeRelation = "t0"

// describeParquet reads only the file's footer: the rows stay where they are.
func describeParquet(ctx context.Context, file Stamp) (*Import, error) {
	db, err := duck.Open(nil)
	if err != nil {
		return nil, err
	}
	defer db.Close()
	sheet, err := parquetSheet(ctx, db, file.Path)
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil && strings.Contains(err.Error(), "is encrypted"):
		return nil, grid.Unreadable(file.Path, "The Parquet file is encrypted.", "Write a copy without encryption.").Because(err)
	case err != nil:
		return nil, grid.Unreadable(file.Path, "The Parquet file is damaged or cut off.", "Export or download it again.").Because(err)
	case len(sheet.Columns) == 0:
		return nil, grid.Unreadable(file.Path, "Every column holds binary data.", "Write its text columns as strings.")
	}
	return &Import{Key: cache.Key(Version, file), Sheets: []Sheet{sheet}}, nil
}

func parquetSheet(ctx context.Context, db *sql.DB, path string) (Sheet, error) {
	sheet := Sheet{Mount: engine.Mount{Parquet: []string{path}}}
	if err := db.QueryRowContext(ctx, "SELECT count(*) FROM "+readParquet(path)).Scan(&sheet.Table.Rows); err != nil {
		return sheet, err
	}
	rows, err := db.QueryContext(ctx, "SELECT column_name, column_type FROM (DESCRIBE FROM "+readParquet(path)+")")
	if err != nil {
		return sheet, err
	}
	defer rows.Close()
	for rows.Next() {
		var name, stored string
		if err := rows.Scan(&name, &stored); err != nil {
			return sheet, err
		}
		if stored == "BLOB" {
			sheet.Table.Notes = append(sheet.Table.Notes, fmt.Sprintf("Left out the column %q: it holds binary data.", name))
			continue
		}
		kind, sqlType, expr := parquetType(stored)
		sheet.add(&catalog.Column{Name: name, Type: kind, Instant: stored == zonedTimestamp},
			Column{SQLType: sqlType}, strings.ReplaceAll(expr, "{}", sqltree.QuoteName(name)))
	}
	return sheet, rows.Err()
}

const zonedTimestamp = "TIMESTAMP WITH TIME ZONE"

var (
	nestedType  = regexp.MustCompile(`\]$|^(STRUCT|MAP|UNION|VARIANT)`)
	integerType = regexp.MustCompile(`^(U?(TINYINT|SMALLINT|INTEGER)|BIGINT|DECIMAL\((\d|1[0-8]),0\))$`)
)

// parquetType returns how a column is shown, and the SQL that reads it from {}.
func parquetType(stored string) (kind table.Type, sqlType, expr string) {
	switch {
	case nestedType.MatchString(stored):
		return table.Text, "VARCHAR", "CAST(to_json({}) AS VARCHAR)"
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

func readParquet(path string) string {
	return "read_parquet(" + sqltree.QuoteText(duck.LiteralPath(path)) + ", hive_partitioning = false)"
}

// SelectParquet returns the query that reads a Parquet file's mount.
func SelectParquet(mount engine.Mount) string {
	columns := make([]string, len(mount.Columns))
	for i, column := range mount.Columns {
		columns[i] = column.Expr + " AS " + sqltree.QuoteName(column.Name)
	}
	return "SELECT " + strings.Join(columns, ", ") + " FROM " + readParquet(mount.Parquet[0])
}
