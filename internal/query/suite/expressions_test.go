package suite_test

import (
	"flag"
	"slices"
	"strings"
	"testing"

	"assay/internal/problem"
	"assay/internal/query"
)

var batch = flag.Int("batch", 20, "how many expressions one statement computes")

var dialectNames = map[query.Dialect]string{
	query.Postgres: "postgres", query.MySQL: "mysql", query.MariaDB: "mysql", query.SQLServer: "sqlserver",
	query.BigQuery: "bigquery", query.Snowflake: "snowflake", query.Trino: "trino",
}

// checkExpressions requires of each expression that a database gives DuckDB's value on every row, or refuses it.
func checkExpressions(t *testing.T, e, reference *engine, scope query.Scope) {
	for _, name := range []string{"words", "times"} {
		list := func(expressions ...string) query.Query {
			q := query.Query{Dimensions: []query.Dimension{{Value: query.Column(name, "id")}}, Order: []query.Order{{By: "id"}}}
			for _, text := range expressions {
				q.Dimensions = append(q.Dimensions, query.Dimension{Name: text, Value: query.Value{Table: name, Expr: text}})
			}
			return q
		}
		var accepted []string
		for line := range strings.Lines(readFile(t, "testdata/expressions/"+name)) {
			text, refusers, _ := strings.Cut(strings.TrimSpace(line), " -- refused by ")
			if text == "" || text[0] == '#' {
				continue
			}
			_, err := query.Compile(t.Context(), list(text), scope, e.dialect)
			switch isRefused := refusers == "all" || strings.Contains(refusers, dialectNames[e.dialect]); {
			case isRefused != (err != nil), isRefused && problem.From(err).Problem != "This database cannot answer the query.":
				t.Errorf("%s: the error is %v", text, err)
			case !isRefused:
				accepted = append(accepted, text)
			}
		}
		for some := range slices.Chunk(accepted, *batch) {
			t.Run(name, func(t *testing.T) {
				got, want := e.list(t, list(some...), scope), reference.list(t, list(some...), scope)
				if len(got) != len(want) {
					t.Fatalf("got %d rows, want %d", len(got), len(want))
				}
				for i, text := range some {
					if got, want := columnOf(got, i+1), columnOf(want, i+1); !slices.Equal(got, want) {
						t.Errorf("%s:\ngot  %q\nwant %q", text, got, want)
					}
				}
			})
		}
	}
}

func (e *engine) list(t *testing.T, q query.Query, scope query.Scope) [][]string {
	t.Helper()
	compiled, err := query.Compile(t.Context(), q, scope, e.dialect)
	must(t, err)
	return e.rows(t.Context(), t, compiled.Statement, compiled.Outputs)
}

func columnOf(rows [][]string, i int) (cells []string) {
	for _, row := range rows {
		cells = append(cells, row[i])
	}
	return cells
}
