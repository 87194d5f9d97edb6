package conversation

import (
	"context"

	"assay/internal/planner"
)

// startEarly opens the sources and plans while the question is stored, which takes about as long. It is for the
// first turn of a chat, whose ids and place are known beforehand. Until it is stored, nothing else is done for it.
func (r *run) startEarly(ctx context.Context, request Request) (err error) {
	storing, done := *r, make(chan struct{})
	defer close(done)
	r.Started = Started{ThreadID: r.thread.ID, TurnID: r.newTurnID, Sequence: 1, Title: TitleOf(r.script.label),
		Question: r.script.label}
	r.stored = func() error {
		<-done
		return err
	}
	r.launch(ctx)
	_, err = storing.begin(ctx, request)
	r.entry = storing.entry
	return err
}

// held makes each planner's decision wait until the question is stored. Those after the instant planner may call a
// model, so they wait before they start.
func (r *run) held(planners []planner.Planner) []planner.Planner {
	lastQuick := planner.IndexOfInstant(planners)
	all := make([]planner.Planner, len(planners))
	for i, p := range planners {
		all[i] = heldPlanner{p, r.stored, i <= lastQuick}
	}
	return all
}

type heldPlanner struct {
	planner.Planner
	stored  func() error
	isQuick bool
}

func (p heldPlanner) Decide(ctx context.Context, r planner.Request) (d planner.Decision, err error) {
	if !p.isQuick {
		err = p.stored()
	}
	if err == nil {
		d, err = p.Planner.Decide(ctx, r)
	}
	if err == nil && d.Intent != planner.Declined {
		err = p.stored()
	}
	return d, err
}
