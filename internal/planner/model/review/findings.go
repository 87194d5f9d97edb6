package review

import (
	"slices"

	"assay/internal/plan"
	"assay/internal/table"
)

// IsBlank reports whether a result holds nothing, which a wrong filter or join also gives: no rows, no
// value in its last column, or for SQL one row of zeros. For a typed query the runner has counted the rows behind those.
func IsBlank(r plan.Result) bool {
	t := r.Table
	return r.Has(plan.Empty) ||
		slices.ContainsFunc(r.Findings, func(f plan.Finding) bool {
			return f.Check == plan.AllNull && len(t.Columns) <= len(f.Columns)+1 && slices.Contains(f.Columns, len(t.Columns)-1)
		}) ||
		r.Compiled == nil && len(t.Rows) == 1 && !slices.ContainsFunc(t.Rows[0], func(cell any) bool {
			n, isNumber := table.Float(cell)
			return cell != nil && (!isNumber || n != 0)
		})
}

// cautions word the checkpoint's findings for a model, without the dates, which may be private.
var cautions = map[plan.Check]string{
	plan.Empty:         "No row matched.",
	plan.OneBucket:     "All rows fall in one period, so there is no trend.",
	plan.PartialBucket: "The first or last period is incomplete: do not read it as a rise or a fall.",
	plan.PartlyOutside: "The data covers only a part of a period that was asked for.",
	plan.Outside:       "A period that was asked for lies outside the data.",
}

// Cautions returns what a model should know before it reads a result.
func Cautions(r plan.Result) (all []string) {
	for _, f := range r.Findings {
		if caution := cautions[f.Check]; caution != "" && !slices.Contains(all, caution) {
			all = append(all, caution)
		}
	}
	return all
}
