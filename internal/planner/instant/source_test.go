package instant_test

import (
	"os"
	"testing"
	"time"

	"assay/internal/access"
	"assay/internal/answer/readas"
	"assay/internal/catalog"
	"assay/internal/engine"
	"assay/internal/engine/enginetest"
	"assay/internal/infer"
	"assay/internal/planner"
	"assay/internal/planner/instant"
	"assay/internal/query"
	"assay/internal/source"
	"assay/internal/table"
	"assay/internal/values"
)

var today = query.DateOf(time.Date(2025, 3, 12, 0, 0, 0, 0, time.UTC))

// fixture is a source with its inferred catalog, and a planner over both.
type fixture struct {
	session *engine.Session
	scope   query.Scope
	planner *instant.Planner
}

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func open(t testing.TB, name string) fixture {
	t.Helper()
	return openSQL(t, setupOf(t, name))
}

func setupOf(t testing.TB, name string) string {
	t.Helper()
	return string(must(os.ReadFile("testdata/" + name + ".sql"))(t))
}

func openSQL(t testing.TB, setup string) fixture {
	t.Helper()
	dataset := &source.Dataset{Data: enginetest.Data(t, setup), Declared: &catalog.Catalog{Source: enginetest.Source}}
	f := fixture{scope: query.Scope{Access: access.Full("test", enginetest.Source), Today: today}}
	f.session = enginetest.Lease(t, f.scope.Access, dataset.Data, engine.Limits{})
	for _, mount := range dataset.Mounts {
		all := f.run(t, query.Statement{SQL: "FROM " + mount.Table})
		declared := &catalog.Table{Name: mount.Table, Rows: all.TotalRows}
		for _, c := range all.Columns {
			declared.Columns = append(declared.Columns, &catalog.Column{Name: c.Name, Type: c.Type})
		}
		dataset.Declared.Tables = append(dataset.Declared.Tables, declared)
	}
	f.scope.Catalog = must(infer.Catalog(t.Context(), f.session, dataset))(t)
	f.planner = instant.New(f.scope.Catalog, must(values.Open(t.Context(), f.session, f.scope, "1", t.TempDir()))(t))
	return f
}

func (f fixture) run(t testing.TB, s query.Statement) table.Table {
	t.Helper()
	return must(f.session.Run(t.Context(), s, 1000))(t)
}

// ask plans the turns of one thread, and returns the last decision.
func (f fixture) ask(t testing.TB, turns ...string) (d planner.Decision) {
	t.Helper()
	var previous *planner.Decision
	for _, question := range turns {
		d = must(f.planner.Decide(t.Context(), planner.Request{Question: question, Today: today, Previous: previous}))(t)
		if kept := d; d.Intent == planner.Data {
			previous = &kept
		}
	}
	return d
}

func (f fixture) compile(t testing.TB, d planner.Decision) *query.Compiled {
	t.Helper()
	return must(query.Compile(t.Context(), *d.Plan.Steps[0].Query, f.scope, query.DuckDB))(t)
}

func (f fixture) reading(t testing.TB, d planner.Decision) string {
	t.Helper()
	return readas.Question(must(query.Resolve(t.Context(), *d.Plan.Steps[0].Query, f.scope))(t), f.scope, d.Language)
}
