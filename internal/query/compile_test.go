package query_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"assay/internal/access"
	"assay/internal/problem"
	"assay/internal/query"
	"assay/internal/query/querytest"
)

func parsed(t testing.TB, text string) query.Query {
	t.Helper()
	q, err := query.Parse([]byte(text))
	must(t, err)
	return q
}

func TestZeroAccessDenies(t *testing.T) {
	t.Parallel()
	scope, q := querytest.Shop(t), query.Query{Table: "orders"}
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
	scope := querytest.Shop(t)
	scope.Catalog.Link("sold_to").Default = false
	_, err := query.Resolve(t.Context(), parsed(t, "{measures: [{metric: sales}], dimensions: [{entity: customer}]}"), scope)
	got := problem.From(err)
	if got.Kind != problem.Ambiguous || got.Cause != "It could go through line_order then sold_to or through line_order then billed_to." {
		t.Errorf("got %v", err)
	}
}

func TestVisibleRefusesATableWithNoVisibleColumn(t *testing.T) {
	t.Parallel()
	scope := querytest.Shop(t)
	for _, c := range scope.Catalog.Table("staff").Columns {
		scope.Access.Hidden = append(scope.Access.Hidden, access.Column{Table: "staff", Name: c.Name})
	}
	if statement, err := query.Visible(t.Context(), scope, "staff"); err == nil {
		t.Errorf("got %s", statement.SQL)
	}
}

func TestVisibleLeavesOutHiddenColumns(t *testing.T) {
	t.Parallel()
	scope := querytest.Shop(t)
	scope.Access.Hidden = []access.Column{{Table: "Customers", Name: "REGION"}}
	scope.Access.RowFilters = []access.RowFilter{{Table: "CUSTOMERS", Condition: "region = 'East'"}}
	statement, err := query.Visible(t.Context(), scope, "customers")
	must(t, err)
	if got := fmt.Sprint(querytest.Rows(t.Context(), t, querytest.OpenDuckDB(t, querytest.ShopSQL), statement)); got != "[[2 Bolt No] [3 Acme Yes]]" {
		t.Errorf("got %s", got)
	}
}

func TestManualExamplesCompile(t *testing.T) {
	t.Parallel()
	manual, err := os.ReadFile("../../docs/queries.md")
	must(t, err)
	blocks := strings.Split(string(manual), "```yaml\n")[1:]
	if len(blocks) == 0 {
		t.Fatal("the manual has no examples")
	}
	db := querytest.OpenDuckDB(t, querytest.ShopSQL)
	for _, block := range blocks {
		text, _, _ := strings.Cut(block, "```")
		compiled, err := query.Compile(t.Context(), parsed(t, text), querytest.Shop(t), query.DuckDB)
		must(t, err)
		if len(querytest.Rows(t.Context(), t, db, compiled.Statement)) == 0 {
			t.Errorf("no rows for:\n%s", text)
		}
	}
}

func BenchmarkCompile(b *testing.B) {
	scope := querytest.Shop(b)
	q := parsed(b, `{measures: [{metric: sales}], dimensions: [{entity: customer}], limit: 5,
		filters: [{field: placed, period: {relative: {grain: year}}}], compare: {back: {count: 1, grain: year}}}`)
	for b.Loop() {
		_, err := query.Compile(b.Context(), q, scope, query.DuckDB)
		must(b, err)
	}
}
