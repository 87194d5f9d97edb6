package infer

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/engine"
	"assay/internal/query"
	"assay/internal/sqltree"
)

// narrowDates makes the statistics of dates and years describe only the rows that the caller may see.
// Answers say which days the data covers, and would otherwise tell of the other rows.
func narrowDates(ctx context.Context, s *engine.Session, scope query.Scope) error {
	if len(scope.Access.RowFilters) == 0 {
		return nil
	}
	for _, t := range scope.Catalog.Tables {
		dates := slices.DeleteFunc(slices.Clone(t.Columns), func(c *catalog.Column) bool {
			return !c.Type.IsTime() && c.DatePart != "year" || scope.Access.Hides(t.Name, c.Name)
		})
		if len(dates) == 0 {
			continue
		}
		visible, err := query.Visible(ctx, scope, t.Name)
		if err != nil {
			return err
		}
		var items []string
		for _, c := range dates {
			items = append(items, fmt.Sprintf("count(DISTINCT %[1]s), min(%[1]s), max(%[1]s)", sqltree.QuoteName(c.Name)))
		}
		visible.SQL = "SELECT " + strings.Join(items, ", ") + " FROM (" + visible.SQL + ")"
		result, err := s.RunOnSamples(ctx, visible)
		if err != nil {
			return err
		}
		for i, cells := range slices.Collect(slices.Chunk(result.Rows[0], 3)) {
			dates[i].Stats.Distinct, _ = cells[0].(int64)
			dates[i].Stats.SetExtremes(cells[1], cells[2])
			if s.Partial(t.Name) != nil {
				dates[i].Stats = catalog.Stats{} // a sample's range is not the table's
			}
		}
	}
	return nil
}
