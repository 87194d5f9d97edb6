package analyst

import (
	"assay/internal/plan"
	"assay/internal/planner"
	"assay/internal/query"
	"assay/internal/thread"
)

// editable returns the decision whose query a follow-up edits. A grammar cannot edit SQL, several steps
// or what a model wrote, nor reply to a model's question. Without a decision it would take "and by
// region?" for a whole question, so it gets a query over an inner one, which it declines to edit.
func editable(t *thread.Thread) *planner.Decision {
	previous := t.Previous()
	if turns := t.Turns(); len(turns) > 0 {
		if last := turns[len(turns)-1].Decision; last.Freeform && last.Intent == planner.Clarify {
			previous = &last
		}
	}
	if previous == nil || !previous.Freeform && len(previous.Plan.Steps) == 1 && previous.Plan.Steps[0].Query != nil {
		return previous
	}
	return &planner.Decision{Intent: planner.Data, Language: previous.Language, Plan: plan.OfQuery(query.Query{From: &query.Query{}})}
}
