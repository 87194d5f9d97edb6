// Package planner defines what every planner is asked and what it decides.
package planner

import (
	"context"

	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/query"
)

// Planner turns a question into a decision. It declines unless it is sure.
type Planner interface {
	// Name is what the trace calls this planner.
	Name() string
	Decide(ctx context.Context, r Request) (Decision, error)
}

// Request is one question in its thread.
type Request struct {
	Question string
	Today    query.Date
	// Previous is the decision behind the thread's last answered data question, or nil.
	Previous *Decision
}

// Intent is what a question turned out to be.
type Intent int

// The intents.
const (
	// Declined means that this planner is not sure, and a stronger one may try. Reason says why.
	Declined Intent = iota
	// Data carries a Plan.
	Data
	// Clarify carries a Reason, and the readings as Options.
	Clarify
	// Refused means that no planner should try, as for a request to change data. Reason says why.
	Refused
	Greeting
	Thanks
	Help
	Inventory
)

// Decision is a planner's reply.
type Decision struct {
	Intent   Intent
	Language locale.Language
	Plan     plan.Plan
	Reason   locale.Message
	// Options are questions in Language: the readings of a Clarify, or the other reading where a
	// default was chosen.
	Options []string
	// Assumptions are readings that the query does not show, such as a corrected spelling.
	// Each is a short phrase that ends read_as.
	Assumptions []locale.Message
}
