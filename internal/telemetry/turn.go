package telemetry

import (
	"context"
	"time"

	"assay/internal/answer"
	"assay/internal/planner"
)

// turn gathers what happens while a question is answered. Its spans are made afterwards, when the
// thread and the status are known, so no span is in the context for another library to add to.
type turn struct {
	start, end time.Time
	attempts   []attempt
}

// attempt is one planner's try at the question.
type attempt struct {
	planner    string
	start, end time.Time
	declined   bool
	calls      []answer.ModelCall
	err        error
}

type turnKey struct{}

// Turn traces the work that gives one answer.
func (t *Tracer) Turn(ctx context.Context, work func(context.Context) answer.Answer) answer.Answer {
	if t == nil {
		return work(ctx)
	}
	current := &turn{start: t.now()}
	result := work(context.WithValue(ctx, turnKey{}, current))
	current.end = t.now()
	t.emit(current, result)
	return result
}

// Planner returns p, with a span for each question that it is asked within a Turn.
func (t *Tracer) Planner(p planner.Planner) planner.Planner {
	if t == nil {
		return p
	}
	return tracedPlanner{p, t.now}
}

type tracedPlanner struct {
	planner.Planner
	now func() time.Time
}

func (p tracedPlanner) Decide(ctx context.Context, r planner.Request) (planner.Decision, error) {
	start := p.now()
	d, err := p.Planner.Decide(ctx, r)
	if current, ok := ctx.Value(turnKey{}).(*turn); ok && !r.Trial {
		current.attempts = append(current.attempts, attempt{p.Name(), start, p.now(), d.Intent == planner.Declined, d.Calls, err})
	}
	return d, err
}
