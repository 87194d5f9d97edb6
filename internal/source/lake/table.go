package lake

import (
	"context"
	"database/sql"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"assay/internal/catalog"
	"assay/internal/duck"
	"assay/internal/sqltree"
	"assay/internal/table"
)

// pathColumn holds the path of each row's file while a table is copied.
const pathColumn = "__assay_path"

// copyTable copies the tenant's rows of one table. It returns nil for a table with nothing that may be shown.
func copyTable(ctx context.Context, db *sql.DB, found listing, files tableFiles) (*catalog.Table, error) {
	stored, err := describe(ctx, db, files.Files)
	if err != nil {
		return nil, explain(ctx, db, found, files, err)
	}
	copied := &catalog.Table{Name: files.name()}
	for _, f := range files.Files {
		copied.Files = append(copied.Files, found.relative(f.Path))
		if modified := time.Unix(0, f.Modified).UTC(); modified.After(copied.Modified) {
			copied.Modified = modified
		}
	}
	items := selectList(copied, append(stored, partitionColumns(files, stored)...))
	if len(items) == 0 || !hasColumn(stored, TenantColumn) {
		return nil, nil
	}
	name, from := sqltree.QuoteName(copied.Name), scan(files.Files)
	var inFiles int64
	_, err = db.ExecContext(ctx, fmt.Sprintf("CREATE TABLE %s AS SELECT %s FROM %s WHERE %s::VARCHAR = ?",
		name, strings.Join(items, ", "), from, TenantColumn), found.Tenant)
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
		paths[i] = sqltree.QuoteText(duck.LiteralPath(f.Path))
	}
	return fmt.Sprintf("read_parquet([%s], union_by_name = true, hive_partitioning = false, filename = '%s')",
		strings.Join(paths, ", "), pathColumn)
}

// storedColumn is a column of a table's files, with the SQL that reads it.
type storedColumn struct{ name, duckType, sql string }

func hasColumn(columns []storedColumn, name string) bool {
	return slices.ContainsFunc(columns, func(c storedColumn) bool { return strings.EqualFold(c.name, name) })
}

func describe(ctx context.Context, db *sql.DB, files []file) ([]storedColumn, error) {
	rows, err := db.QueryContext(ctx, fmt.Sprintf(
		"SELECT column_name, column_type FROM (DESCRIBE SELECT * EXCLUDE (%s) FROM %s)", pathColumn, scan(files)))
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var columns []storedColumn
	for rows.Next() {
		var c storedColumn
		if err := rows.Scan(&c.name, &c.duckType); err != nil {
			return nil, err
		}
		c.sql = sqltree.QuoteName(c.name)
		columns = append(columns, c)
	}
	return columns, rows.Err()
}

// partitionColumns returns, as text, the values that only folder names hold, such as year=2024.
func partitionColumns(files tableFiles, stored []storedColumn) []storedColumn {
	var columns []storedColumn
	for _, f := range files.Files {
		for _, folder := range files.foldersAbove(f) {
			key, _, _ := strings.Cut(folder, "=")
			if isPartition(folder) && !hasColumn(stored, key) && !hasColumn(columns, key) {
				pattern := sqltree.QuoteText(`^.*[/\\]` + regexp.QuoteMeta(key) + `=([^/\\]*)[/\\]`)
				columns = append(columns, storedColumn{key, "VARCHAR", fmt.Sprintf(
					"nullif(nullif(url_decode(regexp_extract(%s, %s, 1)), ''), '__HIVE_DEFAULT_PARTITION__')", pathColumn, pattern)})
			}
		}
	}
	return columns
}

// selectList adds the columns that are shown to the table, and returns the SQL that reads them.
func selectList(copied *catalog.Table, stored []storedColumn) (items []string) {
	for _, c := range stored {
		switch {
		case strings.EqualFold(c.name, TenantColumn):
		case c.duckType == "BLOB":
			copied.Notes = append(copied.Notes, fmt.Sprintf("The column %q was left out: it holds binary data.", c.name))
		default:
			i := slices.IndexFunc(conversions, func(v conversion) bool { return v.duckType.MatchString(c.duckType) })
			copied.Columns = append(copied.Columns, &catalog.Column{
				Name: c.name, Type: conversions[i].shown, Instant: strings.HasPrefix(c.duckType, "TIMESTAMP WITH") && conversions[i].shown.IsTime(),
			})
			items = append(items, c.sql+conversions[i].cast+" AS "+sqltree.QuoteName(c.name))
		}
	}
	return items
}

type conversion struct {
	duckType *regexp.Regexp
	shown    table.Type
	cast     string
}

// conversions are tried in order. Small integers widen so that their products do not overflow, and
// floats go by their digits so that 0.1 stays 0.1.
var conversions = []conversion{
	{regexp.MustCompile(`^(U?(TINYINT|SMALLINT|INTEGER)|BIGINT)$`), table.Integer, "::BIGINT"},
	{regexp.MustCompile(`^(UBIGINT|U?HUGEINT)$`), table.Integer, "::HUGEINT"},
	{regexp.MustCompile(`^(DOUBLE|DECIMAL\([\d, ]+\))$`), table.Number, ""},
	{regexp.MustCompile(`^FLOAT$`), table.Number, "::VARCHAR::DOUBLE"},
	{regexp.MustCompile(`^BOOLEAN$`), table.Boolean, ""},
	{regexp.MustCompile(`^DATE$`), table.Date, ""},
	{regexp.MustCompile(`^TIMESTAMP[A-Z_ ]*$`), table.Timestamp, "::TIMESTAMP"},
	{regexp.MustCompile(``), table.Text, "::VARCHAR"},
}

// explain names the file at fault, when one of them cannot be read even alone.
func explain(ctx context.Context, db *sql.DB, found listing, files tableFiles, err error) error {
	for _, f := range files.Files {
		if _, alone := describe(ctx, db, []file{f}); alone != nil {
			return unreadable(found.Root, fmt.Sprintf("Its file %q is cut off, damaged or not Parquet.", found.relative(f.Path)),
				"Sync that file again, or remove it.").Because(alone)
		}
	}
	// DuckDB's own message may quote a value from a misfiled row.
	return unreadable(found.Root, fmt.Sprintf(
		"The table %q could not be copied: a file is damaged, its files disagree on a column's type, or the disk is full.", files.name()),
		"Check the disk, and sync that table again.").Because(err)
}
