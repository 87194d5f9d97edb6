package verified

import (
	"context"
	"fmt"
	"time"

	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/problem"
	"assay/internal/store"
)

const docsPage = "docs/verified.md"

// Library is an organization's verified questions, as one user sees them.
type Library struct {
	Store        *store.Store
	Organization string
	User         string
	// Admin lets the user see, approve and remove everyone's questions.
	Admin bool
	Now   func() time.Time
}

// Question is a confirmed question with its plan.
type Question struct {
	ID          string          `json:"id"`
	Text        string          `json:"question"`
	Language    locale.Language `json:"language"`
	Plan        plan.Plan       `json:"plan"`
	Author      string          `json:"author"`
	Source      string          `json:"source"`
	ConfirmedAt time.Time       `json:"confirmed_at"`
	ApprovedBy  string          `json:"approved_by,omitempty"`
	// Lapsed is why the question is not served. Only a Planner, which has the catalog, can tell.
	Lapsed string `json:"lapsed,omitempty"`
}

// Status is "lapsed", "approved", or "private" for a question that serves only its author.
func (q Question) Status() string {
	switch {
	case q.Lapsed != "":
		return "lapsed"
	case q.ApprovedBy != "":
		return "approved"
	}
	return "private"
}

// List returns the questions of every source, newest first: all for an admin, and otherwise the user's own.
func (l Library) List(ctx context.Context) ([]Question, error) {
	records, err := l.load(ctx, "$2 OR author = $3", l.Admin, l.User)
	if err != nil {
		return nil, err
	}
	questions := make([]Question, len(records))
	for i, r := range records {
		if questions[i], err = r.question(); err != nil {
			return nil, err
		}
	}
	return questions, nil
}

// Approve makes a question serve everyone in the organization who may read what it reads.
func (l Library) Approve(ctx context.Context, id string) error {
	if !l.Admin {
		return problem.New("The question was not approved.", "Only an admin can approve a verified question.",
			"Ask an admin to approve it.").See(docsPage + "#who-is-served")
	}
	return l.changeOne(ctx, id, "UPDATE verified_questions SET approved_by = $3 WHERE organization = $1 AND id = $2", l.User)
}

// Remove deletes a question: the user's own, or anyone's for an admin.
func (l Library) Remove(ctx context.Context, id string) error {
	return l.changeOne(ctx, id, "DELETE FROM verified_questions WHERE organization = $1 AND id = $2 AND ($3 OR author = $4)", l.Admin, l.User)
}

func (l Library) requireUser() error {
	if l.Organization != "" && l.User != "" {
		return nil
	}
	return problem.New("Access is denied.", "Verified questions belong to a user of an organization, and none was named.", "Sign in first.")
}

func noSuchQuestion(id string) error {
	return problem.New("There is no such verified question.", fmt.Sprintf("None that you may change has the id %q.", id),
		"Find its id with assay verified list.").OfKind(problem.Usage).See(docsPage)
}
