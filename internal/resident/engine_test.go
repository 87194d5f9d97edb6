package resident_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"assay/internal/engine"
	"assay/internal/query"
	"assay/internal/query/querytest"
	"assay/internal/rollup"
	"assay/internal/sqltree"
)

func TestNoRowsAreServedOnceAFileHasChanged(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "lines.parquet")
	querytest.OpenDuckDB(t, "COPY (SELECT 'P' || i % 3 AS product, i AS units FROM range(2000) r(i)) TO "+sqltree.QuoteText(path))
	file, err := os.Stat(path)
	querytest.Must(t, err)
	scope := querytest.Scope(t, `tables: [{name: lines, rows: 2000, columns: [
  {name: product, type: text, role: category, stats: {distinct: 3}}, {name: units, type: integer, role: measure}]}]`)
	e := engine.New(engine.Options{CacheDir: t.TempDir(),
		Rollups: rollup.Options{Builds: true, Budget: rollup.Budget{LeastRows: 1000, LeastTime: time.Nanosecond}}})
	defer e.Close()
	session, err := e.Lease(t.Context(), scope.Access, engine.Data{Source: scope.Catalog.Source, Version: "1", Rollups: t.TempDir(),
		Mounts: []engine.Mount{{Table: "lines", Parquet: []string{path},
			Stamps: []engine.Stamp{{Size: file.Size(), Modified: file.ModTime().UnixNano()}}}}})
	querytest.Must(t, err)
	defer session.Release()
	q, err := query.Parse([]byte(`{measures: [{agg: sum, field: units}], dimensions: [{field: product}]}`))
	querytest.Must(t, err)
	prepared, err := session.Prepare(t.Context(), q, scope)
	querytest.Must(t, err)
	// The first run has the rollup built, and the second has it loaded.
	for range 2 {
		_, err := session.Execute(t.Context(), prepared, 0)
		querytest.Must(t, err)
		session.AwaitRollups()
	}
	querytest.Must(t, os.Chtimes(path, time.Time{}, file.ModTime().Add(time.Hour)))
	if got, err := session.Execute(t.Context(), prepared, 0); !errors.Is(err, engine.ErrChanged) {
		t.Errorf("got %v, %v", got.Rows, err)
	}
}
