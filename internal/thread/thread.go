// Package thread holds a conversation: its turns, and what a follow-up question refers to.
package thread

import (
	"crypto/rand"
	"slices"

	"assay/internal/answer"
	"assay/internal/planner"
)

// keptTurns bounds the memory of a long conversation, since each answer holds its tables.
const keptTurns = 50

// Turn is one question and its answer.
type Turn = planner.Turn

// Thread is one conversation, held in memory. It takes one question at a time.
type Thread struct {
	ID      string
	Surface planner.Surface

	turns    []Turn
	previous *planner.Decision
}

// New starts an empty thread.
func New() *Thread { return &Thread{ID: rand.Text()} }

// Add records a turn and the decision behind it.
func (t *Thread) Add(turn Turn, decision planner.Decision) {
	turn.Decision = decision
	t.turns = append(t.turns, turn)
	t.turns = slices.Delete(t.turns, 0, max(0, len(t.turns)-keptTurns))
	switch {
	case decision.Intent == planner.Data && turn.Answer.Status == answer.Answered:
		t.previous = &decision
	case (decision.Intent == planner.Declined || decision.Intent == planner.Clarify) && turn.Answer.Status != answer.Failed && !decision.Continues:
		// A follow-up would be about this question, and must not edit the one before it.
		t.previous = nil
	}
}

// Turns returns the latest turns, oldest first.
func (t *Thread) Turns() []Turn { return slices.Clone(t.turns) }

// Previous returns the decision behind the last answered data question, or nil. It outlasts
// greetings, failures and declined follow-ups, but not a new question that was declined.
func (t *Thread) Previous() *planner.Decision { return t.previous }
