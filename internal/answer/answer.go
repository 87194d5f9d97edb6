// Package answer defines the result of one turn, and words it from the tables that a plan gave.
package answer

import (
	"encoding/json"
	"time"

	"assay/internal/access"
	"assay/internal/chart"
	"assay/internal/exhibit"
	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/problem"
	"assay/internal/table"
)

// Status says how a turn ended.
type Status string

// The statuses.
const (
	Answered     Status = "answered"
	Clarify      Status = "clarify"
	CannotAnswer Status = "cannot_answer"
	Failed       Status = "failed"
)

// Answer is the result of one turn. Its JSON form is a contract, described in docs/answers.md.
type Answer struct {
	ID        string        `json:"id"`
	ThreadID  string        `json:"thread_id"`
	Status    Status        `json:"status"`
	Text      string        `json:"text"`
	ReadAs    string        `json:"read_as"`
	Figures   []Figure      `json:"figures"`
	Tables    []table.Table `json:"tables"`
	Charts    []chart.Spec  `json:"charts"`
	Citations []Citation    `json:"citations"`
	Options   []string      `json:"options"`
	Warnings  []string      `json:"warnings"`
	// Assumed is the end of ReadAs that the query does not show, such as a corrected spelling.
	Assumed string `json:"assumed,omitempty"`
	// Method says how an analysis was worked out, and what it cannot show.
	Method []string `json:"method,omitempty"`
	// Advice says what to do about what an analysis found.
	Advice []string `json:"advice,omitempty"`
	// Partial is set when a budget ran out or a step failed, so that not all of the question is answered.
	Partial bool           `json:"partial,omitempty"`
	Trace   Trace          `json:"trace"`
	Error   *problem.Error `json:"error,omitempty"`

	// Language is that of the text.
	Language locale.Language `json:"-"`
	// Plan and Access record what ran, and for whom.
	Plan   plan.Plan     `json:"-"`
	Access access.Access `json:"-"`
}

// Figure ties a number in the text to the cell that it shows.
type Figure = exhibit.Figure

// Prose is a planner's wording, once it has been checked against the tables.
type Prose struct {
	Text    string
	Figures []Figure
}

// Citation is a passage of a document that an answer rests on.
type Citation = exhibit.Citation

// Trace says how an answer came about.
type Trace struct {
	// Planner is "verified", "instant" or "model", or "none" for SQL and typed queries.
	Planner    string      `json:"planner"`
	ModelCalls int         `json:"model_calls"`
	ElapsedMS  int64       `json:"elapsed_ms"`
	Steps      []TraceStep `json:"steps"`
	DataUsed   []string    `json:"data_used"`
	// Restated is the question as a model restated it, to stand without its thread.
	Restated string `json:"restated,omitempty"`
	// Tokens adds up those of Calls. Both are left out of a turn that called no model.
	Tokens Tokens      `json:"tokens,omitzero"`
	Calls  []ModelCall `json:"calls,omitempty"`
}

// Record adds calls to a model, and what they cost.
func (t *Trace) Record(calls ...ModelCall) {
	for _, call := range calls {
		t.Calls = append(t.Calls, call)
		t.ModelCalls++
		t.Tokens.Input += call.Tokens.Input
		t.Tokens.Cached += call.Tokens.Cached
		t.Tokens.Output += call.Tokens.Output
	}
}

// Tokens is what a provider counted. Cached is the part of Input that it read from its cache.
type Tokens struct {
	Input  int64 `json:"input"`
	Cached int64 `json:"cached"`
	Output int64 `json:"output"`
}

// ModelCall is one request to a model.
type ModelCall struct {
	Model string `json:"model"`
	// Sent is the whole request, and Received the whole reply. A call that failed has an Error instead.
	Sent      json.RawMessage `json:"sent"`
	Received  json.RawMessage `json:"received,omitempty"`
	Error     string          `json:"error,omitempty"`
	Tokens    Tokens          `json:"tokens"`
	Started   time.Time       `json:"-"`
	ElapsedMS int64           `json:"elapsed_ms"`
}

// TraceStep is one statement that ran.
type TraceStep struct {
	ID         string    `json:"id"`
	SQL        string    `json:"sql"`
	Parameters []any     `json:"parameters,omitempty"`
	Rows       int64     `json:"rows"`
	Started    time.Time `json:"-"`
	ElapsedMS  int64     `json:"elapsed_ms"`
	// ServedBy is set when the tables themselves were not read: the same rows came from a rollup, or from a recent result.
	ServedBy string `json:"served_by,omitempty" enum:"rollup,cache"`
}
