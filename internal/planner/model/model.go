// Package model plans questions with a language model. The model chooses steps and words; Assay runs
// the steps, and checks both before anything is shown.
package model

import (
	"context"
	"time"

	"assay/internal/catalog"
	"assay/internal/llm"
	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/planner"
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
type Planner struct{ Config }

// New returns a planner. It does no work until the first question.
func New(c Config) *Planner { return &Planner{c} }

// Name is what the trace calls this planner.
func (*Planner) Name() string { return "model" }

// Decide plans a question.
func (*Planner) Decide(context.Context, planner.Request) (planner.Decision, error) {
	return planner.Decision{Language: locale.English, Reason: locale.M("instant.nothing_asked")}, nil
}
