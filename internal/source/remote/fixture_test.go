package remote_test

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"assay/internal/analyst"
	"assay/internal/analyze"
	"assay/internal/answer"
	"assay/internal/auth"
	"assay/internal/catalog"
	"assay/internal/engine"
	"assay/internal/plan"
	"assay/internal/plan/plantest"
	"assay/internal/planner"
	"assay/internal/query"
	"assay/internal/source/database/databasetest"
	"assay/internal/source/database/warehousetest"
	"assay/internal/source/remote"
	"assay/internal/store/storetest"
	"assay/internal/thread"
	"assay/internal/workspace"
)

func TestMain(m *testing.M) {
	engine.ServeIfChild()
	m.Run()
}

var (
	caller = auth.Caller{Organization: "first", ID: "ana", Role: auth.Member}
	quiet  = slog.New(slog.DiscardHandler)
	today  = time.Date(2025, time.January, 15, 9, 0, 0, 0, time.UTC)
)

// desk asks some sources as a server does: it opens them for each request, at a time that the test sets.
type desk struct {
	t       *testing.T
	pool    *workspace.Pool
	watcher *workspace.Watcher
	config  workspace.Config
	sources []workspace.Source
	passed  atomic.Int64
}

func newDesk(t *testing.T, limits engine.Limits, adjustments ...func(*workspace.Config)) *desk {
	d := &desk{t: t}
	d.config = workspace.Config{CacheDir: t.TempDir(), Store: storetest.SQLite(t)(), Log: quiet, Today: query.DateOf(today),
		Now: func() time.Time { return today.Add(time.Duration(d.passed.Load())) }, MaxRows: 500, Limits: limits, Analyze: analyze.Run}
	for _, adjust := range adjustments {
		adjust(&d.config)
	}
	d.pool = workspace.NewPool(d.config)
	d.watcher = d.pool.Watcher(workspace.Lakes{})
	t.Cleanup(func() { must(t, d.pool.Close()) })
	return d
}

func origin(t *testing.T, url string, choice remote.Choice) workspace.Database {
	address, tables, err := remote.Parse(slices.Concat(databasetest.Kinds, warehousetest.Kinds), url)
	must(t, err)
	choice.Tables = append(choice.Tables, tables...)
	return workspace.Database{Address: address, Choice: choice}
}

func (d *desk) with(name string, o workspace.Origin) *desk {
	d.sources = append(d.sources, d.watcher.Watch(workspace.Source{ID: name, Name: name, Origin: o}))
	return d
}

func on(t *testing.T, db *databasetest.DB) *desk {
	return newDesk(t, engine.Limits{}).with("erp", origin(t, db.URL, remote.Choice{}))
}

func (d *desk) Planners(ctx context.Context) ([]planner.Planner, plan.Runner, error) {
	w, err := d.pool.Open(ctx, workspace.Request{Caller: caller, Sources: d.sources})
	if err != nil {
		return nil, plan.Runner{}, err
	}
	d.t.Cleanup(w.Release)
	return w.Planners, w.Runner, nil
}

func (d *desk) Runner(ctx context.Context) (plan.Runner, error) {
	_, r, err := d.Planners(ctx)
	return r, err
}

func (d *desk) runner() plan.Runner {
	d.t.Helper()
	r, err := d.Runner(d.t.Context())
	must(d.t, err)
	return r
}

func (d *desk) catalog() *catalog.Catalog { return d.runner().Scope.Catalog }

func (d *desk) analyst() analyst.Analyst { return analyst.Analyst{Data: d, Log: quiet, Now: time.Now} }

func (d *desk) ask(question string) answer.Answer {
	return d.analyst().Ask(d.t.Context(), thread.New(), question)
}

func (d *desk) query(yaml string) answer.Answer {
	return d.analyst().Run(d.t.Context(), plan.OfQuery(plantest.Query(d.t, yaml)))
}

func (d *desk) sql(text string) answer.Answer {
	return d.analyst().Run(d.t.Context(), plan.OfSQL(text))
}

// gist is the rows of an answer, or else its status and text.
func gist(a answer.Answer) string {
	if a.Status != answer.Answered || len(a.Tables) == 0 {
		return fmt.Sprint(a.Status, ": ", a.Text, " ", a.Error)
	}
	return fmt.Sprint(a.Tables[0].Rows)
}

func expect(t *testing.T, a answer.Answer, want string) {
	t.Helper()
	if got := gist(a); !strings.Contains(got, want) {
		t.Errorf("got %s (%s), want %s", got, a.ReadAs, want)
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// numbers is a table with one column, n, that counts from 1.
func numbers(db *databasetest.DB, count int) string {
	if db.Dialect == query.Postgres {
		return fmt.Sprintf("generate_series(1, %d) AS numbers (n)", count)
	}
	return fmt.Sprintf("(SELECT seq AS n FROM seq_1_to_%d) AS numbers", count)
}

const shop = `
CREATE TABLE customers (customer_id INTEGER PRIMARY KEY, name VARCHAR(40), region VARCHAR(40));
CREATE TABLE orders (order_id INTEGER PRIMARY KEY, buyer INTEGER, order_date DATE, amount DECIMAL(10, 2),
	FOREIGN KEY (buyer) REFERENCES customers (customer_id));
INSERT INTO customers VALUES (1, 'Acme', 'West'), (2, 'Birch', 'East'), (3, 'Cobalt', 'West');
INSERT INTO orders VALUES (1, 1, '2024-10-03', 10), (2, 1, '2024-10-20', 20), (3, 2, '2024-11-05', 40), (4, 3, '2024-11-30', 80.5);
`
