package documents_test

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"assay/internal/analyst"
	"assay/internal/answer"
	"assay/internal/auth"
	"assay/internal/engine"
	"assay/internal/llm"
	"assay/internal/plan"
	"assay/internal/planner"
	"assay/internal/store"
	"assay/internal/store/storetest"
	"assay/internal/thread"
	"assay/internal/workspace"
)

func TestMain(m *testing.M) {
	engine.ServeIfChild()
	m.Run()
}

var quiet = slog.New(slog.DiscardHandler)

// desk is a thread over a copy of testdata/shop, which is opened for each question as the command line does.
type desk struct {
	t      *testing.T
	folder string
	store  *store.Store
	pool   *workspace.Pool
	models workspace.Models
	thread *thread.Thread
}

func shop(t *testing.T) desk {
	d := desk{t: t, folder: t.TempDir(), store: storetest.SQLite(t)()}
	if err := os.CopyFS(d.folder, os.DirFS("testdata/shop")); err != nil {
		t.Fatal(err)
	}
	return d.embedding(nil)
}

// embedding is the same desk after a restart with an embedding model.
func (d desk) embedding(e llm.Embedder) desk {
	d.pool = workspace.NewPool(workspace.Config{CacheDir: d.t.TempDir(), Store: d.store, Log: quiet, Now: time.Now, MaxRows: 500,
		Embedder: func() (llm.Embedder, error) { return e, nil }})
	d.t.Cleanup(func() { _ = d.pool.Close() })
	return d.in(d.t)
}

// in starts a new thread.
func (d desk) in(t *testing.T) desk {
	d.t, d.thread = t, thread.New()
	return d
}

func (d desk) with(model llm.Model, hideValues bool) desk {
	d.models = workspace.Models{Planner: model, HideValues: hideValues, Revision: fmt.Sprintf("%p", model)}
	return d
}

func (d desk) write(name, text string) {
	if err := os.WriteFile(filepath.Join(d.folder, name), []byte(text), 0o600); err != nil {
		d.t.Fatal(err)
	}
}

func (d desk) remove(pattern string) {
	names, _ := filepath.Glob(filepath.Join(d.folder, pattern))
	for _, name := range names {
		if err := os.Remove(name); err != nil {
			d.t.Fatal(err)
		}
	}
}

func (d desk) Planners(ctx context.Context) ([]planner.Planner, plan.Runner, error) {
	w, err := d.pool.Open(ctx, workspace.Request{Caller: auth.Caller{Organization: "first", ID: "ana", Role: auth.Member},
		Models:  d.models,
		Sources: []workspace.Source{{Identity: d.folder, Origin: workspace.Files{Paths: []string{d.folder}}}}})
	if err != nil {
		return nil, plan.Runner{}, err
	}
	d.t.Cleanup(w.Release)
	return w.Planners, w.Runner, nil
}

func (d desk) Runner(ctx context.Context) (plan.Runner, error) {
	_, runner, err := d.Planners(ctx)
	return runner, err
}

func (d desk) analyst() analyst.Analyst { return analyst.Analyst{Data: d, Log: quiet, Now: time.Now} }

func (d desk) ask(questions ...string) (last answer.Answer) {
	for _, question := range questions {
		last = d.analyst().Ask(d.t.Context(), d.thread, question)
	}
	return last
}

// shown is all of an answer that is not its trace of calls.
func shown(a answer.Answer) string {
	text := fmt.Sprintf("%s %s\nread as %s\n%q\n%q\n%q\n%d citations", a.Status, a.Text, a.ReadAs, a.Warnings, a.Options,
		a.Trace.DataUsed,
		len(a.Citations))
	for i, c := range a.Citations {
		text += fmt.Sprintf("\ncite %d %s: %s", i+1, c.Document, c.Quote)
	}
	for _, t := range a.Tables {
		text += fmt.Sprintf("\n%d rows %v", len(t.Rows), t.Rows)
	}
	return text
}

// want checks that a text has each part, or lacks it if it starts with "!".
func want(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if banned, isBanned := strings.CutPrefix(part, "!"); strings.Contains(text, banned) == isBanned {
			t.Errorf("want %q in:\n%s", part, text)
		}
	}
}
