package engine_test

import (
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

	"assay/internal/access"
	"assay/internal/catalog"
	"assay/internal/engine"
	"assay/internal/engine/enginetest"
	"assay/internal/sqltree"
	"assay/internal/table"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v (%v)", err, errors.Unwrap(err))
	}
}

// catalogOf lists the named tables of a session.
func catalogOf(t testing.TB, s *engine.Session, tables ...string) *catalog.Catalog {
	t.Helper()
	c := &catalog.Catalog{Source: enginetest.Source}
	for _, name := range tables {
		known := &catalog.Table{Name: name}
		for _, column := range run(t, s, "FROM "+sqltree.QuoteName(name)+" LIMIT 0", 0).Columns {
			known.Columns = append(known.Columns, &catalog.Column{Name: column.Name, Type: column.Type})
		}
		c.Tables = append(c.Tables, known)
	}
	return c
}

func guarded(t testing.TB, s *engine.Session, c *catalog.Catalog, sql string) table.Table {
	t.Helper()
	result, _, err := s.RunGuarded(t.Context(), engine.Guarded{SQL: sql, Catalog: c})
	if err != nil {
		t.Errorf("%s: %v (%v)", sql, err, errors.Unwrap(err))
	}
	return result
}

func TestCellsSurviveTheTripFromTheChild(t *testing.T) {
	t.Parallel()
	s := enginetest.Lease(t, full, noData, engine.Limits{})
	checkCells(t, func(sql string) table.Table { return guarded(t, s, noTables, sql) })
}

func TestEverydaySQL(t *testing.T) {
	t.Parallel()
	s, _ := enginetest.Open(t, `CREATE TABLE sales AS FROM (VALUES
		(1, 'Ann', DATE '2024-01-15', 10.5), (2, 'Bob', DATE '2024-02-01', 20), (3, 'Ann', DATE '2024-02-20', 30))
		v(id, "Customer Name", day, amount)`)
	c := catalogOf(t, s, "sales")
	text, err := os.ReadFile("testdata/everyday.txt")
	must(t, err)
	for line := range strings.Lines(string(text)) {
		if sql, want, ok := strings.Cut(strings.TrimSpace(line), " ⇒ "); ok {
			if got := fmt.Sprint(guarded(t, s, c, sql).Rows); got != want {
				t.Errorf("%s: got %s, want %s", sql, got, want)
			}
		}
	}
}

func TestGuardedResultIsCutAndTellsWhatWasRead(t *testing.T) {
	t.Parallel()
	s, _ := enginetest.Open(t, ordersSQL)
	got, usage, err := s.RunGuarded(t.Context(), engine.Guarded{
		SQL: "SELECT ID FROM Orders ORDER BY amount DESC; -- largest first", Catalog: catalogOf(t, s, "orders", "payroll"), MaxRows: 2,
	})
	must(t, err)
	wantRows(t, got, "[[3] [2]]")
	if got.TotalRows != 3 || !slices.Equal(usage.Tables, []string{"orders"}) || len(usage.Columns) != 2 || usage.Columns[1].Column != "amount" {
		t.Errorf("got %d rows in all and usage %+v", got.TotalRows, usage)
	}
}

func TestGuardedSQLSpillsAndKeepsToTheResultLimit(t *testing.T) {
	t.Parallel()
	s := enginetest.Lease(t, full, noData, engine.Limits{Memory: smallMemory, ResultBytes: 1000})
	wantRows(t, guarded(t, s, noTables, largeSort), "[[6000000 6000000]]")
	_, _, err := s.RunGuarded(t.Context(), engine.Guarded{SQL: "FROM range(100)", Catalog: noTables})
	wantProblem(t, err, "--max-result-bytes")
}

func TestUnknownNamesListThoseThatExist(t *testing.T) {
	t.Parallel()
	s := enginetest.Lease(t, northOnly, enginetest.Data(t, ordersSQL), engine.Limits{})
	c := catalogOf(t, s, "orders", "payroll")
	for sql, want := range map[string]string{
		"FROM ordres":                          "tables: orders, payroll.",
		"SELECT total FROM orders":             "The columns of orders are id, region, amount.",
		"SELECT o.total FROM orders o":         "The columns of orders are id, region, amount.",
		"FROM orders JOIN payroll USING (who)": "The columns of payroll are salary.",
	} {
		_, _, err := s.RunGuarded(t.Context(), engine.Guarded{SQL: sql, Catalog: c})
		wantProblem(t, err, want)
	}
}

func TestInputsAreTablesForOneStatement(t *testing.T) {
	t.Parallel()
	s, _ := enginetest.Open(t, ordersSQL)
	c := catalogOf(t, s, "orders", "payroll")
	day := time.Date(2024, 5, 6, 0, 0, 0, 0, time.UTC)
	step := table.Table{
		Columns: []table.Column{
			{Name: "id", Type: table.Integer}, {Name: `a "b"`, Type: table.Text}, {Name: "n", Type: table.Number},
			{Name: "ok", Type: table.Boolean}, {Name: "on", Type: table.Date}, {Name: "at", Type: table.Timestamp},
		},
		Rows:      [][]any{{int64(1), "x", 1.5, true, day, day.Add(time.Hour)}, {int64(2), nil, nil, nil, nil, nil}},
		TotalRows: 2,
	}
	g := engine.Guarded{SQL: "SELECT p.* FROM payroll p JOIN orders USING (id) ORDER BY id", Catalog: c, Inputs: map[string]table.Table{"payroll": step}}
	got, usage, err := s.RunGuarded(t.Context(), g)
	if must(t, err); !reflect.DeepEqual(got, step) || !slices.Equal(usage.Tables, []string{"orders"}) {
		t.Errorf("got %+v from %v", got, usage.Tables)
	}
	wantRows(t, guarded(t, s, c, "FROM payroll"), "[[SECRET]]")

	step.TotalRows = 9
	g.Inputs["payroll"] = step
	_, _, err = s.RunGuarded(t.Context(), g)
	wantProblem(t, err, "only 2 of its 9 rows")
}

func TestTheSandboxGetsOnlyFilesThatAreWhollyVisible(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		access access.Access
		more   string
		change func(*engine.Data)
		copied bool
	}{
		"all mounted":      {full, "", func(*engine.Data) {}, false},
		"restricted":       {northOnly, "", func(*engine.Data) {}, true},
		"unmounted table":  {full, "", func(d *engine.Data) { d.Mounts = d.Mounts[:1] }, true},
		"unmounted column": {full, "", func(d *engine.Data) { d.Mounts[0].Columns = d.Mounts[0].Columns[:3] }, true},
		"a view":           {full, "CREATE VIEW v AS FROM payroll", func(*engine.Data) {}, true},
	} {
		data := enginetest.Data(t, ordersSQL+c.more)
		c.change(&data)
		s := enginetest.Lease(t, c.access, data, engine.Limits{})
		files := engine.OpenSandbox(t, s, catalogOf(t, s, "orders")).Files
		if copied := !slices.Contains(files, data.Mounts[0].Database); copied != c.copied {
			t.Errorf("%s: copied is %v", name, copied)
		}
	}
}

func TestARowFilterReachesLinkedTablesAsTheCatalogChanges(t *testing.T) {
	t.Parallel()
	data := enginetest.Data(t, ordersSQL+"CREATE TABLE lines AS FROM (VALUES (1), (1), (3)) v(order_id)")
	s := enginetest.Lease(t, northOnly, data, engine.Limits{})
	c := catalogOf(t, s, "orders", "lines")
	wantRows(t, guarded(t, s, c, "SELECT count(*) FROM lines"), "[[3]]")
	c.Links = []catalog.Link{{Name: "order", From: "lines", FromColumns: []string{"order_id"}, To: "orders", ToColumns: []string{"id"}}}
	wantRows(t, guarded(t, s, c, "SELECT count(*) FROM lines"), "[[2]]")
}

func TestGuardedSQLReadsACopyOfParquet(t *testing.T) {
	t.Parallel()
	s := enginetest.Lease(t, full, parquetData(t), engine.Limits{})
	wantRows(t, guarded(t, s, catalogOf(t, s, `my "sales"`), `FROM "my ""sales"""`), "[[7]]")
}

func TestATableIsCopiedOnceAndOnlyWhenRead(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	e := engine.New(engine.Options{CacheDir: dir})
	t.Cleanup(func() { must(t, e.Close()) })
	s := lease(t, e, northOnly, enginetest.Data(t, ordersSQL))
	c := catalogOf(t, s, "orders", "payroll")
	for _, step := range []struct {
		sql    string
		copies int
	}{{"SELECT 1", 0}, {northTotal, 1}, {northTotal, 1}, {"FROM orders, payroll", 2}} {
		guarded(t, s, c, step.sql)
		if copies, err := filepath.Glob(filepath.Join(dir, "visible", "*", "*", "*")); err != nil || len(copies) != step.copies {
			t.Errorf("after %s: got %v, %v", step.sql, copies, err)
		}
	}
	// An engine that never opened the source, as after a restart, removes them too.
	later := engine.New(engine.Options{CacheDir: dir})
	t.Cleanup(func() { must(t, later.Close()) })
	for i, source := range []string{"another", northOnly.Sources[0]} {
		must(t, later.Forget(source))
		if copies, _ := filepath.Glob(filepath.Join(dir, "visible", "*", "*", "*")); len(copies) != 2-2*i {
			t.Errorf("with %s forgotten: got %v", source, copies)
		}
	}
}

func TestEnginesShareOneCacheButNoRows(t *testing.T) {
	t.Parallel()
	dir, data := t.TempDir(), enginetest.Data(t, ordersSQL)
	c := catalogOf(t, enginetest.Lease(t, full, data, engine.Limits{}), "orders")
	large := northOnly
	large.RowFilters = []access.RowFilter{{Table: "orders", Condition: "amount > 15"}}
	var group errgroup.Group
	for i, want := range []string{"[[2 30]]", "[[2 420]]", "[[2 30]]", "[[2 420]]"} {
		group.Go(func() error {
			e := engine.New(engine.Options{CacheDir: dir})
			s, err := e.Lease(t.Context(), []access.Access{northOnly, large}[i%2], data)
			if err != nil {
				return err
			}
			wantRows(t, guarded(t, s, c, northTotal), want)
			s.Release()
			return e.Close()
		})
	}
	must(t, group.Wait())
	if left, err := os.ReadDir(dir + "/scratch"); err != nil || len(left) > 0 {
		t.Errorf("scratch files were left: %v, %v", left, err)
	}
}

func TestAdmitChecksButDoesNotRun(t *testing.T) {
	t.Parallel()
	s := enginetest.Lease(t, full, noData, engine.Limits{})
	must(t, s.Admit(t.Context(), engine.Guarded{SQL: "SELECT 'x'::INTEGER", Catalog: noTables}))
	if s.Admit(t.Context(), engine.Guarded{SQL: "FROM read_text('notes.txt')", Catalog: noTables}) == nil {
		t.Error("a statement that reads a file was admitted")
	}
}
