// Package databasetest makes throwaway databases on the servers that .ci/postgres and .ci/mariadb start.
package databasetest

import (
	"crypto/rand"
	"database/sql"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"

	mysqldriver "github.com/go-sql-driver/mysql"

	"assay/internal/query"
	"assay/internal/source/database"
	"assay/internal/source/database/mysql"
	"assay/internal/source/database/postgres"
	"assay/internal/table"
)

// Kinds are the kinds that have a server to test on.
var Kinds = database.Kinds{postgres.Kind, mysql.Kind}

// DB is an empty database, which is dropped when the test ends.
type DB struct {
	// Name is the database's own, and Schema is where its tables go.
	Name, Schema string
	// URL signs in as the server's administrator.
	URL     string
	Dialect query.Dialect
	// Admin may write. On MariaDB too, double quotes are for names.
	Admin *sql.DB

	t testing.TB
}

// Each runs a test on PostgreSQL and on MariaDB, in parallel.
func Each(t *testing.T, test func(*testing.T, *DB)) {
	t.Helper()
	for name, create := range map[string]func(testing.TB) *DB{"postgres": Postgres, "mariadb": MariaDB} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, create(t))
		})
	}
}

// Postgres makes a database, or skips the test.
func Postgres(t testing.TB) *DB {
	t.Helper()
	db := create(t, "ASSAY_TEST_POSTGRES_URL", ".ci/postgres", " WITH (FORCE)", func(u *url.URL) (*sql.DB, error) {
		return sql.Open("pgx", u.String())
	})
	db.Dialect, db.Schema = query.Postgres, "public"
	return db
}

// MariaDB makes a database, or skips the test.
func MariaDB(t testing.TB) *DB {
	t.Helper()
	db := create(t, "ASSAY_TEST_MYSQL_URL", ".ci/mariadb", "", func(u *url.URL) (*sql.DB, error) {
		config := mysqldriver.NewConfig()
		config.Net, config.Addr, config.DBName, config.User = "tcp", u.Host, u.Path[1:], u.User.Username()
		config.Passwd, _ = u.User.Password()
		config.MultiStatements, config.InterpolateParams = true, true
		config.Params = map[string]string{"sql_mode": "'ANSI_QUOTES,STRICT_ALL_TABLES'", "time_zone": "'+00:00'"}
		return sql.Open("mysql", config.FormatDSN())
	})
	db.Dialect, db.Schema = query.MariaDB, db.Name
	return db
}

func create(t testing.TB, variable, script, force string, open func(*url.URL) (*sql.DB, error)) *DB {
	t.Helper()
	address := Server(t, variable, script)
	server, err := open(address)
	Must(t, err)
	db := &DB{Name: "test_" + strings.ToLower(rand.Text()[:12]), t: t}
	_, err = server.Exec("CREATE DATABASE " + db.Name)
	Must(t, err)
	address.Path = "/" + db.Name
	db.URL = address.String()
	db.Admin, err = open(address)
	Must(t, err)
	t.Cleanup(func() {
		Must(t, db.Admin.Close())
		_, err := server.Exec("DROP DATABASE " + db.Name + force)
		Must(t, err)
		Must(t, server.Close())
	})
	return db
}

// Exec runs a script of statements as the administrator.
func (db *DB) Exec(script string) {
	db.t.Helper()
	_, err := db.Admin.Exec(script)
	Must(db.t, err)
}

// Load makes a table of a result's columns and rows, with a primary key if one is named.
func (db *DB) Load(name string, rows table.Table, key ...string) {
	db.t.Helper()
	types := map[table.Type]string{table.Text: "TEXT", table.Integer: "BIGINT", table.Number: "DOUBLE PRECISION",
		table.Boolean: "BOOLEAN", table.Date: "DATE", table.Timestamp: "TIMESTAMP"}
	if db.Dialect == query.MariaDB {
		types[table.Timestamp], types[table.Boolean] = "DATETIME(6)", "BIT(1)"
	}
	db.Exec(CreateTable(db.Dialect, name, rows.Columns, key, func(c table.Column) string {
		if c.Type == table.Text && slices.Contains(key, c.Name) {
			return "VARCHAR(190)"
		}
		return types[c.Type]
	}))
	for batch := range slices.Chunk(rows.Rows, max(1, 30_000/len(rows.Columns))) {
		var tuples []string
		var args []any
		for _, row := range batch {
			marks := make([]string, len(row))
			for i, cell := range row {
				args = append(args, cell)
				marks[i] = query.Parameter(db.Dialect, len(args))
			}
			tuples = append(tuples, "("+strings.Join(marks, ", ")+")")
		}
		_, err := db.Admin.Exec("INSERT INTO "+query.QuoteName(db.Dialect, name)+" VALUES "+strings.Join(tuples, ", "), args...)
		Must(db.t, err)
	}
}

// User makes a user who may connect and read nothing yet, and returns its name and URL.
func (db *DB) User(password string) (name, address string) {
	db.t.Helper()
	name = "user_" + strings.ToLower(rand.Text()[:12])
	literal := "'" + strings.ReplaceAll(password, "'", "''") + "'"
	if db.Dialect == query.MariaDB {
		db.Exec(fmt.Sprintf("CREATE USER %[1]s IDENTIFIED BY %[2]s; GRANT EXECUTE ON %[3]s.* TO %[1]s",
			name, strings.ReplaceAll(literal, `\`, `\\`), db.Name))
	} else {
		db.Exec(fmt.Sprintf("CREATE ROLE %s LOGIN PASSWORD %s", name, literal))
	}
	parsed, err := url.Parse(db.URL)
	Must(db.t, err)
	parsed.User = url.UserPassword(name, password)
	return name, parsed.String()
}

// Open connects to a URL as the operator, until the test ends.
func Open(t testing.TB, address string, limits database.Limits) *database.Conn {
	t.Helper()
	return Connect(t, Kinds, address, limits)
}
