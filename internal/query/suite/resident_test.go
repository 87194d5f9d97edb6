package suite_test

import (
	"context"
	"database/sql"
	"fmt"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"assay/internal/catalog"
	"assay/internal/query"
	"assay/internal/query/querytest"
	"assay/internal/resident"
	"assay/internal/table"
)

// checkResident wants DuckDB's rows from tables in memory, and reports whether those served.
func checkResident(ctx context.Context, t querytest.Failer, db *sql.DB, compiled *query.Compiled, st query.Statement) bool {
	tables := resident.New(db)
	defer tables.Close()
	tables.Expect(ctx, st)
	tables.Wait()
	var columns []table.Column
	for _, out := range compiled.Outputs {
		columns = append(columns, out.Column)
	}
	rows, served := tables.Run(ctx, st, columns)
	if served {
		if got, want := querytest.Texts(rows), querytest.Rows(ctx, t, db, st); !reflect.DeepEqual(got, want) {
			t.Fatalf("in memory: got %v\nwant %v\n%s\n%v", got, want, st.SQL, st.Args)
		}
	}
	return served
}

// withAmounts gives each table a decimal.
func (w *world) withAmounts(t *rapid.T) {
	for _, tb := range w.cat.Tables {
		tb.Columns = append(tb.Columns, &catalog.Column{Name: "amount", Type: table.Number, Role: catalog.Measure,
			Native: oneIn(t, "DECIMAL(18,2)", "DECIMAL(18,4)", "DECIMAL(38,3)")})
		for _, r := range w.rows[tb.Name] {
			r["amount"] = oneIn[any](t, "1.5", "0.125", "-2.0001", "0", "19.99", nil)
		}
	}
}

// around is the part of a world to which each row of a table leads by one way, without multiplying.
func (w *world) around(home string) *world {
	paths, near := w.cat.PathsFrom(home), *w.cat
	near.Tables = slices.DeleteFunc(slices.Clone(near.Tables), func(tb *catalog.Table) bool { return !paths[tb.Name][0].ToOne() })
	return &world{cat: &near}
}

// drawPlainQuery keeps to what tables in memory compute: sums, counts and extremes, by days and by what a row leads to.
func (w *world) drawPlainQuery(t *rapid.T) query.Query {
	home := w.anyTable(t)
	near := w.around(home)
	q := query.Query{Filters: near.drawFilters(t, 1), Order: []query.Order{{By: "m0", Desc: oneIn(t, true, false)}}}
	if oneIn(t, true, false) {
		q.Filters = append(q.Filters, query.Filter{Value: query.Column(home, oneIn(t, "n", "amount")), Values: []any{oneIn(t, 0, 2)},
			Op: oneIn(t, query.Less, query.AtMost, query.Greater, query.AtLeast, query.Is, query.IsNot)})
	}
	for i := range 1 + upTo(t, 2) {
		m := query.Measure{Agg: oneIn(t, query.Sum, query.Max, query.Min, query.Count), Value: oneIn(t, query.Column(home, "amount"),
			query.Column(home, "n"), query.Value{Table: home, Expr: oneIn(t, "amount - n", "amount * n", "abs(coalesce(amount, n))")})}
		m = oneIn(t, m, m, query.Measure{Agg: query.Count, Value: query.Value{Table: home}}, query.Measure{Metric: home})
		m.Name, m.Filters = fmt.Sprint("m", i), near.drawFilters(t, 1)
		q.Measures = append(q.Measures, m)
	}
	if calc := oneIn(t, "", query.Ratio, query.Difference); calc != "" {
		q.Measures = append(q.Measures, query.Measure{Name: "calc", Calc: calc, Of: "m0", Over: oneIn(t, q.Measures...).Name})
	}
	day := query.Column(near.anyTable(t), "day")
	for range upTo(t, 2) {
		on := near.anyTable(t)
		q.Dimensions = append(q.Dimensions, oneIn(t, query.Dimension{Value: query.Column(on, "kind")}, query.Dimension{Value: query.Column(on, "n")},
			query.Dimension{Value: day, Grain: oneIn(t, query.Month, query.Week, query.Quarter, query.Year)}))
		q.Limit = oneIn(t, 0, 2)
	}
	if !slices.ContainsFunc(q.Dimensions, func(d query.Dimension) bool { return d.Grain != "" }) && oneIn(t, false, true) {
		q.Filters = append(q.Filters, query.Filter{Value: day, Period: year2024})
		q.Compare = &query.Compare{Back: &query.Span{Count: 1, Grain: query.Year}}
	}
	if oneIn(t, false, false, true) {
		q.Having = []query.Filter{{Value: query.Value{Expr: "m0"}, Op: query.Greater, Values: []any{1}}}
	}
	return q
}

func TestTablesInMemoryChangeNoResult(t *testing.T) {
	t.Parallel()
	db := querytest.OpenDuckDB(t, "SELECT 1")
	var asked, served int
	rapid.Check(t, func(t *rapid.T) {
		w := drawWorld(t)
		w.withMoments(t)
		w.withAmounts(t)
		_, err := db.ExecContext(t.Context(), w.setupSQL())
		must(t, err)
		check := func(q query.Query, scope query.Scope) {
			compiled, err := query.Compile(t.Context(), q, scope, query.DuckDB)
			if err != nil {
				return // such as a hidden column
			}
			if asked++; checkResident(t.Context(), t, db, compiled, compiled.Statement) {
				served++
			}
		}
		w.filtered = ""
		for range 5 {
			check(w.drawPlainQuery(t), w.scope())
		}
		// Any other query must be left to DuckDB, or served rightly too.
		q := w.drawQuery(t)
		check(oneIn(t, q, w.withTimes(t, q)), w.drawScope(t))
	})
	if t.Log(served, "of", asked, "queries were served"); served*4 < asked*3 {
		t.Error("fewer than three in four were served")
	}
}
