package engine

import (
	"context"

	"assay/internal/query"
	"assay/internal/table"
)

// runResident computes a statement in memory where it can. DuckDB runs the first of each shape, which tells its columns.
func (s *Session) runResident(ctx context.Context, st query.Statement, maxRows int) (table.Table, error) {
	in := s.instance
	tables := in.resident.Load()
	if tables == nil || ctx.Err() != nil || s.released.Load() {
		return s.run(ctx, in, st, maxRows, "")
	}
	columns, isKnown := in.described.Get(shapeOf(st))
	if !isKnown {
		defer tables.Expect(ctx, st)
		return s.run(ctx, in, st, maxRows, "")
	}
	var result table.Table
	for _, c := range columns {
		result.Columns = append(result.Columns, c.Column)
	}
	rows, ok := tables.Run(ctx, st, result.Columns)
	if result.Rows, result.TotalRows = rows, int64(len(rows)); maxRows > 0 && len(rows) > maxRows {
		result.Rows = rows[:maxRows]
	}
	var size int64
	for _, row := range result.Rows {
		size += sizeOf(row)
	}
	if !ok || size > in.limits.ResultBytes {
		return s.run(ctx, in, st, maxRows, "")
	}
	// A table may have been loaded from newer files than its rollup was built from.
	if err := in.data.checkStamps(); err != nil {
		return table.Table{}, err
	}
	return result, nil
}
