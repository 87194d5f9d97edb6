package thread

import (
	"strconv"
	"strings"
	"testing"

	"assay/internal/answer"
	"assay/internal/plan"
	"assay/internal/planner"
)

func TestPreviousIsTheLastAnsweredDataQuestion(t *testing.T) {
	t.Parallel()
	conversation := New()
	for _, turn := range []struct {
		question string
		intent   planner.Intent
		status   answer.Status
		want     string
	}{
		{"hello", planner.Greeting, answer.Answered, ""},
		{"sales", planner.Data, answer.Answered, "sales"},
		{"thanks", planner.Thanks, answer.Answered, "sales"},
		{"and the weather", planner.Declined, answer.CannotAnswer, "sales"},
		{"slow", planner.Data, answer.Failed, "sales"},
		{"weather", planner.Declined, answer.CannotAnswer, ""},
		{"profit", planner.Data, answer.Answered, "profit"},
	} {
		conversation.Add(Turn{Question: turn.question, Answer: answer.Answer{Status: turn.status}},
			planner.Decision{Intent: turn.intent, Plan: plan.OfSQL(turn.question), Continues: strings.HasPrefix(turn.question, "and ")})
		got := ""
		if previous := conversation.Previous(); previous != nil {
			got = previous.Plan.Steps[0].SQL
		}
		if got != turn.want {
			t.Errorf("after %q, previous is %q, want %q", turn.question, got, turn.want)
		}
	}
}

func TestOnlyTheLatestTurnsAreKept(t *testing.T) {
	t.Parallel()
	conversation := New()
	for i := range keptTurns + 3 {
		conversation.Add(Turn{Question: strconv.Itoa(i)}, planner.Decision{})
	}
	if turns := conversation.Turns(); len(turns) != keptTurns || turns[0].Question != "3" {
		t.Errorf("kept %d turns from %q on, want %d from 3 on", len(turns), turns[0].Question, keptTurns)
	}
}
