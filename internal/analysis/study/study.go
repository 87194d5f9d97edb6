// Package study works through an analysis: it checks the data, asks every business question, and adds what supports them.
package study

import (
	"context"
	"log/slog"
	"slices"

	"assay/internal/answer"
	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/query"
	"assay/internal/report"
	"assay/internal/report/adviser"
	"assay/internal/workspace"
)

// mostFollowUps is how many questions a model may add.
const mostFollowUps = 4

// Task is one question to ask, with its plan if a rule chose it.
type Task struct {
	Question string         `json:"question"`
	Purpose  report.Purpose `json:"purpose"`
	Plan     *plan.Plan     `json:"plan,omitempty"`
	// Sources is the one source that Plan is written for.
	Sources []string `json:"sources,omitempty"`
}

// Agenda holds the tasks of each stage that has begun.
type Agenda [][]Task

// Progress is how far a study has come. Total grows as results suggest more.
type Progress struct {
	Done, Total int
	Text        string
}

// Study is one run. An error from any of its functions ends it.
type Study struct {
	Goal report.Goal
	Open report.Opener
	// Ask takes a task down the road. A task has the same number when a run is taken up again.
	Ask func(ctx context.Context, number int, t Task) (answer.Answer, error)
	// Agenda is that of an earlier try at this run, whose choices then stand.
	Agenda Agenda
	// Note hears of each step before it is taken, with the agenda and the answers so far.
	Note func(context.Context, Progress, Agenda, []report.Entry) error
	Log  *slog.Logger
}

// Run returns an entry for each task, in order.
func (s Study) Run(ctx context.Context) (entries []report.Entry, _ error) {
	w, err := s.Open(ctx, nil)
	if err != nil {
		return nil, err
	}
	defer w.Release()
	l := s.Goal.Language
	stages := []func() []Task{
		func() []Task { return s.literal(w) },
		func() []Task { return s.byRule(ctx, w, entries, firstRules) },
		func() []Task { return s.byRule(ctx, w, entries, laterRules) },
		func() []Task { return s.byModel(ctx, w, entries) },
	}
	note := func(text string) error {
		return s.Note(ctx, Progress{len(entries), len(slices.Concat(s.Agenda...)) + 1, text}, s.Agenda, entries)
	}
	for stage, choose := range stages {
		if stage == len(s.Agenda) {
			if s.Agenda = append(s.Agenda, choose()); ctx.Err() != nil {
				return nil, context.Cause(ctx)
			}
		}
		for _, t := range s.Agenda[stage] {
			if err := note(t.Question); err != nil {
				return nil, err
			}
			a, err := s.Ask(ctx, len(entries), t)
			if err != nil {
				return nil, err
			}
			t.Purpose.Quiet = isQuiet(t, a)
			entries = append(entries, report.NewEntry(t.Question, t.Purpose, a, w.Runner.Scope.Today))
		}
	}
	return entries, note(l.Template("study.drafting"))
}

// isQuiet reports whether a rule's analysis adds nothing. A failure is never quiet, and a refusal is: nobody asked for it.
func isQuiet(t Task, a answer.Answer) bool {
	if t.Purpose.Role != report.Supporting || a.Status == answer.Failed {
		return false
	}
	if t.Plan == nil || a.Status != answer.Answered {
		return t.Plan != nil
	}
	_, standsOut := report.RateAdvice(*t.Plan, a.Tables[0], a.Language)
	return t.Purpose.Near == "" && len(a.Advice) == 0 && !standsOut
}

func (s Study) literal(w *workspace.Workspace) (tasks []Task) {
	for _, part := range w.Parts {
		if len(part.Catalog.Tables) == 0 {
			continue // it holds only documents
		}
		key := map[bool]string{true: "study.profile.of", false: "study.profile"}[len(w.Parts) > 1]
		tasks = append(tasks, Task{Question: s.Goal.Language.Say(locale.M(key, "source", part.Name)), Sources: []string{part.ID},
			Purpose: report.Purpose{Role: report.Profile}, Plan: new(plan.OfAnalysis(query.Query{}, plan.Analysis{Method: plan.Profile}))})
	}
	for _, question := range s.Goal.Questions {
		tasks = append(tasks, Task{Question: question, Purpose: report.Purpose{Role: report.Asked, For: question}})
	}
	return tasks
}

// byRule applies rules to the source that the goal is most about.
func (s Study) byRule(ctx context.Context, w *workspace.Workspace, entries []report.Entry, rules []rule) []Task {
	f, ok := focusOf(ctx, s.Goal, w, entries)
	if !ok {
		return nil
	}
	for _, apply := range rules {
		apply(f)
	}
	return f.tasks
}

// byModel goes on without follow-ups if the model fails, since the report stands without them.
func (s Study) byModel(ctx context.Context, w *workspace.Workspace, entries []report.Entry) (tasks []Task) {
	model, ok := adviser.Of(w)
	results := report.Results(entries)
	if !ok || len(results) == 0 {
		return nil
	}
	questions, err := model.FollowUp(ctx, s.Goal.Objective, s.Goal.Language, results, mostFollowUps)
	if err != nil {
		s.Log.Warn("The model chose no follow-up questions.", "cause", err)
	}
	for _, question := range questions {
		if !slices.ContainsFunc(entries, func(e report.Entry) bool { return report.SameWords(e.Question, question) }) {
			tasks = append(tasks, Task{Question: question, Purpose: report.Purpose{Role: report.Supporting}})
		}
	}
	return tasks
}
