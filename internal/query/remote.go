package query

import (
	"cmp"
	"fmt"
	"strings"

	"assay/internal/catalog"
	"assay/internal/sqltree"
)

// The dialects of databases.
var (
	Postgres, MySQL, MariaDB, SQLServer Dialect = duckDB{}, duckDB{}, duckDB{}, duckDB{}
	BigQuery, Snowflake, Trino          Dialect = commonSQL{}, commonSQL{}, commonSQL{}
)

// QuoteName writes a name of the database, or a qualified one, whatever its parts hold.
func QuoteName(_ Dialect, parts ...string) string {
	return strings.Join(mapped(parts, sqltree.QuoteName), ".")
}

// Parameter marks the nth parameter, from 1. Use each once, in order.
func Parameter(d Dialect, n int) string {
	mark, _ := d.parameter(n)
	return mark
}

// Rows selects the columns of a table as queries read them. With a limit of 0 it selects all rows.
func Rows(d Dialect, t *catalog.Table, columns []*catalog.Column, limit int) (Statement, error) {
	from := []string{t.Name}
	if t.Physical != nil {
		from = t.Physical.Path
	}
	if t.Physical != nil && len(t.Physical.Only) > 0 {
		return Statement{}, fmt.Errorf("the fixed filter of %s cannot be printed", t.Name)
	}
	s := selectFrom(sql(QuoteName(d, from...)), mapped(columns, func(c *catalog.Column) expr { return ident(cmp.Or(c.Physical, c.Name)) })...)
	s.limit = limit
	return printStatement(s, d, nil), nil
}
