package model

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"assay/internal/engine"
	"assay/internal/plan"
	"assay/internal/problem"
	"assay/internal/table"
)

// name gives an id to each step that has none.
func (t *turn) name(steps []plan.Step) {
	for i := range steps {
		if steps[i].ID == "" {
			steps[i].ID = fmt.Sprintf("step%d", len(t.seen)+i+1)
		}
	}
}

// link sets what a SQL step needs, from the steps that it reads. The guard sees the statement first:
// parsing can be made to hang, so this process parses only what the guard's child has.
func (t *turn) link(ctx context.Context, step *plan.Step, others []plan.Step) error {
	if t.Runner.Session == nil {
		return problem.New("SQL cannot run here.", "This thread has no data, only tools.", "Call a tool.")
	}
	inputs := map[string]table.Table{}
	for _, other := range slices.Concat(t.seenSteps(), others) {
		// A step named after a table hides it only from those that say they need the step.
		if other.ID != step.ID && (t.config.Catalog.Table(other.ID) == nil || slices.Contains(step.Needs, other.ID)) {
			inputs[other.ID] = table.Table{}
		}
	}
	err := t.Runner.Session.Admit(ctx, engine.Guarded{SQL: step.SQL, Catalog: t.Runner.Scope.Catalog, Inputs: inputs, NoPulling: true})
	if err != nil && !t.needsUser(plan.Result{Err: err}) { // that one is met again in the run, and goes to the user
		return err
	}
	read, err := t.tracer().Tables(ctx, step.SQL)
	step.Needs = slices.DeleteFunc(slices.Sorted(maps.Keys(inputs)), func(id string) bool {
		return !slices.ContainsFunc(read, func(name string) bool { return strings.EqualFold(name, id) })
	})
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
