package plan

import (
	"context"
	"slices"
	"sync"
	"time"

	"assay/internal/catalog"
	"assay/internal/query"
)

// A live table gains rows after its statistics are taken. So wherever a refusal, a warning or a like-for-like
// comparison could rest on the range of a date, that range is first read again.

// ranges holds the ranges that one run has read again.
type ranges struct {
	mu   sync.Mutex
	read map[[2]string]catalog.Stats
	ran  []Ran
}

func (r Runner) hasLiveTables() bool {
	return r.Session != nil && r.Scope.Catalog != nil && r.Scope.Catalog.HasLive()
}

// datesOf returns the fields whose ranges could change what a plan gives. A query that does not compile fails later.
// Only the checks of a plain trend need them, so they are not urgent, and can be read beside it.
func (r Runner) datesOf(ctx context.Context, p Plan) (fields []query.Field, isUrgent bool) {
	if !r.hasLiveTables() {
		return nil, false
	}
	for _, step := range p.Steps {
		for _, q := range step.Subjects(r.Scope.Catalog) {
			compiled, err := query.Compile(ctx, q, r.Scope, query.DuckDB)
			if err != nil {
				continue
			}
			isShaped := step.Analysis != nil || q.Compare != nil || q.From != nil && spansPeriods(*q.From) ||
				len(checkpoint{r.Scope}.periods(compiled.Query)) > 0
			if isShaped || spansPeriods(q) {
				fields, isUrgent = append(fields, compiled.Used.Columns...), isUrgent || isShaped
			}
		}
	}
	return fields, isUrgent
}

// Redate gives the reader's catalog the present range of a date that an analysis chose itself. Call it before any read.
func (r *Reader) Redate(ctx context.Context, date query.Field) error {
	runner, err := r.runner.withRanges(ctx, []query.Field{date})
	r.runner, r.Scope = runner, runner.Scope
	return err
}

func spansPeriods(q query.Query) bool {
	return q.Compare != nil || q.From != nil && spansPeriods(*q.From) ||
		slices.ContainsFunc(q.Dimensions, func(d query.Dimension) bool { return d.Grain != "" })
}

// withRanges returns the runner with a catalog in which those of the fields that are live dates have today's ranges.
func (r Runner) withRanges(ctx context.Context, fields []query.Field) (Runner, error) {
	current := *r.Scope.Catalog
	current.Tables, r.Scope.Catalog = slices.Clone(current.Tables), &current
	for _, f := range fields {
		t := current.Table(f.Table)
		column := t.Column(f.Column)
		if column == nil || !t.Live || !column.Type.IsTime() && column.DatePart != "year" ||
			r.Scope.Access.Conceals(t.Name, column.Name) {
			continue
		}
		// A table that was too slow to give its range once is not asked again.
		if _, isKnown := query.CoverageOf(&current, f); !isKnown {
			continue
		}
		stats, err := r.rangeOf(ctx, t, column)
		if err != nil {
			return r, err
		}
		fresh, dated := *t, *column
		dated.Stats, fresh.Columns = stats, slices.Clone(t.Columns)
		fresh.Columns[slices.Index(t.Columns, column)], current.Tables[slices.Index(current.Tables, t)] = &dated, &fresh
	}
	return r, nil
}

func (r Runner) rangeOf(ctx context.Context, t *catalog.Table, column *catalog.Column) (catalog.Stats, error) {
	r.ranges.mu.Lock()
	defer r.ranges.mu.Unlock()
	key := [2]string{t.Name, column.Name}
	if stats, ok := r.ranges.read[key]; ok {
		return stats, nil
	}
	// Statistics are in UTC, and are of all dates of a snapshot.
	scope, inUTC, undated := r.Scope, *r.Scope.Catalog, *t
	scope.Catalog, inUTC.TimeZone, inUTC.Tables, undated.Snapshot = &inUTC, "", slices.Clone(inUTC.Tables), ""
	inUTC.Tables[slices.Index(inUTC.Tables, t)] = &undated
	value := query.Column(t.Name, column.Name)
	prepared, err := r.Session.Prepare(ctx, query.Query{Measures: []query.Measure{
		{Name: "first", Agg: query.Min, Value: value}, {Name: "last", Agg: query.Max, Value: value}}}, scope)
	if err != nil {
		return catalog.Stats{}, err
	}
	start := time.Now()
	ends, err := r.Session.Execute(ctx, prepared, 0)
	r.ranges.ran = append(r.ranges.ran, Ran{"range of " + t.Name + "." + column.Name, prepared.Shown(), 1, start,
		time.Since(start), ""})
	if err != nil {
		return catalog.Stats{}, err
	}
	stats := column.Stats
	stats.SetExtremes(ends.Rows[0][0], ends.Rows[0][1])
	r.ranges.read[key] = stats
	return stats, nil
}

func newRanges() *ranges { return &ranges{read: map[[2]string]catalog.Stats{}} }

// inspect checks a query that a tool ran. What it finds in a live table is looked at again with today's ranges.
func (r Runner) inspect(ctx context.Context, result Result) ([]Finding, error) {
	find := func(scope query.Scope) []Finding {
		check := checkpoint{scope}
		return append(check.periods(result.Compiled.Query), check.trend(result.Compiled, result.Table)...)
	}
	found := find(r.Scope)
	if len(found) == 0 || !r.hasLiveTables() {
		return found, nil
	}
	var dates []query.Field
	for _, f := range found {
		dates = append(dates, f.Field)
	}
	r, err := r.withRanges(ctx, dates)
	return find(r.Scope), err
}
