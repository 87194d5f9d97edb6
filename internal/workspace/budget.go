package workspace

import (
	"context"

	"assay/internal/planner"
	"assay/internal/problem"
)

// overBudget stands where the model would, and says why that is not asked.
type overBudget struct{ why error }

func (overBudget) Name() string { return "model" }

func (o overBudget) Decide(_ context.Context, r planner.Request) (planner.Decision, error) {
	if r.Trial {
		return planner.Decision{}, nil
	}
	return planner.Decision{}, problem.From(o.why) // A copy, since each turn gives it a trace id.
}
