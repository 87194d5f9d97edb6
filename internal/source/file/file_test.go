package file_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"assay/internal/source/cache"
	"assay/internal/source/file"
)

func TestFileIsReadOnceUntilItChanges(t *testing.T) {
	t.Parallel()
	path, o := filepath.Join(folder(t, map[string]string{"t.csv": "n\n1\n"}), "t.csv"), options(t)
	first := mustOpen(t, o, path)
	info, err := os.Stat(path)
	check(t, err)

	// With its size and time as they were, the file is not looked into.
	check(t, os.WriteFile(path, []byte("n\n2\n"), 0o600))
	check(t, os.Chtimes(path, info.ModTime(), info.ModTime()))
	if again := mustOpen(t, o, path); !reflect.DeepEqual(first, again) {
		t.Errorf("the cache gave %+v for %+v", again, first)
	}

	check(t, os.Chtimes(path, info.ModTime(), info.ModTime().Add(time.Second)))
	changed := mustOpen(t, o, path)
	expect(t, query(t, changed, "FROM t"), "2")
	if changed.Version == first.Version {
		t.Error("the version did not change")
	}

	store, err := cache.Open(o.CacheDir, o.Organization)
	check(t, err)
	store.Sweep(time.Now().Add(2 * time.Hour))
	left, err := filepath.Glob(store.Path("*"))
	check(t, err)
	expect(t, fmt.Sprint(left), fmt.Sprint([]string{changed.Mounts[0].Database}))

	check(t, os.Remove(left[0]))
	expect(t, query(t, mustOpen(t, o, path), "FROM t"), "2")
}

func TestConcurrentOpensShareOneDatabase(t *testing.T) {
	t.Parallel()
	dir, o := folder(t, map[string]string{"a_1.csv": "x,n\np,1\n", "a_2.csv": "x,n\nq,2\n"}), options(t)
	var group errgroup.Group
	for range 3 {
		group.Go(func() error {
			_, err := file.Open(t.Context(), []string{dir, filepath.Join(dir, "a_1.csv")}, o)
			return err
		})
	}
	check(t, group.Wait())
	expect(t, query(t, mustOpen(t, o, dir), "SELECT sum(n) FROM a"), "3")
}

func TestProgressAndCancelling(t *testing.T) {
	t.Parallel()
	dir, o := folder(t, map[string]string{"t.csv": "name,price\n" + strings.Repeat(strings.Repeat("x", 200)+",$1.50\n", 12_000)}), options(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	o.Progress = func(string, int64, int64) { cancel() }
	if _, err := file.Open(ctx, []string{dir}, o); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled import gave %v", err)
	}
	left, err := filepath.Glob(filepath.Join(o.CacheDir, "*", "*"))
	check(t, err)
	expect(t, fmt.Sprint(left), "[]")

	var fractions []float64
	o.Progress = func(_ string, done, total int64) { fractions = append(fractions, float64(done)/float64(total)) }
	expect(t, query(t, mustOpen(t, o, dir), "SELECT sum(price) FROM t"), "18000.0")
	if len(fractions) < 3 || !slices.IsSorted(fractions) || slices.Index(fractions, 1) != len(fractions)-1 {
		t.Errorf("progress went %v", fractions)
	}
}

func TestBadFilesAreNamedWithCauseAndRemedy(t *testing.T) {
	t.Parallel()
	dir := folder(t, map[string]string{
		"picture.csv": "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00\x01\x02", "letter.txt": "Dear Ann,\nall is well.\nBo\n",
		"cut.parquet": "PAR1\x15\x00\x15\x02", "cut.xlsx": "PK\x03\x04\x14\x00\x00\x00", "mixed.csv": "a\nJosé\nZoë\nM\xfcller\n",
	})
	for name, words := range map[string][]string{
		"absent.csv":  {"no such file", "Check the path"},
		"picture.csv": {"no format that Assay knows", "Save the data as"},
		"letter.txt":  {"no format that Assay knows", "Save the data as"},
		"cut.parquet": {"cut off", "again"},
		"cut.xlsx":    {"cut off", "again"},
		"mixed.csv":   {"UTF-8", "--encoding"},
	} {
		_, err := file.Open(t.Context(), []string{filepath.Join(dir, name)}, options(t))
		expectWords(t, fmt.Sprint(err), append(words, name)...)
	}
	_, err := file.Open(t.Context(), []string{dir}, file.Options{DateOrder: "myd"})
	expectWords(t, fmt.Sprint(err), "--date-order", "myd", "dmy")
}
