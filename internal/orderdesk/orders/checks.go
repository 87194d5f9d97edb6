package orders

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"sync"

	"assay/internal/answer"
	"assay/internal/auth"
	"assay/internal/locale"
	"assay/internal/orderdesk/check"
	"assay/internal/plan"
	"assay/internal/problem"
)

// Checks are the checks on one version of an order.
type Checks struct {
	Version int64    `json:"version"`
	Results []Result `json:"results" nullable:"false"`
}

// Result is one check, worded to stand beside the order.
type Result struct {
	Check    string         `json:"check" enum:"past_prices,our_pricing,stock,credit"`
	Question string         `json:"question" doc:"What asks the companion for this check."`
	Status   answer.Status  `json:"status" enum:"answered,cannot_answer,failed"`
	Text     string         `json:"text"`
	Warnings []string       `json:"warnings" nullable:"false"`
	Error    *problem.Error `json:"error,omitempty"`
	Rows     []Finding      `json:"rows" nullable:"false" doc:"One for each line, or for credit a single one. None unless it was answered."`
}

// review is what the checks know of an order.
func (s *Service) review(ctx context.Context, caller auth.Caller, r *record) (check.Review, error) {
	settings, _, err := s.settings(ctx, r.Organization)
	if err != nil {
		return check.Review{}, err
	}
	repeats, err := s.repeats(ctx, r)
	if err != nil {
		return check.Review{}, err
	}
	erp, err := s.erpOf(ctx, caller, r.Source)
	return check.Review{Order: r.matched(), Submitted: r.State == Submitted, Repeated: len(repeats) > 0,
		Tolerances: settings.Tolerances, ERP: erp}, err
}

// Facts returns an order that the caller may open, with its checks.
func (s *Service) Facts(ctx context.Context, caller auth.Caller, id string) (Order, check.Review, error) {
	r, err := s.find(ctx, caller, auth.Viewer, id)
	if err != nil {
		return Order{}, check.Review{}, err
	}
	o, err := s.view(ctx, caller, r)
	if err != nil {
		return o, check.Review{}, err
	}
	review, err := s.review(ctx, caller, r)
	return o, review, err
}

// Checks runs some checks at once, or all four. One that fails leaves the others standing.
func (s *Service) Checks(ctx context.Context, caller auth.Caller, id string, names []string) (Checks, error) {
	names = slices.DeleteFunc(slices.Clone(check.Names),
		func(name string) bool { return len(names) > 0 && !slices.Contains(names, name) })
	r, answers, err := s.run(ctx, caller, id, names)
	if err != nil {
		return Checks{}, err
	}
	l, all := caller.Speaks(), Checks{Version: r.Version, Results: []Result{}}
	// The order itself carries this one.
	repeated := l.Say(locale.M("check.repeated", "number", r.Stated.PONumber))
	for i, a := range answers {
		result := Result{Check: names[i], Question: l.Template("orders.ask." + names[i]), Status: a.Status, Text: a.Text,
			Error:    a.Error,
			Warnings: slices.DeleteFunc(append([]string{}, a.Warnings...), func(w string) bool { return w == repeated }),
			Rows:     []Finding{}}
		for at := 0; a.Status == answer.Answered && at < len(a.Tables[0].Rows); at++ {
			result.Rows = append(result.Rows, row{a.Tables[0], at}.finding(names[i], l))
		}
		all.Results = append(all.Results, result)
	}
	return all, nil
}

// Check returns one check as an answer, with every figure and its trace.
func (s *Service) Check(ctx context.Context, caller auth.Caller, id, name string) (answer.Answer, error) {
	_, answers, err := s.run(ctx, caller, id, []string{name})
	if err != nil {
		return answer.Answer{}, err
	}
	return answers[0], nil
}

func (s *Service) run(ctx context.Context, caller auth.Caller, id string, names []string) (*record, []answer.Answer, error) {
	r, err := s.find(ctx, caller, auth.Viewer, id)
	if err != nil {
		return nil, nil, err
	}
	review, err := s.review(ctx, caller, r)
	if err != nil {
		return nil, nil, err
	}
	d, err := s.open(ctx, caller, r.Source)
	if err != nil {
		return nil, nil, err
	}
	defer d.Release()
	d.Runner.Tools = review.Tools()
	answers := make([]answer.Answer, len(names))
	var running sync.WaitGroup
	for i, name := range names {
		running.Go(func() { answers[i] = s.answer(ctx, d.Runner, name) })
	}
	running.Wait()
	return r, answers, ctx.Err()
}

func (s *Service) answer(ctx context.Context, runner plan.Runner, name string) answer.Answer {
	start := s.Now()
	a := answer.Narrator{Language: runner.Language, Scope: runner.Scope}.Result(runner.Run(ctx, plan.OfTool(name, nil)), nil)
	a.ID, a.Trace.Planner, a.Trace.ElapsedMS = rand.Text(), "none", s.Now().Sub(start).Milliseconds()
	if e := a.Error; e != nil && ctx.Err() == nil {
		e.TraceID = a.ID
		s.Log.Warn(e.Problem, "trace_id", e.TraceID, "cause", e.Cause, "internal", errors.Unwrap(e))
	}
	return a
}
