package teach_test

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"testing"
	"time"

	"assay/internal/analyst"
	"assay/internal/answer"
	"assay/internal/auth"
	"assay/internal/engine"
	"assay/internal/plan"
	"assay/internal/planner"
	"assay/internal/store"
	"assay/internal/thread"
	"assay/internal/workspace"
)

func TestMain(m *testing.M) {
	engine.ServeIfChild()
	m.Run()
}

var (
	ana   = auth.Caller{Organization: "first", ID: "ana", Role: auth.Member}
	budi  = auth.Caller{Organization: "first", ID: "budi", Role: auth.Member}
	quiet = slog.New(slog.DiscardHandler)
)

const orders = `order_id,order_date,customer_name,email,region,channel,sales,freight
1,2024-01-15,Wilhelmina Quist,wq@example.com,North,Web,100,1
2,2024-02-15,Bartholomew Zed,bz@example.com,New South Wales,Web,200,2
3,2024-03-15,Wilhelmina Quist,wq@example.com,North,Phone,400,4
4,2024-04-15,Bartholomew Zed,bz@example.com,New South Wales,Web,800,8
5,2024-05-15,Wilhelmina Quist,wq@example.com,North,Web,1600,16
6,2024-06-15,Bartholomew Zed,bz@example.com,New South Wales,Phone,3200,32
`

const byRegion = "[[New South Wales 4200] [North 2100]]"

func newPool(t testing.TB, db *store.Store) *workspace.Pool {
	pool := workspace.NewPool(workspace.Config{CacheDir: t.TempDir(), Store: db, Log: quiet, Now: time.Now, MaxRows: 500})
	t.Cleanup(func() {
		if err := pool.Close(); err != nil {
			t.Error(err)
		}
	})
	return pool
}

func source(t testing.TB, id, content string) workspace.Source {
	path := filepath.Join(t.TempDir(), "orders.csv")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return workspace.Source{ID: id, Name: id, Revision: content, Origin: workspace.Files{Paths: []string{path}}}
}

// chat is an open workspace with a thread.
type chat struct {
	*workspace.Workspace
	thread *thread.Thread
	t      testing.TB
}

func open(t testing.TB, pool *workspace.Pool, r workspace.Request) chat {
	t.Helper()
	w, err := pool.Open(t.Context(), r)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(w.Release)
	return chat{w, thread.New(), t}
}

func as(caller auth.Caller, sources ...workspace.Source) workspace.Request {
	return workspace.Request{Caller: caller, Sources: sources}
}

func (c chat) Runner(context.Context) (plan.Runner, error) { return c.Workspace.Runner, nil }

func (c chat) Planners(context.Context) ([]planner.Planner, plan.Runner, error) {
	return c.Workspace.Planners, c.Workspace.Runner, nil
}

func (c chat) ask(question string) answer.Answer {
	return analyst.Analyst{Data: c, Log: quiet, Now: time.Now}.Ask(c.t.Context(), c.thread, question)
}

// expect checks the rows of an answer, or the status of one that has none.
func (c chat) expect(question, want string) answer.Answer {
	c.t.Helper()
	a := c.ask(question)
	got := string(a.Status)
	if len(a.Tables) > 0 {
		got = fmt.Sprint(a.Tables[0].Rows)
	}
	if got != want {
		c.t.Errorf("%s: got %s, want %s: %s %q", question, got, want, a.Text, a.Options)
	}
	return a
}
