package importer

import (
	"context"
	"database/sql"
	"strings"
	"sync"

	"assay/internal/duck"
	"assay/internal/engine"
	"assay/internal/source/cache"
	"assay/internal/source/grid"
	"assay/internal/source/parquet"
	"assay/internal/sqltree"
)

// NativeRelation names the one table in the native copy of a Parquet file.
const NativeRelation = "t0"

// Footers reads the footers of Parquet files with one DuckDB, which takes longer to start than to read five.
// Its zero value is ready, and it is safe for concurrent use.
type Footers struct {
	opened sync.Once
	db     *sql.DB
	err    error
}

// Close follows the last import. Nothing was written, so nothing can be lost.
func (f *Footers) Close() {
	if f.db != nil {
		_ = f.db.Close()
	}
}

// describe reads only the file's footer: the rows stay where they are.
func (f *Footers) describe(ctx context.Context, file Stamp) (*Import, error) {
	if f.opened.Do(func() { f.db, f.err = duck.Open(nil) }); f.err != nil {
		return nil, f.err
	}
	sheet, err := parquetSheet(ctx, f.db, file.Path)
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
