package lake

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"assay/internal/duck"
	"assay/internal/sqltree"
)

func TestAHalfWrittenSyncIsNeverRead(t *testing.T) {
	t.Parallel()
	const folder, before, after = "gold/t/connection_id=a/", "t: {'n': 1}", "t: {'n': 1} {'n': 2}"
	age := func(t *testing.T, path string, by time.Duration) {
		must(t, os.Chtimes(path, time.Time{}, time.Now().Add(-by)))
	}
	for _, c := range []struct {
		name   string
		added  files
		aged   map[string]time.Duration
		settle time.Duration
		want   string
	}{
		{name: "a file that is cut off", added: files{folder + "2.parquet": row("a", 2), folder + "3.parquet": "PAR1"}, want: before},
		{name: "and stays so", added: files{folder + "3.parquet": "PAR1"},
			aged: map[string]time.Duration{"1.parquet": 3 * time.Hour, "3.parquet": 2 * time.Hour}, want: "is cut off"},
		{name: "a file newer than its marker", added: files{folder + "2.parquet": row("a", 2), folder + "_SUCCESS": ""},
			aged: map[string]time.Duration{"_SUCCESS": time.Hour}, want: before},
		{name: "a file that has not settled", added: files{folder + "2.parquet": row("a", 2)}, settle: time.Hour, want: before},
		{name: "a marker needs no settling", added: files{folder + "2.parquet": row("a", 2), folder + "_SUCCESS": ""},
			aged: map[string]time.Duration{"1.parquet": time.Minute, "2.parquet": time.Second}, settle: time.Hour, want: after},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			dir := files{folder + "1.parquet": row("a", 1)}.Into(t, t.TempDir())
			o := Options{CacheDir: t.TempDir(), Organization: "org", Settle: c.settle}
			first, err := Open(t.Context(), dir, "a", o)
			must(t, err)
			c.added.Into(t, dir)
			for name, by := range c.aged {
				age(t, filepath.Join(dir, folder, name), by)
			}
			dataset, err := Open(t.Context(), dir, "a", o)
			if err != nil {
				if !strings.Contains(err.Error(), c.want) {
					t.Error(err)
				}
				return
			}
			wantRows(t, dataset, c.want)
			if warnings := dataset.Declared.Tables[0].Warnings; (len(warnings) > 0) != (c.want == before) || dataset.Version == first.Version {
				t.Errorf("warnings %q, version %s after %s", warnings, dataset.Version, first.Version)
			}
		})
	}
}

func TestFilesThatChangeWhileTheyAreReadAreNotPublished(t *testing.T) {
	t.Parallel()
	dir := files{"gold/t/connection_id=a/1.parquet": row("a", 1)}.Into(t, t.TempDir())
	o := Options{CacheDir: t.TempDir(), Organization: "org", Progress: func(_ string, done, total int64) {
		if done == total {
			files{"gold/t/connection_id=a/2.parquet": row("a", 2)}.Into(t, dir)
		}
	}}
	if _, err := Open(t.Context(), dir, "a", o); !strings.Contains(fmt.Sprint(err), "A sync is under way") {
		t.Fatalf("got %v", err)
	}
	o.Progress = nil
	dataset, err := Open(t.Context(), dir, "a", o)
	must(t, err)
	wantRows(t, dataset, "t: {'n': 1} {'n': 2}")
}

func TestRowsAreStoredByMonthAndThenByKey(t *testing.T) {
	t.Parallel()
	dir := files{"gold/t/connection_id=a/1.parquet": `SELECT 'a' AS connection_id, * FROM (VALUES
		(DATE '2025-01-01', 0, 'd'), (DATE '2024-12-01', 0, 'c'), (DATE '2024-01-01', 2, 'b'), (DATE '2024-01-31', 1, 'a'))
		t(Day, id, name)`}.Into(t, t.TempDir())
	dataset, err := Open(t.Context(), dir, "a",
		Options{CacheDir: t.TempDir(), Organization: "org", SortBy: map[string][]string{"t": {"day", "absent", "id"}}})
	must(t, err)
	db, err := duck.Open(nil)
	must(t, err)
	defer db.Close()
	var names string
	must(t, db.QueryRow("ATTACH "+sqltree.QuoteText(dataset.Mounts[0].Database)+
		" AS copied (READ_ONLY); SELECT string_agg(name, '' ORDER BY rowid) FROM copied.t").Scan(&names))
	if names != "abcd" {
		t.Errorf("the rows lie as %s", names)
	}
}
