package app

import (
	"context"

	"assay/internal/answer"
	"assay/internal/orderdesk/check"
	"assay/internal/orderdesk/po/intake"
	"assay/internal/plan"
)

// CheckOrder answers with one of the checks on an order.
func (a *App) CheckOrder(ctx context.Context, name string, review check.Review) answer.Answer {
	checker := a.analyst
	checker.Data = withTools{a, review.Tools()}
	return a.tracer.Turn(ctx, func(ctx context.Context) answer.Answer { return checker.Run(ctx, plan.OfTool(name, nil)) })
}

// OrderReader reads orders, with the model if one is set.
func (a *App) OrderReader() (intake.Reader, error) {
	models, err := a.models()
	return intake.Reader{Model: models.Planner, HideValues: models.HideValues}, err
}

type withTools struct {
	*App
	tools map[string]plan.Tool
}

func (w withTools) Runner(ctx context.Context) (plan.Runner, error) {
	runner, err := w.App.Runner(ctx)
	runner.Tools = w.tools
	return runner, err
}
