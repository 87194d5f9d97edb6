package workspace

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"assay/internal/answer"
	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/planner"
	"assay/internal/query"
)

// jury is one stage of planning over several sources. It puts a question to each source alone, and to
// them all as one only when none can answer. A model is asked once, so it sees them as one at once.
type jury struct {
	pool    *Pool
	leases  *leases
	stage   stage
	members []*member
	whole   *member
}

// verdict is what one source made of a question.
type verdict struct {
	*member
	planner.Decision
}

// planners returns the jury, unless no source has a planner at its stage.
func (j *jury) planners() []planner.Planner {
	if j.Name() == "" {
		return nil
	}
	return []planner.Planner{j}
}

func (j *jury) Name() string {
	for _, m := range j.members {
		for _, p := range m.asked[j.stage] {
			return p.Name()
		}
	}
	return ""
}

func (j *jury) Decide(ctx context.Context, r planner.Request) (planner.Decision, error) {
	if r.Unread {
		return planner.Decision{}, nil
	}
	r.Follows = nil // the sources' plans are weighed against each other
	if m, question := j.named(r); m != nil {
		asked := r.Question
		r.Question = question
		v, err := j.hear(ctx, m, r)
		if asked != question {
			v.Restated = cmp.Or(v.Restated, question)
		}
		return j.settle(ctx, v, r, err)
	}
	if j.stage == modelStage {
		v, err := j.hear(ctx, j.whole, r)
		return v.Decision, err
	}
	var heard, fits []verdict
	for _, m := range j.members {
		v, err := j.hear(ctx, m, r)
		if heard = append(heard, v); err != nil {
			return gather(planner.Decision{}, heard), err
		}
		if (v.Intent == planner.Data || v.Intent == planner.Clarify || v.Learn != nil) && !j.overreaches(v, r.Question) {
			fits = append(fits, v)
		}
	}
	switch fits = j.best(ctx, fits, r); {
	case len(fits) > 1:
		return gather(which(fits, r.Question), heard), nil
	case len(fits) == 1 && !j.crosses(ctx, fits[0], r):
		if v := &fits[0]; j.stage != instantStage {
			// No other source's instant planner has had its say.
			v.Assumptions = append(slices.Clip(v.Assumptions), locale.M("sources.from", "source", v.Name))
		}
		fits[0].Decision = gather(fits[0].Decision, heard)
		return j.settle(ctx, fits[0], r, nil)
	}
	v, err := j.hear(ctx, j.whole, r)
	if j.overreaches(v, r.Question) {
		v.Decision = planner.Decision{Language: v.Language, Reason: locale.M("instant.unsound")}
	}
	heard = append(heard, v)
	// A follow-up that its own source declined leaves the thread on that source.
	at := slices.IndexFunc(heard, func(v verdict) bool { return v.Continues && v.isSubjectOf(r) })
	if at >= 0 && v.Intent == planner.Declined {
		v = heard[at]
	}
	return gather(v.Decision, heard), err
}

// named returns the source that a question is addressed to, and the question less its name. An option
// that an answer offered is addressed to that answer's source.
func (j *jury) named(r planner.Request) (*member, string) {
	byLength := func(a, b *member) int { return len(b.Name) - len(a.Name) }
	for _, m := range slices.SortedStableFunc(slices.Values(j.members), byLength) {
		if n := len(m.Name) + 1; len(r.Question) > n && strings.EqualFold(r.Question[:n], m.Name+":") {
			return m, strings.TrimSpace(r.Question[n:])
		}
	}
	if n := len(r.Recent); n > 0 && slices.Contains(r.Recent[n-1].Answer.Options, r.Question) {
		if at := slices.IndexFunc(j.members, func(m *member) bool { return m.gave(r.Recent[n-1].Answer) }); at >= 0 {
			return j.members[at], r.Question
		}
	}
	return nil, ""
}

func (m *member) gave(a answer.Answer) bool { return a.Access.Key() == m.access.Key() }

// isSubjectOf reports whether the thread's last answer from data came from this source.
func (m *member) isSubjectOf(r planner.Request) bool {
	for _, t := range slices.Backward(r.Recent) {
		if t.Decision.Intent == planner.Data && t.Answer.Status == answer.Answered {
			return m.gave(t.Answer)
		}
	}
	return false
}

// hear asks one source's planners of this stage.
func (j *jury) hear(ctx context.Context, m *member, r planner.Request) (v verdict, err error) {
	v.member = m
	if r.Previous != nil && !m.isSubjectOf(r) {
		// Planners decline to edit a query over another, so they take no follow-up for a whole question.
		r.Previous = &planner.Decision{Intent: planner.Data, Language: r.Previous.Language,
			Plan: plan.OfQuery(query.Query{From: &query.Query{}})}
	}
	switch {
	case m == j.whole:
		r.Recent = slices.Clone(r.Recent)
		for i, t := range r.Recent {
			// A model is shown only the turns that ran under its access, which holds each member's.
			if slices.ContainsFunc(j.members, func(m *member) bool { return m.gave(t.Answer) }) {
				r.Recent[i].Answer.Access = m.access
			}
		}
	case len(m.asked[j.stage]) > 0 && (j.stage == packStage || j.stage >= modelStage):
		// Only these run anything before they decide.
		if r.Runner, err = j.runnerOf(ctx, m, r.Runner); err != nil {
			return v, err
		}
	}
	for _, p := range m.asked[j.stage] {
		if v.Decision, err = p.Decide(ctx, r); err != nil || v.Intent != planner.Declined {
			break
		}
	}
	return v, err
}

func which(fits []verdict, question string) planner.Decision {
	d := planner.Decision{Intent: planner.Clarify, Language: fits[0].Language}
	var names []string
	for _, v := range fits {
		names, d.Options = append(names, "“"+v.Name+"”"), append(d.Options, v.Ask(question))
	}
	d.Reason = locale.M("sources.which", "sources", locale.Or(names))
	return d
}

// gather gives a decision the calls and warnings of all that were heard.
func gather(d planner.Decision, heard []verdict) planner.Decision {
	d.Calls, d.Warnings = nil, nil
	for _, v := range heard {
		d.Calls, d.Warnings = append(d.Calls, v.Calls...), append(d.Warnings, v.Warnings...)
	}
	return d
}

// settle hands the rest of the turn to the one source that a decision is about.
func (j *jury) settle(ctx context.Context, v verdict, r planner.Request, err error) (planner.Decision, error) {
	if err != nil || v.Intent == planner.Declined || r.Trial {
		return v.Decision, err
	}
	runner, err := j.runnerOf(ctx, v.member, r.Runner)
	if err != nil {
		return planner.Decision{Calls: v.Calls}, err
	}
	v.Within = &planner.Within{Runner: runner, Planners: slices.Concat(v.asked[:askingStage]...)}
	return v.Decision, nil
}

// runnerOf moves the request's runner, with what the request has set on it, to one source.
func (j *jury) runnerOf(ctx context.Context, m *member, r plan.Runner) (plan.Runner, error) {
	session, err := j.pool.lease(ctx, m.opened)
	if err != nil {
		return r, err
	}
	j.leases.add(session)
	tools := map[string]plan.Tool{}
	maps.Copy(tools, r.Tools)
	for _, other := range j.members {
		maps.DeleteFunc(tools, func(name string, _ plan.Tool) bool { _, theirs := other.tools[name]; return theirs })
	}
	maps.Copy(tools, m.tools)
	r.Session, r.Scope.Catalog, r.Scope.Access, r.Tools = session, m.catalog, m.access, tools
	return r, nil
}
