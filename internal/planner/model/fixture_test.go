package model

import (
	"context"
	_ "embed" // for the clinic
	"fmt"
	"log/slog"
	"os"
	"strings"
	"testing"
	"time"

	"go.yaml.in/yaml/v3"

	"assay/internal/analyst"
	"assay/internal/answer"
	"assay/internal/catalog"
	"assay/internal/engine"
	"assay/internal/engine/enginetest"
	"assay/internal/llm/llmtest"
	"assay/internal/plan"
	"assay/internal/plan/plantest"
	"assay/internal/planner"
	"assay/internal/thread"
	"assay/internal/values"
)

func TestMain(m *testing.M) {
	engine.ServeIfChild()
	os.Exit(m.Run())
}

var (
	//go:embed testdata/clinic.sql
	clinicRows string
	//go:embed testdata/clinic.yaml
	clinicCatalog []byte
)

// world is some data to ask about.
type world struct {
	runner plan.Runner
	index  *values.Index
}

func indexed(t testing.TB, r plan.Runner) world {
	t.Helper()
	index, err := values.Open(t.Context(), r.Session, r.Scope, "1", t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	return world{r, index}
}

func shop(t testing.TB) world { return indexed(t, plantest.Shop(t)) }

func clinic(t testing.TB) world {
	t.Helper()
	r := plan.Runner{Scope: plantest.Scope(t), MaxRows: 500}
	r.Scope.Catalog = &catalog.Catalog{Source: enginetest.Source}
	if err := yaml.Unmarshal(clinicCatalog, r.Scope.Catalog); err != nil {
		t.Fatal(err)
	}
	r.Session, r.Scope.Access = enginetest.Open(t, clinicRows)
	return indexed(t, r)
}

// desk is a thread with an analyst whose model plays a script.
type desk struct {
	world
	*llmtest.Model
	planner *Planner
	// before lists the planners that are asked first.
	before []planner.Planner
	thread *thread.Thread
}

func (w world) desk(script ...llmtest.Turn) *desk { return w.deskWith(Config{}, script...) }

func (w world) deskWith(c Config, script ...llmtest.Turn) *desk {
	d := &desk{world: w, Model: llmtest.New(script...), thread: thread.New()}
	c.Model, c.Catalog, c.Index = d.Model, w.runner.Scope.Catalog, w.index
	d.planner = New(c)
	return d
}

func (d *desk) Runner(context.Context) (plan.Runner, error) { return d.runner, nil }

func (d *desk) Planners(context.Context) ([]planner.Planner, plan.Runner, error) {
	return append(d.before[:len(d.before):len(d.before)], d.planner), d.runner, nil
}

func (d *desk) analyst() analyst.Analyst {
	return analyst.Analyst{Data: d, Log: slog.New(slog.DiscardHandler), Now: time.Now}
}

func (d *desk) ask(t testing.TB, question string) answer.Answer {
	return d.analyst().Ask(t.Context(), d.thread, question)
}

// told returns the last message of a request.
func (d *desk) told(request int) string {
	messages := d.Requests()[request].Messages
	last := messages[len(messages)-1]
	for _, result := range last.Results {
		last.Text += result.Content
	}
	return last.Text
}

// planned calls the plan tool with these fields, beside the intent data.
func planned(fields string) llmtest.Turn {
	return llmtest.Call("plan", `{"intent":"data","question":"Restated","language":"en",`+fields+`}`)
}

func typed(query string) string { return `"steps":[{"query":` + query + `}]` }

func sql(statement string) string { return fmt.Sprintf(`"steps":[{"sql":%q}]`, statement) }

const (
	look            = `"look":true,`
	salesByCustomer = `{"measures":[{"metric":"sales"}],"dimensions":[{"entity":"customer"}]}`
	totalSales      = `{"measures":[{"metric":"sales"}]}`
)

func salesWhere(field, value string) string {
	return typed(fmt.Sprintf(`{"measures":[{"metric":"sales"}],"filters":[{"field":%q,"op":"is","values":[%q]}]}`, field, value))
}

// want checks an answer's status, its calls, and the first row of its main table.
func want(t *testing.T, a answer.Answer, status answer.Status, calls int, firstRow string) {
	t.Helper()
	row := ""
	if len(a.Tables) > 0 && len(a.Tables[0].Rows) > 0 {
		row = strings.Trim(fmt.Sprint(a.Tables[0].Rows[0]), "[]")
	}
	if a.Status != status || a.Trace.ModelCalls != calls || row != firstRow {
		t.Fatalf("got %s in %d calls with row %q, want %s in %d with %q\n%s\n%v", a.Status, a.Trace.ModelCalls, row, status, calls, firstRow, a.Text, a.Error)
	}
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

func lacks(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if at := strings.Index(text, part); at >= 0 {
			t.Errorf("%q is in: …%s…", part, text[max(0, at-200):min(len(text), at+200)])
		}
	}
}

// shown is all of an answer that a user reads, other than its tables.
func shown(a answer.Answer) string {
	text := fmt.Sprintln(a.Text, a.ReadAs, a.Options, a.Warnings, a.Trace.Restated)
	for _, t := range a.Tables {
		text += t.Title
	}
	return text
}
