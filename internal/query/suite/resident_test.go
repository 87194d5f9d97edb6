package suite_test

import (
	"context"
	"database/sql"
	"reflect"
	"testing"

	"pgregory.net/rapid"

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

func TestTablesInMemoryChangeNoResult(t *testing.T) {
	t.Parallel()
	db := querytest.OpenDuckDB(t, "SELECT 1")
	var asked, served int
	rapid.Check(t, func(t *rapid.T) {
		w := drawWorld(t)
		w.withMoments(t)
		_, err := db.ExecContext(t.Context(), w.setupSQL())
		must(t, err)
		for range 6 {
			q := w.drawQuery(t)
			if oneIn(t, true, false) {
				q = query.Query{Measures: q.Measures[:min(len(q.Measures), 1)], Dimensions: q.Dimensions[:min(len(q.Dimensions), 2)],
					Filters: q.Filters[:min(len(q.Filters), 1)], Table: q.Table, Limit: upTo(t, 3)}
			}
			compiled, err := query.Compile(t.Context(), oneIn(t, q, q, w.withTimes(t, q)), w.drawScope(t), query.DuckDB)
			if err != nil {
				continue // such as a hidden column
			}
			if asked++; checkResident(t.Context(), t, db, compiled, compiled.Statement) {
				served++
			}
		}
	})
	if t.Log(served, "of", asked, "queries were served"); served == 0 {
		t.Fail()
	}
}
