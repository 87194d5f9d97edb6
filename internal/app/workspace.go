package app

import (
	"context"

	"assay/internal/analyze"
	"assay/internal/auth"
	"assay/internal/orderdesk/mapping"
	"assay/internal/plan"
	"assay/internal/planner"
	"assay/internal/workspace"
)

var commandLine = auth.Caller{Organization: organization, ID: user, Role: auth.Admin}

func (shared *services) poolConfig(s Settings) workspace.Config {
	return workspace.Config{
		CacheDir: shared.cacheDir(""), Store: shared.store, Log: shared.log, Now: shared.now,
		Today: s.Today, Limits: s.Limits, MaxRows: s.MaxRows, Analyze: analyze.Run, Warm: s.Warm, Resample: s.Resample,
		NoRollups: s.NoRollups, NoResultCache: s.NoResultCache,
		Packs: []workspace.Pack{&shared.desk}, Map: mapping.Apply, Embedder: s.Models.Embedder,
		NoVerified: !s.usesVerified(), NoInstant: s.Planner == onlyModel, NoExamples: s.unverified,
		Watch: func(p planner.Planner, model string) planner.Planner {
			return shared.tracer.Planner(s.awaited(p, model))
		},
	}
}

func (shared *services) closePool(pool *workspace.Pool) {
	if err := pool.Close(); err != nil {
		shared.log.Warn("The engine did not close cleanly.", "internal", err)
	}
}

// Runner returns a runner over the sources as they now stand, so a file that changed since the
// last turn is read again.
func (a *App) Runner(ctx context.Context) (plan.Runner, error) {
	source, err := a.source()
	if err != nil {
		return plan.Runner{}, err
	}
	runner, err := a.pool.Runner(ctx, organization, source)
	if err == nil {
		a.hold(&workspace.Workspace{Runner: runner})
	}
	return runner, err
}

// MappingFile returns the catalog file's mapping, or else a proposed one, with its review.
func (a *App) MappingFile(ctx context.Context) ([]byte, error) {
	source, err := a.source()
	if err != nil {
		return nil, err
	}
	return mapping.File(ctx, a.pool.Handle(organization, source))
}

// Planners is Runner with the planners too. Only questions need them, and their index of values.
func (a *App) Planners(ctx context.Context) ([]planner.Planner, plan.Runner, error) {
	w, err := a.open(ctx)
	if err != nil {
		return nil, plan.Runner{}, err
	}
	a.hold(w)
	return w.Planners, w.Runner, nil
}

func (a *App) open(ctx context.Context) (*workspace.Workspace, error) {
	models, err := a.models()
	if err != nil {
		return nil, err
	}
	source, err := a.source()
	if err != nil {
		return nil, err
	}
	return a.pool.Open(ctx, workspace.Request{Caller: commandLine, Sources: []workspace.Source{source}, Models: models})
}

func (a *App) hold(next *workspace.Workspace) {
	if a.current != nil {
		a.current.Release()
	}
	a.current = next
}
