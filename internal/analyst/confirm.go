package analyst

import (
	"bytes"
	"context"
	"encoding/json"

	"assay/internal/answer"
	"assay/internal/planner"
	"assay/internal/planner/verified"
	"assay/internal/problem"
	"assay/internal/query"
	"assay/internal/thread"
)

// Confirmation keeps the plan of a turn as a verified question.
type Confirmation struct {
	Turn thread.Turn
	// IsFirst is set when no turn came before it in its thread.
	IsFirst bool
	// Wording is the question to keep. Without one, it is a wording that stands without the thread.
	Wording string
	// Today is the day for which the turn was planned.
	Today query.Date
}

// Check refuses a turn that did not come from the data.
func (c Confirmation) Check() error {
	if c.Turn.Answer.Status == answer.Answered && c.Turn.Decision.Intent == planner.Data {
		return nil
	}
	return unconfirmed("The last answer, if there was one, did not come from the data.",
		"Ask a question, check its answer, and then confirm it.")
}

// Keep stores the question. The planners are those of the turn's sources.
func (c Confirmation) Keep(ctx context.Context, in *verified.Planner, planners []planner.Planner) (verified.Question, error) {
	turn, wording := c.Turn, c.Wording
	if err := c.Check(); err != nil {
		return verified.Question{}, err
	}
	switch {
	case wording != "":
	case c.IsFirst:
		wording = turn.Question
	case turn.Decision.Restated != "":
		wording = turn.Decision.Restated
	case c.standsAlone(ctx, turn.Question, planners):
		wording = turn.Question
	case c.standsAlone(ctx, turn.Answer.ReadAs, planners):
		wording = turn.Answer.ReadAs
	default:
		return verified.Question{}, unconfirmed("Its question may lean on the ones before it.",
			"Give the whole question: /confirm QUESTION.")
	}
	return in.Confirm(ctx, wording, turn.Answer, c.Today)
}

// standsAlone reports whether a wording, asked in a new thread with no model, gives the turn's plan.
// Plans are compared as JSON, since one that was stored holds its numbers in another Go type.
func (c Confirmation) standsAlone(ctx context.Context, wording string, planners []planner.Planner) bool {
	d, _, err := inquiry{planners: planners}.decide(ctx, planner.Request{Question: wording, Today: c.Today, Trial: true})
	if err != nil || d.Intent != planner.Data {
		return false
	}
	got, err := json.Marshal(d.Plan)
	want, other := json.Marshal(c.Turn.Decision.Plan)
	return err == nil && other == nil && bytes.Equal(got, want)
}

func unconfirmed(cause, remedy string) error {
	return problem.New("Nothing was confirmed.", cause, remedy).OfKind(problem.Conflict).See("docs/verified.md#confirming")
}
