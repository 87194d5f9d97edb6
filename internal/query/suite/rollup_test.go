package suite_test

import (
	"context"
	"database/sql"
	"encoding/json"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"assay/internal/access"
	"assay/internal/catalog"
	"assay/internal/query"
	"assay/internal/query/querytest"
	"assay/internal/table"
)

// rollupsFor builds every shape that would serve a query, and returns those that are sound.
func rollupsFor(ctx context.Context, t querytest.Failer, db *sql.DB, compiled *query.Compiled) (built []*query.Rollup) {
	for _, need := range compiled.Roll(nil, 0).Needs {
		for _, shape := range need.Shapes {
			r := &query.Rollup{Relation: shape.Name(), Table: shape.Table, Source: shape.Source(), Lead: shape.Lead()}
			for _, term := range shape.Terms() {
				r.Columns = append(r.Columns, term.Name)
			}
			var overlaps bool
			must(t, db.QueryRowContext(ctx, "CREATE OR REPLACE TABLE "+r.Relation+" AS "+shape.Cells()).Scan(&r.Rows))
			if must(t, db.QueryRowContext(ctx, shape.Overlaps(r.Relation)).Scan(&overlaps)); !overlaps {
				built = append(built, r)
			}
		}
	}
	return built
}

// checkRolled gives a query its own rollups, and wants the same rows.
func checkRolled(ctx context.Context, t querytest.Failer, db *sql.DB, compiled *query.Compiled) {
	checkResident(ctx, t, db, compiled, compiled.Statement)
	built := rollupsFor(ctx, t, db, compiled)
	if len(built) > 0 && !servesAlike(ctx, t, db, compiled, built) {
		t.Fatalf("no rollup serves the query that asked for it:\n%s", compiled.SQL)
	}
}

// servesAlike reports whether any rollup served.
func servesAlike(ctx context.Context, t querytest.Failer, db *sql.DB, compiled *query.Compiled, rollups []*query.Rollup) bool {
	rolled := compiled.Roll(rollups, 0)
	if len(rolled.Used) == 0 {
		return false
	}
	got, want := querytest.Rows(ctx, t, db, rolled.Statement), querytest.Rows(ctx, t, db, compiled.Statement)
	if !reflect.DeepEqual(got, want) {
		text, _ := json.Marshal(compiled.Query)
		t.Fatalf("got  %v\nwant %v\n%s\n%s\n%s", got, want, text, compiled.SQL, rolled.SQL)
	}
	checkResident(ctx, t, db, compiled, rolled.Statement)
	return true
}

// moments lie on both sides of midnight, of a month's end and of a change of clocks, in some zone.
var moments = []any{"2024-01-31 23:30:00", "2024-02-01 00:00:00", "2024-02-01 03:00:00", "2024-03-10 07:30:00", "2023-12-31 20:00:00",
	"2023-02-28 12:00:00", "2024-02-29 17:30:00", nil}

// withMoments gives each table an instant.
func (w *world) withMoments(t *rapid.T) {
	for _, tb := range w.cat.Tables {
		tb.Columns = append(tb.Columns, &catalog.Column{Name: "seen", Type: table.Timestamp, Role: catalog.Time, Instant: true})
		for _, r := range w.rows[tb.Name] {
			r["seen"] = oneIn(t, moments...)
		}
	}
}

// drawScope edits the catalog and the access, and leaves the rows as they are.
func (w *world) drawScope(t *rapid.T) query.Scope {
	w.filtered = oneIn(t, "", "", w.anyTable(t))
	s := w.scope()
	s.Catalog, s.Today = w.cat.Clone(), querytest.Day(oneIn(t, "2030-01-01", "2024-02-10"))
	s.Catalog.TimeZone = oneIn(t, "", "Asia/Jakarta", "America/New_York")
	tb := oneIn(t, s.Catalog.Tables...)
	switch upTo(t, 8) {
	case 0:
		tb.Snapshot = "day"
	case 1:
		tb.Column("n").CurrencyColumn = "kind"
	case 2:
		s.Catalog.Metric(tb.Name).Expression = oneIn(t, "sum(n) FILTER (kind = 'a')", "sum(n * n) / count(DISTINCT kind)", "avg(n + 1)")
	case 3:
		s.Access.Hidden = []access.Column{{Table: tb.Name, Name: oneIn(t, "kind", "seen")}}
	case 4:
		s.Catalog.Links[0].FromColumns = []string{"n"}
	case 5:
		tb.Rows, tb.Column("kind").Stats.Distinct = 4, 4 // which keeps the join, where otherwise the column is copied
	}
	return s
}

// withTimes asks about days, instants and parts of periods.
func (w *world) withTimes(t *rapid.T, q query.Query) query.Query {
	time := query.Column(w.anyTable(t), oneIn(t, "seen", "day"))
	from, to := oneIn(t, "2024-01-01", "2024-02-01", "2024-01-31"), oneIn(t, "2025-01-01", "2024-03-01", "2024-02-29")
	q.Filters = slices.Concat(q.Filters[:min(len(q.Filters), 1)], oneIn(t, nil,
		[]query.Filter{{Value: time, Period: &query.Period{From: querytest.Day(from), To: querytest.Day(to)}}},
		[]query.Filter{{Value: time, Op: oneIn(t, query.AtMost, query.Less, query.Greater, query.AtLeast, query.Is),
			Values: []any{oneIn(t, from, "2024-02-01 02:00:00")}}}))
	q.Dimensions = slices.Concat(q.Dimensions[:min(len(q.Dimensions), 1)], oneIn(t, nil,
		[]query.Dimension{{Name: "when", Value: time, Grain: oneIn(t, query.Month, query.Day, query.Week, query.Quarter, query.Year)}},
		[]query.Dimension{{Name: "when", Value: time, Part: oneIn(t, query.MonthOfYear, query.DayOfWeek, query.DayOfMonth)}}))
	q.Compare = oneIn(t, nil, &query.Compare{Back: &query.Span{Count: 1, Grain: oneIn(t, query.Year, query.Month, query.Week)}})
	return q
}

// Rollups made for any query, catalog and access are offered to every other.
func TestRollupsChangeNoResult(t *testing.T) {
	t.Parallel()
	db := querytest.OpenDuckDB(t, "SELECT 1")
	var served, servedByOthers int
	rapid.Check(t, func(t *rapid.T) {
		w := drawWorld(t)
		w.withMoments(t)
		_, err := db.ExecContext(t.Context(), w.setupSQL())
		must(t, err)
		var others []*query.Rollup
		q, scope := w.drawQuery(t), w.drawScope(t)
		for range 3 {
			if oneIn(t, false, true) {
				scope = w.drawScope(t)
			}
			compiled, err := query.Compile(t.Context(), oneIn(t, w.withTimes(t, q), q), scope, query.DuckDB)
			if err != nil {
				continue // such as a hidden column, or a comparison with no dates
			}
			if servesAlike(t.Context(), t, db, compiled, others) {
				servedByOthers++
			}
			own := rollupsFor(t.Context(), t, db, compiled)
			if len(own) > 0 && servesAlike(t.Context(), t, db, compiled, rapid.Permutation(own).Draw(t, "")[:1+upTo(t, len(own)-1)]) {
				served++
			}
			others = append(others, own...)
		}
	})
	if served == 0 || servedByOthers == 0 {
		t.Errorf("rollups served %d of their own queries and %d others", served, servedByOthers)
	}
	t.Log(served, "queries were served by their own rollups, and", servedByOthers, "by those of others")
}

func TestARollupOfOtherRowsIsNeverRead(t *testing.T) {
	t.Parallel()
	db := querytest.OpenDuckDB(t, "SELECT 1")
	rapid.Check(t, func(t *rapid.T) {
		w := drawWorld(t)
		home := w.anyTable(t)
		_, err := db.ExecContext(t.Context(), w.setupSQL())
		must(t, err)
		q := query.Query{Measures: []query.Measure{{Agg: query.Count, Value: query.Value{Table: home}}}}
		w.filtered = ""
		whole, err := query.Compile(t.Context(), q, w.scope(), query.DuckDB)
		must(t, err)
		w.filtered = home
		part, err := query.Compile(t.Context(), q, w.scope(), query.DuckDB)
		must(t, err)
		for _, pair := range [][2]*query.Compiled{{whole, part}, {part, whole}} {
			built := rollupsFor(t.Context(), t, db, pair[0])
			if rolled := pair[1].Roll(built, 0); len(built) == 0 || len(rolled.Used) > 0 {
				t.Fatal(len(built), "rollups, and it read:", rolled.SQL)
			}
		}
	})
}
