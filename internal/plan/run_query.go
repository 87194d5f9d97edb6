package plan

import (
	"context"
	"slices"
	"strconv"
	"sync"
	"time"

	"assay/internal/engine"
	"assay/internal/problem"
	"assay/internal/query"
	"assay/internal/table"
)

// query runs a typed query, with the statements that help to word it: its total, and a count of the
// rows behind a result of nothing but zeros.
func (r Runner) query(ctx context.Context, step Step, maxRows int, isMain bool) Result {
	prepared, err := r.Session.Prepare(ctx, *step.Query, r.Scope)
	if err != nil {
		return Result{Step: step, Err: err}
	}
	compiled := prepared.Compiled
	result := Result{Step: step, Compiled: compiled, Used: compiled.Used, Findings: checkpoint{r.Scope}.periods(compiled.Query)}
	if result.Has(Outside) {
		result.Err = problem.New("A period lies outside the data.", "The data has no dates within it.",
			"Ask about a period that the data covers.").OfKind(problem.Unanswerable).See("docs/answers.md#checks")
		return result
	}

	var total Result
	var running sync.WaitGroup
	q, column := totalOf(compiled, r.Scope)
	askTotal := func() { total = r.aside(ctx, step.ID+" total", q) }
	hasTotal := isMain && column >= 0
	addsUp := hasTotal && showsEveryPart(compiled.Query, q, r.Scope.Catalog)
	if hasTotal && !addsUp {
		running.Go(askTotal)
	}
	r.execute(ctx, step.ID, prepared, &result, maxRows)
	running.Wait()
	if addsUp && result.Err == nil && result.Table.IsCut() {
		askTotal()
	} else if addsUp && result.Err == nil {
		result.Total = sumOf(result.Table, column)
	}
	// Without its total the answer is still right, and only says less.
	if result.Statements = append(result.Statements, total.Statements...); len(total.Table.Rows) == 1 && len(total.Table.Columns) == 1 {
		result.Total = &total.Table
	}
	if result.Err == nil && isBlank(compiled.Query, result.Table) {
		r.probe(ctx, &result)
	}
	return result
}

func (r Runner) aside(ctx context.Context, id string, q query.Query) (result Result) {
	defer problem.Recover(&result.Err)
	return r.read(ctx, id, q, 0)
}

// read runs a query that is no step.
func (r Runner) read(ctx context.Context, id string, q query.Query, maxRows int) Result {
	prepared, err := r.Session.Prepare(ctx, q, r.Scope)
	result := Result{Compiled: prepared.Compiled, Err: err}
	if err == nil {
		r.execute(ctx, id, prepared, &result, maxRows)
	}
	return result
}

// execute runs a result's compiled query. The engine knows the types of the cells, and the compiler
// what they mean.
func (r Runner) execute(ctx context.Context, id string, prepared engine.Prepared, result *Result, maxRows int) {
	compiled, start := result.Compiled, time.Now()
	ctx, served := engine.Noting(ctx)
	result.Table, result.Err = r.Session.Execute(ctx, prepared, maxRows)
	result.Statements = append(result.Statements, Ran{id, compiled.Shown(), result.Table.TotalRows, start, time.Since(start),
		*served})
	for i, read := range result.Table.Columns {
		out := compiled.Outputs[i]
		out.Type = read.Type
		if out.Kind == query.DimensionOutput {
			out.Part = string(compiled.Query.Dimensions[out.Index].Part)
		}
		result.Table.Columns[i] = out.Column
	}
}

// isBlank reports whether an ungrouped result holds only NULL and zero.
func isBlank(q query.Query, t table.Table) bool {
	return len(q.Dimensions) == 0 && len(t.Rows) == 1 && !slices.ContainsFunc(t.Rows[0], isSomething)
}

func isSomething(cell any) bool {
	n, isNumber := table.Float(cell)
	return cell != nil && (!isNumber || n != 0)
}

// probe tells "no rows matched" from "the rows add up to zero", by counting the rows of each measure.
func (r Runner) probe(ctx context.Context, result *Result) {
	q := result.Compiled.Query
	counts := query.Query{From: q.From, Filters: q.Filters, Compare: q.Compare}
	for i, m := range q.Measures {
		if home := Home(m, r.Scope.Catalog); home != "" {
			counts.Measures = append(counts.Measures,
				query.Measure{Name: "rows " + strconv.Itoa(i), Agg: query.Count, Value: query.Value{Table: home}, Filters: m.Filters})
		}
	}
	counted := r.aside(ctx, result.Step.ID+" rows", counts)
	result.Statements, result.Err = append(result.Statements, counted.Statements...), counted.Err
	if counted.Err == nil && isBlank(counts, counted.Table) {
		result.Findings = append(result.Findings, Finding{Check: Empty})
	}
}
