// Package enginetest gives tests a source made from SQL.
package enginetest

import (
	"crypto/rand"
	"path/filepath"
	"testing"

	"assay/internal/access"
	"assay/internal/duck"
	"assay/internal/engine"
	"assay/internal/sqltree"
)

// Source is the id of every source that this package makes.
const Source = "test"

// Data runs setupSQL in a new DuckDB file, and mounts each table that it leaves there.
func Data(t testing.TB, setupSQL string) engine.Data {
	t.Helper()
	path := filepath.Join(t.TempDir(), "test.duckdb")
	db, err := duck.Open(nil)
	check(t, err)
	defer func() { check(t, db.Close()) }()
	db.SetMaxOpenConns(1)
	_, err = db.Exec("ATTACH " + sqltree.QuoteText(path) + " AS test_data; USE test_data;\n" + setupSQL)
	check(t, err)

	rows, err := db.Query(`SELECT table_name, column_name FROM duckdb_columns()
		WHERE database_name = 'test_data' ORDER BY table_oid, column_index`)
	check(t, err)
	defer rows.Close()
	data := engine.Data{Source: Source, Version: rand.Text()}
	for rows.Next() {
		var table, column string
		check(t, rows.Scan(&table, &column))
		if len(data.Mounts) == 0 || data.Mounts[len(data.Mounts)-1].Table != table {
			data.Mounts = append(data.Mounts, engine.Mount{Table: table, Database: path, Relation: table})
		}
		mount := &data.Mounts[len(data.Mounts)-1]
		mount.Columns = append(mount.Columns, engine.MountColumn{Name: column})
	}
	check(t, rows.Err())
	return data
}

// Open leases a session on Data(t, setupSQL) with full access, until the test ends.
func Open(t testing.TB, setupSQL string) (*engine.Session, access.Access) {
	t.Helper()
	full := access.Full("test", Source)
	return Lease(t, full, Data(t, setupSQL), engine.Limits{}), full
}

// Lease leases a session from an engine of its own, until the test ends.
func Lease(t testing.TB, a access.Access, d engine.Data, limits engine.Limits) *engine.Session {
	t.Helper()
	e := engine.New(engine.Options{CacheDir: t.TempDir(), Limits: limits})
	t.Cleanup(func() { check(t, e.Close()) })
	session, err := e.Lease(t.Context(), a, d)
	check(t, err)
	t.Cleanup(session.Release)
	return session
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
