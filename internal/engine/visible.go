package engine

import (
	"context"
	"slices"

	"assay/internal/catalog"
)

// visibleMounts returns mounts on DuckDB files that hold nothing but what the caller may see. A view
// would not do: SQL can name the table or the file under it, or ask for its statistics.
//
// A table that needs a copy gets it when a statement first reads it. The caller has the guard's turn.
func (in *instance) visibleMounts(ctx context.Context, c *catalog.Catalog, read []string) ([]Mount, error) {
	surplus, err := in.surplus()
	if err != nil {
		return nil, err
	}
	var mounts []Mount
	for _, m := range in.data.local() {
		switch {
		case !in.access.IsRestricted() && m.Database != "" && !surplus[m.attachedAs()]:
			mounts = append(mounts, m)
		// Earlier copies stay mounted, so that the child need not open its sandbox for each statement.
		case slices.Contains(read, m.Table) || in.copied[m.Table] && c.Table(m.Table) != nil:
			copied, err := in.copyOf(ctx, c, m)
			if err != nil {
				return nil, err
			}
			in.copied[m.Table] = true
			mounts = append(mounts, copied)
		}
	}
	return mounts, nil
}

// findSurplus names the attached databases that hold a view, or a table or column that is not mounted.
func (in *instance) findSurplus() (map[string]bool, error) {
	type relation struct{ database, name string }
	mounted := map[relation][]Mount{}
	for _, m := range in.data.local() {
		key := relation{m.attachedAs(), m.relation()}
		mounted[key] = append(mounted[key], m)
	}
	rows, err := in.db.Query(`SELECT database_name, table_name, column_name,
		schema_name = 'main' AND table_oid IN (SELECT table_oid FROM duckdb_tables())
		FROM duckdb_columns() WHERE NOT internal AND database_name != 'memory'`)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	surplus := map[string]bool{}
	for rows.Next() {
		var r relation
		var column string
		var plainTable bool
		if err := rows.Scan(&r.database, &r.name, &column, &plainTable); err != nil {
			return nil, err
		}
		if !plainTable || !slices.ContainsFunc(mounted[r], func(m Mount) bool { return m.shows(column) }) {
			surplus[r.database] = true
		}
	}
	return surplus, rows.Err()
}
