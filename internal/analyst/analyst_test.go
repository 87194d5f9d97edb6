package analyst

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"strings"
	"testing"
	"time"

	"assay/internal/access"
	"assay/internal/answer"
	"assay/internal/catalog"
	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/planner"
	"assay/internal/query"
	"assay/internal/table"
	"assay/internal/thread"
)

// scripted is a planner that decides as its function says.
type scripted struct {
	name   string
	decide func(planner.Request) (planner.Decision, error)
}

func (s scripted) Name() string { return s.name }

func (s scripted) Decide(_ context.Context, r planner.Request) (planner.Decision, error) {
	return s.decide(r)
}

func always(name string, intent planner.Intent, options ...string) planner.Planner {
	return scripted{name, func(planner.Request) (planner.Decision, error) {
		return planner.Decision{Intent: intent, Language: locale.English, Reason: locale.M("Said " + name + "."), Options: options}, nil
	}}
}

// catalogOnly has no rows, which suits turns that run no plan.
type catalogOnly []planner.Planner

func (catalogOnly) Runner(context.Context) (plan.Runner, error) {
	sales := &catalog.Table{Name: "orders", Rows: 9, Columns: []*catalog.Column{
		{Name: "region", Type: table.Text, Role: catalog.Category, Stats: catalog.Stats{Distinct: 3}},
		{Name: "sales", Type: table.Number, Role: catalog.Measure},
	}}
	return plan.Runner{Scope: query.Scope{
		Catalog: &catalog.Catalog{Source: "files", Tables: []*catalog.Table{sales}}, Access: access.Full("local", "files"),
	}}, nil
}

func (c catalogOnly) Planners(ctx context.Context) ([]planner.Planner, plan.Runner, error) {
	runner, err := c.Runner(ctx)
	return c, runner, err
}

// ask puts one question to the planners, on a clock that moves 7 ms at each look, and returns the log too.
func ask(t *testing.T, question string, planners ...planner.Planner) (answer.Answer, string) {
	var log strings.Builder
	var now time.Time
	tick := func() time.Time { now = now.Add(7 * time.Millisecond); return now }
	a := Analyst{Data: catalogOnly(planners), Log: slog.New(slog.NewTextHandler(&log, nil)), Now: tick}
	return a.Ask(t.Context(), thread.New(), question), log.String()
}

func TestOnlyADeclinePassesToTheNextPlanner(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		first, second planner.Intent
		status        answer.Status
		by            string
	}{
		{planner.Declined, planner.Greeting, answer.Answered, "second"},
		{planner.Declined, planner.Declined, answer.CannotAnswer, "second"},
		{planner.Refused, planner.Greeting, answer.CannotAnswer, "first"},
		{planner.Clarify, planner.Greeting, answer.Clarify, "first"},
	} {
		got, _ := ask(t, "anything", always("first", c.first), always("second", c.second))
		if got.Status != c.status || got.Trace.Planner != c.by || got.Trace.ElapsedMS != 7 {
			t.Errorf("%+v: got %s by %s in %d ms", c, got.Status, got.Trace.Planner, got.Trace.ElapsedMS)
		}
		if c.status != answer.Answered && !strings.HasPrefix(got.Text, "Said "+c.by) {
			t.Errorf("%+v: the reason is %q", c, got.Text)
		}
	}
}

func TestADeclineLeavesItsCallsWarningsAndReason(t *testing.T) {
	t.Parallel()
	silent := scripted{"silent", func(planner.Request) (planner.Decision, error) {
		return planner.Decision{Calls: []answer.ModelCall{{Model: "m"}}, Warnings: []locale.Message{locale.M("It lapsed.")}}, nil
	}}
	got, _ := ask(t, "anything", silent, always("second", planner.Declined), silent)
	if !strings.HasPrefix(got.Text, "Said second") || got.Trace.ModelCalls != 2 || !slices.Equal(got.Warnings, []string{"It lapsed."}) {
		t.Errorf("got %q with %q after %d calls", got.Text, got.Warnings, got.Trace.ModelCalls)
	}
}

func TestOptionsAreTheReadingsThenWhatThePlannerUnderstands(t *testing.T) {
	t.Parallel()
	picky := scripted{"picky", func(r planner.Request) (planner.Decision, error) {
		if strings.Contains(r.Question, "region") {
			return planner.Decision{Intent: planner.Data}, nil
		}
		return planner.Decision{Language: locale.English, Options: []string{"its own"}}, nil
	}}
	got, _ := ask(t, "anything", picky)
	if len(got.Options) < 2 || len(got.Options) > mostOptions || got.Options[0] != "its own" ||
		slices.ContainsFunc(got.Options[1:], func(option string) bool { return !strings.Contains(option, "region") }) {
		t.Errorf("got %q", got.Options)
	}

	readings := []string{"a", "b", "c", "d", "e"}
	if got, _ := ask(t, "anything", always("unsure", planner.Clarify, readings...)); !slices.Equal(got.Options, readings) {
		t.Errorf("the readings are %q", got.Options)
	}
}

func TestInternalCausesGoOnlyToTheLog(t *testing.T) {
	t.Parallel()
	for name, decide := range map[string]func(planner.Request) (planner.Decision, error){
		"error": func(planner.Request) (planner.Decision, error) { return planner.Decision{}, errors.New("a secret") },
		"panic": func(planner.Request) (planner.Decision, error) { panic("a secret") },
	} {
		got, log := ask(t, "anything", scripted{name, decide})
		if got.Status != answer.Failed || strings.Contains(got.Text+got.Error.Error(), "secret") {
			t.Fatalf("%s: got %+v", name, got)
		}
		if got.Error.TraceID == "" || !strings.Contains(log, "trace_id="+got.Error.TraceID) || !strings.Contains(log, "a secret") {
			t.Errorf("%s: the log of trace %q is %q", name, got.Error.TraceID, log)
		}
	}
}

func TestQuestionLengthIsCountedInCharacters(t *testing.T) {
	t.Parallel()
	for length, want := range map[int]answer.Status{MaxQuestionLength: answer.Answered, MaxQuestionLength + 1: answer.Failed} {
		if got, _ := ask(t, strings.Repeat("é", length), always("glad", planner.Greeting)); got.Status != want {
			t.Errorf("%d characters: got %s, want %s", length, got.Status, want)
		}
	}
}
