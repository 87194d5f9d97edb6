package verified

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"assay/internal/answer"
	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/planner/verified/template"
	"assay/internal/problem"
	"assay/internal/query"
)

// idLength gives 50 random bits, in few enough letters to type.
const idLength = 10

// Confirm stores an answer's plan under its question, which must stand without its thread. Today is the
// day for which the answer was planned. Confirming a wording again replaces its plan, and its approval.
func (p *Planner) Confirm(ctx context.Context, question string, a answer.Answer, today query.Date) (Question, error) {
	if err := p.requireAccess(); err != nil {
		return Question{}, err
	}
	question = strings.TrimSpace(locale.Printable(question))
	w := template.Read(question)
	if cause := p.obstacle(w, a); cause != "" {
		return Question{}, problem.New("This answer cannot be confirmed.", cause,
			"Ask a question about the data, and confirm it once it is answered in full.").OfKind(problem.Usage).See(docsPage + "#confirming")
	}
	encoded, err := json.Marshal(a.Plan)
	if err != nil {
		return Question{}, err
	}
	t, err := template.New(ctx, template.Origin{Question: question, Language: a.Language, Plan: encoded, Today: today}, p.source)
	if err != nil {
		return Question{}, err
	}
	uses, err := p.fingerprintOf(ctx, a.Plan, today)
	if err != nil {
		return Question{}, err
	}
	encodedUses, err := json.Marshal(uses)
	if err != nil {
		return Question{}, err
	}
	r := record{
		Question: Question{
			ID: strings.ToLower(rand.Text()[:idLength]), Text: question, Language: a.Language, Plan: a.Plan,
			Author: p.library.User, Source: p.data.Source, ConfirmedAt: p.library.Now().UTC().Truncate(time.Microsecond),
		},
		wording: wordingOf(w), pattern: strings.Join(t.Pattern(), " "), plan: string(encoded), fingerprint: string(encodedUses), plannedOn: today.String(),
	}
	if err := p.library.save(ctx, r); err != nil {
		return Question{}, err
	}
	return r.Question, nil
}

func (p *Planner) obstacle(w *template.Wording, a answer.Answer) string {
	switch {
	case a.Status != answer.Answered:
		return "The question was not answered."
	case len(a.Plan.Steps) == 0:
		return "It holds no figures from the data."
	case slices.ContainsFunc(a.Plan.Steps, func(s plan.Step) bool { return s.Tool != nil }):
		return "It came from a tool, which only its own page offers."
	case slices.ContainsFunc(a.Plan.Steps, func(s plan.Step) bool { return s.Search != nil }):
		return "It rests on a document, which may be replaced."
	case a.Partial:
		return "It is partial: a step failed, or the time ran out."
	case w.Key() == "":
		return "It has no question in words."
	case w.IsTooLong():
		return fmt.Sprintf("Its question has more than %d words.", template.MaxWords)
	case a.Access.Key() != p.data.Access.Key():
		return "It was given for other data, or under other access."
	}
	return ""
}
