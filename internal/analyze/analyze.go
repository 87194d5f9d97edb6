// Package analyze works out the analyses of a plan. A method writes no SQL: it reads aggregates through
// typed queries and finishes in Go, so it sees all rows, on any engine, in memory that does not grow with them.
package analyze

import (
	"context"
	"fmt"

	"assay/internal/analyze/anomaly"
	"assay/internal/analyze/budget"
	"assay/internal/analyze/cohorts"
	"assay/internal/analyze/contribution"
	"assay/internal/analyze/correlation"
	"assay/internal/analyze/describe"
	"assay/internal/analyze/drivers"
	"assay/internal/analyze/factors"
	"assay/internal/analyze/forecast"
	"assay/internal/analyze/groups"
	"assay/internal/analyze/losses"
	"assay/internal/analyze/merge"
	"assay/internal/analyze/profile"
	"assay/internal/analyze/segments"
	"assay/internal/analyze/subject"
	"assay/internal/analyze/trend"
	"assay/internal/exhibit"
	"assay/internal/plan"
	"assay/internal/problem"
	"assay/internal/query"
)

var methods = map[plan.Method]plan.Analyzer{
	plan.Anomalies:    anomaly.Run,
	plan.Budget:       budget.Run,
	plan.Clusters:     segments.Clusters,
	plan.Cohorts:      cohorts.Run,
	plan.Contribution: contribution.Run,
	plan.Correlation:  correlation.Run,
	plan.Describe:     describe.Run,
	plan.Drivers:      drivers.Run,
	plan.Factors:      factors.Run,
	plan.Forecast:     forecast.Run,
	plan.Groups:       groups.Run,
	plan.Losses:       losses.Run,
	plan.Merge:        merge.Run,
	plan.Profile:      profile.Run,
	plan.Quantiles:    segments.Quantiles,
	plan.RFM:          segments.RFM,
	plan.Trend:        trend.Run,
}

// Run is the plan.Analyzer that knows every method.
func Run(ctx context.Context, r *plan.Reader, q query.Query, a plan.Analysis) (*exhibit.Exhibit, error) {
	method, ok := methods[a.Method]
	if !ok {
		return nil, problem.New("The analysis is malformed.", fmt.Sprintf("There is no method named %q.", a.Method),
			"Pick one of the methods in the manual.").OfKind(problem.Usage).See("docs/methods.md")
	}
	if r.Catalog.HasLive() {
		if clock, _ := subject.Bare(r, q).Clock(); clock.Field != nil {
			if err := r.Redate(ctx, *clock.Field); err != nil {
				return nil, err
			}
		}
	}
	return method(ctx, r, q, a)
}
