package databasetest

import (
	"fmt"
	"net/url"
	"os"
	"strings"
	"testing"

	"assay/internal/query"
	"assay/internal/source/database"
	"assay/internal/table"
)

// Server returns the address that a script put in a variable, or skips the test.
func Server(t testing.TB, variable, script string) *url.URL {
	t.Helper()
	if os.Getenv(variable) == "" {
		t.Skipf("%s is not set; run the test under %s", variable, script)
	}
	address, err := url.Parse(os.Getenv(variable))
	Must(t, err)
	return address
}

// Connect opens the URL of one of some kinds as the operator, until the test ends.
func Connect(t testing.TB, kinds database.Kinds, address string, limits database.Limits) *database.Conn {
	t.Helper()
	parsed, err := kinds.Parse(address, database.Operator)
	Must(t, err)
	conn, err := database.Open(parsed, nil, limits)
	Must(t, err)
	t.Cleanup(func() { Must(t, conn.Close()) })
	return conn
}

// CreateTable writes the statement that makes a table, with a primary key if one is named.
func CreateTable(d query.Dialect, name string, columns []table.Column, key []string, typeOf func(table.Column) string) string {
	var parts, keyNames []string
	for _, c := range columns {
		parts = append(parts, query.QuoteName(d, c.Name)+" "+typeOf(c))
	}
	for _, name := range key {
		keyNames = append(keyNames, query.QuoteName(d, name))
	}
	if len(key) > 0 {
		parts = append(parts, "PRIMARY KEY ("+strings.Join(keyNames, ", ")+")")
	}
	return fmt.Sprintf("CREATE TABLE %s (%s)", query.QuoteName(d, name), strings.Join(parts, ", "))
}

// Must ends the test at an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
