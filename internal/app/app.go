// Package app turns settings into a working analyst: it opens the sources and wires the parts together.
package app

import (
	"context"
	"log/slog"
	"path/filepath"
	"sync"
	"time"

	"assay/internal/analyst"
	"assay/internal/engine"
	"assay/internal/query"
)

// organization owns all that the command line stores.
const organization = "local"

// App is one user's analyst over one set of sources. It serves one request at a time.
type App struct {
	Analyst analyst.Analyst

	settings Settings
	home     string
	log      *slog.Logger
	now      func() time.Time
	engine   *engine.Engine
	edits    catalogFile
	current  *workspace

	// Background work runs under this context, and Close waits for it.
	background     context.Context
	stopBackground context.CancelFunc
	workers        sync.WaitGroup
}

// New checks the settings. It reads no source until the first request.
func New(s Settings) (*App, error) {
	if err := s.check(); err != nil {
		return nil, err
	}
	home, err := makeHome(s.Home)
	if err != nil {
		return nil, err
	}
	a := &App{settings: s, home: home, now: time.Now, edits: catalogFile{path: s.CatalogFile}}
	a.log = slog.New(slog.NewTextHandler(logFile(filepath.Join(home, "assay.log")), nil))
	a.engine = engine.New(engine.Options{CacheDir: a.cacheDir("engine"), Limits: s.Limits})
	a.Analyst = analyst.Analyst{Data: a, Log: a.log, Now: a.now}
	a.background, a.stopBackground = context.WithCancel(context.Background())
	return a, nil
}

// Prepare does the slow part of the first question ahead of it.
func (a *App) Prepare(ctx context.Context) error {
	_, _, err := a.Planners(ctx)
	return err
}

// HistoryPath is the file that keeps the questions typed in chats.
func (a *App) HistoryPath() string { return filepath.Join(a.home, "history") }

// Close stops background work and frees the engine. Every answer is out by then, so errors are only logged.
func (a *App) Close() {
	a.stopBackground()
	a.workers.Wait()
	if a.current != nil {
		a.current.session.Release()
	}
	if err := a.engine.Close(); err != nil {
		a.log.Warn("The engine did not close cleanly.", "internal", err)
	}
}

func (a *App) cacheDir(name string) string { return filepath.Join(a.home, "cache", name) }

func (a *App) today() query.Date {
	if a.settings.Today.IsZero() {
		return query.DateOf(a.now())
	}
	return a.settings.Today
}
