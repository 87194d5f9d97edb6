package analyst

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"assay/internal/answer"
	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/planner"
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
	in.runner.Language = decision.Language
	next := &offers{inquiry: in, asked: r.Question, follows: soleQuery(decision.Plan)}
	defer next.ahead.Wait()
	var result answer.Answer
	if err != nil {
		result = answer.Narrator{Language: locale.English}.Failure(err)
	} else {
		narrator := answer.Narrator{Language: decision.Language, Scope: in.runner.Scope, Documents: in.runner.Listed()}
		if decision.Intent == planner.Data && decision.Outcome == nil {
			if in.watch != nil {
				in.watch.Running()
			}
			if options := decision.Options; next.follows != nil {
				next.ahead.Go(func() { next.foresee(ctx, narrator, options) })
			}
			decision.Outcome = new(in.runner.Run(ctx, decision.Plan))
		}
		result = respond(narrator, decision)
	}
	result = result.Warned(decision.Warnings)
	result.Partial = result.Partial || decision.Partial
	result.Trace.Planner, result.Trace.Restated = by, decision.Restated
	result.Trace.Record(decision.Calls...)
	if err == nil && result.Status != answer.Failed {
		result.Options = next.suggest(ctx, append([]string{}, decision.Options...), result.Options)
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
	if d.Guessed {
		return narrator.Decline(answer.Clarify, d.Reason)
	}
	return narrator.Decline(answer.CannotAnswer, d.Reason)
}
