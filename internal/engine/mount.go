package engine

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"

	"assay/internal/duck"
	"assay/internal/sqltree"
)

// openMounts starts a DuckDB that shows each mount as a view.
func openMounts(ctx context.Context, mounts []Mount, memory int64, spillDir string) (*sql.DB, error) {
	db, err := duck.Open(duck.Settings{"memory_limit": fmt.Sprintf("%dB", memory), "temp_directory": spillDir})
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(mounts, func(m Mount) bool { return len(m.Parquet) > 0 }) {
		err = duck.KeepFooters(ctx, db)
	}
	if err == nil && len(mounts) > 0 {
		_, err = db.ExecContext(ctx, mountScript(mounts))
	}
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	// Temporary tables and open transactions would outlive a connection's return to the pool.
	db.SetMaxIdleConns(0)
	return db, nil
}

func mountScript(mounts []Mount) string {
	var script strings.Builder
	attached := map[string]bool{}
	for _, m := range mounts {
		if m.Database != "" && !attached[m.Database] {
			attached[m.Database] = true
			script.WriteString(m.attach() + ";\n")
		}
		fmt.Fprintf(&script, "CREATE VIEW %s AS %s;\n", sqltree.QuoteName(m.Table), m.Select())
	}
	return script.String()
}

// Select returns the query that reads the mount's rows.
func (m Mount) Select() string { return "SELECT " + m.selectList() + " FROM " + m.from() }

func (m Mount) attach() string {
	return fmt.Sprintf("ATTACH %s AS %s (TYPE duckdb, READ_ONLY)", sqltree.QuoteText(m.Database), m.attachedAs())
}

// attachedAs names the mount's database in a way that gives away no path and meets no table's name.
func (m Mount) attachedAs() string { return "data_" + fingerprint(m.Database)[:12] }

func (m Mount) relation() string { return cmp.Or(m.Relation, m.Table) }

func (m Mount) shows(column string) bool {
	return len(m.Columns) == 0 || slices.ContainsFunc(m.Columns, func(c MountColumn) bool { return c.Name == column })
}

func (m Mount) selectList() string {
	if len(m.Columns) == 0 {
		return "*"
	}
	items := make([]string, len(m.Columns))
	for i, c := range m.Columns {
		items[i] = sqltree.QuoteName(c.Name)
		if c.Expr != "" && c.Expr != items[i] && m.Database == "" {
			items[i] = c.Expr + " AS " + items[i]
		}
	}
	return strings.Join(items, ", ")
}

func (m Mount) from() string {
	if m.Database != "" {
		return m.attachedAs() + ".main." + sqltree.QuoteName(m.relation())
	}
	if m.From != "" {
		return m.From
	}
	files := make([]string, len(m.Parquet))
	for i, path := range m.Parquet {
		files[i] = sqltree.QuoteText(duck.LiteralPath(path))
	}
	return "read_parquet([" + strings.Join(files, ", ") + "], union_by_name = true, hive_partitioning = false)"
}
