package suite_test

import (
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"testing"

	"assay/internal/analyze"
	"assay/internal/analyze/analyzetest"
	"assay/internal/plan"
	"assay/internal/plan/plantest"
	"assay/internal/query"
	"assay/internal/query/querytest"
)

const deals = `CREATE TABLE deals AS SELECT i AS deal_id, DATE '2024-01-01' + (i * 7 % 730)::INTEGER AS sold,
	'C' || (i * i % 31) AS customer, ['North', 'South', 'East'][1 + i % 3] AS region,
	(10 + i * 37 % 91 + i % 3 * 20.25)::DOUBLE AS amount, nullif(1 + i * 13 % 9, 9) AS quantity,
	(i * 11 % 50 - 15.5)::DOUBLE AS profit, i * i % 7 < 2 AS churned FROM range(240) r(i)`

const (
	ofAmount    = "measures: [{agg: sum, field: amount}]"
	byCustomers = ", dimensions: [{field: customer}]"
)

var analyses = map[plan.Method]string{
	plan.Anomalies: ofAmount, plan.Cohorts: ofAmount + byCustomers, plan.Contribution: ofAmount + byCustomers,
	plan.Clusters:    "measures: [{agg: sum, field: amount}, {agg: sum, field: quantity}]" + byCustomers,
	plan.Correlation: "measures: [{agg: sum, field: amount}, {agg: sum, field: quantity}]",
	plan.Drivers:     ofAmount + `, filters: [{field: sold, period: {from: "2025-10-01", to: "2026-01-01"}}]`,
	plan.Groups:      "measures: [{agg: avg, field: amount}], dimensions: [{field: region}]",
	plan.Losses:      "measures: [{agg: sum, field: profit}]" + byCustomers,
	plan.Describe:    ofAmount, plan.Factors: "", plan.Profile: "", plan.Forecast: ofAmount, plan.Trend: ofAmount,
	plan.Quantiles: ofAmount + byCustomers, plan.RFM: ofAmount + byCustomers,
}

// TestQueriesOfAnalyses runs the analyses on DuckDB, and every query that they read on each database.
func TestQueriesOfAnalyses(t *testing.T) {
	t.Parallel()
	data, reference := analyzetest.SQL(t, analyze.Run, deals), querytest.OpenDuckDB(t, deals)
	queries := map[string]query.Query{}
	for method, text := range analyses {
		outcome := data.Runner.Run(t.Context(), plan.OfAnalysis(plantest.Query(t, "{"+text+"}"), plan.Analysis{Method: method}))
		if outcome.Err != nil || len(outcome.Results[0].Reads) == 0 {
			t.Fatalf("%s read nothing: %v", method, outcome.Err)
		}
		for _, read := range outcome.Results[0].Reads {
			text, err := json.Marshal(read.Compiled.Query)
			must(t, err)
			queries[string(text)] = read.Compiled.Query
		}
	}
	t.Logf("%d queries", len(queries))
	eachDatabase(t, func(t *testing.T, e *engine) {
		scope := data.Scope
		scope.Catalog = scope.Catalog.Clone()
		e.load(t, reference, scope.Catalog, false)
		for text, q := range queries {
			got, want := e.list(t, q, scope), inDuckDB(reference).list(t, q, scope)
			if !slices.EqualFunc(got, want, func(a, b []string) bool { return slices.EqualFunc(a, b, isNear) }) {
				t.Errorf("%s:\ngot  %v\nwant %v", text, got, want)
			}
		}
	})
}

// isNear allows for doubles that are added in another order.
func isNear(a, b string) bool {
	x, errA := strconv.ParseFloat(a, 64)
	y, errB := strconv.ParseFloat(b, 64)
	return a == b || errA == nil && errB == nil && math.Abs(x-y) <= 1e-5*math.Abs(y)+1e-6
}
