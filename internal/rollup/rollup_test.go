package rollup_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"sync"
	"testing"
	"time"

	"assay/internal/access"
	"assay/internal/engine"
	"assay/internal/engine/enginetest"
	"assay/internal/query"
	"assay/internal/query/querytest"
	"assay/internal/rollup"
)

// An order has one day and one customer, and several products. Some lines have no customer, and some an unknown one.
const rows = `CREATE TABLE customers AS SELECT i AS id, 'Customer ' || i AS name, ['East', 'West', NULL][i %% 3 + 1] AS region FROM range(20) t(i);
CREATE TABLE lines AS SELECT i // 4 AS order_id, nullif((i // 4) %% 23, 22) AS customer_id, 'P' || i %% 3 AS product,
	DATE '2024-01-01' + (i // 100)::INT AS day, (%d * 0.1)::DECIMAL(9, 2) AS price, i %% 7 AS units,
	CASE WHEN i = 5 THEN 'none' ELSE '1' END AS code FROM range(8000) t(i)`

const catalogYAML = `
tables:
  - {name: customers, rows: 20, key: [id], columns: [{name: id, type: integer, role: key},
      {name: name, type: text, role: label, stats: {distinct: 20}}, {name: region, type: text, role: category, stats: {distinct: 2}}]}
  - {name: lines, rows: 8000, time: day, columns: [{name: order_id, type: integer, role: key, stats: {distinct: 2000}},
      {name: customer_id, type: integer, role: key}, {name: product, type: text, role: label}, {name: day, type: date, role: time},
      {name: price, type: number, role: measure}, {name: units, type: integer, role: measure}, {name: code, type: text, role: label}]}
links: [{name: customer, from: lines, from_columns: [customer_id], to: customers, to_columns: [id]}]
metrics: [{name: sales, table: lines, expression: sum(price * units)}]`

// process is one engine on a cache that others may share.
type process struct {
	*testing.T
	engine *engine.Engine
	data   engine.Data
	scope  query.Scope
}

func start(t *testing.T, budget rollup.Budget) process {
	p := process{T: t, scope: querytest.Scope(t, catalogYAML)}
	p.data.Rollups = t.TempDir()
	return p.withPrice(1).restarted(true, budget)
}

func (p process) withPrice(tenths int) process {
	folder := p.data.Rollups
	p.data = enginetest.Data(p, fmt.Sprintf(rows, tenths))
	p.data.Source, p.data.Rollups = p.scope.Catalog.Source, folder
	return p
}

func (p process) restarted(builds bool, budget rollup.Budget) process {
	budget.LeastRows, budget.LeastTime = 1000, time.Nanosecond
	p.engine = engine.New(engine.Options{CacheDir: p.TempDir(), Rollups: rollup.Options{Builds: builds, Budget: budget}})
	p.Cleanup(func() { querytest.Must(p, p.engine.Close()) })
	return p
}

// ask checks that a query gives just what its own SQL does, and waits for what it sets off.
func (p process) ask(text string) (served bool) {
	p.Helper()
	session, served := p.askAtOnce(text)
	session.AwaitRollups()
	session.Release()
	return served
}

func (p process) askAtOnce(text string) (_ *engine.Session, served bool) {
	p.Helper()
	q, err := query.Parse([]byte(text))
	querytest.Must(p, err)
	session, err := p.engine.Lease(p.Context(), p.scope.Access, p.data)
	querytest.Must(p, err)
	prepared, err := session.Prepare(p.Context(), q, p.scope)
	querytest.Must(p, err)
	want, err := session.Run(p.Context(), prepared.Statement, 0)
	querytest.Must(p, err)
	ctx, by := engine.Noting(p.Context())
	if got, err := session.Execute(ctx, prepared, 0); err != nil || !reflect.DeepEqual(got, want) {
		p.Errorf("%s gave %v, %v\nwant %v", text, got, err, want)
	}
	return session, *by == engine.FromRollup
}

func (p process) want(served bool, text string) {
	p.Helper()
	if p.ask(text) != served {
		p.Errorf("%s: a rollup should serve it: %v", text, served)
	}
}

func (p process) files(pattern string) []string {
	found, _ := filepath.Glob(filepath.Join(p.data.Rollups, "*", pattern))
	return found
}

const (
	unitsByProduct = `{measures: [{agg: sum, field: units}], dimensions: [{field: product}], filters: [{field: product, op: is_not, values: [P0]}]}`
	inMonth        = `, filters: [{field: day, period: {from: 2024-0%d-01, to: 2024-0%d-01}}, {field: product, op: is, values: [P%d]}]}`
)

func TestOneSlowQueryServesItsKindAndWhatTheCatalogSuggests(t *testing.T) {
	t.Parallel()
	p := start(t, rollup.Budget{})
	p.want(false, fmt.Sprintf(`{measures: [{agg: sum, field: units}], dimensions: [{field: name}]`+inMonth, 1, 2, 1))
	for _, text := range []string{
		fmt.Sprintf(`{measures: [{agg: sum, field: units}], dimensions: [{field: name}]`+inMonth, 2, 4, 2),
		fmt.Sprintf(`{measures: [{agg: avg, field: price}, {agg: sum, field: price}], dimensions: [{field: region}]`+inMonth, 1, 3, 0),
		`{measures: [{agg: count, table: lines}, {agg: avg, field: units}], dimensions: [{field: day, grain: week}]}`,
		`{measures: [{agg: count, table: lines}], filters: [{field: region, op: is, values: [Nowhere]}]}`,
	} {
		p.want(true, text)
	}
	for range 2 {
		p.want(false, `{measures: [{agg: median, field: units}], dimensions: [{field: region}]}`)
		p.want(false, `{measures: [{agg: sum, field: price}], dimensions: [{field: order_id}, {field: units}]}`)
	}
}

// A statement's first run over its rollup has that loaded, and the later ones are computed in memory.
func TestARollupInMemoryGivesTheSameTable(t *testing.T) {
	t.Parallel()
	p := start(t, rollup.Budget{})
	for _, text := range []string{
		`{measures: [{agg: sum, field: price}, {agg: avg, field: units}], dimensions: [{field: name}], limit: 4` + inMonth,
		`{measures: [{agg: sum, field: price}], dimensions: [{field: region}], compare: {back: {count: 1, grain: month}}` + inMonth,
		`{measures: [{agg: count, table: lines}], dimensions: [{field: day, grain: month}, {field: region}]` + inMonth,
	} {
		for i := range 5 {
			p.ask(fmt.Sprintf(text, 2, 3+i%2, i%4))
		}
	}
}

func TestDistinctValuesAreCountedExactly(t *testing.T) {
	t.Parallel()
	p := start(t, rollup.Budget{})
	for text, served := range map[string]bool{
		`{measures: [{agg: count_distinct, field: order_id}], dimensions: [{field: region}]}`:     true,
		`{measures: [{agg: count_distinct, field: customer_id}], dimensions: [{field: product}]}`: true,
		`{measures: [{agg: count_distinct, field: order_id}], dimensions: [{field: product}]}`:    false,
	} {
		p.ask(text)
		p.want(served, text)
	}
	p.want(true, `{measures: [{agg: count_distinct, field: order_id}]}`)
}

func TestLaterProcessesFindThemAndOthersDoNot(t *testing.T) {
	t.Parallel()
	p := start(t, rollup.Budget{})
	p.ask(unitsByProduct)
	built := p.files("*")
	later := p.restarted(false, rollup.Budget{})
	later.want(true, unitsByProduct)
	for _, change := range []func(*access.Access){
		func(a *access.Access) { a.Organization = "another" },
		func(a *access.Access) {
			a.RowFilters = []access.RowFilter{{Table: "customers", Condition: "region = 'East'"}}
		},
		func(a *access.Access) { a.Hidden = []access.Column{{Table: "lines", Name: "price"}} },
	} {
		other := later
		change(&other.scope.Access)
		other.want(false, unitsByProduct)
	}
	if now := p.files("*"); !slices.Equal(now, built) {
		t.Errorf("a process that does not build left %v, after %v", now, built)
	}
	p.scope.Access.RowFilters = []access.RowFilter{{Table: "customers", Condition: "region = 'East'"}}
	p.want(false, unitsByProduct)
	p.want(true, unitsByProduct)
}

func TestNewDataAndEditsAreNeverAnsweredFromOldRollups(t *testing.T) {
	t.Parallel()
	const prices = `{measures: [{agg: max, field: price}], dimensions: [{field: product}]}`
	p := start(t, rollup.Budget{})
	p.ask(prices)
	p.want(true, prices)
	old := p.files("*")
	p = p.withPrice(3)
	p.want(false, unitsByProduct)
	p.want(true, prices)
	if slices.ContainsFunc(p.files("*"), func(file string) bool { return slices.Contains(old, file) }) {
		t.Error("the old data's rollups were kept")
	}
	const sales = `{measures: [{metric: sales}], dimensions: [{field: region}]}`
	p.scope.Catalog = p.scope.Catalog.Clone()
	p.scope.Catalog.Metrics[0].Expression = "sum(units * units)"
	p.want(false, sales)
	p.want(true, sales)
	p.scope.Catalog.Links[0].FromColumns = []string{"units"}
	p.want(false, sales)
}

func TestADamagedRollupIsPassedOverAndBuiltAgain(t *testing.T) {
	t.Parallel()
	for name, damage := range map[string]func([]byte) []byte{
		"cut off":    func(b []byte) []byte { return b[:len(b)/2] },
		"no header":  func(b []byte) []byte { return make([]byte, len(b)) },
		"bad blocks": func(b []byte) []byte { return append(b[:3*4096], bytes.Repeat([]byte{7}, len(b)-3*4096)...) },
		"bad rows":   func(b []byte) []byte { b[len(b)-100]++; return b },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := start(t, rollup.Budget{})
			p.ask(unitsByProduct)
			for _, file := range p.files("*.duckdb") {
				content, err := os.ReadFile(file)
				querytest.Must(t, err)
				querytest.Must(t, os.WriteFile(file, damage(content), 0o600))
			}
			p = p.restarted(true, rollup.Budget{})
			p.want(false, unitsByProduct)
			p.ask(unitsByProduct)
			p.want(true, unitsByProduct)
		})
	}
}

func TestAFigureThatFailsOnOneRowCostsNoOtherItsRollup(t *testing.T) {
	t.Parallel()
	p := start(t, rollup.Budget{})
	p.scope.Catalog.Metrics[0].Expression = "sum(CAST(code AS INTEGER))"
	p.ask(unitsByProduct)
	p.want(true, unitsByProduct)
	p.want(false, fmt.Sprintf(`{measures: [{metric: sales}]`+inMonth, 2, 3, 1))
}

func TestBudgetsHold(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		budget rollup.Budget
		files  int
	}{"count": {rollup.Budget{Count: 2}, 2}, "bytes": {rollup.Budget{Bytes: 100}, 0}, "time": {rollup.Budget{BuildTime: time.Nanosecond}, 0}} {
		p := start(t, c.budget)
		p.ask(unitsByProduct)
		if got := p.files("*.duckdb"); len(got) != c.files {
			t.Errorf("%s: %v", name, got)
		}
	}
}

func TestOneThatMadeRoomIsBuiltAgain(t *testing.T) {
	t.Parallel()
	p := start(t, rollup.Budget{Count: 1})
	const other = `{measures: [{agg: max, field: units}], filters: [{field: code, op: is, values: [none]}]}`
	p.ask(other)
	for _, text := range []string{unitsByProduct, other, unitsByProduct, other} {
		p.want(false, text)
		p.want(true, text)
	}
}

func TestQueriesGoOnWhileRollupsComeAndGo(t *testing.T) {
	t.Parallel()
	p := start(t, rollup.Budget{Count: 1})
	var asking sync.WaitGroup
	for _, by := range []string{"product", "name", "region", "day"} {
		asking.Go(func() {
			for range 15 {
				session, _ := p.askAtOnce(`{measures: [{agg: sum, field: units}], dimensions: [{field: ` + by + `}],
					filters: [{field: day, period: {from: 2024-02-01}}]}`)
				session.Release()
			}
		})
	}
	asking.Wait()
	querytest.Must(t, p.engine.Forget(p.data.Source))
	if drafts, _ := filepath.Glob(filepath.Join(p.data.Rollups, "draft-*")); len(drafts) > 0 {
		t.Errorf("building went on: %v", drafts)
	}
}

func TestRankingsThatShareAStatementKeepTheirOwnLimits(t *testing.T) {
	t.Parallel()
	p := start(t, rollup.Budget{})
	for i, limit := range []int{5, 1, 12, 5, 100} {
		p.want(i > 0, fmt.Sprintf(`{measures: [{agg: sum, field: units}], dimensions: [{field: name}], limit: %d`+inMonth, limit, 1, 3, 1))
	}
}
