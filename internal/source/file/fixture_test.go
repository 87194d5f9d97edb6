package file_test

import (
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"assay/internal/catalog"
	"assay/internal/duck"
	"assay/internal/source"
	"assay/internal/source/file"
	"assay/internal/sqltree"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// folder writes files into a new folder called "data".
func folder(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "data")
	check(t, os.Mkdir(dir, 0o700))
	for name, text := range files {
		path := filepath.Join(dir, name)
		check(t, os.MkdirAll(filepath.Dir(path), 0o700))
		check(t, os.WriteFile(path, []byte(text), 0o600))
	}
	return dir
}

func options(t *testing.T) file.Options {
	return file.Options{CacheDir: t.TempDir(), Organization: "test"}
}

func mustOpen(t *testing.T, o file.Options, paths ...string) *source.Dataset {
	t.Helper()
	dataset, err := file.Open(t.Context(), paths, o)
	check(t, err)
	return dataset
}

// query runs SQL on a dataset's tables, and returns one line for each row.
func query(t *testing.T, dataset *source.Dataset, text string) string {
	t.Helper()
	db, err := duck.Open(nil)
	check(t, err)
	defer db.Close()
	aliases := map[string]string{}
	for i, mount := range dataset.Mounts {
		if mount.Database != "" && aliases[mount.Database] == "" {
			aliases[mount.Database] = fmt.Sprintf("db%d", i)
			_, err = db.Exec(fmt.Sprintf("ATTACH %s AS db%d (READ_ONLY)", sqltree.QuoteText(mount.Database), i))
			check(t, err)
		}
		body := "FROM " + aliases[mount.Database] + "." + mount.Relation
		if mount.Database == "" {
			body = mount.Select()
		}
		_, err = db.Exec("CREATE VIEW " + sqltree.QuoteName(mount.Table) + " AS " + body)
		check(t, err)
	}
	rows, err := db.Query("SELECT concat_ws(' | ', *COLUMNS(*)) FROM (SELECT coalesce(COLUMNS(*)::VARCHAR, 'NULL') FROM (" + text + "))")
	check(t, err)
	defer rows.Close()
	var lines []string
	for rows.Next() {
		var line sql.NullString
		check(t, rows.Scan(&line))
		lines = append(lines, line.String)
	}
	check(t, rows.Err())
	return strings.Join(lines, "\n")
}

func expect(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func expectWords(t *testing.T, got string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(got, want) {
			t.Errorf("%q lacks %q", got, want)
		}
	}
}

func columnsOf(table *catalog.Table) string {
	var columns []string
	for _, c := range table.Columns {
		text := strings.TrimSpace(fmt.Sprintf("%s: %s %s", c.Name, c.Type, c.Unit))
		if c.Instant {
			text += " instant"
		}
		if c.CurrencyColumn != "" {
			text += " by " + c.CurrencyColumn
		}
		columns = append(columns, text)
	}
	return strings.Join(columns, " | ")
}
