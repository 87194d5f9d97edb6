package suite_test

import (
	"cmp"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math"
	"os"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"assay/internal/query"
	"assay/internal/query/querytest"
)

// TestMain seeds the property tests. Pass -rapid.seed=0 for new cases.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func TestDuckDBMatchesNaiveEvaluator(t *testing.T) {
	t.Parallel()
	db := querytest.OpenDuckDB(t, "SELECT 1")
	rapid.Check(t, func(t *rapid.T) {
		w := drawWorld(t)
		_, err := db.ExecContext(t.Context(), w.setupSQL())
		must(t, err)
		for range 3 {
			q := w.drawQuery(t)
			querytest.CheckResolve(t.Context(), t, q, w.scope())
			w.check(t.Context(), t, inDuckDB(db), q)
		}
	})
}

var worlds = flag.Int("worlds", 4, "how many random sources each database is given")

// Loading a database is slow, so it gets few worlds and many queries of each.
func TestDatabasesMatchNaiveEvaluator(t *testing.T) {
	t.Parallel()
	eachDatabase(t, func(t *testing.T, e *engine) {
		for seed := range *worlds {
			w := rapid.Custom(drawWorld).Example(seed)
			e.load(t, querytest.OpenDuckDB(t, w.setupSQL()), w.cat, seed%2 == 1)
			for i := range 6 {
				w.check(t.Context(), t, e, rapid.Custom(w.drawQuery).Example(seed*100+i))
			}
		}
	})
}

func (w *world) check(ctx context.Context, t querytest.Failer, e *engine, q query.Query) {
	t.Helper()
	compiled, err := query.Compile(ctx, q, w.scope(), e.dialect)
	must(t, err)
	if got, want := e.rows(ctx, t, compiled.Statement, compiled.Outputs), w.evaluate(q); !reflect.DeepEqual(got, want) {
		text, _ := json.Marshal(q)
		t.Fatalf("got  %v\nwant %v\n%s\nfiltered: %s\n%s%s", got, want, text, w.filtered, w.setupSQL(), compiled.SQL)
	}
}

func TestVisibleMatchesNaiveEvaluator(t *testing.T) {
	t.Parallel()
	db := querytest.OpenDuckDB(t, "SELECT 1")
	rapid.Check(t, func(t *rapid.T) {
		w := drawWorld(t)
		w.filtered = w.anyTable(t)
		_, err := db.ExecContext(t.Context(), w.setupSQL())
		must(t, err)
		name := w.anyTable(t)
		statement, err := query.Visible(t.Context(), w.scope(), name)
		must(t, err)
		var got, want []string
		for _, row := range querytest.Rows(t.Context(), t, db, statement) {
			got = append(got, row[0])
		}
		for _, row := range w.visible(name, func(record) bool { return true }) {
			want = append(want, fmt.Sprint(row["id"]))
		}
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v\n%s", got, want, statement.SQL)
		}
	})
}

// outcome is one result row: its dimensions, and each measure's value now and before.
type outcome struct {
	cells  []any
	values [2][]any
}

func (w *world) outcomes(q query.Query, sides int) []*outcome {
	all := map[string]*outcome{}
	if len(q.Dimensions) == 0 {
		all[fmt.Sprintf("%#v", []any(nil))] = &outcome{}
	}
	var groups [2][]map[string]*group
	for back := range sides {
		for _, m := range q.Measures {
			if m.Calc == "" {
				groups[back] = append(groups[back], w.groups(q, m, back))
				for key, g := range groups[back][len(groups[back])-1] {
					all[key] = &outcome{cells: g.cells}
				}
			}
		}
	}
	for key, o := range all {
		for back := range sides {
			for i, found := range groups[back] {
				o.values[back] = append(o.values[back], found[key].fold(q.Measures[i]))
			}
		}
	}
	return slices.Collect(maps.Values(all))
}

func (w *world) addCalc(q query.Query, rows []*outcome, back int) {
	var total *group
	for _, g := range w.groups(query.Query{Filters: q.Filters}, q.Measures[0], back) {
		total = g
	}
	for _, o := range rows {
		value := quotient(o.values[back][0], total.fold(q.Measures[0]))
		if q.Measures[len(q.Measures)-1].Calc == query.Rank {
			ahead := slices.DeleteFunc(slices.Clone(rows), func(other *outcome) bool {
				return nullsLast(other.values[back][0], o.values[back][0], -1) >= 0
			})
			value = float64(len(ahead) + 1)
		}
		o.values[back] = append(o.values[back], value)
	}
}

func (w *world) evaluate(q query.Query) (result [][]string) {
	sides := 1
	if q.Compare != nil {
		sides = 2
	}
	rows := w.outcomes(q, sides)
	for back := range sides {
		if q.Measures[len(q.Measures)-1].Calc != "" {
			w.addCalc(q, rows, back)
		}
	}
	rows = slices.DeleteFunc(rows, func(o *outcome) bool { return q.Having != nil && nullsLast(o.values[0][0], 1.0, -1) >= 0 })
	slices.SortFunc(rows, func(a, b *outcome) int {
		return cmp.Or(nullsLast(a.values[0][0], b.values[0][0], -1),
			slices.CompareFunc(a.cells, b.cells, func(x, y any) int { return nullsLast(x, y, 1) }))
	})
	for _, o := range rows[:min(len(rows), cmp.Or(q.Limit, len(rows)))] {
		cells := o.cells
		for i, m := range q.Measures {
			if cells = append(cells, o.values[0][i]); q.Compare != nil {
				isSum := m.Agg == query.Sum || m.Calc == query.Share && slices.Contains([]query.Aggregate{query.Sum, query.Count}, q.Measures[0].Agg)
				cells = append(cells, comparedCells(o.values[0][i], o.values[1][i], isSum)...)
			}
		}
		var row []string
		for _, cell := range cells {
			row = append(row, querytest.CellText(cell))
		}
		result = append(result, row)
	}
	return result
}

func comparedCells(now, before any, missingIsZero bool) []any {
	a, hasNow := now.(float64)
	b, hasBefore := before.(float64)
	if !missingIsZero && (!hasNow || !hasBefore) {
		return []any{before, nil, nil}
	}
	return []any{before, a - b, quotient(a-b, math.Abs(b))}
}

func quotient(a, b any) any {
	if a == nil || b == nil || b == 0.0 {
		return nil
	}
	return a.(float64) / b.(float64)
}

func nullsLast(a, b any, direction int) int {
	switch x := a.(type) {
	case nil:
		if b == nil {
			return 0
		}
		return 1
	case string:
		if b != nil {
			return direction * cmp.Compare(x, b.(string))
		}
	case int:
		if b != nil {
			return direction * cmp.Compare(x, b.(int))
		}
	case float64:
		if b != nil {
			return direction * cmp.Compare(x, b.(float64))
		}
	}
	return -1
}
