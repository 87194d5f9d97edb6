// Package warehousetest makes throwaway schemas on the servers that .ci/trino and .ci/snowflake start.
// It stands apart from databasetest so that other tests need not link these drivers.
package warehousetest

import (
	"crypto/rand"
	"database/sql"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"assay/internal/query"
	"assay/internal/source/database"
	"assay/internal/source/database/databasetest"
	"assay/internal/source/database/snowflake"
	"assay/internal/source/database/trino"
	"assay/internal/table"
)

// Kinds are the warehouses that have a server to test on.
var Kinds = database.Kinds{trino.Kind, snowflake.Kind}

// DB is an empty schema, which is dropped when the test ends. A table's path is Name, Schema and its own name.
type DB struct {
	// Name is the catalog or the database.
	Name, Schema string
	// URL names this schema alone.
	URL     string
	Dialect query.Dialect
	// Admin may write, and finds the schema's tables by their bare names.
	Admin *sql.DB

	t testing.TB
}

// Trino makes a schema in the catalog memory or lake (Iceberg), or skips the test.
func Trino(t testing.TB, catalog string) *DB {
	t.Helper()
	server := databasetest.Server(t, "ASSAY_TEST_TRINO_URL", ".ci/trino")
	db := &DB{Name: catalog, Schema: "test_" + strings.ToLower(rand.Text()[:12]), Dialect: query.Trino, t: t}
	return db.create(server, "trino",
		fmt.Sprintf("http://%s@%s?catalog=%s&schema=%s&timezone=UTC", server.User, server.Host, db.Name, db.Schema))
}

// Snowflake makes a schema on fakesnow, or skips the test.
func Snowflake(t testing.TB) *DB {
	t.Helper()
	server := databasetest.Server(t, "ASSAY_TEST_SNOWFLAKE_URL", ".ci/snowflake")
	db := &DB{Name: "TEST_" + rand.Text()[:12], Schema: "SHOP", Dialect: query.Snowflake, t: t}
	return db.create(server, "snowflake", fmt.Sprintf("%s@%s/%s/%s?account=test&protocol=http&maxRetryCount=1",
		server.User, server.Host, db.Name, db.Schema))
}

func (db *DB) create(server *url.URL, driver, admin string) *DB {
	db.t.Helper()
	server.Path = "/" + db.Name + "/" + db.Schema
	db.URL = server.String()
	var err error
	db.Admin, err = sql.Open(driver, admin)
	databasetest.Must(db.t, err)
	db.Exec("CREATE SCHEMA IF NOT EXISTS " + db.Schema)
	db.t.Cleanup(func() {
		db.Exec("DROP SCHEMA " + db.Schema + " CASCADE")
		databasetest.Must(db.t, db.Admin.Close())
	})
	return db
}

// Exec runs statements as the administrator. Each but the last ends in a semicolon at the end of a line.
func (db *DB) Exec(script string) {
	db.t.Helper()
	for statement := range strings.SplitSeq(script, ";\n") {
		_, err := db.Admin.Exec(statement)
		databasetest.Must(db.t, err)
	}
}

// Load makes a table of a result's columns and rows. Trino lowers the names, and has no key to declare.
func (db *DB) Load(name string, rows table.Table, key ...string) {
	db.t.Helper()
	types := map[table.Type]string{table.Text: "VARCHAR", table.Integer: "BIGINT", table.Number: "DOUBLE",
		table.Boolean: "BOOLEAN", table.Date: "DATE", table.Timestamp: "TIMESTAMP(6)"}
	if db.Dialect != query.Snowflake {
		key = nil
	}
	db.Exec(databasetest.CreateTable(db.Dialect, name, rows.Columns, key, func(c table.Column) string { return types[c.Type] }))
	for batch := range slices.Chunk(rows.Rows, max(1, 10_000/len(rows.Columns))) {
		var tuples []string
		for _, row := range batch {
			literals := make([]string, len(row))
			for i, cell := range row {
				literals[i] = db.literal(rows.Columns[i].Type, cell)
			}
			tuples = append(tuples, "("+strings.Join(literals, ", ")+")")
		}
		_, err := db.Admin.Exec("INSERT INTO " + query.QuoteName(db.Dialect, name) + " VALUES " + strings.Join(tuples, ", "))
		databasetest.Must(db.t, err)
	}
}

func (db *DB) literal(t table.Type, cell any) string {
	switch v := cell.(type) {
	case nil:
		return "NULL"
	case string:
		if db.Dialect == query.Snowflake {
			v = strings.ReplaceAll(v, `\`, `\\`)
		}
		return "'" + strings.ReplaceAll(v, "'", "''") + "'"
	case float64:
		return fmt.Sprintf("%.17e", v)
	case time.Time:
		if t == table.Date {
			return v.Format("DATE '2006-01-02'")
		}
		return v.Format("TIMESTAMP '2006-01-02 15:04:05.000000'")
	}
	return fmt.Sprint(cell)
}

// Open connects to a URL as the operator, until the test ends.
func Open(t testing.TB, address string, limits database.Limits) *database.Conn {
	t.Helper()
	return databasetest.Connect(t, Kinds, address, limits)
}
