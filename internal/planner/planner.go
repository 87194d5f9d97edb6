// Package planner defines what every planner is asked and what it decides.
package planner

import (
	"context"
	"slices"

	"assay/internal/answer"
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

// Instant is the name of the planner that reads questions by a grammar. Those before it call no model.
const Instant = "instant"

// IndexOfInstant returns that planner's place among some, or -1.
func IndexOfInstant(planners []Planner) int {
	return slices.IndexFunc(planners, func(p Planner) bool { return p.Name() == Instant })
}

// Request is one question in its thread.
type Request struct {
	Question string
	Today    query.Date
	// Previous is the decision behind the thread's last answered data question, or nil.
	Previous *Decision
	// Recent holds the thread's latest turns, oldest first.
	Recent  []Turn
	Surface Surface
	// Runner lets a planner try its plan before it decides.
	Runner plan.Runner
	// Search is set when an earlier planner was sure that the documents answer, and left the wording to a model.
	Search *plan.Search
	// Plotted is set when the question names the axes of a scatter chart, so that two bare figures are no sign of a misreading.
	Plotted bool
	// Trial marks a question that nobody has asked yet. A planner calls no model for it.
	Trial bool
	// Follows is set on the trial of a next question, to the query whose values and periods it has. Only the
	// decision's Intent is read, so a planner may leave the rest out.
	Follows *query.Query
	// Unread asks the instant planner, with Follows, to vouch only by what it has read before, and else to decline.
	Unread bool
	// OnText, if set, gets prose as it is written, in whole sentences that have been checked.
	OnText func(string)
}

// Turn is an earlier question of the thread, with its answer and the decision behind it.
type Turn struct {
	Question string
	Answer   answer.Answer
	Decision Decision
}

// Surface is where a conversation takes place. It sets how long a planner may work.
type Surface string

// The surfaces. The zero value is Chat.
const (
	Chat        Surface = ""
	OrderReview Surface = "order_review"
	WorkItem    Surface = "work_item"
	Team        Surface = "team"
)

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
	// Conversation is small talk, answered by Prose.
	Conversation
)

// Decision is a planner's reply. One that comes with an error holds only its Calls.
type Decision struct {
	Intent   Intent
	Language locale.Language
	Plan     plan.Plan
	Reason   locale.Message
	// Continues is set on a declined follow-up, so that another try can edit the same question.
	Continues bool
	// Guessed is set on a decline whose Options are readings to confirm, should no later planner answer.
	Guessed bool
	// Signs are what the risk of a wrong reading was estimated from, if it was.
	Signs map[string]float64 `json:"-"`
	// Unknown lists the phrases, as typed, for which a question was declined.
	Unknown []string
	// Search is set on a decline, for the next planner's request.
	Search *plan.Search
	// Options are questions in Language: the readings of a Clarify, or the other reading where a
	// default was chosen.
	Options []string
	// Assumptions are readings that the query does not show, such as a corrected spelling.
	// Each is a short phrase that ends read_as.
	Assumptions []locale.Message

	// Restated is the question, made to stand without its thread. It may be empty.
	Restated string
	// Freeform marks a reply that no grammar made, so that only a model can take it further.
	Freeform bool
	// Outcome is what Plan gave. A planner sets it if it has run the plan, and the analyst otherwise.
	Outcome *plan.Outcome
	// Prose is checked wording that takes the place of the narrator's.
	Prose answer.Prose
	// Partial is set when the planner stopped short of the whole question.
	Partial bool
	// Warnings say what could change how the answer should be read. They outlast a decline.
	Warnings []locale.Message
	// Withheld lists the values that a model knew only by reference, for later turns to keep from it too.
	Withheld []string
	// Tried lists the tables behind every result that a model saw, whether the plan kept it or not.
	Tried []string `json:"-"`
	// Calls lists the calls to a model that the decision took.
	Calls []answer.ModelCall
	// Learn, if set, keeps what the user taught. The analyst calls it once the decision is final.
	Learn func(context.Context) error `json:"-"`
	// Within is set when several sources are open and the decision is about one alone.
	Within *Within `json:"-"`
}

// Within is one source among several. Its runner and planners take the place of the turn's.
type Within struct {
	Runner   plan.Runner
	Planners []Planner
}
