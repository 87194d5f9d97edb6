package suite_test

import (
	"cmp"
	"fmt"
	"strings"

	"pgregory.net/rapid"

	"assay/internal/access"
	"assay/internal/catalog"
	"assay/internal/query"
	"assay/internal/query/querytest"
	"assay/internal/table"
)

// record is a row. Its values are nil, int, or a string, which may hold a date.
type record map[string]any

// world is a random source: a tree of tables, whose links point either way.
type world struct {
	cat  *catalog.Catalog
	rows map[string][]record
	// filtered names a table of which only the rows with n > 0 may be seen.
	filtered string
}

var (
	kinds = []any{"a", "b", "c", nil}
	sizes = []any{1, 2, 3, 5, 0, -2, nil}
	days  = []any{"2024-01-31", "2024-02-01", "2024-12-31", "2023-01-01", "2023-02-28", nil}
)

func oneIn[T any](t *rapid.T, items ...T) T { return rapid.SampledFrom(items).Draw(t, "") }

func upTo(t *rapid.T, most int) int { return rapid.IntRange(0, most).Draw(t, "") }

func drawWorld(t *rapid.T) *world {
	w := &world{cat: &catalog.Catalog{Source: "world"}, rows: map[string][]record{}}
	for i := range 2 + upTo(t, 3) {
		w.addTable(t, fmt.Sprint("t", i))
	}
	for _, tb := range w.cat.Tables {
		for id := range oneIn(t, 6, 4, 9, 1, 0) {
			r := record{"id": id, "kind": oneIn(t, kinds...), "n": oneIn(t, sizes...), "day": oneIn(t, days...)}
			for _, c := range tb.Columns[len(r):] {
				r[c.Name] = oneIn[any](t, 0, 1, 2, 3, nil, 99) // 99 matches no row
			}
			w.rows[tb.Name] = append(w.rows[tb.Name], r)
		}
	}
	if oneIn(t, false, true) {
		w.filtered = w.anyTable(t)
	}
	return w
}

func (w *world) addTable(t *rapid.T, name string) {
	tb := &catalog.Table{Name: name, Key: oneIn(t, []string{"id"}, nil), Columns: []*catalog.Column{
		{Name: "id", Type: table.Integer, Role: catalog.Key}, {Name: "kind", Type: table.Text, Role: catalog.Category},
		{Name: "n", Type: table.Integer, Role: catalog.Measure}, {Name: "day", Type: table.Date, Role: catalog.Time},
	}}
	// Every other table is said to be large, for which the compiler writes other SQL.
	tb.Rows = int64(len(w.cat.Tables)%2) * 1_000_000
	if len(w.cat.Tables) > 0 {
		from, to := tb, w.cat.Table(w.anyTable(t))
		if oneIn(t, false, true) {
			from, to = to, from
		}
		from.Columns = append(from.Columns, &catalog.Column{Name: to.Name + "_id", Type: table.Integer, Role: catalog.Key})
		w.cat.Links = append(w.cat.Links, catalog.Link{
			Name: from.Name + to.Name, From: from.Name, FromColumns: []string{to.Name + "_id"}, To: to.Name, ToColumns: []string{"id"},
		})
	}
	w.cat.Tables = append(w.cat.Tables, tb)
	w.cat.Entities = append(w.cat.Entities, catalog.Entity{Name: name, Table: name, Key: []string{"id"}, Label: []string{"kind"}, LabelRepeats: true})
	w.cat.Metrics = append(w.cat.Metrics, catalog.Metric{Name: name, Table: name, Expression: "sum(n * n) / count(*)", Averaged: true})
}

func (w *world) anyTable(t *rapid.T) string { return oneIn(t, w.cat.Tables...).Name }

func (w *world) scope() query.Scope {
	s := query.Scope{Catalog: w.cat, Access: access.Full("test", "world"), Today: querytest.Day("2030-01-01")}
	if w.filtered != "" {
		s.Access.RowFilters = []access.RowFilter{{Table: w.filtered, Condition: "n > 0"}}
	}
	return s
}

func (w *world) setupSQL() string {
	var text strings.Builder
	for _, tb := range w.cat.Tables {
		var columns []string
		for _, c := range tb.Columns {
			columns = append(columns, c.Name+" "+cmp.Or(c.Native, string(c.Type)))
		}
		fmt.Fprintf(&text, "CREATE OR REPLACE TABLE %s (%s);\n", tb.Name, strings.Join(columns, ", "))
		var rows []string
		for _, r := range w.rows[tb.Name] {
			var cells []string
			for _, c := range tb.Columns {
				cells = append(cells, strings.Replace("'"+querytest.CellText(r[c.Name])+"'", "'NULL'", "NULL", 1))
			}
			rows = append(rows, "("+strings.Join(cells, ", ")+")")
		}
		if len(rows) > 0 {
			fmt.Fprintf(&text, "INSERT INTO %s VALUES %s;\n", tb.Name, strings.Join(rows, ", "))
		}
	}
	return text.String()
}

var year2024 = &query.Period{From: querytest.Day("2024-01-01"), To: querytest.Day("2025-01-01")}

func drawTest(t *rapid.T, on string) query.Filter {
	return oneIn(t,
		query.Filter{Value: query.Column(on, "kind"), Op: query.Is, Values: []any{"a", "b"}},
		query.Filter{Value: query.Column(on, "kind"), Op: query.IsNot, Values: []any{"a"}},
		query.Filter{Value: query.Column(on, "n"), Op: query.Greater, Values: []any{1}},
		query.Filter{Value: query.Column(on, "n"), Op: query.IsNull},
		query.Filter{Value: query.Column(on, "day"), Period: year2024},
	)
}

func (w *world) drawFilters(t *rapid.T, most int) (filters []query.Filter) {
	for range upTo(t, most) {
		on := w.anyTable(t)
		x := drawTest(t, on)
		switch upTo(t, 5) {
		case 4:
			x = query.Filter{Any: []query.Filter{x, drawTest(t, on)}}
		case 5:
			x = query.Filter{Has: &query.Related{Table: on, Filters: []query.Filter{x}}}
		}
		x.Not = oneIn(t, false, false, true)
		filters = append(filters, x)
	}
	return filters
}

func (w *world) drawQuery(t *rapid.T) query.Query {
	q := query.Query{Filters: w.drawFilters(t, 3), Limit: oneIn(t, 0, 0, 2)}
	for i := range 1 + upTo(t, 2) {
		home := w.anyTable(t)
		m := query.Measure{Agg: oneIn(t, query.Sum, query.Avg, query.Max, query.Median, query.CountDistinct), Value: query.Column(home, "n")}
		m = oneIn(t, m, m, query.Measure{Agg: query.Count, Value: query.Value{Table: home}}, query.Measure{Metric: home})
		m.Name, m.Filters = fmt.Sprint("m", i), w.drawFilters(t, oneIn(t, 0, 2))
		q.Measures = append(q.Measures, m)
	}
	if calc := oneIn(t, "", query.Share, query.Rank); calc != "" {
		q.Measures = append(q.Measures, query.Measure{Calc: calc, Of: "m0"})
	}
	dated := w.anyTable(t)
	for range oneIn(t, 1, 2, 0) {
		on := w.anyTable(t)
		q.Dimensions = append(q.Dimensions, oneIn(t, query.Dimension{Value: query.Column(on, "kind")},
			query.Dimension{Entity: on}, query.Dimension{Value: query.Column(dated, "day"), Grain: query.Month}))
	}
	if oneIn(t, false, false, true) {
		q.Filters = append(q.Filters, query.Filter{Value: query.Column(dated, "day"), Period: year2024})
		q.Compare = &query.Compare{Back: &query.Span{Count: 1, Grain: query.Year}}
	}
	if oneIn(t, false, false, true) {
		q.Having = []query.Filter{{Measure: "m0", Op: query.Greater, Values: []any{1}}}
	}
	q.Order = []query.Order{{By: "m0", Desc: true}}
	return q
}
