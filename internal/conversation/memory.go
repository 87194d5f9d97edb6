package conversation

import (
	"context"
	"slices"

	"assay/internal/access"
	"assay/internal/answer"
	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/planner"
	"assay/internal/query"
	"assay/internal/store"
	"assay/internal/table"
	"assay/internal/thread"
)

const (
	// recalledTurns is how far back a follow-up reaches, past greetings and declined follow-ups.
	recalledTurns = 12
	// recalledRows is more than a model is shown of the last result.
	recalledRows = 20
)

// memory is what later turns, re-runs and confirmation need of a turn. It never leaves the server.
type memory struct {
	// Question is what the planners were asked. SQL and typed queries have none.
	Question string          `json:"question"`
	Status   answer.Status   `json:"status"`
	Text     string          `json:"text"`
	Offered  []string        `json:"offered,omitempty"`
	Language locale.Language `json:"language"`
	Access   access.Access   `json:"access"`
	// Opened lists all the sources that the turn could see.
	Opened []string   `json:"opened,omitempty"`
	Today  query.Date `json:"today"`
	Ran    plan.Plan  `json:"ran"`
	// Gaps holds, by id, the answer's warnings about sources that were left out or not whole.
	Gaps map[string]string `json:"gaps,omitempty"`
	// Marks holds those of the limits that the asker had.
	Marks access.Grants `json:"marks,omitempty"`
	// Columns is set when the answer holds nothing else of its source, so that a reader needs only those.
	Columns []access.Column `json:"columns,omitempty"`
	// Read is the reading that a reader's access must cover. It is stored in a column of its own.
	Read []string `json:"-"`
	// Joined is set when the answer was worded with several sources in view. If it then read none, About lists those
	// that its question seems to concern, and Plain is its reason, if that quotes only the question.
	Joined bool     `json:"joined,omitempty"`
	About  []string `json:"about,omitempty"`
	Plain  string   `json:"plain,omitempty"`

	Intent    planner.Intent `json:"intent"`
	Plan      plan.Plan      `json:"plan"`
	Continues bool           `json:"continues,omitempty"`
	Readings  []string       `json:"readings,omitempty"`
	Restated  string         `json:"restated,omitempty"`
	Freeform  bool           `json:"freeform,omitempty"`
	Withheld  []string       `json:"withheld,omitempty"`
	Results   []recalled     `json:"results,omitempty"`
}

// recalled is enough of a step's result to tell which of its columns are private.
type recalled struct {
	Table   table.Table    `json:"table"`
	Tables  []string       `json:"tables,omitempty"`
	Columns []query.Field  `json:"columns,omitempty"`
	Query   *query.Query   `json:"query,omitempty"`
	Outputs []query.Output `json:"outputs,omitempty"`
}

func memoryOf(question string, a answer.Answer, d planner.Decision) memory {
	m := memory{Question: question, Status: a.Status, Text: a.Text, Offered: a.Options, Language: a.Language, Access: a.Access,
		Ran:    a.Plan,
		Intent: d.Intent, Plan: d.Plan, Continues: d.Continues, Readings: d.Options, Restated: d.Restated, Freeform: d.Freeform,
		Withheld: d.Withheld}
	if d.Outcome == nil {
		return m
	}
	for _, r := range d.Outcome.Results {
		kept := recalled{Table: r.Table.CutAt(recalledRows), Tables: r.Used.Tables, Columns: r.Used.Columns}
		if r.Compiled != nil {
			kept.Query, kept.Outputs = &r.Compiled.Query, r.Compiled.Outputs
		}
		m.Results = append(m.Results, kept)
	}
	return m
}

func (m memory) turn() thread.Turn {
	d := planner.Decision{Intent: m.Intent, Language: m.Language, Plan: m.Plan, Continues: m.Continues, Options: m.Readings,
		Restated: m.Restated, Freeform: m.Freeform, Withheld: m.Withheld}
	if len(m.Results) > 0 && len(m.Results) == len(m.Ran.Steps) {
		d.Outcome = &plan.Outcome{Plan: m.Ran}
		for i, kept := range m.Results {
			r := plan.Result{Step: m.Ran.Steps[i], Table: kept.Table, Used: query.Usage{Tables: kept.Tables, Columns: kept.Columns}}
			if kept.Query != nil {
				r.Compiled = &query.Compiled{Query: *kept.Query, Outputs: kept.Outputs, Used: r.Used}
			}
			d.Outcome.Results = append(d.Outcome.Results, r)
		}
	}
	a := answer.Answer{Status: m.Status, Text: m.Text, Options: m.Offered, Language: m.Language, Access: m.Access, Plan: m.Ran}
	return thread.Turn{Question: m.Question, Answer: a, Decision: d}
}

// recall fills in the turns before this one. One that read more than this turn sees counts
// as a declined question, so that nothing of it is edited or shown to a model.
func (r *run) recall(ctx context.Context) error {
	if r.Sequence <= 1 || r.script.plan != nil || r.script.isAlone {
		return nil
	}
	earlier, err := store.Rows(ctx, r.service.config.Store, func(m *memory) []any { return []any{store.JSON(m)} },
		`SELECT memory FROM turns WHERE organization = $1 AND thread = $2 AND sequence < $3 AND state = $4
		ORDER BY sequence DESC LIMIT $5`,
		r.caller.Organization, r.thread.ID, r.Sequence, Done, recalledTurns)
	grants := access.Grants{}
	for _, source := range r.workspace.Sources {
		grants[source] = r.workspace.Marks[source]
	}
	for _, m := range slices.Backward(earlier) {
		if !grants.Cover(m.Marks.Reading(m.Access.Sources...)) {
			m = memory{Status: answer.CannotAnswer}
		}
		turn := m.turn()
		r.history.Add(turn, turn.Decision)
	}
	return err
}
