// Package analyst takes a question down the whole road: plan, run and narrate.
package analyst

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"time"
	"unicode/utf8"

	"assay/internal/answer"
	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/planner"
	"assay/internal/problem"
	"assay/internal/thread"
)

// MaxQuestionLength is the most characters that a question may have.
const MaxQuestionLength = 2000

// TooLong is the error for a question past that length.
func TooLong() error {
	return problem.New("The question is too long.", fmt.Sprintf("A question may have at most %d characters.", MaxQuestionLength),
		"Ask for one thing at a time.").OfKind(problem.Usage).See("docs/limits.md#answers-and-threads")
}

// noPlanner is the trace's name for a plan that the caller wrote.
const noPlanner = "none"

// Data opens the sources as they stand at the start of a turn.
type Data interface {
	// Runner is ready to run plans.
	Runner(ctx context.Context) (plan.Runner, error)
	// Planners lists the planners, cheapest first, with the runner of their plans.
	Planners(ctx context.Context) ([]planner.Planner, plan.Runner, error)
}

// Analyst turns every request into an answer. A failure is an answer too.
type Analyst struct {
	Data Data
	// Log gets the internal causes that answers leave out.
	Log *slog.Logger
	Now func() time.Time
	// AnswerID, if set, is the id of the one answer that the analyst will give.
	AnswerID string
	// Watch, if set, hears how a question is getting on.
	Watch Watcher
}

// Watcher follows one question.
type Watcher interface {
	// Planning is called as each planner is asked, and Running before a plan runs that its planner did not run.
	Planning(planner string)
	Running()
}

// Ask answers the next question of a thread.
func (a Analyst) Ask(ctx context.Context, t *thread.Thread, question string) answer.Answer {
	return a.ask(ctx, t, question, nil)
}

// Stream is Ask, and hands over the text as it comes. Every piece has been checked. When a model's
// wording is given up part way, the text that replaces it follows as a new paragraph.
func (a Analyst) Stream(ctx context.Context, t *thread.Thread, question string, onText func(string)) answer.Answer {
	var sent strings.Builder
	result := a.ask(ctx, t, question, func(piece string) {
		sent.WriteString(piece)
		onText(piece)
	})
	rest, continues := strings.CutPrefix(result.Text, strings.TrimSpace(sent.String()))
	if !continues {
		rest = "\n\n" + rest
	}
	if rest != "" && result.Status != answer.Failed {
		onText(rest)
	}
	return result
}

func (a Analyst) ask(ctx context.Context, t *thread.Thread, question string, onText func(string)) answer.Answer {
	var decision planner.Decision
	result := a.turn(t, func() (result answer.Answer, err error) {
		if utf8.RuneCountInString(question) > MaxQuestionLength {
			return result, TooLong()
		}
		planners, runner, err := a.Data.Planners(ctx)
		if err != nil {
			return result, err
		}
		result, decision = inquiry{planners, runner, a.Watch}.ask(ctx, planner.Request{
			Question: strings.TrimSpace(question), Today: runner.Scope.Today, Runner: runner, OnText: onText,
			Previous: editable(t), Recent: t.Turns(), Surface: t.Surface,
		})
		return result, nil
	})
	t.Add(thread.Turn{Question: question, Answer: result}, decision)
	return result
}

// Run answers with a plan that the caller wrote: SQL or a typed query.
func (a Analyst) Run(ctx context.Context, p plan.Plan) answer.Answer {
	return a.RunIn(ctx, p, locale.English)
}

// RunIn is Run in a language.
func (a Analyst) RunIn(ctx context.Context, p plan.Plan, l locale.Language) answer.Answer {
	return a.turn(thread.New(), func() (answer.Answer, error) {
		runner, err := a.Data.Runner(ctx)
		if err != nil {
			return answer.Answer{}, err
		}
		runner.Language = l
		narrator := answer.Narrator{Language: l, Scope: runner.Scope}
		return narrator.Result(runner.Run(ctx, p), nil), nil
	})
}

// Fail answers with an error that the caller met before it had anything to ask.
func (a Analyst) Fail(err error) answer.Answer {
	return a.turn(thread.New(), func() (answer.Answer, error) { return answer.Answer{}, err })
}

// turn gives an answer its ids and its time, and logs what went wrong.
func (a Analyst) turn(t *thread.Thread, work func() (answer.Answer, error)) answer.Answer {
	start := a.Now()
	result, err := recovered(work)
	if err != nil {
		result = answer.Narrator{Language: locale.English}.Failure(err)
	}
	result.ID, result.ThreadID = cmp.Or(a.AnswerID, rand.Text()), t.ID
	if result.Trace.Planner == "" {
		result.Trace.Planner = noPlanner
	}
	result.Trace.ElapsedMS = a.Now().Sub(start).Milliseconds()
	if e := result.Error; e != nil {
		e.TraceID = result.ID
		a.Log.Error(e.Problem, "trace_id", e.TraceID, "cause", e.Cause, "internal", errors.Unwrap(e))
	}
	return result
}

// recovered turns a panic into an error, so that one bad question does not end a conversation.
func recovered[T any](work func() (T, error)) (result T, err error) {
	defer problem.Recover(&err)
	return work()
}
