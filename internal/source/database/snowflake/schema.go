package snowflake

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"assay/internal/query"
	"assay/internal/source/database"
	"assay/internal/table"
)

// {catalog} is the database's INFORMATION_SCHEMA, and {schemas} a condition on table_schema.
const (
	listTables = `SELECT table_schema, table_name,
	CASE table_type WHEN 'EXTERNAL TABLE' THEN 'foreign table'
		WHEN 'MATERIALIZED VIEW' THEN 'materialized view' ELSE 'table' END AS form,
	comment AS remark, row_count AS row_estimate
FROM {catalog}.tables WHERE {schemas} AND table_type NOT IN ('VIEW', 'TEMPORARY TABLE')
UNION ALL SELECT table_schema, table_name, 'view', comment, NULL FROM {catalog}.views WHERE {schemas}`

	listColumns = `SELECT table_schema, table_name, ordinal_position AS place, column_name,
	CASE WHEN data_type = 'NUMBER' THEN 'NUMBER(' || numeric_precision || ',' || numeric_scale || ')'
		WHEN collation_name <> '' THEN data_type || ' collate' ELSE data_type END AS native,
	is_nullable AS nullable, comment AS remark
FROM {catalog}.columns WHERE {schemas}`

	// Keys are not in INFORMATION_SCHEMA, but a change to one moves its table's last_ddl.
	digest = `SELECT SUM(HASH(table_schema, table_name, last_ddl, comment)) AS digest FROM {catalog}.tables WHERE {schemas}
UNION ALL SELECT SUM(HASH(table_schema, table_name, ordinal_position, column_name, data_type, numeric_scale, comment))
FROM {catalog}.columns WHERE {schemas} ORDER BY 1`
)

func (e *engine) database() string { return stored(e.address.Get(database.Name)) }

func (e *engine) statement(sql string) query.Statement {
	chosen := "table_schema <> 'INFORMATION_SCHEMA'"
	var schemas []any
	for _, schema := range e.address.List(database.Schemas) {
		schemas = append(schemas, stored(schema))
		chosen = "table_schema IN (?" + strings.Repeat(", ?", len(schemas)-1) + ")"
	}
	fill := strings.NewReplacer("{catalog}", quoted(e.database())+".information_schema", "{schemas}", chosen)
	return query.Statement{SQL: fill.Replace(sql), Args: slices.Repeat(schemas, strings.Count(sql, "{schemas}"))}
}

func (e *engine) Fingerprint(ctx context.Context) (string, error) {
	rows, err := database.Texts(ctx, e, e.statement(digest))
	return strings.Join(slices.Concat(rows...), "/"), err
}

func (e *engine) Schema(ctx context.Context) (*database.Schema, error) {
	listing := database.Listing{Tables: e.statement(listTables), Columns: e.statement(listColumns), Catalog: e.database(),
		ShowKeys: e.keys,
		Reading:  func(native string) database.Reading { return readings.Of(strings.TrimSuffix(native, " collate")) }}
	schema, err := listing.Read(ctx, e)
	if err != nil {
		return nil, err
	}
	for _, t := range schema.Tables {
		t.Unenforced = true
	}
	return schema, nil
}

// shown names the columns of each SHOW that make a row of database.Listing's Keys, less its kind.
var shown = []struct{ command, kind, columns string }{
	{"PRIMARY", "primary", "schema_name table_name key_sequence column_name constraint_name"},
	{"UNIQUE", "unique", "schema_name table_name key_sequence column_name constraint_name"},
	{"IMPORTED", "foreign",
		"fk_schema_name fk_table_name key_sequence fk_column_name fk_name " +
			"pk_schema_name pk_table_name pk_column_name pk_database_name"},
}

// keys asks schema by schema, since SHOW may stop at 10,000 rows.
func (e *engine) keys(ctx context.Context, schemas []string) ([][]string, error) {
	var keys [][]string
	var lock sync.Mutex
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(e.limits.Connections)
	for _, schema := range schemas {
		for _, show := range shown {
			group.Go(func() error {
				sql := fmt.Sprintf("SHOW %s KEYS IN SCHEMA %s", show.command, quoted(e.database(), schema))
				return e.Run(ctx, query.Statement{SQL: sql}, &picker{names: strings.Fields(show.columns), take: func(row []string) {
					lock.Lock()
					defer lock.Unlock()
					if show.kind != "foreign" {
						keys = append(keys, append(row, show.kind, "", "", ""))
					} else if row[8] == e.database() { // a table of that name in another database is not the one here
						keys = append(keys, slices.Insert(row[:8], 5, show.kind))
					}
				}})
			})
		}
	}
	err := group.Wait()
	return keys, err
}

// picker takes columns by name, as text.
type picker struct {
	names  []string
	places []int
	take   func(row []string)
}

func (p *picker) Columns(columns []table.Column) error {
	for _, name := range p.names {
		place := slices.IndexFunc(columns, func(c table.Column) bool { return strings.EqualFold(c.Name, name) })
		if place < 0 {
			return fmt.Errorf("SHOW gave no column %s", name)
		}
		p.places = append(p.places, place)
	}
	return nil
}

func (p *picker) Row(cells []any) error {
	row := make([]string, len(p.places))
	for i, place := range p.places {
		row[i] = fmt.Sprint(cells[place])
	}
	p.take(row)
	return nil
}
