package lake

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"assay/internal/catalog"
	"assay/internal/duck"
	"assay/internal/engine"
	"assay/internal/source/parquet"
	"assay/internal/sqltree"
	"assay/internal/table"
)

// pathColumn holds the path of each row's file while a table is read.
const pathColumn = "__assay_path"

// describe returns a table, yet uncounted, and how to read the tenant's rows of it. It is nil if nothing may be shown.
func describe(ctx context.Context, db *sql.DB, found listing, files tableFiles) (*catalog.Table, engine.Mount, error) {
	from, stored, notes, err := exactScan(ctx, db, files.Files)
	if err != nil {
		return nil, engine.Mount{}, explain(ctx, db, found, files, err)
	}
	t := &catalog.Table{Name: files.name(), Notes: notes}
	for _, f := range files.Files {
		t.Files = append(t.Files, found.relative(f.Path))
		if modified := time.Unix(0, f.Modified).UTC(); modified.After(t.Modified) {
			t.Modified = modified
		}
	}
	mount := engine.Mount{Table: t.Name,
		From: fmt.Sprintf("(FROM %s WHERE %s::VARCHAR = %s)", from, TenantColumn, sqltree.QuoteText(found.Tenant))}
	for _, c := range slices.Concat(stored, partitionColumns(files, stored)) {
		if c.Name != pathColumn && !strings.EqualFold(c.Name, TenantColumn) {
			c.StoreAs(c.SQLType)
			t.Columns, mount.Columns = append(t.Columns, c.Column), append(mount.Columns, engine.MountColumn{Name: c.Name, Expr: c.Expr})
		}
	}
	if len(t.Columns) == 0 || !hasColumn(stored, TenantColumn) {
		return nil, engine.Mount{}, nil
	}
	return t, mount, nil
}

// countRows counts the tenant's own rows of a table, and reports whether its files hold others.
func countRows(ctx context.Context, db *sql.DB, found listing, files tableFiles, t *catalog.Table, own string) (isMisfiled bool, err error) {
	var inFiles int64
	err = db.QueryRowContext(ctx, fmt.Sprintf("SELECT (SELECT count(*) FROM %s), (SELECT count(*) FROM %s)", own, scan(files.Files))).
		Scan(&t.Rows, &inFiles)
	if err != nil {
		return false, explain(ctx, db, found, files, err)
	}
	return t.Rows < inFiles, nil
}

// copyTable copies the tenant's rows of one table. It returns nil for a table with nothing that may be shown.
func copyTable(ctx context.Context, db *sql.DB, found listing, files tableFiles, sortBy []string) (*catalog.Table, error) {
	t, mount, err := describe(ctx, db, found, files)
	if t == nil {
		return nil, err
	}
	name := sqltree.QuoteName(t.Name)
	if err := (sorting{orderOf(t, sortBy), mostSorted}).fill(ctx, db, name, "("+mount.Select()+")"); err != nil {
		return nil, explain(ctx, db, found, files, err)
	}
	isMisfiled, err := countRows(ctx, db, found, files, t, name)
	// How many there are is another tenant's business.
	if isMisfiled {
		t.Notes = append(t.Notes, "Rows in this tenant's folder whose own tenant id is missing or differs were left out.")
	}
	return t, err
}

// scan turns hive partitioning off, since it would put the path's tenant in place of each row's own.
func scan(files []file) string {
	return fmt.Sprintf("read_parquet(%s, union_by_name = true, hive_partitioning = false, filename = '%s')", pathList(files), pathColumn)
}

func pathList(files []file) string {
	paths := make([]string, len(files))
	for i, f := range files {
		paths[i] = sqltree.QuoteText(duck.LiteralPath(cmp.Or(f.Local, f.Path)))
	}
	return "[" + strings.Join(paths, ", ") + "]"
}

func hasColumn(columns []parquet.Column, name string) bool {
	return slices.ContainsFunc(columns, func(c parquet.Column) bool { return strings.EqualFold(c.Name, name) })
}

// partitionColumns returns, as text, the values that only folder names hold, such as year=2024.
func partitionColumns(files tableFiles, stored []parquet.Column) []parquet.Column {
	var columns []parquet.Column
	for _, f := range files.Files {
		for _, folder := range files.foldersAbove(f) {
			key, _, _ := strings.Cut(folder, "=")
			if isPartition(folder) && !hasColumn(stored, key) && !hasColumn(columns, key) {
				pattern := sqltree.QuoteText(`^.*[/\\]` + regexp.QuoteMeta(key) + `=([^/\\]*)[/\\]`)
				columns = append(columns, parquet.Column{Column: &catalog.Column{Name: key, Type: table.Text}, Expr: fmt.Sprintf(
					"nullif(nullif(url_decode(regexp_extract(%s, %s, 1)), ''), '__HIVE_DEFAULT_PARTITION__')", pathColumn, pattern)})
			}
		}
	}
	return columns
}

// explain names the file at fault, when one of them cannot be read even alone.
func explain(ctx context.Context, db *sql.DB, found listing, files tableFiles, err error) error {
	for _, f := range files.Files {
		if _, _, alone := parquet.Describe(ctx, db, scan([]file{f})); alone != nil {
			return unreadable(found.Name, fmt.Sprintf("Its file %q is cut off, damaged or not Parquet.", found.relative(f.Path)),
				"Sync that file again, or remove it.").Because(cutOff{alone})
		}
	}
	// DuckDB's own message may quote a value from a misfiled row.
	return unreadable(found.Name, fmt.Sprintf(
		"The table %q could not be copied: a file is damaged, its files disagree on a column's type, or the disk is full.", files.name()),
		"Check the disk, and sync that table again.").Because(err)
}
