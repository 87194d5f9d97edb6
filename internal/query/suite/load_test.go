package suite_test

import (
	"cmp"
	"database/sql"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"assay/internal/catalog"
	"assay/internal/query"
	"assay/internal/query/querytest"
	"assay/internal/sqltree"
	"assay/internal/table"
)

const instant = "instant"

// narrower gives some columns a type that databases have and imported files do not.
var narrower = map[string]string{"token": "UUID", "n": "INTEGER", "id": "INTEGER"}

var tablesLoaded atomic.Int64

// load copies a catalog's tables from DuckDB under other names, and tells the catalog where they lie.
// With tenants, each table holds its rows twice, and only a fixed filter keeps the second set out.
func (e *engine) load(t *testing.T, from *sql.DB, cat *catalog.Catalog, tenants bool) {
	t.Helper()
	for _, tb := range cat.Tables {
		tb.Physical = &catalog.Physical{Path: append(slices.Clone(e.path), fmt.Sprintf("%s %d", tb.Name, tablesLoaded.Add(1)))}
		described := querytest.Rows(t.Context(), t, from, query.Statement{SQL: "DESCRIBE " + sqltree.QuoteName(tb.Name)})
		var definitions, types []string
		for i, c := range tb.Columns {
			declared := cmp.Or(narrower[c.Name], described[i][1])
			definition := cmp.Or(e.types[declared], declared)
			if c.Instant {
				definition = e.types[instant]
			}
			typ, _, _ := strings.Cut(definition, " COLLATE")
			c.Physical, c.Native = "The "+c.Name, strings.TrimSuffix(typ, "_COLUMN")
			if e.dialect == query.BigQuery {
				c.Physical = strings.ReplaceAll(c.Physical, ".", "_") // its names hold no dot
			}
			definitions, types = append(definitions, query.QuoteName(e.habit, c.Physical)+" "+definition), append(types, typ)
		}
		owners := []string{"ours"}
		if tenants {
			owners = append(owners, "OURS")
			tb.Physical.Only = []catalog.Match{{Column: "tenant", Type: table.Text, Value: "ours"}}
		}
		name := query.QuoteName(e.habit, tb.Physical.Path...)
		definitions = append(definitions, query.QuoteName(e.habit, "tenant")+" "+cmp.Or(e.types["VARCHAR"], "VARCHAR"))
		must(t, e.exec(t.Context(), fmt.Sprintf("CREATE TABLE %s (%s)", name, strings.Join(definitions, ", "))))

		asText := query.Statement{SQL: "SELECT COLUMNS(*)::VARCHAR FROM " + sqltree.QuoteName(tb.Name)}
		rows, err := querytest.Cells(t.Context(), from, asText)
		must(t, err)
		var tuples []string
		for _, row := range rows {
			var cells []string
			for i, cell := range row {
				cells = append(cells, e.literal(cell, tb.Columns[i], types[i]))
			}
			for _, owner := range owners {
				tuples = append(tuples, fmt.Sprintf("(%s, '%s')", strings.Join(cells, ", "), owner))
			}
		}
		if len(tuples) > 0 {
			must(t, e.exec(t.Context(), fmt.Sprintf("INSERT INTO %s VALUES %s", name, strings.Join(tuples, ", "))))
		}
	}
}

func (e *engine) literal(cell any, c *catalog.Column, typ string) string {
	text, ok := cell.(string)
	isMySQL := e.habit == query.MariaDB || e.habit == query.MySQL
	switch {
	case !ok:
		return "NULL"
	case c.Type.IsNumeric() || c.Type == table.Boolean:
		return text
	case isMySQL || e.habit == query.Snowflake:
		text = strings.ReplaceAll(text, `\`, `\\`)
	}
	if isMySQL {
		return sqltree.QuoteText(text)
	} else if c.Instant {
		text += "+00:00"
	}
	return fmt.Sprintf("CAST(%s AS %s)", sqltree.QuoteText(text), typ)
}
