package importer

import (
	"context"
	"database/sql"
	"strings"

	"assay/internal/duck"
	"assay/internal/engine"
	"assay/internal/source/cache"
	"assay/internal/source/grid"
	"assay/internal/source/parquet"
	"assay/internal/sqltree"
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
	columns, notes, err := parquet.Describe(ctx, db, readParquet(path))
	for _, column := range columns {
		sheet.add(column.Column, Column{SQLType: column.SQLType}, column.Expr)
	}
	sheet.Table.Notes = notes
	return sheet, err
}

func readParquet(path string) string {
	return "read_parquet(" + sqltree.QuoteText(duck.LiteralPath(path)) + ", hive_partitioning = false)"
}
