package postgres

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"

	"assay/internal/query"
	"assay/internal/source/database"
	"assay/internal/table"
)

// readable lists the relations to show. A partition, or a child table with its parent's columns, is read
// through the parent if that may be read. An extension's own tables, such as spatial_ref_sys, are no one's data.
const readable = `WITH RECURSIVE readable AS (
	SELECT c.oid, n.nspname, c.relname, c.relkind, c.relnatts,
		c.relkind = 'r' AND c.oid IN (SELECT inhparent FROM pg_catalog.pg_inherits) AS inherited
	FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
	WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND c.relispopulated AND n.nspname !~ '^(pg_|information_schema$)'
		AND ($1::jsonb = 'null' OR $1::jsonb ? n.nspname::text)
		AND has_schema_privilege(n.oid, 'USAGE') AND has_any_column_privilege(c.oid, 'SELECT')
		AND c.oid NOT IN (SELECT objid FROM pg_catalog.pg_depend WHERE deptype = 'e' AND classid = 'pg_catalog.pg_class'::regclass)
		AND c.oid NOT IN (SELECT inhrelid FROM pg_catalog.pg_inherits JOIN pg_catalog.pg_class child ON child.oid = inhrelid
			WHERE has_any_column_privilege(inhparent, 'SELECT') AND NOT EXISTS (SELECT FROM pg_catalog.pg_attribute
				WHERE attrelid = inhrelid AND attnum > 0 AND attinhcount = 0 AND NOT attisdropped)))`

const listTables = readable + `, parts (root, oid) AS (
	SELECT oid, oid FROM readable UNION SELECT root, inhrelid FROM parts JOIN pg_catalog.pg_inherits ON inhparent = parts.oid
), estimates AS (
	SELECT root, sum(reltuples::float8) FILTER (WHERE reltuples >= 0 AND relkind <> 'p') AS rows
	FROM parts JOIN pg_catalog.pg_class USING (oid) GROUP BY root)
SELECT nspname AS table_schema, relname AS table_name,
	CASE WHEN relkind = 'p' OR inherited THEN 'partitioned table' WHEN relkind = 'v' THEN 'view'
		WHEN relkind = 'm' THEN 'materialized view' WHEN relkind = 'f' THEN 'foreign table' ELSE 'table' END AS form,
	obj_description(oid, 'pg_class') AS remark, CASE WHEN relkind <> 'v' THEN rows END AS row_estimate
FROM readable JOIN estimates ON root = oid`

// listColumns follows a domain to the type that it is built on. An extension's type goes without its schema.
const listColumns = readable + `, domains (oid, base, modifier) AS (
	SELECT oid, typbasetype, typtypmod FROM pg_catalog.pg_type WHERE typtype = 'd'
	UNION ALL SELECT d.oid, t.typbasetype, t.typtypmod FROM domains d JOIN pg_catalog.pg_type t ON t.oid = d.base
		AND t.typtype = 'd')
SELECT nspname AS table_schema, relname AS table_name, attnum AS place, attname AS column_name,
	CASE WHEN t.typtype = 'e' THEN 'enum' WHEN t.typname = 'citext' THEN 'citext'
		ELSE format_type(t.oid, coalesce(d.modifier, atttypmod)) END
		|| CASE WHEN attcollation IN (SELECT oid FROM pg_catalog.pg_collation WHERE NOT collisdeterministic)
			THEN ' collate' ELSE '' END AS native,
	CASE WHEN attnotnull THEN 'NO' ELSE 'YES' END AS nullable, description AS remark
FROM readable r JOIN pg_catalog.pg_attribute ON attrelid = r.oid AND attnum > 0 AND NOT attisdropped
	LEFT JOIN domains d ON d.oid = atttypid
	JOIN pg_catalog.pg_type t ON t.oid = coalesce(d.base, atttypid) AND t.typtype <> 'd'
	LEFT JOIN pg_catalog.pg_description ON objoid = r.oid AND objsubid = attnum AND classoid = 'pg_catalog.pg_class'::regclass
WHERE has_column_privilege(r.oid, attnum, 'SELECT')`

// listKeys leaves out a unique index that is partial or half built, and one on a table that others inherit
// from, since it does not reach their rows. A part that is an expression has no name, which drops its key.
const listKeys = readable + `
SELECT nspname AS table_schema, relname AS table_name, place, attname AS column_name, indexrelid::regclass::text AS key_name,
	CASE WHEN indisprimary THEN 'primary' ELSE 'unique' END AS kind,
	NULL::name AS to_schema, NULL::name AS to_table, NULL::name AS to_column
FROM readable r JOIN pg_catalog.pg_index ON indrelid = r.oid AND indisunique AND indisvalid AND indpred IS NULL AND NOT inherited
	CROSS JOIN LATERAL generate_series(1, indnkeyatts) AS place
	LEFT JOIN pg_catalog.pg_attribute ON attrelid = r.oid AND attnum = indkey[place - 1]
UNION ALL
SELECT r.nspname, r.relname, place, a.attname, conname::text, 'foreign', target.nspname, target.relname, b.attname
FROM readable r JOIN pg_catalog.pg_constraint ON conrelid = r.oid AND contype = 'f'
	JOIN readable target ON target.oid = confrelid
	CROSS JOIN LATERAL generate_series(1, cardinality(conkey)) AS place
	JOIN pg_catalog.pg_attribute a ON a.attrelid = conrelid AND a.attnum = conkey[place]
	JOIN pg_catalog.pg_attribute b ON b.attrelid = confrelid AND b.attnum = confkey[place]`

const identify = readable + `
SELECT 'PostgreSQL ' || current_setting('server_version'), 0,
	EXISTS (SELECT FROM readable WHERE has_table_privilege(oid, 'INSERT, UPDATE, DELETE, TRUNCATE'))::int`

var readings = database.Readings{}.
	With(database.Reading{Type: table.Integer}, "smallint, integer, bigint").
	With(database.Reading{Type: table.Number}, "numeric, real, double precision").
	With(database.Reading{Type: table.Number, Unit: table.Money}, "money").
	With(database.Reading{Type: table.Boolean}, "boolean, bit(1)").
	With(database.Reading{Type: table.Date}, "date").
	With(database.Reading{Type: table.Timestamp}, "timestamp without time zone").
	With(database.Reading{Type: table.Timestamp, Instant: true}, "timestamp with time zone").
	With(database.Reading{Type: table.Text}, "text, character varying, character, bpchar, name, citext, enum").
	With(database.Reading{Type: table.Text}, "uuid, inet, cidr, macaddr, time without time zone")

func listingOf(a database.Address) database.Listing {
	schemas, _ := json.Marshal(a.List(database.Schemas))
	of := func(sql string) query.Statement { return query.Statement{SQL: sql, Args: []any{string(schemas)}} }
	return database.Listing{Tables: of(listTables), Columns: of(listColumns), Keys: of(listKeys),
		Digest: "sum(hashtextextended(ROW({})::text, 0))", Reading: readings.Of}
}

func (e *engine) Schema(ctx context.Context) (*database.Schema, error) { return e.listing.Read(ctx, e) }

func (e *engine) Fingerprint(ctx context.Context) (string, error) {
	return e.listing.Fingerprint(ctx, e)
}

// Identify does not ask the server about TLS, since behind a pooler it knows only the pooler's connection.
func (e *engine) Identify(ctx context.Context) (database.Server, error) {
	server, err := database.Identify(ctx, e, query.Statement{SQL: identify, Args: e.listing.Tables.Args})
	if err != nil {
		return server, err
	}
	err = e.with(ctx, func(conn *pgconn.PgConn) error {
		server.Encrypted = conn.ConnectionInfo().TLS != nil
		return nil
	})
	return server, err
}

func grants(a database.Address) string {
	var script strings.Builder
	fmt.Fprintf(&script, "CREATE ROLE %[1]s LOGIN PASSWORD '%[2]s';\nGRANT CONNECT ON DATABASE %[3]s TO %[1]s;\n",
		database.ReadOnlyUser, database.Placeholder, query.QuoteName(query.Postgres, a.Get(database.Name)))
	schemas := a.List(database.Schemas)
	if schemas == nil {
		schemas = []string{"public"}
	}
	for _, schema := range schemas {
		fmt.Fprintf(&script, `GRANT USAGE ON SCHEMA %[2]s TO %[1]s;
GRANT SELECT ON ALL TABLES IN SCHEMA %[2]s TO %[1]s;
ALTER DEFAULT PRIVILEGES IN SCHEMA %[2]s GRANT SELECT ON TABLES TO %[1]s;
`, database.ReadOnlyUser, query.QuoteName(query.Postgres, schema))
	}
	return script.String()
}
