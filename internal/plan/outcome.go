package plan

import (
	"slices"
	"time"

	"assay/internal/chart"
	"assay/internal/engine"
	"assay/internal/exhibit"
	"assay/internal/query"
	"assay/internal/table"
)

// Outcome is what running a plan gave.
type Outcome struct {
	Plan Plan
	// Results holds one result for each step, in the plan's order.
	Results []Result
	// Err is set when the plan is malformed or every step failed.
	Err error
}

// Result is what one step gave.
type Result struct {
	Step  Step
	Table table.Table
	// Compiled is set for a typed query.
	Compiled *query.Compiled
	Used     query.Usage
	// Exhibit is set for an analysis or a tool, and Reads then lists its queries, without their rows.
	Exhibit *exhibit.Exhibit
	Reads   []Result
	// Total holds one cell: the measure of that name over all groups. It is set when the step is the
	// main one and ranks groups that add up.
	Total *table.Table
	// Chart is set when one was asked for and fits, or else when one helps.
	Chart *chart.Spec
	// Statements lists all that ran for the step, its own statement first.
	Statements []Ran
	Findings   []Finding
	// Err is why the step has no table. A step that was Skipped has the error of the step that it needed.
	Err     error
	Skipped bool
}

// Ran is one statement that was sent to the engine.
type Ran struct {
	ID string
	query.Statement
	Rows    int64
	Started time.Time
	Elapsed time.Duration
	Served  engine.Served
}

// Check names something that the checkpoint looks for.
type Check string

// The checks.
const (
	Empty         Check = "empty"          // no row matched, even if the table shows one row of NULL or zero
	Cut           Check = "cut"            // the table holds only the first rows
	OneBucket     Check = "one_bucket"     // a trend has a single period
	AllNull       Check = "all_null"       // a column has no value in any row
	PartialBucket Check = "partial_bucket" // a trend's first or last period is incomplete
	PartlyOutside Check = "partly_outside" // a period runs past the dates in the data
	Outside       Check = "outside"        // a period misses those dates, so the step is not run
	ChartMisfit   Check = "chart_misfit"   // the chart that was asked for does not fit the table
)

// Finding is one thing that the checkpoint caught.
type Finding struct {
	Check Check
	// Columns are the result columns that it concerns, by position.
	Columns []int
	// Field is the date whose Asked period is held only for the Covered days.
	Field          query.Field
	Asked, Covered query.Period
	Misfit         *chart.Misfit
}

// Has reports whether the checkpoint caught this in the step.
func (r Result) Has(check Check) bool {
	return slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Check == check })
}
