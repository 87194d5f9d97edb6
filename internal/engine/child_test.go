package engine_test

import (
	"context"
	"errors"
	"os"
	"runtime"
	"testing"
	"time"

	"assay/internal/catalog"
	"assay/internal/engine"
	"assay/internal/engine/enginetest"
)

// deaf runs for minutes, and does not notice being cancelled.
const deaf = "SELECT levenshtein(repeat('a', 900000), repeat('b', 900000))"

var noTables = &catalog.Catalog{Source: enginetest.Source}

func TestChildHasNoEnvironment(t *testing.T) {
	t.Parallel()
	got, err := engine.StartBareChild(t, engine.Limits{}).Run(t.Context(), "SELECT 1")
	if must(t, err); got.Title != "environment:" {
		t.Errorf("got %q", got.Title)
	}
}

func TestChildEndsAtEachLimit(t *testing.T) {
	t.Parallel()
	_, err := engine.StartBareChild(t, engine.Limits{Timeout: 300 * time.Millisecond}).Run(t.Context(), deaf)
	wantProblem(t, err, "--query-timeout")
	_, err = engine.StartBareChild(t, engine.Limits{Memory: 1 << 20, ResultBytes: 1}).Run(t.Context(), "SELECT length(repeat('x', 2000000000))")
	wantProblem(t, err, "--query-memory")
}

func TestBusyChildEndsAndTidiesUpWhenItsParentGoes(t *testing.T) {
	t.Parallel()
	child := engine.StartBareChild(t, engine.Limits{})
	// The system closes a dead process's pipes, and that is all the child sees of it.
	time.AfterFunc(200*time.Millisecond, func() { _ = child.Input.Close() })
	_, err := child.Run(t.Context(), deaf)
	wantProblem(t, err, "engine stop")
	if _, err := os.Stat(child.Folder()); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("the child's folder is still there: %v", err)
	}
}

func TestChildIsLazyWarmAndReplaced(t *testing.T) {
	t.Parallel()
	s := enginetest.Lease(t, full, noData, engine.Limits{})
	if run(t, s, "SELECT 1", 0); s.Child() != nil {
		t.Fatal("trusted SQL started a child")
	}
	guarded(t, s, noTables, "SELECT 1")
	first := s.Child()
	if runtime.GOOS != "windows" {
		must(t, first.Signal(os.Interrupt))
	}
	if guarded(t, s, noTables, "SELECT 2"); s.Child() != first {
		t.Error("the child did not stay warm")
	}
	must(t, first.Kill())
	wantRows(t, guarded(t, s, noTables, "SELECT 3"), "[[3]]")

	ctx, cancel := context.WithCancel(t.Context())
	time.AfterFunc(100*time.Millisecond, cancel)
	if _, _, err := s.RunGuarded(ctx, engine.Guarded{SQL: deaf, Catalog: noTables}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want a cancellation", err)
	}
	wantRows(t, guarded(t, s, noTables, "SELECT 4"), "[[4]]")
}
