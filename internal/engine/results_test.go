package engine_test

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"assay/internal/access"
	"assay/internal/engine"
	"assay/internal/engine/enginetest"
	"assay/internal/query"
	"assay/internal/query/querytest"
	"assay/internal/table"
)

const numbersYAML = `tables: [{name: numbers, rows: 100, columns: [{name: n, type: integer, role: measure}]}]`

// cachedNumbers is a source on an engine that keeps results.
type cachedNumbers struct {
	*testing.T
	engine *engine.Engine
	data   engine.Data
	scope  query.Scope
}

func newCachedNumbers(t *testing.T, room int64) cachedNumbers {
	c := cachedNumbers{T: t, engine: engine.New(engine.Options{CacheDir: t.TempDir(), ResultCache: room}), scope: querytest.Scope(t, numbersYAML)}
	t.Cleanup(func() { must(t, c.engine.Close()) })
	return c.upTo(100)
}

func (c cachedNumbers) upTo(n int) cachedNumbers {
	c.data = enginetest.Data(c, fmt.Sprintf("CREATE TABLE numbers AS FROM range(%d) t(n)", n))
	c.data.Source = c.scope.Catalog.Source
	return c
}

// run takes SQL, or a typed query in braces.
func (c cachedNumbers) run(text string) (result table.Table, isCached bool) {
	s := lease(c, c.engine, c.scope.Access, c.data)
	ctx, served := engine.Noting(c.Context())
	var err error
	if strings.HasPrefix(text, "{") {
		result, err = executeTyped(ctx, s, text, c.scope)
	} else {
		result, _, err = s.RunGuarded(ctx, engine.Guarded{SQL: text, Catalog: c.scope.Catalog})
	}
	must(c, err)
	return result, *served == engine.FromCache
}

func executeTyped(ctx context.Context, s *engine.Session, text string, scope query.Scope) (table.Table, error) {
	q, err := query.Parse([]byte(text))
	if err != nil {
		return table.Table{}, err
	}
	prepared, err := s.Prepare(ctx, q, scope)
	if err != nil {
		return table.Table{}, err
	}
	return s.Execute(ctx, prepared, 0)
}

func (c cachedNumbers) want(text string, cell int64, cached bool) {
	c.Helper()
	got, isCached := c.run(text)
	if got.Rows[0][0] != cell || isCached != cached {
		c.Errorf("%s gave %v (cached: %v), want %d (%v)", text, got.Rows, isCached, cell, cached)
	}
	got.Rows[0][0] = nil // A caller may change what it was given.
}

func TestAResultServesOnlyTheSameDataAndAccess(t *testing.T) {
	t.Parallel()
	for _, text := range []string{"{measures: [{agg: max, field: n}]}", "SELECT max(n) FROM numbers"} {
		c := newCachedNumbers(t, engine.DefaultResultCache)
		c.want(text, 99, false)
		c.want(text, 99, true)
		c.want(text, 99, true)
		restricted, stranger := c, c
		restricted.scope.Access.RowFilters = []access.RowFilter{{Table: "numbers", Condition: "n < 10"}}
		restricted.want(text, 9, false)
		stranger.scope.Access.Organization = "another"
		stranger.want(text, 99, false)
		must(t, c.engine.Forget(c.data.Source))
		c.want(text, 99, false)
		c.upTo(50).want(text, 49, false)
	}
}

func TestSQLThatChangesByItselfIsNeverCached(t *testing.T) {
	t.Parallel()
	c := newCachedNumbers(t, engine.DefaultResultCache)
	for _, text := range []string{"SELECT RANDOM()", `SELECT "now"()`, "SELECT current_date", "FROM numbers USING SAMPLE 3", "SELECT localtimestamp"} {
		c.run(text)
		if _, isCached := c.run(text); isCached {
			t.Errorf("%s was cached", text)
		}
	}
	allowed, err := os.ReadFile("../sqltree/allowed/functions.txt")
	must(t, err)
	unsteady := querytest.Rows(t.Context(), t, querytest.OpenDuckDB(t, "SELECT 1"), query.Statement{
		SQL: "SELECT DISTINCT function_name, coalesce(macro_definition, 'random') FROM duckdb_functions() WHERE stability IS DISTINCT FROM 'CONSISTENT' " +
			"AND function_type IN ('scalar', 'macro') AND function_name <> 'error'"})
	for _, f := range unsteady {
		if slices.Contains(strings.Fields(string(allowed)), f[0]) && engine.ChangesByItself(f[1]) && !engine.ChangesByItself(f[0]) {
			t.Errorf("%s would be cached", f[0])
		}
	}
}

func TestCallersWhoMeetShareOneRun(t *testing.T) {
	t.Parallel()
	c := newCachedNumbers(t, engine.DefaultResultCache)
	var runs atomic.Int32
	var callers sync.WaitGroup
	for range 20 {
		callers.Go(func() {
			if _, isCached := c.run("{measures: [{agg: sum, field: n}]}"); !isCached {
				runs.Add(1)
			}
		})
	}
	if callers.Wait(); runs.Load() != 1 {
		t.Errorf("it ran %d times", runs.Load())
	}
}

func TestTheOldestResultsMakeRoom(t *testing.T) {
	t.Parallel()
	c := newCachedNumbers(t, 20<<10)
	below := func(n int64) string {
		return fmt.Sprintf("{measures: [{agg: count, table: numbers}], filters: [{field: n, op: lt, values: [%d]}]}", n)
	}
	for n := range int64(25) {
		c.want(below(n), n, false)
	}
	c.want(below(24), 24, true)
	c.want(below(0), 0, false)
	for range 2 {
		c.want("{table: numbers, dimensions: [{field: n}], order: [{by: n}]}", 0, false)
	}
}
