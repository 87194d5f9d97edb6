package values

import (
	"context"
	"fmt"
	"time"

	"assay/internal/engine"
	"assay/internal/query"
	"assay/internal/table"
)

// A database is asked for at most mostLiveValues of a column, for surveyTime, and for all its columns surveysTime.
const (
	mostLiveValues = 100_000
	surveyTime     = 5 * time.Second
	surveysTime    = 20 * time.Second
)

// samplesMislead is for a row whose hidden parent was not sampled, which would pass for one that has none.
func (t target) samplesMislead(s *engine.Session) bool { return t.filtered != nil && s.HasPartial() }

// survey reads the commonest values of a column whose sample is partial from the database itself, with
// their counts. It asks for one more than it may keep, and returns that limit, or zero if it got none.
func (t target) survey(ctx context.Context, s *engine.Session, limit int, until time.Time) (rows [][]any, kept int) {
	if t.distinct > mostLiveValues {
		return nil, 0
	}
	ctx, cancel := context.WithTimeout(ctx, min(surveyTime, time.Until(until)))
	defer cancel()
	kept, value := min(limit, mostLiveValues), query.Column(t.Table, t.Column)
	ask := func(q query.Query) (table.Table, error) { return s.Survey(ctx, t.Table, q) }
	if t.filtered != nil {
		ask = func(q query.Query) (table.Table, error) { return s.Ask(ctx, q, *t.filtered) }
	}
	result, err := ask(query.Query{Dimensions: []query.Dimension{{Name: "value", Value: value}},
		Measures: []query.Measure{{Name: "rows", Agg: query.Count, Value: query.Value{Table: t.Table}}},
		Filters:  []query.Filter{{Value: value, Op: query.NotNull}}, Limit: kept + 1})
	if err != nil {
		return nil, 0
	}
	for _, row := range result.Rows {
		row[0] = fmt.Sprint(row[0])
	}
	return result.Rows, kept
}
