package app

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"strings"

	"assay/internal/access"
	"assay/internal/catalog"
	"assay/internal/engine"
	"assay/internal/llm/provider"
	"assay/internal/locale"
	"assay/internal/planner/verified/router"
	"assay/internal/problem"
	"assay/internal/telemetry"
	"assay/internal/workspace"
)

// Health is how a check ended.
type Health string

// The ways in which a check ends.
const (
	Working Health = "ok"
	Unused  Health = "skipped"
	Broken  Health = "failed"
)

// Check is what trying one part of the settings showed. It has a Detail, or an Error if it failed.
type Check struct {
	Name   string         `json:"name"`
	Status Health         `json:"status"`
	Detail string         `json:"detail,omitempty"`
	Error  *problem.Error `json:"error,omitempty"`
	// Grants makes a database user who can only read.
	Grants string `json:"grants,omitempty"`
}

// unused is what a check returns for a part that the settings leave off. Its text says how to turn it on.
type unused string

func (u unused) Error() string { return string(u) }

// Examine tries each part of the settings. It sends none of the user's data anywhere.
func Examine(ctx context.Context, s Settings) []Check {
	// The models are checked by themselves, so that a missing key does not fail the sources too.
	offline := s
	offline.Planner = onlyInstant
	a, err := NewBare(offline)
	if err != nil {
		return []Check{{Name: "settings", Status: Broken, Error: Refusal(s.Home, err).Error}}
	}
	defer a.Close()
	var checks []Check
	run := func(name string, try func(context.Context) (string, error)) *Check {
		checks = append(checks, a.check(ctx, name, try))
		return &checks[len(checks)-1]
	}
	run("home", a.tryHome)
	run("store", a.tryStore)
	run("engine", a.tryEngine)
	run("model", s.tryModel)
	run("router", s.tryRouter)
	run("vectors", a.tryEmbeddings)
	run("tracing", tryTracing)
	trySources := a.trySources
	databases, _ := s.databases() // The check of the sources reports a bad address.
	for _, d := range databases {
		check := run("database", tryDatabase(d))
		if check.Grants = d.Address.Grants(); check.Status == Broken {
			trySources = func(context.Context) (string, error) { return "", unused("A database failed its check.") }
		}
	}
	run("sources", trySources)
	return checks
}

func (a *App) check(ctx context.Context, name string, try func(context.Context) (string, error)) Check {
	detail, err := try(ctx)
	if off, ok := errors.AsType[unused](err); ok {
		return Check{Name: name, Status: Unused, Detail: string(off)}
	} else if err != nil {
		shown := problem.From(err)
		shown.Kind = problem.Failed
		return Check{Name: name, Status: Broken, Error: a.Fail(shown).Error}
	}
	return Check{Name: name, Status: Working, Detail: detail}
}

func (a *App) tryHome(context.Context) (string, error) {
	file, err := os.CreateTemp(a.home, "doctor")
	if err == nil {
		_, err = file.WriteString("There is room.")
		err = errors.Join(err, file.Close(), os.Remove(file.Name()))
	}
	if err != nil {
		return "", noHome(err)
	}
	return a.home + " can be written to.", nil
}

func (a *App) tryStore(ctx context.Context) (string, error) {
	if err := a.store.Write(ctx, func(*sql.Tx) error { return nil }); err != nil {
		return "", err
	}
	questions, err := a.library().List(ctx)
	return fmt.Sprintf("%s is up to date. Verified questions: %d.", a.settings.Shared.place(a.home), len(questions)), err
}

func (a *App) tryEngine(ctx context.Context) (string, error) {
	const nothing = "doctor"
	e := engine.New(engine.Options{CacheDir: a.cacheDir("engine"), Limits: a.settings.Limits})
	defer e.Close()
	session, err := e.Lease(ctx, access.Full(organization, nothing), engine.Data{Source: nothing})
	if err != nil {
		return "", err
	}
	defer session.Release()
	_, _, err = session.RunGuarded(ctx, engine.Guarded{SQL: "SELECT 1", Catalog: &catalog.Catalog{Source: nothing}})
	return "DuckDB ran a statement behind the guard.", err
}

func (s Settings) tryModel(ctx context.Context) (string, error) {
	if err := s.check(); err != nil {
		return "", err
	}
	if s.Models.Name == "" {
		return "", unused("No model is chosen. Set ASSAY_MODEL to answer what the instant planner declines.")
	}
	var said []string
	for _, finding := range provider.Check(ctx, s.Models.planner()) {
		if !finding.OK {
			return "", problem.New("The model cannot be used.", finding.Detail, finding.Remedy).See("docs/models.md")
		}
		said = append(said, strings.TrimSpace(finding.Detail+" "+finding.Remedy))
	}
	return strings.Join(said, " "), nil
}

func (s Settings) tryRouter(ctx context.Context) (string, error) {
	if s.Models.Router == "" {
		return "", unused("No router is chosen. Set ASSAY_ROUTER_MODEL to match looser rewordings to verified questions.")
	}
	judge, err := s.Models.judge()
	if err != nil {
		return "", err
	}
	return s.Models.Router + " judged a made-up question.", aboutRouter(router.Check(ctx, judge))
}

func tryTracing(ctx context.Context) (string, error) {
	endpoint, err := telemetry.Endpoint()
	switch {
	case err != nil:
		return "", err
	case endpoint == nil:
		return "", unused("No traces are sent. Set OTEL_EXPORTER_OTLP_ENDPOINT to send them.")
	}
	return fmt.Sprintf("The collector at %s took a span.", endpoint.Host), telemetry.Check(ctx)
}

func (a *App) trySources(ctx context.Context) (string, error) {
	if !a.settings.HasSources() {
		return "", unused("None was named.")
	}
	_, runner, err := a.Planners(ctx)
	if err != nil {
		return "", err
	}
	var rows int64
	described := runner.Scope.Catalog
	for _, t := range described.Tables {
		rows += t.Rows
	}
	found := fmt.Sprintf("Tables: %d. Rows: %s. Links: %d.", len(described.Tables), locale.English.Integer(rows),
		len(described.Links))
	if len(a.settings.paths()) < len(a.settings.Sources) {
		found = strings.Join(append([]string{found}, described.Notes...), " ") // They say which tables could not be read.
	}
	return found, nil
}

// tryDatabase reaches a database, signs in and reads its schema. Whether its tables can be read shows when they are sampled.
func tryDatabase(d workspace.Database) func(context.Context) (string, error) {
	return func(ctx context.Context) (string, error) {
		report, err := d.Test(ctx)
		encryption, rights := "The connection is not encrypted.", "The user holds no known right to change data."
		if report.Encrypted {
			encryption = "The connection is encrypted."
		}
		if report.MayWrite {
			rights = "The user may change data: one who can only read is safer."
		}
		return fmt.Sprintf("Signed in to %s at %s. %s Tables that the user may read: %d. %s", report.Version, d.Address,
			encryption, report.Tables, rights), err
	}
}
