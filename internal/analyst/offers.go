package analyst

import (
	"context"
	"slices"
	"strings"
	"sync"

	"assay/internal/answer"
	"assay/internal/plan"
	"assay/internal/planner"
	"assay/internal/problem"
	"assay/internal/query"
)

const (
	// mostOptions is how many next questions an answer offers.
	mostOptions = 4
	// mostCandidates bounds the time spent on trying questions that nobody asked yet.
	mostCandidates = 12
)

// offers tries the questions that may follow one answer, each once. Together they take longer than a quick query.
type offers struct {
	inquiry
	asked string
	// follows is the query that was answered, if there is one.
	follows *query.Query
	ahead   sync.WaitGroup
	// trials holds a func() bool for each question.
	trials sync.Map
}

// soleQuery returns the typed query of a plan that is nothing else, or nil.
func soleQuery(p plan.Plan) *query.Query {
	if len(p.Steps) != 1 || p.Steps[0].Analysis != nil {
		return nil
	}
	return p.Steps[0].Query
}

// foresee tries the likely candidates while the plan runs. It takes them in turn, which leaves the query its core.
func (o *offers) foresee(ctx context.Context, narrator answer.Narrator, options []string) {
	defer problem.Recover(new(error)) // The answer meets the same fault, and reports it.
	q, err := query.Resolve(ctx, *o.follows, narrator.Scope)
	if err != nil {
		return
	}
	room := mostOptions - len(options)
	for _, candidate := range o.fresh(narrator.NextQuestions(q), options) {
		if room > 0 && o.isUnderstood(ctx, candidate) {
			room--
		}
	}
}

// suggest adds to options the narrator's candidates that are understood on their own with
// no model, so that a question which Assay offers is never one that it then declines.
func (o *offers) suggest(ctx context.Context, options, candidates []string) []string {
	candidates = o.fresh(candidates, options)
	for len(options) < mostOptions && len(candidates) > 0 {
		next := min(mostOptions-len(options), len(candidates))
		options, candidates = append(options, o.understood(ctx, candidates[:next])...), candidates[next:]
	}
	return options
}

func (o *offers) fresh(candidates, options []string) []string {
	return slices.DeleteFunc(slices.Clone(candidates[:min(len(candidates), mostCandidates)]), func(candidate string) bool {
		return strings.EqualFold(candidate, o.asked) || slices.Contains(options, candidate)
	})
}

// understood keeps the questions that get a plan. It tries at once those that were not foreseen.
func (o *offers) understood(ctx context.Context, questions []string) []string {
	var trials sync.WaitGroup
	for _, question := range questions {
		if _, isBegun := o.trials.Load(question); !isBegun {
			trials.Go(func() { o.isUnderstood(ctx, question) })
		}
	}
	trials.Wait()
	return slices.DeleteFunc(slices.Clone(questions), func(question string) bool { return !o.isUnderstood(ctx, question) })
}

func (o *offers) isUnderstood(ctx context.Context, question string) bool {
	trial, _ := o.trials.LoadOrStore(question, sync.OnceValue(func() bool {
		d, err := recovered(func() (planner.Decision, error) {
			r := planner.Request{Question: question, Today: o.runner.Scope.Today, Runner: o.runner, Trial: true, Follows: o.follows}
			if d := o.vouched(ctx, r); d.Intent == planner.Data {
				return d, nil
			}
			d, _, err := o.decide(ctx, r)
			return d, err
		})
		return err == nil && d.Intent == planner.Data
	}))
	return trial.(func() bool)()
}

// vouched spares every planner a question that is made of parts which passed them all before.
func (o *offers) vouched(ctx context.Context, r planner.Request) (d planner.Decision) {
	if at := planner.IndexOfInstant(o.planners); at >= 0 && r.Follows != nil {
		r.Unread = true
		d, _ = o.planners[at].Decide(ctx, r) // the whole trial meets the same error
	}
	return d
}

// Understood keeps the questions that the planners answer with no model.
func Understood(ctx context.Context, planners []planner.Planner, runner plan.Runner, questions []string) []string {
	return (&offers{inquiry: inquiry{planners: planners, runner: runner}}).understood(ctx, questions)
}
