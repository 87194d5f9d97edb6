package model

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/engine"
	"assay/internal/plan"
	"assay/internal/problem"
)

// name gives an id to each step that has none.
func (t *turn) name(steps []plan.Step) {
	for i := range steps {
		if steps[i].ID == "" {
			steps[i].ID = fmt.Sprintf("step%d", len(t.seen)+i+1)
		}
	}
}

// link sets what a SQL step needs, from the steps that it reads.
func (t *turn) link(ctx context.Context, step *plan.Step, others []plan.Step) error {
	if err := t.parsesSafely(ctx, step.SQL); err != nil {
		return err
	}
	read, err := t.tracer().Tables(ctx, step.SQL)
	var needs []string
	for _, other := range slices.Concat(t.seenSteps(), others) {
		// A step named after a table hides it only from those that say they need the step.
		isInput := other.ID != step.ID && (t.config.Catalog.Table(other.ID) == nil || slices.Contains(step.Needs, other.ID))
		if isInput && !slices.Contains(needs, other.ID) && slices.ContainsFunc(read, func(name string) bool { return strings.EqualFold(name, other.ID) }) {
			needs = append(needs, other.ID)
		}
	}
	step.Needs = needs
	return err
}

// parsesSafely has the guard's child process parse a statement before this one does, since parsing can
// be made to hang. The guard is shown no tables, so its refusal only tells that the parsing ended.
func (t *turn) parsesSafely(ctx context.Context, sql string) error {
	none := &catalog.Catalog{Source: t.Runner.Scope.Catalog.Source}
	_, _, err := t.Runner.Session.RunGuarded(ctx, engine.Guarded{SQL: sql, Catalog: none, MaxRows: 1})
	if err != nil && strings.HasPrefix(problem.From(err).Cause, "There is no table named") {
		return nil
	}
	return err
}

// completed adds the steps of earlier rounds that these need, so that the plan stands alone.
func (t *turn) completed(steps []plan.Step) []plan.Step {
	earlier := t.seenSteps()
	for i := 0; i < len(steps); i++ {
		for _, id := range steps[i].Needs {
			isIt := func(s plan.Step) bool { return s.ID == id }
			if at := slices.IndexFunc(earlier, isIt); at >= 0 && !slices.ContainsFunc(steps, isIt) {
				steps = append(steps, earlier[at])
			}
		}
	}
	return steps
}

// mainFirst moves the step that ends a chain to the front, where a model wrote the chain in running order.
func mainFirst(steps []plan.Step) []plan.Step {
	if !isNeeded(steps[0].ID, steps) {
		return steps
	}
	for i, step := range slices.Backward(steps) {
		if len(step.Needs) > 0 && !isNeeded(step.ID, steps) {
			return slices.Concat(steps[i:i+1], steps[:i], steps[i+1:])
		}
	}
	return steps
}

func isNeeded(id string, steps []plan.Step) bool {
	return slices.ContainsFunc(steps, func(s plan.Step) bool { return slices.Contains(s.Needs, id) })
}
