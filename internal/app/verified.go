package app

import (
	"context"
	"crypto/rand"
	"fmt"
	"reflect"
	"strings"
	"time"

	"assay/internal/answer"
	"assay/internal/locale"
	"assay/internal/planner"
	"assay/internal/planner/verified"
	"assay/internal/problem"
	"assay/internal/query"
	"assay/internal/table"
	"assay/internal/thread"
)

func (shared *services) library() verified.Library {
	return verified.Library{Store: shared.store, Organization: organization, User: user, Admin: true, Now: shared.now}
}

// Confirm keeps the plan of a thread's last answer as a verified question, under the wording given,
// or else under one that stands without the thread.
func (a *App) Confirm(ctx context.Context, t *thread.Thread, wording string) answer.Answer {
	var result answer.Answer
	if q, err := a.confirm(ctx, t.Turns(), wording); err != nil {
		result = a.Fail(err)
	} else {
		result = notice(q.Language, q.Language.Say(locale.M("cli.confirmed", "id", q.ID, "question", q.Text)))
	}
	result.ThreadID = t.ID
	return result
}

func (a *App) confirm(ctx context.Context, turns []thread.Turn, wording string) (verified.Question, error) {
	if len(turns) == 0 || turns[len(turns)-1].Decision.Outcome == nil || turns[len(turns)-1].Answer.Status != answer.Answered {
		return verified.Question{}, unconfirmed("The last answer, if there was one, did not come from the data.", "Ask a question, check its answer, and then confirm it.")
	}
	last := turns[len(turns)-1]
	switch {
	case wording != "":
	case len(turns) == 1:
		wording = last.Question
	case last.Decision.Restated != "":
		wording = last.Decision.Restated
	case a.standsAlone(ctx, last.Question, last):
		wording = last.Question
	case a.standsAlone(ctx, last.Answer.ReadAs, last):
		wording = last.Answer.ReadAs
	default:
		return verified.Question{}, unconfirmed("Its question may lean on the ones before it.", "Give the whole question: /confirm QUESTION.")
	}
	// These are the planners that gave the answer, so a catalog that has changed since then lapses it.
	return a.current.planners.verified.Confirm(ctx, strings.TrimSpace(wording), last.Answer, a.today())
}

// standsAlone reports whether a wording, asked in a new thread with no model, gives the turn's plan.
func (a *App) standsAlone(ctx context.Context, wording string, turn thread.Turn) bool {
	for _, p := range a.current.planners.asked {
		d, err := p.Decide(ctx, planner.Request{Question: wording, Today: a.today(), Trial: true})
		if err != nil || d.Intent != planner.Declined {
			return err == nil && reflect.DeepEqual(d.Plan, turn.Decision.Plan)
		}
	}
	return false
}

func unconfirmed(cause, remedy string) error {
	return problem.New("Nothing was confirmed.", cause, remedy).See("docs/cli.md#verified-questions")
}

// ListVerified answers with the verified questions: those of the sources, or all when there are none.
func (a *App) ListVerified(ctx context.Context) answer.Answer {
	questions, err := a.verifiedQuestions(ctx)
	if err != nil {
		return a.Fail(err)
	}
	// Only a source's catalog can tell why a question has lapsed, and its name would say nothing new.
	last, cell := "source", func(q verified.Question) string { return q.Source }
	if a.settings.HasSources() {
		last, cell = "lapsed", func(q verified.Question) string { return q.Lapsed }
	}
	list := table.Table{Title: "Verified questions", Columns: []table.Column{{Name: "id", Type: table.Text}, {Name: "status", Type: table.Text},
		{Name: "confirmed", Type: table.Date}, {Name: "question", Type: table.Text}, {Name: last, Type: table.Text}}}
	for _, q := range questions {
		list.Rows = append(list.Rows, []any{q.ID, q.Status(), query.DateOf(q.ConfirmedAt.In(time.Local)).Time, q.Text, cell(q)})
	}
	result := notice(locale.English, fmt.Sprintf("Verified questions: %d.", len(questions)))
	if len(questions) == 0 {
		result.Text = "There are no verified questions. Confirm an answer with `assay ask --confirm`, or with /confirm in a chat."
	}
	result.Tables = append(result.Tables, list)
	return result
}

func (a *App) verifiedQuestions(ctx context.Context) ([]verified.Question, error) {
	if !a.settings.HasSources() {
		return a.library().List(ctx)
	}
	if err := a.Prepare(ctx); err != nil {
		return nil, err
	}
	return a.current.planners.verified.List(ctx, a.today())
}

// ApproveVerified lets a verified question serve the whole organization.
func (a *App) ApproveVerified(ctx context.Context, id string) answer.Answer {
	if err := a.library().Approve(ctx, id); err != nil {
		return a.Fail(err)
	}
	return notice(locale.English, fmt.Sprintf("Approved %s.", id))
}

// RemoveVerified forgets a verified question.
func (a *App) RemoveVerified(ctx context.Context, id string) answer.Answer {
	if err := a.library().Remove(ctx, id); err != nil {
		return a.Fail(err)
	}
	return notice(locale.English, fmt.Sprintf("Removed %s.", id))
}

// notice is the answer to a request that ran no plan.
func notice(language locale.Language, text string) answer.Answer {
	return answer.Answer{ID: rand.Text(), ThreadID: thread.New().ID, Status: answer.Answered, Text: text, Language: language,
		Figures: []answer.Figure{}, Tables: []table.Table{}, Charts: []any{}, Citations: []answer.Citation{}, Options: []string{}, Warnings: []string{},
		Trace: answer.Trace{Planner: "none", Steps: []answer.TraceStep{}, DataUsed: []string{}}}
}
