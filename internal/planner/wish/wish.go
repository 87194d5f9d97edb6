// Package wish finds the words in a question that ask for a kind of chart, and has a planner read the others.
package wish

import (
	"context"
	"reflect"
	"slices"
	"strings"

	"assay/internal/answer"
	"assay/internal/chart"
	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/planner"
)

// Decide is a planner that knows nothing of charts.
type Decide func(context.Context, planner.Request) (planner.Decision, error)

// Grant plans a question with the chart that it asks for. A wish alone redraws the last answer.
func Grant(ctx context.Context, r planner.Request, decide Decide) (planner.Decision, error) {
	w, found := find(r.Question)
	if !found || !w.isSure {
		d, err := decide(ctx, r)
		if !found || err != nil || d.Intent != planner.Declined {
			return inherited(d, r.Previous), err
		}
	}
	if w.rest == "" {
		return w.redraw(r), nil
	}
	return w.plan(ctx, r, decide)
}

// Rest plans what a question asks beside a chart. It declines any other question, with no reason.
func Rest(ctx context.Context, r planner.Request, decide Decide) (planner.Decision, error) {
	if w, found := find(r.Question); found && w.isSure && w.rest != "" {
		return w.plan(ctx, r, decide)
	}
	return planner.Decision{}, nil
}

func (w wish) plan(ctx context.Context, r planner.Request, decide Decide) (planner.Decision, error) {
	asked := r.Question
	r.Question, r.Plotted = w.rest, w.kind == chart.Scatter
	d, err := decide(ctx, r)
	if d.Guessed {
		// Saying yes must not lose the chart.
		d.Options = slices.Concat([]string{strings.Replace(d.Options[0], w.rest, asked, 1)}, d.Options[1:])
	}
	if err != nil || d.Intent != planner.Data {
		return d, err
	}
	if w.language != locale.English {
		d.Language = w.language
	}
	d.Plan = drawn(d.Plan, w.kind)
	if main := &d.Plan.Steps[0]; main.Query != nil && main.Analysis == nil {
		if q, ok := reshaped(ctx, r, *main.Query, w.kind); ok {
			main.Query, d.Options = &q, nil
		}
	}
	return d, nil
}

func drawn(p plan.Plan, kind chart.Kind) plan.Plan {
	p.Steps = slices.Clone(p.Steps)
	p.Steps[0].Chart = kind
	return p
}

// redraw runs the last answer's plan again, whichever planner made it.
func (w wish) redraw(r planner.Request) planner.Decision {
	if r.Previous == nil {
		return planner.Decision{Language: w.language, Reason: locale.M("chart.of_what")}
	}
	d, shown := *r.Previous, []chart.Spec(nil)
	for _, turn := range r.Recent {
		if turn.Decision.Intent == planner.Data && turn.Answer.Status == answer.Answered {
			d, shown = turn.Decision, turn.Answer.Charts
		}
	}
	if w.kind == "" && len(shown) == 0 {
		w.kind = chart.Bar // so that the answer draws one, or says why not
	}
	if len(d.Plan.Steps) == 0 || slices.ContainsFunc(d.Plan.Steps, func(s plan.Step) bool { return s.Tool != nil || s.Search != nil }) {
		// A tool may act, and must not do so twice.
		return planner.Decision{Language: w.language, Reason: locale.M("chart.of_what"), Continues: true}
	}
	d.Plan, d.Outcome, d.Prose, d.Calls = drawn(d.Plan, w.kind), nil, answer.Prose{}, nil
	return d
}

// inherited keeps the last answer's chart for a question that differs from it only in its filters.
func inherited(d planner.Decision, previous *planner.Decision) planner.Decision {
	if d.Intent != planner.Data || previous == nil || len(previous.Plan.Steps) == 0 {
		return d
	}
	before, now := previous.Plan.Steps[0], d.Plan.Steps[0].Query
	if before.Chart != "" && before.Query != nil && now != nil && now.Limit == before.Query.Limit &&
		reflect.DeepEqual(now.Measures, before.Query.Measures) && reflect.DeepEqual(now.Dimensions, before.Query.Dimensions) &&
		!reflect.DeepEqual(now.Filters, before.Query.Filters) {
		d.Plan = drawn(d.Plan, before.Chart)
	}
	return d
}
