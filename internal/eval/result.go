package eval

import (
	"slices"

	"assay/internal/answer"
)

// Outcome is the verdict on one case.
type Outcome string

// The outcomes.
const (
	Right    Outcome = "right"
	Wrong    Outcome = "wrong"    // answered with another result, or where the data cannot answer
	Declined Outcome = "declined" // not answered, though the data can answer
	Refused  Outcome = "refused"  // rightly not answered
	Failed   Outcome = "failed"
)

// Outcomes lists them in the order of a report's columns.
var Outcomes = []Outcome{Right, Wrong, Declined, Refused, Failed}

// sampleRows is how much of a table a result keeps, for a person to see what went wrong.
const sampleRows = 3

// Result is what came of one case.
type Result struct {
	Set     string   `json:"set"`
	ID      string   `json:"id"`
	Kind    string   `json:"kind"`
	Ask     []string `json:"ask"`
	Outcome Outcome  `json:"outcome"`
	// Answerable is false when only declining is right.
	Answerable bool   `json:"answerable"`
	Planner    string `json:"planner"`
	Text       string `json:"text"`
	ReadAs     string `json:"read_as"`
	// Got and Want are the first rows of the answer and of the first reading.
	Got  [][]any `json:"got"`
	Want [][]any `json:"want"`
	Cost
}

// Cost is what answers took. That of a case covers all its turns.
type Cost struct {
	Calls     int           `json:"model_calls"`
	Tokens    answer.Tokens `json:"tokens"`
	ElapsedMS int64         `json:"elapsed_ms"`
}

func (c *Cost) add(other Cost) {
	c.Calls += other.Calls
	c.Tokens.Input += other.Tokens.Input
	c.Tokens.Cached += other.Tokens.Cached
	c.Tokens.Output += other.Tokens.Output
	c.ElapsedMS += other.ElapsedMS
}

// failure is the result of a case that could not be asked.
func (c Case) failure(why string) Result {
	r := Result{ID: c.ID, Kind: c.Kind, Ask: c.Ask, Outcome: Failed, Text: why, Answerable: len(c.Readings) > 0 || c.Unjudged != ""}
	if len(c.Readings) > 0 {
		r.Want = sample(c.Readings[0].Rows)
	}
	return r
}

// judge gives the verdict on the answers to a case's turns.
func (c Case) judge(answers []answer.Answer) Result {
	last := answers[len(answers)-1]
	r := c.failure(last.Text)
	r.Planner, r.ReadAs = last.Trace.Planner, last.ReadAs
	for _, a := range answers {
		r.add(Cost{a.Trace.ModelCalls, a.Trace.Tokens, a.Trace.ElapsedMS})
	}
	var rows [][]any
	if len(last.Tables) > 0 {
		rows = portable(last.Tables[0])
		r.Got = sample(rows)
	}
	declines := last.Status == answer.Clarify || last.Status == answer.CannotAnswer
	switch {
	case last.Error != nil:
		r.Text = last.Error.Error()
	case declines && r.Answerable:
		r.Outcome = Declined
	case declines:
		r.Outcome = Refused
	case slices.ContainsFunc(c.Readings, func(reading Reading) bool { return reading.IsMetBy(rows) }):
		r.Outcome = Right
	default:
		r.Outcome = Wrong
	}
	return r
}

func sample(rows [][]any) [][]any { return slices.Clone(rows[:min(len(rows), sampleRows)]) }
