package app

import (
	"context"

	"assay/internal/answer"
	"assay/internal/plan"
	"assay/internal/planner"
	"assay/internal/planner/instant"
	"assay/internal/planner/model"
	"assay/internal/planner/verified"
	"assay/internal/planner/verified/router"
	"assay/internal/sqltree"
	"assay/internal/values"
)

// mostExamples is how many verified questions a model is shown.
const mostExamples = 3

// lineup is the planners of one workspace.
type lineup struct {
	// asked are those that the settings choose, cheapest first.
	asked []planner.Planner
	// verified keeps what is confirmed, whichever planner answered.
	verified *verified.Planner
}

// Planners is Runner with the planners too. Only questions need them, and their index of values.
func (a *App) Planners(ctx context.Context) ([]planner.Planner, plan.Runner, error) {
	clients, err := a.models()
	if err != nil {
		return nil, plan.Runner{}, err
	}
	if a.current == nil {
		// Formulas are parsed by a DuckDB of its own, which can start while the sources open.
		a.workers.Go(func() { _, _ = sqltree.Parse(a.background, "SELECT 1") })
	}
	runner, err := a.Runner(ctx)
	if err != nil {
		return nil, runner, err
	}
	if a.current.planners == nil {
		if a.current.planners, err = a.lineUp(ctx, runner, clients); err != nil {
			return nil, runner, err
		}
	}
	return a.current.planners.asked, runner, nil
}

func (a *App) lineUp(ctx context.Context, runner plan.Runner, clients models) (*lineup, error) {
	s, scope := a.settings, runner.Scope
	index, err := values.Open(ctx, runner.Session, scope, a.current.data.Version, a.cacheDir("catalog"))
	if err != nil {
		return nil, err
	}
	identity, err := s.identity()
	if err != nil {
		return nil, err
	}
	visible := scope.Catalog.For(scope.Access)
	l := &lineup{verified: verified.New(a.library(),
		verified.Data{Source: identity, Catalog: scope.Catalog, Access: scope.Access, Values: index, HideValues: s.Models.HideValues})}
	add := func(p planner.Planner) { l.asked = append(l.asked, a.tracer.Planner(p)) }

	if s.usesVerified() {
		add(l.verified)
	}
	if s.Planner != onlyModel {
		add(instant.New(visible, index))
	}
	if s.usesRouter() {
		add(s.awaited(router.New(l.verified, clients.router), s.Models.Router))
	}
	if s.usesModel() {
		add(s.awaited(model.New(model.Config{Model: clients.planner, Catalog: visible, Index: index, HideValues: s.Models.HideValues,
			Examples: a.examples(l.verified), CallTimeout: s.Models.Timeout, Now: a.now}), clients.planner.Name()))
	}
	return l, nil
}

// examples finds verified questions for a model to learn from. It can plan without them.
func (a *App) examples(from *verified.Planner) func(context.Context, string) []model.Example {
	if a.settings.unverified {
		return nil
	}
	return func(ctx context.Context, question string) (examples []model.Example) {
		found, err := from.Examples(ctx, question, a.today(), mostExamples)
		if err != nil {
			a.log.Warn("The model got no verified questions as examples.", "internal", err)
		}
		for _, example := range found {
			examples = append(examples, model.Example(example))
		}
		return examples
	}
}

// WantsModel reports whether a turn was declined that a model would have been given, were one chosen.
func (a *App) WantsModel(turn planner.Turn) bool {
	return turn.Answer.Status == answer.CannotAnswer && turn.Decision.Intent == planner.Declined && turn.Answer.Trace.Planner == onlyInstant &&
		a.settings.Models.Name == "" && a.settings.Planner != onlyInstant
}

// slowPlanner tells the user that it is at work.
type slowPlanner struct {
	planner.Planner
	wait func() (done func())
}

func (s Settings) awaited(p planner.Planner, model string) planner.Planner {
	if s.Wait == nil {
		return p
	}
	return slowPlanner{p, func() func() { return s.Wait("Asking " + model) }}
}

func (p slowPlanner) Decide(ctx context.Context, r planner.Request) (planner.Decision, error) {
	if !r.Trial {
		defer p.wait()()
	}
	return p.Planner.Decide(ctx, r)
}
