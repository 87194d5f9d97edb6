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
	"assay/internal/source/parquet"
	"assay/internal/sqltree"
	"assay/internal/table"
)

// pathColumn holds the path of each row's file while a table is copied.
const pathColumn = "__assay_path"

// copyTable copies the tenant's rows of one table. It returns nil for a table with nothing that may be shown.
func copyTable(ctx context.Context, db *sql.DB, found listing, files tableFiles, sortBy []string) (*catalog.Table, error) {
	stored, notes, err := parquet.Describe(ctx, db, scan(files.Files))
	if err != nil {
		return nil, explain(ctx, db, found, files, err)
	}
	copied := &catalog.Table{Name: files.name(), Notes: notes}
	for _, f := range files.Files {
		copied.Files = append(copied.Files, found.relative(f.Path))
		if modified := time.Unix(0, f.Modified).UTC(); modified.After(copied.Modified) {
			copied.Modified = modified
		}
	}
	var items []string
	for _, c := range slices.Concat(stored, partitionColumns(files, stored)) {
		if c.Name != pathColumn && !strings.EqualFold(c.Name, TenantColumn) {
			copied.Columns, items = append(copied.Columns, c.Column), append(items, c.Expr+" AS "+sqltree.QuoteName(c.Name))
		}
	}
	if len(items) == 0 || !hasColumn(stored, TenantColumn) {
		return nil, nil
	}
	name, from := sqltree.QuoteName(copied.Name), scan(files.Files)
	var inFiles int64
	own := fmt.Sprintf("(SELECT %s FROM %s WHERE %s::VARCHAR = ?)", strings.Join(items, ", "), from, TenantColumn)
	err = sorting{orderOf(copied, sortBy), mostSorted}.fill(ctx, db, name, own, found.Tenant)
	if err == nil {
		err = db.QueryRowContext(ctx, fmt.Sprintf("SELECT (SELECT count(*) FROM %s), (SELECT count(*) FROM %s)", name, from)).
			Scan(&copied.Rows, &inFiles)
	}
	if err != nil {
		return nil, explain(ctx, db, found, files, err)
	}
	// How many there are is another tenant's business.
	if copied.Rows < inFiles {
		copied.Notes = append(copied.Notes, "Rows in this tenant's folder whose own tenant id is missing or differs were left out.")
	}
	return copied, nil
}

// scan turns hive partitioning off, since it would put the path's tenant in place of each row's own.
func scan(files []file) string {
	paths := make([]string, len(files))
	for i, f := range files {
		paths[i] = sqltree.QuoteText(duck.LiteralPath(cmp.Or(f.Local, f.Path)))
	}
	return fmt.Sprintf("read_parquet([%s], union_by_name = true, hive_partitioning = false, filename = '%s')",
		strings.Join(paths, ", "), pathColumn)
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
