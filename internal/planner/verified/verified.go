// Package verified keeps the questions that people have confirmed, each with its plan, and answers them
// and their rewordings with no model.
package verified

import (
	"cmp"
	"context"
	"reflect"

	"assay/internal/access"
	"assay/internal/catalog"
	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/planner"
	"assay/internal/planner/verified/template"
	"assay/internal/planner/wish"
	"assay/internal/query"
	"assay/internal/values"
)

// Data is one source as it now stands.
type Data struct {
	// Source is the source's identity, which must stay the same when its data changes.
	Source string
	// Catalog is whole, and Access says what of it the user may read.
	Catalog *catalog.Catalog
	Access  access.Access
	// Values holds those that the user may see.
	Values *values.Index
	// HideValues keeps all values out of Examples, and not just the personal ones.
	HideValues bool
}

// Planner serves one user's and the approved questions about one source. It is safe for concurrent use,
// and sees what other processes confirm.
type Planner struct {
	library Library
	data    Data
	source  *template.Source
	shelf   shelf
}

// New returns a planner. It reads nothing until it is asked.
func New(l Library, d Data) *Planner {
	return &Planner{library: l, data: d, source: template.NewSource(d.Catalog, d.Values)}
}

// Name is what the trace calls this planner.
func (*Planner) Name() string { return "verified" }

// Decide serves a question's own wording first, and then a rewording that fills some question's slots,
// and then either with a wish for a chart added.
// It declines with no reason, but warns when the question was verified and has lapsed.
func (p *Planner) Decide(ctx context.Context, r planner.Request) (planner.Decision, error) {
	d, err := p.serve(ctx, r)
	if err != nil || d.Intent == planner.Data {
		return d, err
	}
	if charted, err := wish.Rest(ctx, r, p.serve); err != nil || charted.Intent == planner.Data {
		return charted, err
	}
	return d, nil
}

func (p *Planner) serve(ctx context.Context, r planner.Request) (planner.Decision, error) {
	entries, err := p.entries(ctx)
	if err != nil || len(entries) == 0 {
		return planner.Decision{}, err
	}
	w := template.Read(r.Question)
	own, err := p.byOwnWording(ctx, entries, w, r.Today)
	if err != nil || own.Intent == planner.Data {
		return own, err
	}
	reworded, err := p.byRewording(ctx, entries, w, r.Today)
	if err != nil || reworded.Intent == planner.Data {
		return reworded, err
	}
	return own, nil
}

func (p *Planner) byOwnWording(ctx context.Context, entries []*entry, w *template.Wording, today query.Date) (declined planner.Decision, err error) {
	wording := wordingOf(w)
	for _, e := range entries {
		if e.wording != wording {
			continue
		}
		o, err := p.open(ctx, e)
		if err != nil {
			return declined, err
		}
		if p.isClosed(o) {
			continue
		}
		if reason := o.lapse(today); reason != nil {
			declined.Warnings = []locale.Message{locale.M("verified.lapsed", "reason", *reason)}
			continue
		}
		stored := o.Plan(today)
		if _, ok := p.resolve(ctx, stored, today); ok {
			return planner.Decision{Intent: planner.Data, Language: e.Language, Plan: stored}, nil
		}
	}
	return declined, ctx.Err()
}

// byRewording declines when two questions would serve it with different plans, except that the user's
// own come before approved ones.
func (p *Planner) byRewording(ctx context.Context, entries []*entry, w *template.Wording, today query.Date) (planner.Decision, error) {
	// Questions with one pattern differ only in what fills their slots, so the newest few stand for the rest.
	const mostOfPattern = 4
	var (
		served  planner.Decision
		meaning []any
		isOwn   bool
	)
	tried := map[string]int{}
	for _, e := range entries {
		if isOwn && e.Author != p.library.User || !e.words.MayMatch(w) || tried[e.pattern] == mostOfPattern {
			continue
		}
		tried[e.pattern]++
		o, err := p.usable(ctx, e, today)
		if err != nil {
			return planner.Decision{}, err
		}
		if o == nil {
			continue
		}
		filled, matches := o.Match(w, today)
		queries, ok := p.resolve(ctx, filled, today)
		switch {
		case !matches || !ok:
		case meaning == nil:
			served = planner.Decision{Intent: planner.Data, Language: e.Language, Plan: filled}
			meaning, isOwn = queries, e.Author == p.library.User
		case !reflect.DeepEqual(meaning, queries):
			return planner.Decision{}, nil
		}
	}
	return served, ctx.Err()
}

// resolve spells out a plan's queries and analyses. It fails when one makes no sense with what is in its slots, or
// under the user's access.
func (p *Planner) resolve(ctx context.Context, filled plan.Plan, today query.Date) (meaning []any, ok bool) {
	for _, step := range filled.Steps {
		for _, subject := range step.Subjects(p.data.Catalog) {
			q, err := query.Resolve(ctx, subject, query.Scope{Catalog: p.data.Catalog, Access: p.data.Access, Today: today})
			if err != nil {
				return nil, false
			}
			meaning = append(meaning, q)
		}
		if step.Analysis != nil {
			meaning = append(meaning, step.Analysis, step.Query.Compare)
		}
	}
	return meaning, true
}

// requireAccess also keeps one organization's questions from another's data.
func (p *Planner) requireAccess() error {
	a := p.data.Access
	if a.Organization != p.library.Organization {
		a = access.Access{}
	}
	return cmp.Or(p.library.requireUser(), a.Require(p.data.Catalog.Source))
}

// List returns this source's questions, newest first, with the reason for each that has lapsed. An admin
// gets everyone's; others get their own and the approved ones.
func (p *Planner) List(ctx context.Context, today query.Date) ([]Question, error) {
	if err := p.requireAccess(); err != nil {
		return nil, err
	}
	records, err := p.library.load(ctx, "source = $2 AND ($3 OR author = $4 OR approved_by <> '')", p.data.Source, p.library.Admin, p.library.User)
	if err != nil {
		return nil, err
	}
	questions := []Question{}
	for _, r := range records {
		o, err := p.open(ctx, &entry{record: r})
		if err != nil {
			return nil, err
		}
		if p.isClosed(o) {
			continue
		}
		q, err := r.question()
		if err != nil {
			return nil, err
		}
		if reason := o.lapse(today); reason != nil {
			q.Lapsed = locale.English.Say(*reason)
		}
		questions = append(questions, q)
	}
	return questions, nil
}
