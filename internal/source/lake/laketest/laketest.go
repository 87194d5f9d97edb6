// Package laketest writes small lakes for tests.
package laketest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"assay/internal/duck"
	"assay/internal/sqltree"
)

// Files maps paths to the SELECT whose rows they hold. Any other text is written as it is.
type Files map[string]string

// Into writes the files under a folder, and returns it.
func (f Files) Into(t testing.TB, dir string) string {
	t.Helper()
	db, err := duck.Open(nil)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	for name, content := range f {
		path := filepath.Join(dir, name)
		switch err = os.MkdirAll(filepath.Dir(path), 0o700); {
		case err != nil:
		case strings.HasPrefix(content, "SELECT"):
			_, err = db.Exec(fmt.Sprintf("COPY (%s) TO %s (FORMAT parquet)", content, sqltree.QuoteText(path)))
		default:
			err = os.WriteFile(path, []byte(content), 0o600)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// Sale is a file of the table sales that holds one row of a tenant.
func Sale(tenant, name string, amount int) Files {
	return Files{fmt.Sprintf("gold/sales/connection_id=%s/%s.parquet", tenant, name): fmt.Sprintf(
		"SELECT %s AS connection_id, 'North' AS region, %d AS amount", sqltree.QuoteText(tenant), amount)}
}

// Part is the path of a tenant's one file of a table.
func Part(table, tenant string) string {
	return fmt.Sprintf("gold/%s/connection_id=%s/part.parquet", table, strings.ReplaceAll(tenant, "/", "%2F"))
}

// Ballast is a table that makes a tenant's part of a lake large enough to be read in place.
func Ballast(tenant string) Files {
	return Files{Part("ballast", tenant): fmt.Sprintf(
		"SELECT %s AS connection_id, hash(i) / 7 AS weight FROM range(150000) t(i)", sqltree.QuoteText(tenant))}
}
