package model

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/engine"
	"assay/internal/fanout"
	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/planner/model/review"
	"assay/internal/problem"
)

// newDoubts reviews a plan that ran, and returns the doubts that the model has not heard yet.
func (a *attempt) newDoubts() []string {
	main := a.outcome.Results[0]
	if main.Err != nil {
		return nil
	}
	if measure, found := review.Unsupported(a.config.Catalog, a.Question, a.outcome.Results, a.tested); found {
		a.warnings = append(a.warnings, unsupported(measure))
		a.doubts = append(a.doubts, fmt.Sprintf("The question or a name speaks of %s, but nothing that the plan reads is recorded as that.", measure))
	}
	if review.IsBlank(main) {
		a.doubts = append(a.doubts, "The main result is empty, NULL or zero. Check the filters and joins.")
	}
	fresh := slices.DeleteFunc(slices.Clone(a.doubts), func(doubt string) bool { return a.raised[doubt] })
	for _, doubt := range fresh {
		a.raised[doubt] = true
	}
	return fresh
}

func unsupported(measure string) locale.Message {
	return locale.M("model.unsupported", "measure", measure)
}

// needsUser reports whether a step met a column whose format only the user can settle. A model would
// guess, and the error quotes the column's cells.
func (t *turn) needsUser(r plan.Result) bool {
	p, ok := errors.AsType[*problem.Error](r.Err)
	return ok && !r.Skipped && slices.ContainsFunc(t.Runner.Scope.Catalog.Tables, func(table *catalog.Table) bool {
		return slices.ContainsFunc(table.Columns, func(c *catalog.Column) bool { return c.Doubt != nil && strings.Contains(p.Cause, c.Doubt.Cause) })
	})
}

func vetFanOut(ctx context.Context, s *engine.Session, g engine.Guarded) error {
	finding, err := fanout.Check(ctx, s, g)
	if finding != nil {
		return problem.New("The SQL counts some rows more than once.", finding.String(), "A typed query never does.")
	}
	return err
}
