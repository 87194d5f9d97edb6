package app

import (
	"context"
	"path/filepath"

	"assay/internal/analyst"
	"assay/internal/answer"
	"assay/internal/eval"
	"assay/internal/plan"
	"assay/internal/planner"
	"assay/internal/query"
	"assay/internal/thread"
)

// Evaluate runs question sets, with as many questions at once as there are jobs.
func (a *App) Evaluate(ctx context.Context, sets []eval.Set, jobs int) (eval.Report, error) {
	return a.evaluate(ctx, a.settings, sets, jobs)
}

func (a *App) evaluate(ctx context.Context, s Settings, sets []eval.Set, jobs int) (eval.Report, error) {
	if _, err := a.models(); err != nil {
		return eval.Report{}, err
	}
	// One bar counts the questions, and jobs that each drew their own would garble it.
	s.Progress, s.Wait = nil, nil
	return eval.Runner{
		Open:    func(ctx context.Context, data string) (eval.Subject, error) { return a.pin(ctx, s, data) },
		Jobs:    jobs,
		History: eval.History(filepath.Join(a.home, "evals")),
		Setup:   s.setup(),
		Progress: func(done, total int64) {
			if a.settings.Progress != nil {
				a.settings.Progress("Asking the questions", done, total)
			}
		},
		Now: a.now,
	}.Run(ctx, sets)
}

// setup names what decides the answers.
func (s Settings) setup() string {
	setup := "planner " + s.Planner
	if s.usesModel() {
		setup += ", model " + s.Models.Name
	}
	if s.usesRouter() {
		setup += ", router " + s.Models.Router
	}
	if s.usesModel() && s.Models.HideValues {
		setup += ", values hidden"
	}
	return setup
}

// pinned is a source as it stood when it was opened. Unlike an App, it serves many requests at once.
type pinned struct {
	app      *App
	planners []planner.Planner
	runner   plan.Runner
}

func (shared *services) pin(ctx context.Context, s Settings, data string) (eval.Subject, error) {
	if data != "" {
		s.Sources = []string{data}
	}
	p := pinned{app: shared.over(s)}
	var err error
	if p.planners, p.runner, err = p.app.Planners(ctx); err != nil {
		p.Close()
		shared.log.Error("A source of the evaluation did not open.", "source", s.paths(), "cause", err)
		return nil, err
	}
	return p, nil
}

func (p pinned) Converse(ctx context.Context, today query.Date, turns []string) []answer.Answer {
	if !today.IsZero() {
		p.runner.Scope.Today = today
	}
	// A lease of its own keeps one question's fatal error from failing all those after it.
	session, err := p.runner.Session.Again(ctx)
	if err != nil {
		return []answer.Answer{p.app.Fail(err)}
	}
	defer session.Release()
	p.runner.Session = session

	conversation, of := thread.New(), analyst.Analyst{Data: p, Log: p.app.log, Now: p.app.now}
	answers := make([]answer.Answer, len(turns))
	for i, question := range turns {
		answers[i] = p.app.ask(ctx, of, conversation, question)
	}
	return answers
}

func (p pinned) Runner(context.Context) (plan.Runner, error) { return p.runner, nil }

func (p pinned) Planners(context.Context) ([]planner.Planner, plan.Runner, error) {
	return p.planners, p.runner, nil
}

func (p pinned) Close() { p.app.closeSources() }
