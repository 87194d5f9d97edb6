package conversation

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"strings"

	"assay/internal/access"
	"assay/internal/analyst"
	"assay/internal/answer"
	"assay/internal/auth"
	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/planner"
	"assay/internal/problem"
	"assay/internal/store"
	"assay/internal/thread"
	"assay/internal/workspace"
)

// mostEvents is far more than a turn sends, so that it never waits for its follower.
const mostEvents = 512

// sqlPage is where errors about a statement point.
const sqlPage = "docs/sql.md"

type event struct {
	name string
	data any
}

// run is one turn under way. It is the analyst's Data and its Watcher.
type run struct {
	Started
	service *Service
	caller  auth.Caller
	thread  Thread
	script  script
	cancel  context.CancelCauseFunc

	history   *thread.Thread
	workspace *workspace.Workspace
	stage     string
	// newTurnID is the turn's, unless it takes over that of an earlier request. Entry is its id in the audit log.
	newTurnID, entry string
	// stored waits until the question is stored, and returns why it could not be.
	stored func() error

	// Result is set before events is closed.
	events chan event
	result answer.Answer
}

func (s *Service) newRun(caller auth.Caller, t Thread, sc script) *run {
	return &run{service: s, caller: caller, thread: t, script: sc, events: make(chan event, mostEvents), newTurnID: rand.Text(),
		stored: func() error { return nil }}
}

func (r *run) launch(ctx context.Context) {
	s := r.service
	work, cancel := context.WithCancelCause(ctx)
	r.cancel = cancel
	s.mu.Lock()
	if s.running[r] = true; s.closing != nil && s.closing.Err() != nil {
		cancel(interrupted())
	}
	s.mu.Unlock()
	go func() {
		defer s.workers.Done()
		defer close(r.events)
		stopRenewing := r.renewLease(ctx)
		result, m := r.answer(work)
		if cause := context.Cause(work); cause != nil {
			result = r.failed(cause)
		}
		if r.stored() == nil {
			r.result = r.finish(ctx, result, m)
		}
		stopRenewing()
		cancel(nil)
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.running, r)
	}()
}

// answer takes the turn down the road.
func (r *run) answer(ctx context.Context) (answer.Answer, memory) {
	c := r.service.config
	r.history = &thread.Thread{ID: r.thread.ID, Surface: r.thread.Surface}
	defer func() { release(r.workspace) }()
	result := c.Trace(ctx, func(ctx context.Context) answer.Answer {
		return analyst.Analyst{Data: r, Watch: r, AnswerID: r.TurnID, Log: c.Log, Now: c.Now}.
			Ask(ctx, r.history, r.script.question)
	})
	// A model's sentences wait too, since they decide which tables are shown, and the tables go first.
	if result.Status != answer.Failed {
		present(result, r.tell)
	}
	if e := result.Error; e != nil && r.script.isSQL && strings.HasPrefix(e.DocsURL, sqlPage) {
		// The caller wrote the statement, so what the guard or the engine says of it is no fault of the server's.
		e.Kind = problem.Usage
	}
	turns := r.history.Turns()
	decision := turns[len(turns)-1].Decision
	m := memoryOf(r.script.question, result, decision)
	if m.Restated = cmp.Or(m.Restated, r.script.restated); r.workspace != nil {
		m.Opened, m.Today, m.Marks = r.workspace.Sources, r.workspace.Runner.Scope.Today, r.workspace.Marks
	}
	if m.Access.Organization == "" {
		// An answer that was worded from an error may tell of any source that was open.
		m.Access.Sources = m.Opened
	}
	if m.trace(r.workspace, decision); r.workspace == nil {
		m.Opened, m.Marks = r.wanted(ctx)
	}
	if m.Read = m.Marks.Reading(m.Read...); result.Status == answer.Answered && len(result.Trace.Calls) == 0 {
		m.Columns = columnsRead(r.workspace, m.Access.Sources, decision.Outcome)
	}
	return result, m
}

// wanted lists the sources that a turn tried to open, with their marks. Its error may tell of any.
func (r *run) wanted(ctx context.Context) ([]string, access.Grants) {
	grants, err := r.service.config.Workspaces.Grants(context.WithoutCancel(ctx), r.caller)
	if named := slices.Concat(r.script.sources, r.thread.Sources); len(named) > 0 {
		return named, grants
	}
	if err != nil {
		return []string{"unknown"}, nil // no source has this id, so only the asker reads the error
	}
	return grants.Sources(), grants
}

// Runner waits for the turns before this one, and opens the sources.
func (r *run) Runner(ctx context.Context) (_ plan.Runner, err error) {
	if err := r.awaitEarlier(ctx); err != nil {
		return plan.Runner{}, err
	}
	r.reach("opening")
	if r.workspace, err = r.service.workspace(ctx, r.caller, r.thread, r.script.sources); err != nil {
		if r.workspace, err = r.withoutData(ctx, err); err != nil {
			return plan.Runner{}, err
		}
	}
	return r.workspace.Runner, r.recall(ctx)
}

// Planners puts the script's own planner first. The others are then asked only for what to offer next.
func (r *run) Planners(ctx context.Context) ([]planner.Planner, plan.Runner, error) {
	runner, err := r.Runner(ctx)
	if err != nil {
		return nil, runner, err
	}
	var first []planner.Planner
	switch {
	case r.script.plan != nil:
		first = append(first, readyMade{r.script})
	case r.script.retry != "":
		model, err := modelOf(r.workspace)
		if err != nil {
			return nil, runner, err
		}
		first = append(first, secondTry{model, r.script.retry})
	}
	return r.held(slices.Concat(first, r.workspace.Planners)), runner, nil
}

func (r *run) awaitEarlier(ctx context.Context) error {
	if r.Sequence <= 1 {
		return nil
	}
	return await(ctx, func() (bool, error) {
		ahead, err := store.Rows(ctx, r.service.config.Store, func(id *string) []any { return []any{id} },
			"SELECT id FROM turns WHERE organization = $1 AND thread = $2 AND sequence < $3 AND state = 'running' AND alive_until >= $4",
			r.caller.Organization, r.thread.ID, r.Sequence, r.service.now())
		if len(ahead) > 0 {
			r.reach("waiting")
		}
		return len(ahead) == 0, err
	})
}

func (r *run) Planning(name string) {
	if name == modelPlanner {
		r.reach("model")
	} else if r.script.plan == nil {
		r.reach("planning")
	}
}

func (r *run) Running() { r.reach("running") }

func (r *run) reach(stage string) {
	if stage != r.stage {
		r.stage = stage
		r.tell("status", r.progress(stage))
	}
}

func (r *run) progress(stage string) Progress {
	return Progress{stage, r.caller.Speaks().Template("conversation.stage." + stage)}
}

// tell drops what a follower has no room for. The answer holds it all.
func (r *run) tell(name string, data any) {
	select {
	case r.events <- event{name, data}:
	default:
	}
}

// failed is the answer of a turn that ended in an error.
func (r *run) failed(err error) answer.Answer {
	a := answer.Narrator{Language: locale.English}.Failure(err)
	a.ID, a.ThreadID, a.Status, a.Error, a.Trace.Planner = r.TurnID, r.thread.ID, answer.Failed, problem.From(err), noPlanner
	a.Error.TraceID = r.TurnID
	if internal := errors.Unwrap(a.Error); internal != nil {
		r.service.config.Log.Error(a.Error.Problem, "trace_id", r.TurnID, "internal", internal)
	}
	return a
}
