package report

import (
	"context"
	"log/slog"
	"slices"

	"assay/internal/answer"
	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/problem"
	"assay/internal/query"
	"assay/internal/report/adviser"
	"assay/internal/workspace"
)

// Basis is what a document was built from, and what a refresh runs again.
type Basis struct {
	Goal    Goal    `json:"goal"`
	Entries []Entry `json:"entries"`
}

// Reported lists the answers that went in.
func (b Basis) Reported() (ids []string) {
	for _, e := range where(b.Entries, func(e Entry) bool { return e.Included }) {
		ids = append(ids, e.ID)
	}
	return ids
}

// Draft is a report that lacks only its Stamp.
type Draft struct {
	Basis
	document Document
	// period names the one that a refresh was asked for.
	period string
}

// Opener opens some of the bound sources, or all of them for none.
type Opener func(ctx context.Context, sources []string) (*workspace.Workspace, error)

// Builder makes drafts for one caller.
type Builder struct {
	Open Opener
	Log  *slog.Logger
}

// Create drafts a report from curated answers. Those in another language are worded again from their plans.
func (b Builder) Create(ctx context.Context, g Goal, entries []Entry) (Draft, error) {
	const remedy = "Run the analysis, or ask a question in its thread, and include the answer."
	entries = slices.Clone(entries)
	for i, e := range entries {
		if e.Included && e.HasResult() && e.Language != g.Language {
			entries[i] = b.rerun(ctx, e, g.Language, e.Today)
			if e.Role != Profile {
				entries[i].Question = titleOf(entries[i])
			}
		}
	}
	if err := requireReady(g, entries, "No included answer comes from the data, apart from checks of its quality.",
		remedy); err != nil {
		return Draft{}, err
	}
	return b.draft(ctx, Basis{g, entries}, nil)
}

// Refresh runs an earlier version's plans on today's data, and for another period if one is given. It plans nothing.
func (b Builder) Refresh(ctx context.Context, earlier Basis, version int, period *query.Period) (Draft, error) {
	if err := checkPeriod(period); err != nil {
		return Draft{}, err
	}
	g, entries := earlier.Goal, slices.Clone(earlier.Entries)
	c, cause, label := &changes{language: g.Language, version: version}, "No plan gave a result.", ""
	for i, was := range earlier.Entries {
		if !was.Included || len(was.Plan.Steps) == 0 || !was.HasResult() && !was.Rerun {
			continue
		}
		e := was
		if period != nil {
			e.Period = period
		}
		if entries[i] = b.rerun(ctx, e, g.Language, query.Date{}); !entries[i].HasResult() {
			cause = "No plan gave a result. " + entries[i].Answer.Text
		} else if period != nil {
			label = nameOf(*period, entries[i].Today, g.Language)
		}
		c.add(was, entries[i], func() Entry { return b.rerun(ctx, was, g.Language, was.Today) })
	}
	if err := requireReady(g, entries, cause, "Pick a period that the data covers, or check the sources."); err != nil {
		return Draft{}, err
	}
	d, err := b.draft(ctx, Basis{g, entries}, c)
	d.period = label
	return d, err
}

// rerun answers with the entry's plan as of a day, or today for none. A failure is the entry's answer.
func (b Builder) rerun(ctx context.Context, e Entry, l locale.Language, today query.Date) Entry {
	e.Rerun, e.Language = true, l
	a, err := b.run(ctx, &e, today)
	if err != nil {
		a = answer.Narrator{Language: l}.Failure(err)
	}
	if a.Error != nil {
		b.Log.Warn("A report's plan failed.", "answer", e.ID, "cause", a.Error, "internal", a.Error.Unwrap())
	}
	e.hold(a)
	return e
}

func (b Builder) run(ctx context.Context, e *Entry, today query.Date) (answer.Answer, error) {
	w, err := b.Open(ctx, e.Sources)
	if err != nil {
		return answer.Answer{}, err
	}
	defer w.Release()
	if w.Runner.Language = e.Language; !today.IsZero() {
		w.Runner.Scope.Today = today
	}
	e.Today = w.Runner.Scope.Today
	p := plan.Plan{Steps: slices.Clone(e.Plan.Steps)}
	for i := range p.Steps {
		p.Steps[i].Title = "" // A model wrote it, in its own language and about its own period.
	}
	if e.Period != nil {
		var isMoved bool
		if p, isMoved, err = moved(ctx, p, *e.Period, w.Runner.Scope, e.Language); err != nil {
			return answer.Answer{}, err
		} else if !isMoved {
			e.Period = nil
		}
	}
	return answer.Narrator{Language: e.Language, Scope: w.Runner.Scope}.Planned(w.Runner.Run(ctx, p), nil), nil
}

func (b Builder) draft(ctx context.Context, basis Basis, c *changes) (Draft, error) {
	ws, err := b.Open(ctx, nil)
	if err != nil {
		return Draft{}, err
	}
	defer ws.Release()
	w := newWriter(basis, ws.Parts)
	w.body(c)
	summary := w.narrated()
	if model, ok := adviser.Of(ws); ok && len(Results(w.shown)) > 0 {
		if worded, err := w.advised(ctx, model); err == nil {
			summary = worded
		} else {
			b.Log.Info("The narrator worded a report's summary.", "cause", err)
		}
	}
	w.summary(summary, c)
	if ctx.Err() != nil {
		// Plans that were cut short would be stored as failures of their own.
		return Draft{}, problem.From(context.Cause(ctx))
	}
	return Draft{Basis: basis, document: w.Document}, nil
}

// Results returns the results that a model may be shown: the main table of each answer that counts.
func Results(entries []Entry) (results []adviser.Result) {
	for _, e := range where(entries, Entry.isForModel) {
		results = append(results, adviser.Result{Question: e.Question, Plan: e.Plan, Answer: e.Answer})
	}
	return results
}
