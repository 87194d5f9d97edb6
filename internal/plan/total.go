package plan

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/query"
	"assay/internal/table"
)

// totalOf returns the total of the measure that ranks a query's groups, where the text will say the
// leader's part of it: the groups add up, and are not a few that were named to be compared.
// The column is that measure's, or -1.
func totalOf(c *query.Compiled, scope query.Scope) (_ query.Query, column int) {
	q := c.Query
	if len(q.Dimensions) == 0 || len(q.Order) == 0 || !q.Order[0].Desc || q.Compare != nil || len(q.LimitPer) > 0 ||
		CurrencyDimension(q, scope.Catalog) >= 0 || namesItsGroups(q, scope) ||
		slices.ContainsFunc(q.Measures, func(m query.Measure) bool { return m.Calc != "" && !m.Hidden }) {
		return query.Query{}, -1
	}
	for i, out := range c.Outputs {
		if out.Name == q.Order[0].By && out.Kind == query.MeasureOutput && out.Additive {
			return query.Query{From: q.From, Measures: q.Measures[out.Index : out.Index+1], Filters: q.Filters}, i
		}
	}
	return query.Query{}, -1
}

func namesItsGroups(q query.Query, scope query.Scope) bool {
	return slices.ContainsFunc(q.Filters, func(f query.Filter) bool {
		return f.Op == query.Is && !f.Not &&
			slices.ContainsFunc(q.Dimensions, func(d query.Dimension) bool { return Shows(d, f.Field, scope.Catalog) })
	})
}

// showsEveryPart reports whether a whole result holds all that its total is made of, so that no query need ask for it.
func showsEveryPart(q, total query.Query, c *catalog.Catalog) bool {
	m := total.Measures[0]
	home, metric := c.Table(Home(m, c)), c.Metric(m.Metric)
	return q.Limit == 0 && len(q.Having) == 0 && q.From == nil && home != nil && home.Snapshot == "" &&
		(metric == nil || !strings.Contains(strings.ToLower(metric.Expression), "round"))
}

// sumOf adds a column by its digits, so that 0.1 and 0.2 give 0.3. It returns nil for one with no number.
func sumOf(t table.Table, column int) *table.Table {
	var sum big.Rat
	found := false
	for _, row := range t.Rows {
		if cell, isNumber := new(big.Rat).SetString(fmt.Sprint(row[column])); isNumber {
			sum.Add(&sum, cell)
			found = true
		}
	}
	if !found {
		return nil
	}
	total := &table.Table{Columns: []table.Column{t.Columns[column]}, Rows: [][]any{{sum.Num().Int64()}}, TotalRows: 1}
	if total.Columns[0].Type != table.Integer || !sum.Num().IsInt64() {
		total.Rows[0][0], _ = sum.Float64()
		total.Columns[0].Type = table.Number
	}
	return total
}
