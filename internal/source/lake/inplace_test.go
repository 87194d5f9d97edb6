package lake

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"assay/internal/access"
	"assay/internal/engine"
	"assay/internal/engine/enginetest"
	"assay/internal/query"
	"assay/internal/source"
	"assay/internal/source/lake/laketest"
)

const ownSales = "gold/sales/connection_id=a/"

// largeLake holds some rows beside enough of others to be read in place.
func largeLake(t *testing.T, rows files) (string, Options) {
	dir := laketest.Ballast("a").Into(t, t.TempDir())
	return rows.Into(t, dir), Options{CacheDir: t.TempDir(), Organization: "org", InPlace: true}
}

func mustOpen(t *testing.T, dir string, o Options, wantInPlace bool) *source.Dataset {
	t.Helper()
	dataset, err := Open(t.Context(), dir, "a", o)
	must(t, err)
	if isInPlace := dataset.Mounts[0].Database == ""; isInPlace != wantInPlace {
		t.Fatalf("read in place: %v", isInPlace)
	}
	return dataset
}

func sessionOn(t *testing.T, d *source.Dataset) *engine.Session {
	return enginetest.Lease(t, access.Full("org", d.Source), d.Data, engine.Limits{})
}

var allSales = query.Statement{SQL: "FROM sales ORDER BY ALL"}

func salesOf(t *testing.T, d *source.Dataset) string {
	t.Helper()
	result, err := sessionOn(t, d).Run(t.Context(), allSales, 0)
	must(t, err)
	return fmt.Sprint(result.Columns, result.Rows)
}

func TestALakeInPlaceIsTheSameAsItsCopy(t *testing.T) {
	t.Parallel()
	dir, o := largeLake(t, files{
		ownSales + "year=2024/1.parquet": `SELECT 'a' AS connection_id, 1 AS n, 0.1::FLOAT AS f, 'nan'::DOUBLE AS d,
			TIMESTAMPTZ '2024-01-01 07:00:00+07' AS seen, [1] AS l, 'x'::BLOB AS b`,
		ownSales + "year=2025/[2].parquet":        "SELECT 'new' AS extra, 2 AS n, 'a' AS connection_id",
		"gold/sales/connection_id=b/1.parquet":    row("a", 3),
		"gold/untagged/connection_id=a/1.parquet": "SELECT 4 AS n",
	})
	copying, seen := Options{CacheDir: t.TempDir(), Organization: "org"}, map[string]bool{}
	for _, change := range []func(){
		func() {},
		func() { files{ownSales + "3.parquet": row("a", 5)}.Into(t, dir) },
		func() { files{ownSales + "3.parquet": row("a", 6) + " FROM range(3)"}.Into(t, dir) },
		func() { must(t, os.RemoveAll(filepath.Join(dir, ownSales, "year=2025"))) },
	} {
		change()
		copied := mustOpen(t, dir, copying, false)
		want := salesOf(t, copied)
		if seen[want] {
			t.Errorf("a change left the rows as %s", want)
		}
		seen[want] = true
		for range 2 { // the second finds what the first kept
			inPlace := mustOpen(t, dir, o, true)
			if got := salesOf(t, inPlace); got != want {
				t.Errorf("got  %s\nwant %s", got, want)
			}
			if inPlace.Version != copied.Version || !reflect.DeepEqual(inPlace.Declared, copied.Declared) {
				t.Errorf("declared %+v, and the copy %+v", inPlace.Declared, copied.Declared)
			}
		}
	}
	copying.InPlace = true
	mustOpen(t, dir, copying, false)
}

func TestWideDecimalsKeepTheFinestScaleOfAnyFile(t *testing.T) {
	t.Parallel()
	dir, o := largeLake(t, files{
		ownSales + "1.parquet":   row("a", 1) + ", 1.25::DECIMAL(38, 2) AS amount, 0.125::DECIMAL(9, 3) AS fee",
		ownSales + "2.parquet":   row("a", 2) + ", 0.000007::DECIMAL(38, 6) AS Amount, 1::DECIMAL(38, 0) AS fee",
		ownSales + "[3].parquet": row("a", 3) + ", 7 AS amount",
		ownSales + "4.parquet":   row("a", 4),
	})
	for _, d := range []*source.Dataset{mustOpen(t, dir, o, true), mustOpen(t, dir, Options{CacheDir: t.TempDir(), Organization: "org"}, false)} {
		if got := salesOf(t, d); !strings.HasSuffix(got, " [[1 1.25 0.125] [2 7e-06 1] [3 7 <nil>] [4 <nil> <nil>]]") {
			t.Errorf("got %s", got)
		}
		if !d.Declared.Tables[1].Column("amount").IsWide() {
			t.Error("the column is not marked as wide")
		}
	}
}

func TestALakeWithARowThatIsNotTheTenantsIsCopied(t *testing.T) {
	t.Parallel()
	for _, stray := range []string{row("b", 2), row("A", 2), row("ab", 2) + " UNION ALL " + row("", 3),
		"SELECT NULL::TEXT AS connection_id, 2 AS n", "SELECT 2 AS n"} {
		dir, o := largeLake(t, files{ownSales + "1.parquet": row("a", 1), ownSales + "2.parquet": stray})
		if got := salesOf(t, mustOpen(t, dir, o, false)); !strings.HasSuffix(got, " [[1]]") {
			t.Errorf("beside %s: got %s", stray, got)
		}
	}
}

func TestNothingIsReadFromFilesThatChangedInPlace(t *testing.T) {
	t.Parallel()
	for name, change := range map[string]func(path string) error{
		"removed": os.Remove,
		"cut off": func(path string) error { return os.Truncate(path, 20) },
		"replaced by another tenant's": func(path string) error {
			other := files{"other": "SELECT 'b' AS connection_id, 'Secret' AS n"}.Into(t, t.TempDir())
			return os.Rename(filepath.Join(other, "other"), path)
		},
		"written again": func(path string) error { return os.Chtimes(path, time.Time{}, time.Now().Add(-time.Minute)) },
	} {
		dir, o := largeLake(t, files{ownSales + "1.parquet": row("a", 1)})
		dataset := mustOpen(t, dir, o, true)
		session := sessionOn(t, dataset)
		must(t, change(filepath.Join(dir, ownSales, "1.parquet")))
		_, err := session.Run(t.Context(), allSales, 0)
		_, _, guardedErr := session.RunGuarded(t.Context(), engine.Guarded{SQL: allSales.SQL, Catalog: dataset.Declared})
		if !errors.Is(err, engine.ErrChanged) || !errors.Is(guardedErr, engine.ErrChanged) || strings.Contains(fmt.Sprint(err, guardedErr), "Secret") {
			t.Errorf("a file that was %s gave %v, and behind the guard %v", name, err, guardedErr)
		}
	}
}

func TestDuringASyncALakeInPlaceServesOnlyWhileItsFilesLast(t *testing.T) {
	t.Parallel()
	dir, o := largeLake(t, files{ownSales + "1.parquet": row("a", 1)})
	before := salesOf(t, mustOpen(t, dir, o, true))
	files{ownSales + "2.parquet": row("a", 2), ownSales + "3.parquet": "PAR1"}.Into(t, dir)
	during := mustOpen(t, dir, o, true)
	if got := salesOf(t, during); got != before || len(during.Declared.Table("sales").Warnings) == 0 {
		t.Errorf("got %s, want %s with a warning", got, before)
	}
	must(t, os.Remove(filepath.Join(dir, ownSales, "1.parquet")))
	if _, err := Open(t.Context(), dir, "a", o); !strings.Contains(fmt.Sprint(err), "is cut off") {
		t.Errorf("got %v", err)
	}
}
