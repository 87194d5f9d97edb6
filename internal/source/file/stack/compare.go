package stack

import (
	"context"
	"database/sql"
	"fmt"
	"strings"

	"github.com/duckdb/duckdb-go/v2"

	"assay/internal/sqltree"
	"assay/internal/table"
)

// bench is a database in which parts are compared and joined.
type bench struct {
	db *sql.DB
	// aliases names the attached databases, by path.
	aliases map[string]string
}

func (b *bench) attach(ctx context.Context, parts []*Part) error {
	for _, part := range parts {
		path := part.Mount.Database
		if path == "" {
			part.relation = "(" + part.Mount.Select() + ")"
			continue
		}
		if b.aliases[path] == "" {
			b.aliases[path] = fmt.Sprintf("part%d", len(b.aliases))
			if _, err := b.db.ExecContext(ctx, "ATTACH "+sqltree.QuoteText(path)+" AS "+b.aliases[path]+" (READ_ONLY)"); err != nil {
				return err
			}
		}
		part.relation = b.aliases[path] + "." + part.Mount.Relation
	}
	return nil
}

// read returns the SQL that gives a part's column as a type that suits all the parts.
func (p *Part) read(name, sqlType string) string {
	column, stored := p.column(name)
	if stored.Valueless && sqlType != "VARCHAR" {
		return "NULL::" + sqlType
	}
	return "CAST(" + sqltree.QuoteName(column.Name) + " AS " + sqlType + ")"
}

var comparableTypes = map[table.Type]string{
	table.Text: "VARCHAR", table.Integer: "HUGEINT", table.Number: "DOUBLE",
	table.Boolean: "BOOLEAN", table.Date: "DATE", table.Timestamp: "TIMESTAMP",
}

// overlaps counts the rows that each two parts have in common.
type overlaps map[[2]*Part]int64

// overlaps compares the named columns. A row that one part has twice and another once counts once.
func (b *bench) overlaps(ctx context.Context, parts []*Part, names []string) (overlaps, error) {
	if _, err := b.db.ExecContext(ctx, "CREATE OR REPLACE TEMP TABLE prints (part INTEGER, print UBIGINT)"); err != nil {
		return nil, err
	}
	types := make([]string, len(names))
	for i, name := range names {
		types[i] = comparableTypes[commonType(parts, name)]
	}
	for position, part := range parts {
		values := make([]string, len(names))
		for i, name := range names {
			values[i] = part.read(name, types[i])
		}
		insert := fmt.Sprintf("INSERT INTO prints SELECT %d, hash(%s) FROM %s", position, strings.Join(values, ", "), part.relation)
		if _, err := b.db.ExecContext(ctx, insert); err != nil {
			return nil, err
		}
	}
	// Rows are grouped by who holds them, so that a hundred snapshots do not make five thousand joins.
	rows, err := b.db.QueryContext(ctx, `
		WITH shared AS (SELECT print FROM prints GROUP BY print HAVING min(part) < max(part)),
		counted AS (SELECT print, part, count(*) AS n FROM prints SEMI JOIN shared USING (print) GROUP BY ALL),
		held AS (SELECT list_sort(list([part, n])) AS holders FROM counted GROUP BY print)
		SELECT holders, count(*) FROM held GROUP BY holders`)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	common := overlaps{}
	for rows.Next() {
		var holders duckdb.Composite[[][]int64]
		var count int64
		if err := rows.Scan(&holders, &count); err != nil {
			return nil, err
		}
		for _, a := range holders.Get() {
			for _, b := range holders.Get() {
				if a[0] != b[0] {
					common[[2]*Part{parts[a[0]], parts[b[0]]}] += count * min(a[1], b[1])
				}
			}
		}
	}
	return common, rows.Err()
}

// largest returns the two parts that have most in common, and how much.
func (o overlaps) largest(parts []*Part) (a, b *Part, count int64) {
	for i, first := range parts {
		for _, second := range parts[i+1:] {
			if n := o[[2]*Part{first, second}]; n > count {
				a, b, count = first, second, n
			}
		}
	}
	return a, b, count
}
