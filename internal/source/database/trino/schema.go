package trino

import (
	"context"
	"database/sql"
	"slices"
	"strings"

	"assay/internal/query"
	"assay/internal/source/database"
	"assay/internal/table"
)

var readings = database.Readings{}.
	With(database.Reading{Type: table.Text}, "varchar, char, uuid, ipaddress, time").
	With(database.Reading{Type: table.Integer}, "tinyint, smallint, integer, bigint").
	With(database.Reading{Type: table.Number}, "real, double, decimal, number").
	With(database.Reading{Type: table.Boolean}, "boolean").
	With(database.Reading{Type: table.Date}, "date").
	With(database.Reading{Type: table.Timestamp}, "timestamp").
	With(database.Reading{Type: table.Timestamp, Instant: true}, "timestamp with time zone")

func readerOf(column *sql.ColumnType) database.Reader {
	reading := readings.Of(column.DatabaseTypeName())
	if _, scale, sized := column.DecimalSize(); sized && scale == 0 && column.DatabaseTypeName() == "DECIMAL" {
		reading.Type = table.Integer
	}
	if reading.Type == "" { // a bare NULL has a type of its own
		reading.Type = table.Text
	}
	return database.Reader{Type: reading.Type}
}

// Trino has no keys, and no row counts in its catalog. {catalog} is a name, and {schemas} a condition on table_schema.
const (
	listTables = `SELECT table_schema, table_name, IF(table_type = 'VIEW', 'view', 'table') AS form, remark, -1 AS row_estimate
FROM (SELECT * FROM {catalog}.information_schema.tables WHERE {schemas}) LEFT JOIN (
	SELECT * FROM (SELECT catalog_name, schema_name AS table_schema, table_name, comment AS remark
		FROM system.metadata.table_comments)
	WHERE {schemas} AND catalog_name = ?) USING (table_schema, table_name)`

	listColumns = `SELECT table_schema, table_name, ordinal_position AS place, column_name, data_type AS native,
	is_nullable AS nullable, comment AS remark
FROM {catalog}.information_schema.columns WHERE {schemas}`
)

// listing lowers the names, as Trino does.
func (e *engine) listing() database.Listing {
	name, chosen := strings.ToLower(e.address.Get(catalog)), "table_schema <> 'information_schema'"
	var schemas []any
	for _, schema := range e.address.List(database.Schemas) {
		schemas = append(schemas, strings.ToLower(schema))
		chosen = "table_schema IN (?" + strings.Repeat(", ?", len(schemas)-1) + ")"
	}
	fill := strings.NewReplacer("{catalog}", query.QuoteName(query.Trino, name), "{schemas}", chosen).Replace
	return database.Listing{
		Tables:  query.Statement{SQL: fill(listTables), Args: slices.Concat(schemas, schemas, []any{name})},
		Columns: query.Statement{SQL: fill(listColumns), Args: schemas},
		Digest:  "to_hex(checksum(ROW({})))", Catalog: name, Reading: readings.Of,
	}
}

func (e *engine) Schema(ctx context.Context) (*database.Schema, error) {
	return e.listing().Read(ctx, e)
}

func (e *engine) Fingerprint(ctx context.Context) (string, error) {
	return e.listing().Fingerprint(ctx, e)
}

// Identify cannot tell whether the user may write, since Trino shows no rule of its access control.
func (e *engine) Identify(ctx context.Context) (database.Server, error) {
	server, err := database.Identify(ctx, e, query.Statement{SQL: "SELECT 'Trino ' || version(), 0, 0"})
	server.Encrypted = e.web.Scheme() == "https"
	return server, err
}
