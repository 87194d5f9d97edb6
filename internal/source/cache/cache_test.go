package cache_test

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"assay/internal/source/cache"
)

func open(t *testing.T, dir, organization string) *cache.Store {
	t.Helper()
	store, err := cache.Open(dir, organization)
	if err != nil {
		t.Fatal(err)
	}
	return store
}

func fill(ctx context.Context, db *sql.DB) error {
	_, err := db.ExecContext(ctx, "CREATE TABLE t AS SELECT 1 AS n")
	return err
}

func countFiles(store *cache.Store) int {
	entries, _ := os.ReadDir(filepath.Dir(store.Path("any")))
	return len(entries)
}

func TestRacingBuildsLeaveOneFileForOneOrganization(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "it's 100%")
	store := open(t, dir, "one")
	var group errgroup.Group
	for range 3 {
		group.Go(func() error {
			_, err := store.Build(t.Context(), "key", fill)
			return err
		})
	}
	if err := group.Wait(); err != nil || !store.Has("key") || countFiles(store) != 1 {
		t.Fatalf("error %v, %d files", err, countFiles(store))
	}
	if _, err := store.Build(t.Context(), "key", nil); err != nil {
		t.Errorf("a second build: %v", err)
	}
	if open(t, dir, "two").Has("key") {
		t.Error("another organization sees the database")
	}
}

func TestFailedBuildLeavesNothing(t *testing.T) {
	t.Parallel()
	store, broken := open(t, t.TempDir(), "one"), errors.New("broken")
	_, err := store.Build(t.Context(), "key", func(ctx context.Context, db *sql.DB) error { return errors.Join(fill(ctx, db), broken) })
	if !errors.Is(err, broken) || countFiles(store) != 0 {
		t.Errorf("error %v, %d files", err, countFiles(store))
	}
}

func TestSweepWaitsAndSparesWhatIsKept(t *testing.T) {
	t.Parallel()
	store := open(t, t.TempDir(), "one")
	for _, key := range []string{"old", "wanted"} {
		if _, err := store.Build(t.Context(), key, fill); err != nil {
			t.Fatal(err)
		}
		store.Retire(key)
	}
	store.Keep("wanted")
	if store.Sweep(time.Now()); !store.Has("old") {
		t.Error("a database was removed while another process might be opening it")
	}
	if store.Sweep(time.Now().Add(2 * time.Hour)); !store.Has("wanted") || countFiles(store) != 1 {
		t.Errorf("%d files are left", countFiles(store))
	}
}

func TestSweepRemovesWhatGoesUnused(t *testing.T) {
	t.Parallel()
	store, longAgo := open(t, t.TempDir(), "one"), time.Now().AddDate(0, 0, -40)
	for _, key := range []string{"unused", "used"} {
		path, err := store.Build(t.Context(), key, fill)
		if err = errors.Join(err, store.Save(key, 1), os.Chtimes(path, longAgo, longAgo),
			os.Chtimes(filepath.Join(filepath.Dir(path), key+".json"), longAgo, longAgo)); err != nil {
			t.Fatal(err)
		}
	}
	isWhole := func() bool { return store.Has("used") && store.Load("used", new(int)) }
	isWhole()
	if store.Sweep(time.Now()); !isWhole() || countFiles(store) != 2 {
		t.Errorf("%d files are left", countFiles(store))
	}
}

func TestAQuestionMarkInThePathGetsItsCause(t *testing.T) {
	t.Parallel()
	if _, err := cache.Open(filepath.Join(t.TempDir(), "what?"), "one"); !strings.Contains(fmt.Sprint(err), "question mark") {
		t.Errorf("got %v", err)
	}
}
