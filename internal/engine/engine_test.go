package engine_test

import (
	"database/sql"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/duckdb/duckdb-go/v2"

	"assay/internal/access"
	"assay/internal/engine"
	"assay/internal/engine/enginetest"
	"assay/internal/query"
)

func newEngine(t testing.TB, limits engine.Limits) *engine.Engine {
	t.Helper()
	e := engine.New(engine.Options{CacheDir: t.TempDir(), Limits: limits})
	t.Cleanup(func() { must(t, e.Close()) })
	return e
}

func lease(t testing.TB, e *engine.Engine, a access.Access, d engine.Data) *engine.Session {
	t.Helper()
	s, err := e.Lease(t.Context(), a, d)
	must(t, err)
	t.Cleanup(s.Release)
	return s
}

func isOpen(s *engine.Session) bool { return s.DB().Ping() == nil }

func TestLeaseNeedsAccessToTheSource(t *testing.T) {
	t.Parallel()
	e := newEngine(t, engine.Limits{})
	for _, a := range []access.Access{{}, access.Full("test", "other"), access.Full("", enginetest.Source)} {
		_, err := e.Lease(t.Context(), a, noData)
		wantProblem(t, err, "Access is denied")
	}
}

func TestOneSessionIsBuiltForEachAccess(t *testing.T) {
	t.Parallel()
	e := newEngine(t, engine.Limits{})
	built := make([]*sql.DB, 8)
	var group sync.WaitGroup
	for i := range built {
		group.Go(func() {
			if s, err := e.Lease(t.Context(), full, noData); err == nil {
				built[i] = s.DB()
				s.Release()
			}
		})
	}
	group.Wait()
	warm := lease(t, e, full, noData).DB()
	for _, db := range built {
		if db != warm {
			t.Fatal("concurrent leases did not share one warm session")
		}
	}
	if lease(t, e, northOnly, noData).DB() == warm {
		t.Error("two access values share a session")
	}
}

func TestNewDataReplacesASessionAfterItsLastLease(t *testing.T) {
	t.Parallel()
	e := newEngine(t, engine.Limits{})
	before := enginetest.Data(t, "CREATE TABLE t AS SELECT 1")
	first, second := lease(t, e, full, before), lease(t, e, full, before)
	wantRows(t, run(t, lease(t, e, full, enginetest.Data(t, "CREATE TABLE t AS SELECT 2")), "FROM t", 0), "[[2]]")
	first.Release()
	first.Release()
	wantRows(t, run(t, second, "FROM t", 0), "[[1]]")
	if _, err := first.Run(t.Context(), query.Statement{SQL: "FROM t"}, 0); err == nil {
		t.Error("a released lease still runs queries")
	}
	if second.Release(); isOpen(second) {
		t.Error("the old session outlived its last lease")
	}
}

func TestOnlyAFatalErrorDropsTheSession(t *testing.T) {
	t.Parallel()
	e := newEngine(t, engine.Limits{})
	s := lease(t, e, full, noData)
	_, err := s.Run(t.Context(), query.Statement{SQL: "SELECT 'x'::INTEGER"}, 0)
	if wantProblem(t, err, "Could not convert string 'x'"); lease(t, e, full, noData).DB() != s.DB() {
		t.Error("an ordinary error dropped the session")
	}
	err = s.Fail(t.Context(), &duckdb.Error{Type: duckdb.ErrorTypeFatal, Msg: "FATAL Error: database has been invalidated"})
	if wantProblem(t, err, "engine stop"); lease(t, e, full, noData).DB() == s.DB() {
		t.Error("a broken session was leased again")
	}
}

func TestAFailedOpenIsNotKept(t *testing.T) {
	t.Parallel()
	e, path := newEngine(t, engine.Limits{}), filepath.Join(t.TempDir(), "late.duckdb")
	data := engine.Data{Source: enginetest.Source, Mounts: []engine.Mount{{Table: "t", Database: path, Relation: "r"}}}
	_, err := e.Lease(t.Context(), full, data)
	if wantProblem(t, err, "could not be read"); strings.Contains(err.Error(), path) {
		t.Errorf("the error names a path: %v", err)
	}
	enginetest.Data(t, "ATTACH '"+path+"'; CREATE TABLE late.r AS SELECT 5")
	wantRows(t, run(t, lease(t, e, full, data), "FROM t", 0), "[[5]]")
}

func TestTheLongestIdleSessionIsEvicted(t *testing.T) {
	t.Parallel()
	// Three empty sessions fit, and four do not.
	e := newEngine(t, engine.Limits{TotalMemory: 56 << 20})
	var all []*engine.Session
	for i, organization := range []string{"leased", "old", "recent", "new"} {
		all = append(all, lease(t, e, access.Full(organization, enginetest.Source), noData))
		if i > 0 {
			all[i].Release()
		}
	}
	for i, want := range []bool{true, false, true, true} {
		if isOpen(all[i]) != want {
			t.Errorf("session %d: open should be %v", i, want)
		}
	}
}

func TestManySmallSessionsAreNotAllKept(t *testing.T) {
	t.Parallel()
	e := newEngine(t, engine.Limits{})
	all := make([]*engine.Session, 49)
	for i := range all {
		all[i] = lease(t, e, access.Full(strconv.Itoa(i), enginetest.Source), noData)
		all[i].Release()
	}
	if isOpen(all[0]) || !isOpen(all[1]) {
		t.Error("only the oldest of 49 sessions should be closed")
	}
}

func TestASessionThatNobodyUsesIsClosed(t *testing.T) {
	t.Parallel()
	e := newEngine(t, engine.Limits{Idle: time.Millisecond})
	held, shared := lease(t, e, full, noData), lease(t, e, full, noData)
	shared.Release()
	idle := lease(t, e, access.Full("other", enginetest.Source), noData)
	for idle.Release(); isOpen(idle); {
		time.Sleep(time.Millisecond)
	}
	wantRows(t, run(t, held, "SELECT 1", 0), "[[1]]")
}

func TestCloseWaitsForNoLeaseAndBreaksNone(t *testing.T) {
	t.Parallel()
	e := newEngine(t, engine.Limits{})
	s := lease(t, e, full, noData)
	must(t, e.Close())
	wantRows(t, run(t, s, "SELECT 1", 0), "[[1]]")
	if s.Release(); isOpen(s) {
		t.Error("the session outlived the engine and its lease")
	}
	if _, err := e.Lease(t.Context(), full, noData); err == nil {
		t.Error("a closed engine gave a lease")
	}
}

func BenchmarkSession(b *testing.B) {
	data := enginetest.Data(b, ordersSQL)
	warm := lease(b, newEngine(b, engine.Limits{}), full, data)
	c, dir := catalogOf(b, warm, "orders"), b.TempDir()
	for name, ask := range map[string]func(testing.TB, *engine.Session){
		"trusted": func(t testing.TB, s *engine.Session) { run(t, s, northTotal, 0) },
		"guarded": func(t testing.TB, s *engine.Session) { guarded(t, s, c, northTotal) },
	} {
		b.Run(name+"/warm", func(b *testing.B) {
			for b.Loop() {
				ask(b, warm)
			}
		})
		b.Run(name+"/cold", func(b *testing.B) {
			for b.Loop() {
				e := engine.New(engine.Options{CacheDir: dir})
				s := lease(b, e, full, data)
				ask(b, s)
				s.Release()
				must(b, e.Close())
			}
		})
	}
}
