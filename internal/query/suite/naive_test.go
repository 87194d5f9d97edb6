package suite_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/query"
	"assay/internal/query/querytest"
)

// The naive evaluator shares nothing with the compiler. It tries every combination of related rows.

// choice holds one row of some tables. A missing row is empty, or holds just the key that points to it.
type choice map[string]record

func (c choice) with(table string, r record) choice {
	next := maps.Clone(c)
	next[table] = r
	return next
}

// isVisible follows the only way to the filtered table, if all its links lead to one row.
func (w *world) isVisible(table string, r record) bool {
	way, isLinked := w.way(table, w.filtered, "")
	if !isLinked || slices.ContainsFunc(way, func(h catalog.Hop) bool { return h.Many }) {
		return true
	}
	for _, hop := range way {
		parents := w.rows[hop.Link.To]
		at := slices.IndexFunc(parents, func(parent record) bool { return parent["id"] == r[hop.Link.FromColumns[0]] })
		if at < 0 {
			return false
		}
		r = parents[at]
	}
	n, _ := r["n"].(int)
	return n > 0
}

func (w *world) visible(table string, keep func(record) bool) (rows []record) {
	for _, r := range w.rows[table] {
		if w.isVisible(table, r) && keep(r) {
			rows = append(rows, r)
		}
	}
	return rows
}

// way returns the only chain of links between two tables.
func (w *world) way(from, to, cameFrom string) ([]catalog.Hop, bool) {
	if from == to {
		return nil, true
	}
	for i := range w.cat.Links {
		for _, many := range []bool{false, true} {
			if hop := (catalog.Hop{Link: &w.cat.Links[i], Many: many}); hop.Start() == from && hop.End() != cameFrom {
				if rest, ok := w.way(hop.End(), to, from); ok {
					return append([]catalog.Hop{hop}, rest...), true
				}
			}
		}
	}
	return nil, false
}

// joinKind says for which hops a missing row ends a choice.
type joinKind int

const (
	allOptional joinKind = iota
	manyRequired
	allRequired
)

func (w *world) step(c choice, hop catalog.Hop, kind joinKind) []record {
	near, far := hop.Link.FromColumns[0], "id"
	if hop.Many {
		near, far = far, near
	}
	key := c[hop.Start()][near]
	rows := w.visible(hop.End(), func(r record) bool { return key != nil && r[far] == key })
	switch {
	case len(rows) > 0 || kind == allRequired || hop.Many && kind == manyRequired:
		return rows
	case hop.Many:
		return []record{{}}
	}
	return []record{{"id": key}}
}

// extend returns every way to add rows of the tables to a choice.
func (w *world) extend(c choice, home string, tables []string, kind joinKind) []choice {
	choices := []choice{c}
	for _, table := range tables {
		hops, _ := w.way(home, table, "")
		for _, hop := range hops {
			var next []choice
			for _, c := range choices {
				if c[hop.End()] != nil {
					next = append(next, c)
					continue
				}
				for _, r := range w.step(c, hop, kind) {
					next = append(next, c.with(hop.End(), r))
				}
			}
			choices = next
		}
	}
	return choices
}

// reading evaluates filters and dimensions for one home table, some years back.
type reading struct {
	*world
	home string
	back int
}

func tablesOf(filters []query.Filter) (tables []string) {
	for _, x := range filters {
		if x.Field != nil {
			tables = append(tables, x.Field.Table)
		}
		tables = append(tables, tablesOf(x.Any)...)
	}
	return tables
}

// passes holds when one choice of related rows meets all plain filters, and none meets a negated one.
func (r reading) passes(c choice, filters []query.Filter) bool {
	var plain []query.Filter
	for _, x := range filters {
		if !x.Not {
			plain = append(plain, x)
		}
	}
	for _, x := range filters {
		if x.Not {
			if x.Not = false; r.passes(c, []query.Filter{x}) {
				return false
			}
		}
	}
	return slices.ContainsFunc(r.extend(c, r.home, tablesOf(plain), manyRequired), func(c choice) bool {
		return !slices.ContainsFunc(plain, func(x query.Filter) bool { return !r.holds(c, x) })
	})
}

func (r reading) holds(c choice, x query.Filter) bool {
	if x.Has != nil {
		related := r.extend(choice{r.home: c[r.home]}, r.home, []string{x.Has.Table}, allRequired)
		return slices.ContainsFunc(related, func(c choice) bool { return r.holds(c, x.Has.Filters[0]) })
	}
	if x.Any != nil {
		return r.holds(c, x.Any[0]) || r.holds(c, x.Any[1])
	}
	value := c[x.Field.Table][x.Field.Column]
	switch x.Op {
	case query.Is:
		return slices.Contains(x.Values, value)
	case query.IsNot:
		return !slices.Contains(x.Values, value)
	case query.IsNull:
		return value == nil
	case query.Greater:
		return value != nil && value.(int) > x.Values[0].(int)
	}
	return value != nil && strings.HasPrefix(value.(string), fmt.Sprint(2024-r.back))
}

func (r reading) cells(c choice, dimensions []query.Dimension) (cells []any) {
	for _, d := range dimensions {
		if thing := c[d.Entity]; d.Entity != "" && thing["kind"] == nil && thing["id"] != nil {
			cells = append(cells, fmt.Sprint(thing["id"]), thing["id"])
		} else if d.Entity != "" {
			cells = append(cells, thing["kind"], thing["id"])
		} else if value := c[d.Field.Table][d.Field.Column]; d.Grain != "" && value != nil {
			cells = append(cells, querytest.Day(value.(string)).AddDate(r.back, 0, 0).Format("2006-01")+"-01")
		} else {
			cells = append(cells, value)
		}
	}
	return cells
}

// group holds the home rows that a measure folds, each once.
type group struct {
	cells []any
	rows  map[any]record
}

func (w *world) groups(q query.Query, m query.Measure, back int) map[string]*group {
	r := reading{world: w, home: m.Table + m.Metric, back: back}
	if m.Field != nil {
		r.home = m.Field.Table
	}
	var tables []string
	for _, d := range q.Dimensions {
		tables = append(tables, d.Entity)
		if d.Field != nil {
			tables[len(tables)-1] = d.Field.Table
		}
	}
	groups := map[string]*group{}
	for _, row := range w.visible(r.home, func(record) bool { return true }) {
		for _, c := range w.extend(choice{r.home: row}, r.home, tables, allOptional) {
			if !r.passes(c, q.Filters) {
				continue
			}
			cells := r.cells(c, q.Dimensions)
			key := fmt.Sprintf("%#v", cells)
			if groups[key] == nil {
				groups[key] = &group{cells: cells, rows: map[any]record{}}
			}
			if r.passes(c, slices.Concat(q.Filters, m.Filters)) {
				groups[key].rows[row["id"]] = row
			}
		}
	}
	return groups
}

// fold returns a float64, or nil.
func (g *group) fold(m query.Measure) any {
	if g == nil {
		g = &group{}
	}
	var values []float64
	var sum, squares float64
	for _, row := range g.rows {
		if n, ok := row["n"].(int); ok {
			values, sum, squares = append(values, float64(n)), sum+float64(n), squares+float64(n*n)
		}
	}
	slices.Sort(values)
	switch count := len(values); {
	case m.Agg == query.Count:
		return float64(len(g.rows))
	case m.Agg == query.CountDistinct:
		return float64(len(slices.Compact(values)))
	case count == 0:
		return nil
	case m.Agg == query.Sum:
		return sum
	case m.Agg == query.Avg:
		return sum / float64(count)
	case m.Agg == query.Max:
		return values[count-1]
	case m.Agg == query.Median:
		return (values[count/2] + values[(count-1)/2]) / 2
	}
	return squares / float64(len(g.rows))
}
