package plan

import (
	"context"
	"slices"
	"sync"
	"time"

	"assay/internal/engine"
	"assay/internal/locale"
	"assay/internal/problem"
	"assay/internal/query"
	"assay/internal/table"
)

// Runner runs plans in one session, and passes their results through the checkpoint.
type Runner struct {
	Session *engine.Session
	Scope   query.Scope
	// MaxRows cuts each step's table. Zero keeps all rows.
	MaxRows int
	// KeepCells is the size up to which a cut table keeps its other rows, as its Rest.
	KeepCells int64
	// Language is the one that analyses and tools write in.
	Language locale.Language
	Analyze  Analyzer
	// Tools holds, by name, those that this turn may call.
	Tools map[string]Tool
	// Documents is nil when no open source has any.
	Documents Documents
	// Context tells a model what the thread is about, so that "this order" makes sense.
	Context []Fact
	// NoProse keeps a model's words out of answers: it picks the steps, and Assay says the rest.
	NoProse bool
	// Vet, if set, sees each SQL statement that has run. An error from it fails the step.
	Vet func(context.Context, *engine.Session, engine.Guarded) error
	// NoPulling keeps SQL from reading live tables, so that it reads them only through typed steps.
	NoPulling bool

	ranges *ranges
}

// Run starts each step as soon as those that it needs have succeeded. A failed step skips its
// dependents, and the rest go on.
func (r Runner) Run(ctx context.Context, p Plan) Outcome {
	if err := p.Validate(); err != nil {
		return Outcome{Plan: p, Err: err}
	}
	var running sync.WaitGroup
	r.ranges = newRanges()
	dated, err := r, error(nil)
	if dates, isUrgent := r.datesOf(ctx, p); isUrgent {
		if dated, err = r.withRanges(ctx, dates); err != nil {
			return failed(p, err)
		}
		r = dated
	} else if len(dates) > 0 {
		running.Go(func() {
			defer problem.Recover(&err)
			dated, err = r.withRanges(ctx, dates)
		})
	}
	results := make([]Result, len(p.Steps))
	steps := make([]func(), len(p.Steps))
	for i, step := range p.Steps {
		// Calling a step that is under way waits for it.
		steps[i] = sync.OnceFunc(func() {
			results[i].Step = step
			defer problem.Recover(&results[i].Err)
			inputs := map[string]table.Table{}
			for _, id := range step.Needs {
				need := p.index(id)
				if steps[need](); results[need].Err != nil {
					results[i] = Result{Step: step, Err: results[need].Err, Skipped: true}
					return
				}
				if p.Steps[need].Search == nil {
					inputs[id] = results[need].Table
				}
			}
			results[i] = r.keeping(ctx, p, i, inputs)
			if err := r.CheckCurrency(p, step, results[i]); err != nil {
				results[i] = Result{Step: step, Err: err}
			}
		})
	}
	for _, step := range steps[1:] {
		running.Go(step)
	}
	steps[0]()
	if running.Wait(); err != nil {
		return failed(p, err)
	}
	results[0].Statements = append(results[0].Statements, r.ranges.ran...)

	o := Outcome{Plan: p, Results: results, Err: results[0].Err}
	for i := range results {
		if results[i].Err == nil {
			o.Err = nil
			dated.check(&results[i])
		}
	}
	return o
}

func failed(p Plan, err error) Outcome {
	o := Outcome{Plan: p, Err: err}
	for _, step := range p.Steps {
		o.Results = append(o.Results, Result{Step: step, Err: err})
	}
	return o
}

func (p Plan) feedsSQL(step Step) bool {
	return slices.ContainsFunc(p.Steps, func(s Step) bool { return s.SQL != "" && slices.Contains(s.Needs, step.ID) })
}

func (s Step) isExhibit() bool { return s.Analysis != nil || s.Tool != nil || s.Search != nil }

func (r Runner) step(ctx context.Context, p Plan, i int, inputs map[string]table.Table) Result {
	step, maxRows := p.Steps[i], r.MaxRows
	if p.feedsSQL(step) {
		maxRows = 0 // a sum over a cut table would be wrong
	}
	if step.isExhibit() {
		return r.exhibit(ctx, step, maxRows)
	}
	if r.Session == nil {
		return Result{Step: step, Err: malformed("Step %q reads data, and no source is open here.", step.ID)}
	}
	if step.Query != nil {
		return r.query(ctx, step, maxRows, i == 0)
	}
	result, start := Result{Step: step}, time.Now()
	guarded := engine.Guarded{SQL: step.SQL, Catalog: r.Scope.Catalog, Inputs: inputs, MaxRows: maxRows, NoPulling: r.NoPulling}
	noting, served := engine.Noting(ctx)
	result.Table, result.Used, result.Err = r.Session.RunGuarded(noting, guarded)
	if result.Err == nil && r.Vet != nil {
		result.Err = r.Vet(ctx, r.Session, guarded)
	}
	for i, c := range result.Table.Columns {
		if unit := step.Units[c.Name]; unit != "" && c.Type.IsNumeric() {
			result.Table.Columns[i].Unit = unit
		}
	}
	result.Statements = []Ran{{step.ID, query.Statement{SQL: step.SQL}, result.Table.TotalRows, start, time.Since(start), *served}}
	return result
}

// check cuts a table that ran whole for a later step, and adds what its rows show.
func (r Runner) check(result *Result) {
	if result.Exhibit != nil {
		return // its text may point to any row
	}
	if r.MaxRows > 0 {
		result.Table = result.Table.CutAt(r.MaxRows)
	}
	if result.Has(Empty) {
		return
	}
	result.Findings = append(result.Findings, checkRows(result.Table)...)
	if result.Compiled != nil {
		result.Findings = append(result.Findings, checkpoint{r.Scope}.trend(result.Compiled, result.Table)...)
	}
	checkpoint{r.Scope}.chart(result)
}
