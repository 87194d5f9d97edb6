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
	ahead sync.WaitGroup
	// trials holds a func() bool for each question.
	trials sync.Map
}

// foresee tries the likely candidates while the plan runs. It takes them in turn, which leaves the query its core.
func (o *offers) foresee(ctx context.Context, narrator answer.Narrator, d planner.Decision) {
	defer problem.Recover(new(error)) // The answer meets the same fault, and reports it.
	if len(d.Plan.Steps) != 1 || d.Plan.Steps[0].Query == nil || d.Plan.Steps[0].Analysis != nil {
		return
	}
	q, err := query.Resolve(ctx, *d.Plan.Steps[0].Query, narrator.Scope)
	if err != nil {
		return
	}
	room := mostOptions - len(d.Options)
	for _, candidate := range o.fresh(narrator.NextQuestions(q), d.Options) {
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

// understood keeps the questions that get a plan. It tries them at once.
func (o *offers) understood(ctx context.Context, questions []string) []string {
	kept := make([]string, len(questions))
	var trials sync.WaitGroup
	for i, question := range questions {
		trials.Go(func() {
			if o.isUnderstood(ctx, question) {
				kept[i] = question
			}
		})
	}
	trials.Wait()
	return slices.DeleteFunc(kept, func(question string) bool { return question == "" })
}

func (o *offers) isUnderstood(ctx context.Context, question string) bool {
	trial, _ := o.trials.LoadOrStore(question, sync.OnceValue(func() bool {
		d, err := recovered(func() (planner.Decision, error) {
			d, _, err := o.decide(ctx, planner.Request{Question: question, Today: o.runner.Scope.Today, Runner: o.runner, Trial: true})
			return d, err
		})
		return err == nil && d.Intent == planner.Data
	}))
	return trial.(func() bool)()
}

// Understood keeps the questions that the planners answer with no model.
func Understood(ctx context.Context, planners []planner.Planner, runner plan.Runner, questions []string) []string {
	return (&offers{inquiry: inquiry{planners: planners, runner: runner}}).understood(ctx, questions)
}
