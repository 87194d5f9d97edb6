package engine

import (
	"context"
	"database/sql"
	"fmt"
	"strings"

	"assay/internal/access"
	"assay/internal/catalog"
	"assay/internal/sqltree"
)

// clock makes guarded SQL count days as typed queries do: in the catalog's time zone.
type clock struct {
	Zone string
	// Instants lists, for each table, the visible columns that are stored in UTC.
	Instants map[string][]string
}

func clockOf(c *catalog.Catalog, a access.Access) clock {
	if c.TimeZone == "" {
		return clock{}
	}
	local := clock{Zone: c.TimeZone, Instants: map[string][]string{}}
	for _, t := range c.Tables {
		for _, column := range t.Columns {
			if column.Instant && !a.Conceals(t.Name, column.Name) {
				local.Instants[t.Name] = append(local.Instants[t.Name], column.Name)
			}
		}
	}
	return local
}

// set gives the session its zone, and has the mounts' views show instants on that zone's wall clock.
func (c clock) set(ctx context.Context, db *sql.DB, mounts []Mount) error {
	if c.Zone == "" {
		return nil
	}
	zone := sqltree.QuoteText(c.Zone)
	script := []string{"SET GLOBAL TimeZone = " + zone}
	for _, m := range mounts {
		var local []string
		for _, name := range c.Instants[m.Table] {
			local = append(local, fmt.Sprintf("%[1]s::TIMESTAMP AT TIME ZONE 'UTC' AT TIME ZONE %[2]s AS %[1]s", sqltree.QuoteName(name), zone))
		}
		if len(local) > 0 {
			script = append(script, fmt.Sprintf("CREATE OR REPLACE VIEW %s AS SELECT * REPLACE (%s) FROM (SELECT %s FROM %s)",
				sqltree.QuoteName(m.Table), strings.Join(local, ", "), m.selectList(), m.from()))
		}
	}
	_, err := db.ExecContext(ctx, strings.Join(script, ";\n"))
	return err
}
