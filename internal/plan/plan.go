// Package plan holds what will run for one question, runs it, and checks the results.
package plan

import (
	"assay/internal/chart"
	"assay/internal/query"
	"assay/internal/table"
)

// Plan is a set of steps. The first step's table is the main result.
type Plan struct {
	Steps []Step `json:"steps"`
}

// Step is a typed query, an analysis of one, guarded SQL, a call to a tool, or a search of the documents.
type Step struct {
	// ID names the step's result, which later SQL steps can read as a table.
	ID    string       `json:"id"`
	Title string       `json:"title,omitempty"`
	Query *query.Query `json:"query,omitempty"`
	SQL   string       `json:"sql,omitempty"`
	// Analysis works something out about Query, in place of running it.
	Analysis *Analysis `json:"analysis,omitempty"`
	Tool     *ToolCall `json:"tool,omitempty"`
	Search   *Search   `json:"search,omitempty"`
	// Chart is the kind that was asked for. Without one, the table's shape decides.
	Chart chart.Kind `json:"chart,omitempty"`
	// Units says how the number columns of SQL are shown, by their names. A typed query knows its own.
	Units map[string]table.Unit `json:"units,omitempty"`
	// Needs lists the steps that must succeed first.
	Needs []string `json:"needs,omitempty"`
}

// OfQuery returns the plan that runs one typed query.
func OfQuery(q query.Query) Plan { return Plan{Steps: []Step{{ID: "main", Query: &q}}} }

// OfSQL returns the plan that runs one guarded statement.
func OfSQL(sql string) Plan { return Plan{Steps: []Step{{ID: "main", SQL: sql}}} }
