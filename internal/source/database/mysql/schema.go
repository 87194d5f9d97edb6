package mysql

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"assay/internal/query"
	"assay/internal/source/database"
)

// Each view of information_schema is read by itself, since MariaDB joins them by opening every table many times.
const (
	listTables = `SELECT table_schema AS table_schema, table_name AS table_name,
	CASE WHEN table_type = 'VIEW' THEN 'view' WHEN create_options LIKE '%partitioned%'
		THEN 'partitioned table' ELSE 'table' END AS form,
	IF(table_type = 'VIEW', '', table_comment) AS remark, table_rows AS row_estimate
FROM information_schema.tables WHERE table_schema IN ({}) AND table_type IN ('BASE TABLE', 'SYSTEM VERSIONED', 'VIEW')`

	listColumns = `SELECT table_schema AS table_schema, table_name AS table_name, ordinal_position AS place,
		column_name AS column_name,
	column_type AS native, is_nullable AS nullable, column_comment AS remark
FROM information_schema.columns WHERE table_schema IN ({}) AND privileges LIKE '%select%'`

	listKeys = `SELECT table_schema AS table_schema, table_name AS table_name, ordinal_position AS place, column_name AS column_name,
	constraint_name AS key_name,
	'foreign' AS kind,
	referenced_table_schema AS to_schema, referenced_table_name AS to_table, referenced_column_name AS to_column
FROM information_schema.key_column_usage WHERE table_schema IN ({}) AND referenced_table_name IS NOT NULL
UNION ALL
SELECT table_schema, table_name, seq_in_index, column_name, index_name, IF(index_name = 'PRIMARY', 'primary', 'unique'),
	NULL, NULL, NULL
FROM information_schema.statistics WHERE table_schema IN ({}) AND non_unique = 0`

	identify = `SELECT CONCAT(IF(VERSION() LIKE '%MariaDB%', 'MariaDB ', 'MySQL '), SUBSTRING_INDEX(VERSION(), '-', 1)), 0,
	EXISTS (SELECT 1 FROM information_schema.columns WHERE table_schema IN ({}) AND privileges REGEXP 'insert|update')`
)

func databases(a database.Address) []string {
	return append([]string{a.Get(database.Name)}, a.List(database.Schemas)...)
}

// over puts a parameter for each database in the place of {}.
func over(names []string, sql string) query.Statement {
	st := query.Statement{SQL: strings.ReplaceAll(sql, "{}", "?"+strings.Repeat(", ?", len(names)-1))}
	for _, name := range slices.Repeat(names, strings.Count(sql, "{}")) {
		st.Args = append(st.Args, name)
	}
	return st
}

func listingOf(names []string) database.Listing {
	return database.Listing{Tables: over(names, listTables), Columns: over(names, listColumns), Keys: over(names, listKeys),
		Digest: "SUM(CRC32(CONCAT_WS(_binary'/', {})))", Reading: readings.Of}
}

func (e *engine) Schema(ctx context.Context) (*database.Schema, error) {
	return listingOf(e.databases).Read(ctx, e)
}

func (e *engine) Fingerprint(ctx context.Context) (string, error) {
	return listingOf(e.databases).Fingerprint(ctx, e)
}

func (e *engine) Identify(ctx context.Context) (database.Server, error) {
	server, err := database.Identify(ctx, e, over(e.databases, identify))
	if err != nil {
		return server, err
	}
	// The two servers keep this in different tables, and only SHOW reads both.
	cipher, err := database.Texts(ctx, e, query.Statement{SQL: "SHOW SESSION STATUS LIKE 'Ssl_cipher'"})
	server.Encrypted = len(cipher) == 1 && len(cipher[0]) == 2 && cipher[0][1] != ""
	return server, err
}

// literalName keeps GRANT from reading _ and % in a database's name as wildcards.
var literalName = strings.NewReplacer(`\`, `\\`, "_", `\_`, "%", `\%`)

func grants(a database.Address) string {
	var script strings.Builder
	fmt.Fprintf(&script, "CREATE USER '%s'@'%%' IDENTIFIED BY '%s';\n", database.ReadOnlyUser, database.Placeholder)
	for _, name := range databases(a) {
		fmt.Fprintf(&script, "GRANT SELECT ON %s.* TO '%s'@'%%';\n",
			query.QuoteName(query.MySQL, literalName.Replace(name)), database.ReadOnlyUser)
	}
	return script.String()
}
