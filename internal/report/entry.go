package report

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"assay/internal/answer"
	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/query"
	"assay/internal/words"
)

// Role says how an answer came to be asked for.
type Role string

// The roles.
const (
	Asked      Role = "asked"
	Profile    Role = "profile"
	Supporting Role = "supporting"
)

// Purpose is what an answer is for.
type Purpose struct {
	Role Role `json:"role"`
	// For is the business question that it answers. Near is one that it only bears on.
	For  string `json:"for,omitempty"`
	Near string `json:"near,omitempty"`
	// Quiet marks a supporting analysis in which nothing stood out.
	Quiet bool `json:"quiet,omitempty"`
}

// Entry is a stored answer, with all that it takes to run it again.
type Entry struct {
	ID       string `json:"id"`
	Question string `json:"question"`
	Purpose
	Included bool `json:"included"`
	// Closed marks an answer that read a source which is not bound, or not open to the caller. It holds no result.
	Closed bool `json:"closed,omitempty"`

	Answer   answer.Answer   `json:"answer"`
	Plan     plan.Plan       `json:"plan"`
	Language locale.Language `json:"language"`
	Sources  []string        `json:"sources"`
	// Today is the day that the plan's relative periods counted from.
	Today query.Date `json:"today,omitzero"`
	// Period, if set, took the place of the plan's own.
	Period *query.Period `json:"period,omitempty"`
	// Rerun is set once the result is no longer that of the stored answer.
	Rerun bool `json:"rerun,omitempty"`
}

// NewEntry keeps what a report needs of an answer.
func NewEntry(question string, p Purpose, a answer.Answer, today query.Date) Entry {
	e := Entry{ID: a.ID, Question: question, Purpose: p, Included: !p.Quiet, Plan: a.Plan, Language: a.Language,
		Sources: a.Access.Sources, Today: today}
	e.hold(a)
	return e
}

func (e *Entry) hold(a answer.Answer) {
	a.Trace, a.Options = answer.Trace{}, nil
	if len(a.Tables) == 0 && len(a.Citations) > 0 {
		a.Tables = append(a.Tables, passagesOf(a, e.Language))
	}
	e.Answer = a
}

// HasResult reports whether the entry was answered from the data.
func (e Entry) HasResult() bool {
	return e.Answer.Status == answer.Answered && len(e.Answer.Tables) > 0
}

// IsSubstantive reports whether the entry can carry a report. A check of the data's quality alone cannot.
func (e Entry) IsSubstantive() bool { return e.HasResult() && (e.Role != Profile || e.For != "") }

// Method is that of the entry's main step, or empty for a plain query.
func (e Entry) Method() plan.Method {
	if len(e.Plan.Steps) == 0 || e.Plan.Steps[0].Analysis == nil {
		return ""
	}
	return e.Plan.Steps[0].Analysis.Method
}

// Choice is what a person decided about an answer.
type Choice struct {
	Included bool   `json:"included"`
	For      string `json:"answers" required:"false" maxLength:"2000" doc:"The business question that it answers, or empty."`
}

// Curate takes answers in the order in which they were given. It ties each to its business question, applies the
// choices, and drops those that a later answer replaces, which takes over their choice.
func Curate(g Goal, entries []Entry, choices map[string]Choice) []Entry {
	var kept []Entry
	var chosen []*Choice
	for _, e := range entries {
		if e.Method() == plan.Profile {
			e.Role = Profile
		}
		e.For, e.Near = g.question(cmp.Or(e.For, e.Question)), g.question(e.Near)
		var choice *Choice
		at := len(kept)
		for i, earlier := range slices.Backward(kept) {
			if e.replaces(earlier) {
				e.For, choice, at = cmp.Or(e.For, earlier.For), cmp.Or(choice, chosen[i]), i
				kept, chosen = slices.Delete(kept, i, i+1), slices.Delete(chosen, i, i+1)
			}
		}
		if own, ok := choices[e.ID]; ok {
			choice = &own
		}
		kept, chosen = slices.Insert(kept, at, e), slices.Insert(chosen, at, choice)
	}
	for i, choice := range chosen {
		if choice != nil {
			kept[i].Included, kept[i].For = choice.Included, g.question(choice.For)
		}
	}
	return kept
}

func (e Entry) replaces(earlier Entry) bool {
	alike := SameWords(e.Question, earlier.Question)
	switch {
	case !earlier.HasResult():
		return alike && (e.HasResult() || e.Closed == earlier.Closed)
	case !e.HasResult() || e.For != "" && earlier.For != "" && e.For != earlier.For:
		return false
	}
	// What a person typed twice may be two follow-ups, such as "and by region?".
	standsAlone := e.Role != Asked && earlier.Role != Asked || e.For != "" && e.For == earlier.For
	return slices.Equal(e.Sources, earlier.Sources) && samePlan(e.Plan, earlier.Plan) || alike && standsAlone
}

// samePlan compares JSON, since a stored plan holds its numbers in another Go type.
func samePlan(a, b plan.Plan) bool {
	first, err := json.Marshal(a)
	second, other := json.Marshal(b)
	return err == nil && other == nil && string(first) == string(second)
}

// SameWords reports whether two sentences differ only in letter case, accents, spaces and their last mark.
func SameWords(a, b string) bool { return plainly(a) == plainly(b) }

func plainly(text string) string {
	return strings.TrimRight(strings.Join(strings.Fields(words.Fold(text)), " "), ".?! ")
}

func where(entries []Entry, keep func(Entry) bool) []Entry {
	return slices.DeleteFunc(slices.Clone(entries), func(e Entry) bool { return !keep(e) })
}
