package suite_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/cockroachdb/datadriven"

	"assay/internal/catalog"
	"assay/internal/query"
	"assay/internal/query/querytest"
	"assay/internal/table"
)

// eachEngine runs a test on DuckDB, and on every database with a copy of its tables.
func eachEngine(t *testing.T, script string, scope func(testing.TB) query.Scope, test func(*testing.T, *engine, query.Scope)) {
	t.Run("duckdb", func(t *testing.T) {
		t.Parallel()
		test(t, inDuckDB(querytest.OpenDuckDB(t, script)), scope(t))
	})
	eachDatabase(t, func(t *testing.T, e *engine) {
		s := scope(t)
		e.load(t, querytest.OpenDuckDB(t, script), s.Catalog, e.dialect == query.Trino)
		test(t, e, s)
	})
}

// checkCases runs cases whose rows were worked out from the tables, apart from the compiler.
// They are never rewritten, since that would bless a wrong sum.
func checkCases(t *testing.T, folder string, e *engine, scope query.Scope) {
	datadriven.Walk(t, folder, func(t *testing.T, path string) {
		datadriven.RunTest(t, path, func(t *testing.T, d *datadriven.TestData) string {
			if unless, ok := d.Arg("unless"); ok && unless.Vals[0] == dialectNames[e.dialect] {
				return d.Expected
			}
			compiled, err := querytest.CompileCase(t, d, scope, e.dialect)
			if err != nil {
				t.Fatalf("%s: %v", d.Pos, err)
			}
			if got := resultText(t, e, compiled); got != d.Expected {
				t.Errorf("%s:\n%s\ngot:\n%swant:\n%s%s", d.Pos, d.Input, got, d.Expected, compiled.SQL)
			}
			if e.dialect == query.DuckDB {
				checkRolled(t.Context(), t, e.local, compiled)
			}
			return d.Expected
		})
	})
}

func resultText(t *testing.T, e *engine, compiled *query.Compiled) string {
	t.Helper()
	var header []string
	for _, out := range compiled.Outputs {
		header = append(header, out.Name)
	}
	var text strings.Builder
	for _, row := range append([][]string{header}, e.rows(t.Context(), t, compiled.Statement, compiled.Outputs)...) {
		fmt.Fprintln(&text, strings.Join(row, " | "))
	}
	for _, warning := range compiled.Warnings {
		fmt.Fprintln(&text, "!", warning.Key)
	}
	return text.String()
}

func TestShop(t *testing.T) {
	t.Parallel()
	eachEngine(t, querytest.ShopSQL, querytest.Shop, func(t *testing.T, e *engine, scope query.Scope) {
		checkCases(t, "testdata/shop", e, scope)
		t.Run("other statements", func(t *testing.T) { checkOtherStatements(t, e, scope) })
	})
}

// TestEdges covers the values on which engines disagree unless they are told otherwise.
func TestEdges(t *testing.T) {
	t.Parallel()
	script, catalogYAML := readFile(t, "testdata/edges.sql"), readFile(t, "testdata/edges.yaml")
	scope := func(t testing.TB) query.Scope { return querytest.Scope(t, catalogYAML) }
	eachEngine(t, script, scope, func(t *testing.T, e *engine, scope query.Scope) {
		checkCases(t, "testdata/edges", e, scope)
		if e.dialect != query.DuckDB {
			checkExpressions(t, e, inDuckDB(querytest.OpenDuckDB(t, script)), scope)
		}
	})
}

func checkOtherStatements(t *testing.T, e *engine, scope query.Scope) {
	check := func(s query.Statement, want [][]string, types ...table.Type) {
		t.Helper()
		columns := make([]query.Output, len(types))
		for i, typ := range types {
			columns[i].Type = typ
		}
		if got := e.rows(t.Context(), t, s, columns); !reflect.DeepEqual(got, want) {
			t.Errorf("got %v, want %v\n%s", got, want, s.SQL)
		}
	}
	q := query.Query{Measures: []query.Measure{{Metric: "sales"}}, Dimensions: []query.Dimension{{Entity: "product"}}}
	compiled, err := query.Compile(t.Context(), q, scope, e.dialect)
	must(t, err)
	check(compiled.Capped(2), [][]string{{"Desk", "380"}, {"Chair", "64"}}, table.Text, table.Number)
	check(compiled.Counted(), [][]string{{"3"}}, table.Integer)

	q.Limit = 1
	compiled, err = query.Compile(t.Context(), q, scope, e.dialect)
	must(t, err)
	check(compiled.Capped(2), [][]string{{"Desk", "380"}}, table.Text, table.Number)
	check(compiled.Counted(), [][]string{{"1"}}, table.Integer)

	payments := scope.Catalog.Table("payments")
	for limit, want := range map[int]int{0: 4, 3: 3} {
		s, err := query.Rows(e.dialect, payments, []*catalog.Column{payments.Column("received")}, limit)
		must(t, err)
		got := e.rows(t.Context(), t, s, []query.Output{{Column: table.Column{Type: table.Timestamp}}})
		if len(got) != want || limit == 0 && !strings.Contains(fmt.Sprint(got), "[2023-12-31 18:00:00]") {
			t.Errorf("got %v, want %d rows in UTC\n%s", got, want, s.SQL)
		}
	}
}
