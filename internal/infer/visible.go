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
		result, err := s.Run(ctx, visible, 0)
		if err != nil {
			return err
		}
		for i, cells := range slices.Collect(slices.Chunk(result.Rows[0], 3)) {
			dates[i].Stats.Distinct, _ = cells[0].(int64)
			setExtremes(&dates[i].Stats, cells[1], cells[2])
		}
	}
	return nil
}
