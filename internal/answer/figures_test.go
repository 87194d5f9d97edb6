package answer_test

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	"pgregory.net/rapid"

	"assay/internal/answer"
	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/plan/plantest"
	"assay/internal/query"
	"assay/internal/table"
)

// checkFigures checks that the figures are their cells, formatted, in the order of the text. It
// returns the text without them.
func checkFigures(t rapid.TB, a answer.Answer) (rest string) {
	t.Helper()
	text := a.Text
	for _, f := range a.Figures {
		column, cell := a.Tables[f.Table].Columns[f.Column], a.Tables[f.Table].Rows[f.Row][f.Column]
		if f.Text != a.Language.Brief(column, cell) && f.Text != a.Language.Full(column, cell) {
			t.Fatalf("the figure %q points to %v in %q", f.Text, cell, a.Text)
		}
		before, after, found := strings.Cut(text, f.Text)
		if !found {
			t.Fatalf("the figure %q is not in its place in %q", f.Text, a.Text)
		}
		rest, text = rest+before, after
	}
	return rest + text
}

// shapes have no number of their own in a filter, so any digit in their text came from the data.
var shapes = []string{
	`{measures: [{metric: sales}]}`,
	`{measures: [{metric: sales}, {agg: count, entity: order}, {agg: max, field: orders.order_date}]}`,
	`{measures: [{metric: sales}], filters: [{field: customers.segment, op: is, values: [Public]}],
	  compare: {against: [{field: customers.segment, op: is, values: [Consumer]}]}}`,
	`{measures: [{metric: sales}], dimensions: [{entity: customer}]}`,
	`{measures: [{metric: sales}], dimensions: [{entity: customer}], limit: 1, ties: true}`,
	`{measures: [{metric: sales}], dimensions: [{entity: customer}], limit: 3}`,
	`{measures: [{metric: sales}], dimensions: [{entity: customer}], order: [{by: sales}]}`,
	`{measures: [{metric: sales}], dimensions: [{entity: customer}], order: [{by: sales}], limit: 3}`,
	`{measures: [{metric: sales}], dimensions: [{entity: customer}], order: [{by: customer}]}`,
	`{measures: [{metric: sales}], dimensions: [{entity: customer}], order: [{by: customer}], limit: 3}`,
	`{measures: [{metric: sales}], dimensions: [{field: orders.order_date, grain: month}]}`,
	`{measures: [{metric: sales}], dimensions: [{field: orders.order_date, grain: month}], compare: {back: {count: 1, grain: month}}}`,
	`{table: orders, dimensions: [{entity: customer}, {field: orders.freight}], order: [{by: freight, desc: true}], limit: 3}`,
	`{table: orders, dimensions: [{entity: customer}, {field: orders.freight}]}`,
}

// TestTextIsTrueOfTheTable words random results. It draws all the groups, and shows the narrator only
// those that the limit and the cut leave, so a claim is checked against rows that it could not see.
func TestTextIsTrueOfTheTable(t *testing.T) {
	t.Parallel()
	scope := plantest.Scope(t)
	for _, shape := range shapes {
		compiled, err := query.Compile(t.Context(), plantest.Query(t, strings.ReplaceAll(shape, "\t", "")), scope, query.DuckDB)
		if err != nil {
			t.Fatal(shape, err)
		}
		rapid.Check(t, func(t *rapid.T) {
			all := drawRows(t, compiled)
			r := resultOf(compiled, all, rapid.IntRange(1, 7).Draw(t, "max rows"))
			for _, l := range locale.Languages {
				a := answer.Narrator{Language: l, Scope: scope}.Result(plan.Outcome{Results: []plan.Result{r}}, nil)
				if rest := checkFigures(t, a); strings.ContainsFunc(rest, unicode.IsDigit) || strings.Contains(rest, "answer.") || strings.Contains(rest, "<nil>") {
					t.Fatalf("%q has a stray number or slot: %q", a.Text, rest)
				}
				if l == locale.English {
					checkClaims(t, a, all)
				}
			}
		})
	}
}

var labels = []any{"Acme", "{value}", "{Clause} {labels}", "%s %d", "Model 3", "\x1b[2J", "", nil}

func drawRows(t *rapid.T, c *query.Compiled) [][]any {
	count := 1
	if len(c.Query.Dimensions) > 0 {
		count = rapid.IntRange(1, 6).Draw(t, "groups")
	}
	number := rapid.OneOf(rapid.SampledFrom([]any{nil, 0.0, 5.0, -5.0}), rapid.Map(rapid.IntRange(-1e9, 1e9), func(n int) any { return float64(n) / 100 }))
	rows := make([][]any, count)
	for i := range rows {
		for _, out := range c.Outputs {
			cell := number.Draw(t, "number")
			switch row := rows[i]; {
			case out.Kind == query.ChangeOutput && row[len(row)-1] != nil && row[len(row)-2] != nil:
				cell = row[len(row)-2].(float64) - row[len(row)-1].(float64)
			case out.Type == table.Text:
				cell = rapid.SampledFrom(labels).Draw(t, "label")
			case out.Type.IsTime():
				cell = time.Date(2024, time.Month(i+1), 1, 0, 0, 0, 0, time.UTC)
			case out.Type == table.Integer:
				cell = rapid.Int64Range(0, 3).Draw(t, "count")
			}
			rows[i] = append(rows[i], cell)
		}
	}
	return rows
}

// resultOf orders, limits and cuts rows as the engine would.
func resultOf(c *query.Compiled, all [][]any, maxRows int) plan.Result {
	t := table.Table{Rows: slices.Clone(all)}
	for _, out := range c.Outputs {
		t.Columns = append(t.Columns, out.Column)
	}
	if q := c.Query; len(q.Order) > 0 && t.Columns[t.Index(q.Order[0].By)].Type == table.Number {
		by, sign := t.Index(q.Order[0].By), 1.0
		if q.Order[0].Desc {
			sign = -1
		}
		place := func(row []any) float64 {
			if n, ok := row[by].(float64); ok {
				return sign * n
			}
			return math.Inf(1)
		}
		slices.SortStableFunc(t.Rows, func(a, b []any) int { return cmp.Compare(place(a), place(b)) })
	}
	if c.Query.Limit > 0 {
		t.Rows = t.Rows[:min(len(t.Rows), c.Query.Limit)]
	}
	t.TotalRows, t.Rows = int64(len(t.Rows)), t.Rows[:min(len(t.Rows), maxRows)]
	return plan.Result{Compiled: c, Table: t}
}

var claim = regexp.MustCompile(`highest|leads|peak of|lowest|up from|above the|down from|below the|rose|fell`)

// checkClaims tests each claim against the numbers around it.
func checkClaims(t *rapid.T, a answer.Answer, all [][]any) {
	var numbers []answer.Figure
	var places []int
	at := 0
	for _, f := range a.Figures {
		at += strings.Index(a.Text[at:], f.Text) + len(f.Text)
		if f.Table == 0 && a.Tables[0].Columns[f.Column].Type == table.Number {
			numbers, places = append(numbers, f), append(places, at)
		}
	}
	value := func(i int) float64 { return a.Tables[0].Rows[numbers[i].Row][numbers[i].Column].(float64) }
	for _, match := range claim.FindAllStringIndex(a.Text, -1) {
		next, _ := slices.BinarySearch(places, match[1])
		beaten := func(sign float64) bool {
			return slices.ContainsFunc(all, func(row []any) bool {
				n, ok := row[numbers[next].Column].(float64)
				return ok && sign*n > sign*value(next)
			})
		}
		var holds bool
		switch a.Text[match[0]:match[1]] {
		case "highest", "leads", "peak of":
			holds = !beaten(1)
		case "lowest":
			holds = !beaten(-1)
		case "up from", "above the":
			holds = value(next-1) > value(next)
		case "down from", "below the":
			holds = value(next-1) < value(next)
		case "rose":
			holds = value(next) < value(next+1)
		case "fell":
			holds = value(next) > value(next+1)
		}
		if !holds {
			t.Fatalf("%q is not true of %v", a.Text, all)
		}
	}
}

func TestCellTextIsNotATemplate(t *testing.T) {
	t.Parallel()
	scope := plantest.Scope(t)
	compiled, err := query.Compile(t.Context(), plantest.Query(t, `{measures: [{metric: sales}], dimensions: [{entity: customer}], limit: 1}`), scope, query.DuckDB)
	if err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		name := "name" + rapid.StringMatching(`(\{(value|Measure|labels|share)\}|%[sd]|\$1|answer\.none|[ {}])+`).Draw(t, "name")
		r := resultOf(compiled, [][]any{{name, 5.0}}, 1)
		a := answer.Narrator{Language: locale.English, Scope: scope}.Result(plan.Outcome{Results: []plan.Result{r}}, nil)
		if want := fmt.Sprintf("%s leads with $5 in sales.", name); a.Text != want {
			t.Fatalf("got %q, want %q", a.Text, want)
		}
	})
}
