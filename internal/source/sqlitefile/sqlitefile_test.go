package sqlitefile

import (
	"bytes"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"assay/internal/source/grid/gridtest"
)

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// create leaves its connection open, as a running program would.
func create(t *testing.T, script string) (string, *sql.DB) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "shop.db")
	db, err := sql.Open("sqlite", path+"?_pragma=synchronous(0)")
	must(t, err)
	t.Cleanup(func() { db.Close() })
	_, err = db.Exec(script)
	must(t, err)
	return path, db
}

func TestValuesAreAsStored(t *testing.T) {
	t.Parallel()
	path, _ := create(t, "CREATE TABLE \"a `b`\" (day DATE, at TIMESTAMP, n, picture, twice AS (n * 2));"+`
		INSERT INTO "a `+"`b`"+`" VALUES ('2024-01-31', '2024-01-31 08:00:00+07:00', 4503599627370497, NULL),
			('31/01/2024', 1700000000, 0.1, x'89'), (x'00', '007', 1e999, NULL);
		CREATE TABLE notes (body BLOB); INSERT INTO notes VALUES ('text');
		CREATE TABLE scans (page BLOB);`)
	odd := filepath.Join(filepath.Dir(path), "what? #1 100%.db")
	must(t, os.Link(path, odd))
	gridtest.Want(t, Open, odd, "[a `b`] day,at,n,twice",
		`"2024-01-31" "2024-01-31 08:00:00+07:00" 4503599627370497 9007199254740994`,
		`"31/01/2024" 1700000000 0.1 0.2`, `#BLOB 7 #NUM! #NUM!`,
		`The column "picture" was left out: it holds binary data, such as pictures.`,
		"[notes] body", `"text"`, `The table "scans" was left out: it holds only binary data.`)
}

func TestKeysLinksAndViews(t *testing.T) {
	t.Parallel()
	path, _ := create(t, `
		CREATE TABLE Orders (Year INT, No INT, PRIMARY KEY (No, Year));
		CREATE TABLE people (id INTEGER PRIMARY KEY AUTOINCREMENT, boss REFERENCES PEOPLE(ID));
		CREATE TABLE lines (y, n, who REFERENCES people, lost REFERENCES nowhere, odd REFERENCES people(nothing_here),
			FOREIGN KEY (N, Y) REFERENCES orders);
		CREATE VIEW one AS SELECT 1 AS n;
		CREATE VIEW broken AS SELECT * FROM nowhere;
		CREATE VIRTUAL TABLE search USING fts5(body);`)
	gridtest.Want(t, Open, path, "[Orders] Year,No key[No Year]", "[people] id,boss key[id] [boss]->people[id]",
		"[lines] y,n,who,lost,odd [who]->people[id] [n y]->Orders[No Year]", "[one] n view", "1", "[search] body",
		`The view "broken" was left out: it needs a table, function or extension that is missing.`)
}

func TestALogIsReadAndNothingIsWritten(t *testing.T) {
	t.Parallel()
	path, writer := create(t, `PRAGMA journal_mode = WAL; CREATE TABLE t (n); INSERT INTO t VALUES (1)`)
	gridtest.Want(t, Open, path, "[t] n", "1")

	readOnlyCopy := func(suffixes ...string) {
		dir := t.TempDir()
		for _, suffix := range suffixes {
			must(t, copyFile(path+suffix, filepath.Join(dir, "copy.db"+suffix)))
		}
		must(t, os.Chmod(dir, 0o500))
		gridtest.Want(t, Open, filepath.Join(dir, "copy.db"), "[t] n", "1")
		if entries, _ := os.ReadDir(dir); len(entries) != len(suffixes) {
			t.Errorf("the folder now holds %v", entries)
		}
		must(t, os.Chmod(dir, 0o700))
	}
	readOnlyCopy("", "-wal")
	readOnlyCopy("", "-wal", "-shm")
	must(t, writer.Close())
	readOnlyCopy("")
}

func TestTablesAreReadAtOneMoment(t *testing.T) {
	t.Parallel()
	path, writer := create(t, `PRAGMA journal_mode = WAL; CREATE TABLE t (n)`)
	book, err := Open(path)
	must(t, err)
	defer func() { must(t, book.Close()) }()
	_, err = writer.Exec(`INSERT INTO t VALUES (1)`)
	must(t, err)
	for row, err := range book.Sheets[0].Rows {
		t.Errorf("got %v, %v", row, err)
	}
}

func TestBadFilesAreExplained(t *testing.T) {
	t.Parallel()
	content := func(script string) []byte {
		path, _ := create(t, script)
		whole, err := os.ReadFile(path)
		must(t, err)
		return whole
	}
	const page = 4096
	whole := content(`CREATE TABLE t AS WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r LIMIT 5000) SELECT n FROM r`)
	for name, c := range map[string]struct {
		content []byte
		cause   string
	}{
		"empty":         {nil, "empty"},
		"encrypted":     {bytes.Repeat([]byte{0x9C, 0x17}, page), "encrypted"},
		"cut in header": {whole[:10], "cut off"},
		"cut in a page": {whole[:len(whole)-9], "cut off"},
		"cut at a page": {whole[:len(whole)-page], "cut off"},
		"damaged":       {append(bytes.Clone(whole[:len(whole)-page]), make([]byte, page)...), "damaged"},
		"no tables":     {content(`PRAGMA user_version = 1`), "no table"},
	} {
		gridtest.WantProblem(t, Open, gridtest.Write(t, name+".db", c.content), c.cause)
	}
}
