package plan

import (
	"context"

	"assay/internal/table"
)

// keptAtOnce is how many rows past the cut are taken from the first run, which spares most tables a second.
const keptAtOnce = 2000

// keeping runs a step, and runs it again whole if its table was cut and is small enough to keep. The second
// result replaces the first, so that the rows shown are the first of those kept, even from a random sample.
func (r Runner) keeping(ctx context.Context, p Plan, i int, inputs map[string]table.Table) Result {
	step, shown := p.Steps[i], r.MaxRows
	if r.KeepCells == 0 || shown == 0 || step.isExhibit() {
		return r.step(ctx, p, i, inputs)
	}
	r.MaxRows += keptAtOnce
	result := r.step(ctx, p, i, inputs)
	t := result.Table
	if result.Err != nil {
		return result
	}
	fits := t.TotalRows <= r.KeepCells/int64(len(t.Columns))
	if r.MaxRows = 0; fits && t.IsCut() {
		if whole := r.step(ctx, p, i, inputs); whole.Err == nil {
			return whole
		}
	}
	if (t.IsCut() || !fits) && !p.feedsSQL(step) {
		result.Table.Rows = t.Rows[:min(shown, len(t.Rows))]
	}
	return result
}
