package sqlserver

import (
	"context"
	"fmt"
	"strings"

	"assay/internal/query"
	"assay/internal/source/database"
)

// The catalog's views show only objects on which the user holds some permission, which need not be SELECT.
const (
	objects = `sys.objects o JOIN sys.schemas s ON s.schema_id = o.schema_id AND o.type IN ('U', 'V') AND o.is_ms_shipped = 0
	AND (@p1 = N'' OR CHARINDEX(N',' + s.name + N',', @p1) > 0)`
	qualified = `QUOTENAME(s.name) + N'.' + QUOTENAME(o.name)`
	described = ` LEFT JOIN sys.extended_properties d ON d.class = 1 AND d.major_id = o.object_id AND d.name = N'MS_Description'`

	// listTables leaves out sysdiagrams, which Management Studio marks as its own.
	listTables = `SELECT s.name AS table_schema, o.name AS table_name,
	CASE WHEN o.type = 'V' AND p.parts IS NULL THEN 'view' WHEN o.type = 'V' THEN 'materialized view'
		WHEN p.parts > 1 THEN 'partitioned table' ELSE 'table' END AS form,
	CAST(d.value AS NVARCHAR(4000)) AS remark, p.estimate AS row_estimate
FROM ` + objects + described + ` AND d.minor_id = 0
	LEFT JOIN (SELECT object_id, COUNT(*) AS parts, SUM([rows]) AS estimate FROM sys.partitions WHERE index_id IN (0, 1)
		GROUP BY object_id) p ON p.object_id = o.object_id
WHERE NOT EXISTS (SELECT 1 FROM sys.extended_properties x
	WHERE x.class = 1 AND x.major_id = o.object_id AND x.name = N'microsoft_database_tools_support')`

	// listColumns names an alias type by its base. A column that is encrypted, or masked for this user, gets a
	// type that is left out: a masked amount reads as 0, and would give a wrong sum.
	listColumns = `SELECT s.name AS table_schema, o.name AS table_name, c.column_id AS place, c.name AS column_name,
	CONCAT(CASE WHEN c.encryption_type IS NOT NULL THEN 'encrypted '
			WHEN c.is_masked = 1 AND HAS_PERMS_BY_NAME(QUOTENAME(DB_NAME()), 'DATABASE', 'UNMASK') = 0 THEN 'masked ' END,
		COALESCE(TYPE_NAME(c.system_type_id), TYPE_NAME(c.user_type_id)),
		CASE WHEN TYPE_NAME(c.system_type_id) IN ('decimal', 'numeric')
			THEN CONCAT('(', c.[precision], ',', c.scale, ')') END) AS native,
	CASE WHEN c.is_nullable = 1 THEN 'YES' ELSE 'NO' END AS nullable, CAST(d.value AS NVARCHAR(4000)) AS remark
FROM ` + objects + `
	JOIN sys.columns c ON c.object_id = o.object_id` + described + ` AND d.minor_id = c.column_id
WHERE HAS_PERMS_BY_NAME(` + qualified + `, 'OBJECT', 'SELECT', c.name, 'COLUMN') = 1`

	listKeys = `SELECT s.name AS table_schema, o.name AS table_name, k.key_ordinal AS place,
		COL_NAME(o.object_id, k.column_id) AS column_name,
	i.name AS key_name, CASE WHEN i.is_primary_key = 1 THEN 'primary' ELSE 'unique' END AS kind,
	N'' AS to_schema, N'' AS to_table, N'' AS to_column
FROM ` + objects + `
	JOIN sys.indexes i ON i.object_id = o.object_id AND i.is_unique = 1 AND i.has_filter = 0 AND i.is_disabled = 0
		AND i.is_hypothetical = 0
	JOIN sys.index_columns k ON k.object_id = i.object_id AND k.index_id = i.index_id AND k.key_ordinal > 0
UNION ALL
SELECT s.name, o.name, f.constraint_column_id, COL_NAME(o.object_id, f.parent_column_id),
	OBJECT_NAME(f.constraint_object_id), 'foreign',
	OBJECT_SCHEMA_NAME(f.referenced_object_id), OBJECT_NAME(f.referenced_object_id),
		COL_NAME(f.referenced_object_id, f.referenced_column_id)
FROM ` + objects + `
	JOIN sys.foreign_key_columns f ON f.parent_object_id = o.object_id`

	identify = `SELECT CONCAT('SQL Server ', CAST(SERVERPROPERTY('ProductVersion') AS NVARCHAR(128))), 0,
	CASE WHEN EXISTS (SELECT 1 FROM ` + objects + ` CROSS JOIN (VALUES ('INSERT'), ('UPDATE'), ('DELETE')) r (name)
		WHERE HAS_PERMS_BY_NAME(` + qualified + `, 'OBJECT', r.name) = 1) THEN 1 ELSE 0 END`
)

func listingOf(a database.Address) database.Listing {
	schemas := ""
	if a.Has(database.Schemas) {
		schemas = "," + strings.Join(a.List(database.Schemas), ",") + ","
	}
	of := func(sql string) query.Statement { return query.Statement{SQL: sql, Args: []any{schemas}} }
	return database.Listing{Tables: of(listTables), Columns: of(listColumns), Keys: of(listKeys),
		Digest: "SUM(CAST(BINARY_CHECKSUM({}) AS BIGINT))", Reading: readings.Of}
}

func (e *engine) Schema(ctx context.Context) (*database.Schema, error) { return e.listing.Read(ctx, e) }

func (e *engine) Fingerprint(ctx context.Context) (string, error) {
	return e.listing.Fingerprint(ctx, e)
}

// Identify does not ask the server about encryption, which only an administrator may.
func (e *engine) Identify(ctx context.Context) (database.Server, error) {
	server, err := database.Identify(ctx, e, query.Statement{SQL: identify, Args: e.listing.Tables.Args})
	server.Encrypted = e.encrypted
	return server, err
}

func grants(a database.Address) string {
	quote := func(name string) string { return query.QuoteName(query.SQLServer, name) }
	user, from := quote(database.ReadOnlyUser), "WITH PASSWORD = '"+database.Placeholder+"'"
	if strings.Contains(a.Get(database.User), `\`) {
		user, from = quote(a.Get(database.User)), "FROM WINDOWS"
	}
	var script strings.Builder
	fmt.Fprintf(&script, "CREATE LOGIN %[1]s %[2]s;\nUSE %[3]s;\nCREATE USER %[1]s FOR LOGIN %[1]s;\n", user, from,
		quote(a.Get(database.Name)))
	for _, schema := range a.List(database.Schemas) {
		fmt.Fprintf(&script, "GRANT SELECT ON SCHEMA::%s TO %s;\n", quote(schema), user)
	}
	if !a.Has(database.Schemas) {
		fmt.Fprintf(&script, "ALTER ROLE db_datareader ADD MEMBER %s;\n", user)
	}
	return script.String()
}
