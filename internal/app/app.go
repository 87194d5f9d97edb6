// Package app turns settings into a working analyst: it opens the sources and wires the parts together.
package app

import (
	"context"
	"log/slog"
	"path/filepath"
	"sync"
	"time"

	"assay/internal/analyst"
	"assay/internal/answer"
	"assay/internal/orderdesk/pack"
	"assay/internal/plan"
	"assay/internal/query"
	"assay/internal/store"
	"assay/internal/telemetry"
	"assay/internal/thread"
	"assay/internal/workspace"
)

// The command line has one organization, which owns all that it stores, and one user, its admin.
const (
	organization = "local"
	user         = "local"
)

// services are what every set of sources in a process shares. None does any work until it is used.
type services struct {
	home   string
	log    *slog.Logger
	now    func() time.Time
	store  *store.Store
	tracer *telemetry.Tracer
	models func() (workspace.Models, error)
	desk   pack.Pack
}

// App is one user's analyst over one set of sources. It serves one request at a time.
type App struct {
	*services

	settings Settings
	analyst  analyst.Analyst
	pool     *workspace.Pool
	watcher  *workspace.Watcher
	edits    catalogFile
	// current is what the last request opened. The next one releases it.
	current *workspace.Workspace
}

// New checks the settings. It reads no source until the first request.
func New(s Settings) (*App, error) {
	if !s.HasSources() {
		return nil, misuse("There is no data to read.", "No source was given.", "Name a file or a folder, or try --demo.")
	}
	return NewBare(s)
}

// NewBare is New for work that can do without sources.
func NewBare(s Settings) (*App, error) {
	shared, err := newServices(s)
	if err != nil {
		return nil, err
	}
	return shared.over(s), nil
}

func newServices(s Settings) (*services, error) {
	if err := s.check(); err != nil {
		return nil, err
	}
	home, err := makeHome(s.Home)
	if err != nil {
		return nil, err
	}
	shared := &services{home: home, log: logIn(home), now: time.Now, models: sync.OnceValues(s.connect)}
	if shared.store, err = s.Shared.store(home); err != nil {
		return nil, err
	}
	if shared.tracer, err = telemetry.Start(shared.log, shared.now); err != nil {
		shared.log.Warn("Tracing is off.", "cause", err)
	}
	return shared, nil
}

// over returns an app for the sources that the settings name.
func (shared *services) over(s Settings) *App {
	a := &App{services: shared, settings: s, edits: catalogFile{path: s.CatalogFile}, pool: workspace.NewPool(shared.poolConfig(s))}
	a.watcher = a.pool.Watcher(s.Lakes)
	a.analyst = analyst.Analyst{Data: a, Log: a.log, Now: a.now}
	return a
}

// Ask answers the next question of a thread.
func (a *App) Ask(ctx context.Context, t *thread.Thread, question string) answer.Answer {
	return a.ask(ctx, a.analyst, t, question)
}

func (shared *services) ask(ctx context.Context, of analyst.Analyst, t *thread.Thread, question string) answer.Answer {
	return shared.tracer.Turn(ctx, func(ctx context.Context) answer.Answer { return of.Ask(ctx, t, question) })
}

// Run answers with SQL or a typed query.
func (a *App) Run(ctx context.Context, p plan.Plan) answer.Answer {
	return a.tracer.Turn(ctx, func(ctx context.Context) answer.Answer { return a.analyst.Run(ctx, p) })
}

// Fail answers with an error, and logs it.
func (a *App) Fail(err error) answer.Answer { return a.analyst.Fail(err) }

// Prepare does the slow part of the first question ahead of it.
func (a *App) Prepare(ctx context.Context) error {
	_, _, err := a.Planners(ctx)
	return err
}

// HistoryPath is the file that keeps the questions typed in chats.
func (a *App) HistoryPath() string { return filepath.Join(a.home, "history") }

// Close frees all that the app holds. Every answer is out by then, so errors are only logged.
func (a *App) Close() {
	a.closeSources()
	if err := a.store.Close(); err != nil {
		a.log.Warn("The store did not close cleanly.", "internal", err)
	}
	a.tracer.Close()
}

func (a *App) closeSources() {
	a.hold(nil)
	a.closePool(a.pool)
}

func (shared *services) cacheDir(name string) string {
	return filepath.Join(shared.home, "cache", name)
}

func (a *App) today() query.Date { return a.pool.Today(nil) }
