package query_test

import (
	"fmt"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"assay/internal/access"
	"assay/internal/catalog"
	"assay/internal/problem"
	"assay/internal/query"
)

func parsed(t testing.TB, text string) query.Query {
	t.Helper()
	q, err := query.Parse([]byte(text))
	must(t, err)
	return q
}

func TestZeroAccessDenies(t *testing.T) {
	t.Parallel()
	scope, q := shopScope(t), query.Query{Table: "orders"}
	scope.Access = access.Access{}
	_, compileErr := query.Compile(t.Context(), q, scope, query.DuckDB)
	_, resolveErr := query.Resolve(t.Context(), q, query.Scope{})
	_, visibleErr := query.Visible(t.Context(), scope, "orders")
	for _, err := range []error{compileErr, resolveErr, visibleErr} {
		if err == nil || problem.From(err).Problem != "Access is denied." {
			t.Errorf("got %v", err)
		}
	}
}

func TestTwoPathsWithNoDefaultAreAmbiguous(t *testing.T) {
	t.Parallel()
	scope := shopScope(t)
	scope.Catalog.Link("sold_to").Default = false
	_, err := query.Resolve(t.Context(), parsed(t, "{measures: [{metric: sales}], dimensions: [{entity: customer}]}"), scope)
	got := problem.From(err)
	if got.Kind != problem.Ambiguous || got.Cause != "It could go through line_order then sold_to or through line_order then billed_to." {
		t.Errorf("got %v", err)
	}
}

func TestVisibleRefusesATableWithNoVisibleColumn(t *testing.T) {
	t.Parallel()
	scope := shopScope(t)
	for _, c := range scope.Catalog.Table("staff").Columns {
		scope.Access.Hidden = append(scope.Access.Hidden, access.Column{Table: "staff", Name: c.Name})
	}
	if statement, err := query.Visible(t.Context(), scope, "staff"); err == nil {
		t.Errorf("got %s", statement.SQL)
	}
}

func TestVisibleLeavesOutHiddenColumns(t *testing.T) {
	t.Parallel()
	scope := shopScope(t)
	scope.Access.Hidden = []access.Column{{Table: "Customers", Name: "REGION"}}
	scope.Access.RowFilters = []access.RowFilter{{Table: "CUSTOMERS", Condition: "region = 'East'"}}
	statement, err := query.Visible(t.Context(), scope, "customers")
	must(t, err)
	if got := fmt.Sprint(rowsOf(t.Context(), t, loadShop(t, openDuckDB(t)), statement)); got != "[[2 Bolt No] [3 Acme Yes]]" {
		t.Errorf("got %s", got)
	}
}

// The source has names that need quoting or that the compiler uses itself, a key of two columns whose
// types differ across the link, and links that form a cycle.
func TestAwkwardSource(t *testing.T) {
	t.Parallel()
	db := openDuckDB(t)
	_, err := db.ExecContext(t.Context(), `
		CREATE TABLE groups ("a""{}" INTEGER, "b.c" VARCHAR, star INTEGER);
		INSERT INTO groups VALUES (1, '7', 1), (1, 'x', 2), (2, '7', 3);
		CREATE TABLE "select" (id INTEGER, a INTEGER, b INTEGER, value DECIMAL(18, 4));
		INSERT INTO "select" VALUES (1, 1, 7, 9000000000), (2, 1, 7, 1), (3, 2, 7, 2), (4, NULL, 7, 4)`)
	must(t, err)
	cat := &catalog.Catalog{Source: "s"}
	must(t, yaml.Unmarshal([]byte(`
tables:
  - {name: groups, columns: [{name: 'a"{}', type: integer}, {name: b.c, type: text}, {name: star, type: integer}]}
  - {name: select, columns: [{name: id, type: integer}, {name: a, type: integer}, {name: b, type: integer}, {name: value, type: number}]}
links:
  - {name: in, from: select, from_columns: [a, b], to: groups, to_columns: ['a"{}', b.c]}
  - {name: starring, from: groups, from_columns: [star], to: select, to_columns: [id]}
entities:
  - {name: team, table: groups, key: ['a"{}', b.c]}
  - {name: pair, table: select, key: [a, b], repeats: true}
`), cat))
	for _, c := range []struct{ only, query, want string }{
		{"", `{measures: [{agg: count, entity: pair}]}`, "[[2]]"},
		{"", `{measures: [{agg: sum, expr: value * value}]}`, "[[8.1e+19]]"},
		{"", `{measures: [{agg: count, table: select}], dimensions: [{entity: team}]}`, "[[1 7 2] [2 7 1] [NULL 1]]"},
		{"", `{measures: [{agg: max, field: '"b.c"', name: '{}'}]}`, "[[x]]"},
		{`"a""{}" = 2`, `{dimensions: [{field: id}]}`, "[[3] [4]]"},
	} {
		scope := query.Scope{Catalog: cat, Access: access.Full("test", "s")}
		if c.only != "" {
			scope.Access.RowFilters = []access.RowFilter{{Table: "groups", Condition: c.only}}
		}
		compiled, err := query.Compile(t.Context(), parsed(t, c.query), scope, query.DuckDB)
		must(t, err)
		if got := fmt.Sprint(rowsOf(t.Context(), t, db, compiled.Statement)); got != c.want {
			t.Errorf("%s: got %s, want %s", c.query, got, c.want)
		}
	}
}

func TestManualExamplesCompile(t *testing.T) {
	t.Parallel()
	blocks := strings.Split(readFile(t, "../../docs/queries.md"), "```yaml\n")[1:]
	if len(blocks) == 0 {
		t.Fatal("the manual has no examples")
	}
	db := loadShop(t, openDuckDB(t))
	for _, block := range blocks {
		text, _, _ := strings.Cut(block, "```")
		compiled, err := query.Compile(t.Context(), parsed(t, text), shopScope(t), query.DuckDB)
		must(t, err)
		if len(rowsOf(t.Context(), t, db, compiled.Statement)) == 0 {
			t.Errorf("no rows for:\n%s", text)
		}
	}
}

func BenchmarkCompile(b *testing.B) {
	scope := shopScope(b)
	q := parsed(b, `{measures: [{metric: sales}], dimensions: [{entity: customer}], limit: 5,
		filters: [{field: placed, period: {relative: {grain: year}}}], compare: {back: {count: 1, grain: year}}}`)
	for b.Loop() {
		_, err := query.Compile(b.Context(), q, scope, query.DuckDB)
		must(b, err)
	}
}
