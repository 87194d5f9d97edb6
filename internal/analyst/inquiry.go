package analyst

import (
	"context"
	"errors"
	"slices"
	"strings"

	"assay/internal/answer"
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
}

func (in inquiry) ask(ctx context.Context, question string, previous *planner.Decision) (answer.Answer, planner.Decision, error) {
	decision, by, err := in.decide(ctx, planner.Request{Question: question, Today: in.runner.Scope.Today, Previous: previous})
	if err != nil {
		return answer.Answer{}, decision, err
	}
	narrator := answer.Narrator{Language: decision.Language, Scope: in.runner.Scope}
	result := in.respond(ctx, narrator, decision)
	result.Trace.Planner = by.Name()
	if result.Status != answer.Failed {
		result.Options = in.suggest(ctx, append([]string{}, decision.Options...), result.Options, question)
	}
	return result, decision, nil
}

// decide asks each planner in turn. When none is sure, the last one's reason stands.
func (in inquiry) decide(ctx context.Context, r planner.Request) (decision planner.Decision, by planner.Planner, err error) {
	err = errors.New("no planner is set up")
	for _, by = range in.planners {
		if decision, err = by.Decide(ctx, r); err != nil || decision.Intent != planner.Declined {
			break
		}
	}
	return decision, by, err
}

func (in inquiry) respond(ctx context.Context, narrator answer.Narrator, d planner.Decision) answer.Answer {
	switch d.Intent {
	case planner.Data:
		return narrator.Result(in.runner.Run(ctx, d.Plan), d.Assumptions)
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

// suggest adds to options the narrator's candidates that the cheapest planner understands on their
// own, so that a question which Assay offers is never one that it then declines.
func (in inquiry) suggest(ctx context.Context, options, candidates []string, asked string) []string {
	for _, candidate := range candidates[:min(len(candidates), mostCandidates)] {
		if len(options) >= mostOptions {
			break
		}
		if strings.EqualFold(candidate, asked) || slices.Contains(options, candidate) {
			continue
		}
		d, err := in.planners[0].Decide(ctx, planner.Request{Question: candidate, Today: in.runner.Scope.Today})
		if err == nil && d.Intent == planner.Data {
			options = append(options, candidate)
		}
	}
	return options
}
