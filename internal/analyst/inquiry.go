package analyst

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"sync"

	"assay/internal/answer"
	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/planner"
)

const (
	// mostOptions is how many next questions an answer offers.
	mostOptions = 4
	// mostCandidates bounds the time spent on trying questions that nobody asked yet.
	mostCandidates = 12
)

// inquiry is one question's view of the data.
type inquiry struct {
	planners []planner.Planner
	runner   plan.Runner
	watch    Watcher
}

func (in inquiry) ask(ctx context.Context, r planner.Request) (answer.Answer, planner.Decision) {
	decision, by, err := in.decide(ctx, r)
	if w := decision.Within; w != nil {
		in.planners, in.runner = w.Planners, w.Runner
	}
	if err == nil && decision.Learn != nil {
		err = decision.Learn(ctx)
	}
	var result answer.Answer
	if err != nil {
		result = answer.Narrator{Language: locale.English}.Failure(err)
	} else {
		if decision.Intent == planner.Data && decision.Outcome == nil {
			if in.watch != nil {
				in.watch.Running()
			}
			in.runner.Language = decision.Language
			decision.Outcome = new(in.runner.Run(ctx, decision.Plan))
		}
		result = respond(answer.Narrator{Language: decision.Language, Scope: in.runner.Scope, Documents: in.runner.Listed()}, decision)
	}
	result = result.Warned(decision.Warnings)
	result.Partial = result.Partial || decision.Partial
	result.Trace.Planner, result.Trace.Restated = by, decision.Restated
	result.Trace.Record(decision.Calls...)
	if err == nil && result.Status != answer.Failed {
		result.Options = in.suggest(ctx, append([]string{}, decision.Options...), result.Options, r.Question)
	}
	return result, decision
}

// decide asks each planner in turn. When none is sure, the last reason that was given stands. The
// decision lists the calls and warnings of them all.
func (in inquiry) decide(ctx context.Context, r planner.Request) (decision planner.Decision, by string, err error) {
	err = errors.New("no planner is set up")
	for _, p := range in.planners {
		if in.watch != nil && !r.Trial {
			in.watch.Planning(p.Name())
		}
		var next planner.Decision
		next, err = p.Decide(ctx, r)
		r.Search = cmp.Or(next.Search, r.Search)
		calls, warnings := slices.Concat(decision.Calls, next.Calls), slices.Concat(decision.Warnings, next.Warnings)
		isLast := err != nil || next.Intent != planner.Declined
		if isLast || next.Reason.Key != "" || decision.Reason.Key == "" {
			decision, by = next, p.Name()
		}
		if decision.Calls, decision.Warnings = calls, warnings; isLast {
			break
		}
	}
	return decision, by, err
}

func respond(narrator answer.Narrator, d planner.Decision) answer.Answer {
	switch d.Intent {
	case planner.Data:
		return narrator.Planned(*d.Outcome, d.Assumptions).Reworded(d.Prose)
	case planner.Conversation:
		return narrator.Help().Reworded(d.Prose)
	case planner.Clarify:
		return narrator.Decline(answer.Clarify, d.Reason)
	case planner.Greeting:
		return narrator.Greeting()
	case planner.Thanks:
		return narrator.Thanks()
	case planner.Help:
		return narrator.Help()
	case planner.Inventory:
		return narrator.Inventory()
	}
	return narrator.Decline(answer.CannotAnswer, d.Reason)
}

// suggest adds to options the narrator's candidates that are understood on their own with
// no model, so that a question which Assay offers is never one that it then declines.
func (in inquiry) suggest(ctx context.Context, options, candidates []string, asked string) []string {
	candidates = slices.DeleteFunc(slices.Clone(candidates[:min(len(candidates), mostCandidates)]), func(candidate string) bool {
		return strings.EqualFold(candidate, asked) || slices.Contains(options, candidate)
	})
	for len(options) < mostOptions && len(candidates) > 0 {
		next := min(mostOptions-len(options), len(candidates))
		options, candidates = append(options, in.understood(ctx, candidates[:next])...), candidates[next:]
	}
	return options
}

// understood keeps the questions that get a plan. It tries them at once, since one after another
// they take longer than a quick question's own query.
func (in inquiry) understood(ctx context.Context, questions []string) []string {
	kept := make([]string, len(questions))
	var trials sync.WaitGroup
	for i, question := range questions {
		trials.Go(func() {
			d, err := recovered(func() (planner.Decision, error) {
				d, _, err := in.decide(ctx, planner.Request{Question: question, Today: in.runner.Scope.Today, Runner: in.runner, Trial: true})
				return d, err
			})
			if err == nil && d.Intent == planner.Data {
				kept[i] = question
			}
		})
	}
	trials.Wait()
	return slices.DeleteFunc(kept, func(question string) bool { return question == "" })
}

// Understood keeps the questions that the planners answer with no model.
func Understood(ctx context.Context, planners []planner.Planner, runner plan.Runner, questions []string) []string {
	return inquiry{planners: planners, runner: runner}.understood(ctx, questions)
}
