// Package model plans questions with a language model. The model chooses steps and words; Assay runs
// the steps, and checks both before anything is shown.
package model

import (
	"context"
	"sync"
	"time"

	"assay/internal/catalog"
	"assay/internal/llm"
	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/planner"
	"assay/internal/planner/model/focus"
	"assay/internal/planner/model/lineage"
	"assay/internal/planner/model/mask"
	"assay/internal/planner/model/prompt"
	"assay/internal/values"
)

// Config is what a Planner works with.
type Config struct {
	Model llm.Model
	// Catalog and Index hold only what the caller may see.
	Catalog *catalog.Catalog
	Index   *values.Index
	// HideValues treats every column as personal, so that no value reaches the model.
	HideValues bool
	// Examples, if set, returns verified questions that resemble one, the closest first.
	Examples func(ctx context.Context, question string) []Example
	// CallTimeout is how long the user lets one call take, or zero when they have not said.
	// A turn's time budget grows to fit it.
	CallTimeout time.Duration
	// Now times the calls. It defaults to time.Now.
	Now func() time.Time
}

// Example is a question with the plan that someone confirmed for it.
type Example struct {
	Question string
	Plan     plan.Plan
}

// Planner is safe for concurrent use.
type Planner struct {
	config  Config
	budgets map[planner.Surface]budget
	// withTimeout starts a turn's clock.
	withTimeout func(context.Context, time.Duration) (context.Context, context.CancelFunc)

	// These are worked out when first needed, since most questions never reach a model.
	tracer func() *lineage.Tracer
	masker func() *mask.Masker
	focus  func() *focus.Index
	// whole is the description of the whole catalog, or "" if no request has room for it.
	whole func() string
}

// New returns a planner. It does no work until the first question.
func New(c Config) *Planner {
	if c.Now == nil {
		c.Now = time.Now
	}
	p := &Planner{config: c, budgets: budgets, withTimeout: context.WithTimeout}
	p.tracer = sync.OnceValue(func() *lineage.Tracer { return lineage.New(c.Catalog, c.HideValues) })
	p.masker = sync.OnceValue(func() *mask.Masker { return mask.New(c.Catalog, c.Index, p.tracer()) })
	p.focus = sync.OnceValue(func() *focus.Index { return focus.New(c.Catalog) })
	p.whole = sync.OnceValue(func() string { return p.described().Whole(context.Background(), MaxOpeningTokens) })
	return p
}

func (p *Planner) described() prompt.Catalog {
	return prompt.Catalog{Catalog: p.config.Catalog, Tracer: p.tracer(), Masker: p.masker()}
}

// Name is what the trace calls this planner.
func (*Planner) Name() string { return "model" }

// Decide talks with the model until it has a plan that ran and passed review, or another reply to give.
// It declines only a trial.
func (p *Planner) Decide(ctx context.Context, r planner.Request) (planner.Decision, error) {
	if r.Trial {
		return planner.Decision{Language: locale.English}, nil
	}
	t := p.newTurn(r)
	decision, err := t.run(ctx)
	if err != nil {
		return planner.Decision{Calls: t.calls}, err
	}
	decision = t.cited(ctx, decision)
	decision.Freeform, decision.Language, decision.Restated = true, t.language, t.restated
	decision.Calls, decision.Withheld = t.calls, t.vault.Withheld()
	for _, s := range t.seen {
		decision.Tried = append(decision.Tried, s.Used.Tables...)
	}
	return decision, nil
}
