package conversation

import (
	"context"
	"time"

	"assay/internal/access"
	"assay/internal/auth"
	"assay/internal/paging"
	"assay/internal/problem"
	"assay/internal/store"
)

// Review is a question that was declined or marked wrong. It holds nothing of an answer, and does not say who asked.
type Review struct {
	ID       string    `json:"id"`
	Kind     string    `json:"kind" enum:"declined,wrong"`
	Question string    `json:"question"`
	Reason   string    `json:"reason"`
	Sources  []string  `json:"sources" nullable:"false"`
	At       time.Time `json:"at"`
	Handled  bool      `json:"handled"`

	at     int64
	memory memory
}

const selectReviews = `SELECT id, CASE WHEN complaint = '' THEN 'declined' ELSE 'wrong' END, question,
	CASE WHEN complaint = '' THEN decline ELSE complaint END, sources, flagged_at, handled, memory
	FROM turns WHERE organization = $1 AND flagged_at IS NOT NULL `

func (r *Review) fields() []any {
	return []any{&r.ID, &r.Kind, &r.Question, &r.Reason, store.JSON(&r.Sources), &r.at, &r.Handled, store.JSON(&r.memory)}
}

// narrowTo leaves what an admin of some sources may know, and reports whether the question concerns them.
func (r *Review) narrowTo(usable []string) bool {
	if r.Sources = access.SourcesIn(r.Sources); len(r.Sources) == 0 {
		r.Sources = within(r.memory.About, usable)
	}
	if r.Kind == "declined" && len(outside(r.memory.Access.Sources, usable)) > 0 {
		r.Reason = r.memory.plainText()
	}
	return len(r.Sources) > 0 && len(outside(r.Sources, usable)) == 0
}

func (s *Service) reviewable(ctx context.Context, caller auth.Caller) ([]string, error) {
	if err := caller.Require(auth.Admin); err != nil {
		return nil, err
	}
	return s.config.Workspaces.Usable(ctx, caller)
}

// Reviews lists for an admin, newest first, the questions about sources that they may use.
func (s *Service) Reviews(ctx context.Context, caller auth.Caller, handled bool, page paging.Request) (none paging.Page[Review],
	_ error) {
	usable, err := s.reviewable(ctx, caller)
	if err != nil {
		return none, err
	}
	after, err := page.Cursor()
	if err != nil {
		return none, err
	}
	var reviews []Review
	for more := true; more && len(reviews) <= page.Size(); {
		batch, err := store.Rows(ctx, s.config.Store, (*Review).fields,
			selectReviews+"AND handled = $2 AND (flagged_at, id) < ($3, $4) ORDER BY flagged_at DESC, id DESC LIMIT $5",
			caller.Organization, handled, after.At, after.ID, paging.MaxLimit)
		if err != nil {
			return none, err
		}
		for _, r := range batch {
			if after, r.At = (paging.Cursor{At: r.at, ID: r.ID}), timeOf(r.at); r.narrowTo(usable) {
				reviews = append(reviews, r)
			}
		}
		more = len(batch) == paging.MaxLimit
	}
	return paging.Of(page, reviews, func(r Review) string { return paging.Cursor{At: r.at, ID: r.ID}.String() }), nil
}

// Handle marks a question as dealt with, or as open again.
func (s *Service) Handle(ctx context.Context, caller auth.Caller, id string, handled bool) error {
	usable, err := s.reviewable(ctx, caller)
	if err != nil {
		return err
	}
	found, err := store.Rows(ctx, s.config.Store, (*Review).fields, selectReviews+"AND id = $2", caller.Organization, store.Text(id))
	if err != nil {
		return err
	}
	if len(found) == 0 || !found[0].narrowTo(usable) {
		return problem.Missing("question")
	}
	_, err = s.config.Store.Change(ctx, "UPDATE turns SET handled = $3 WHERE organization = $1 AND id = $2", caller.Organization,
		found[0].ID, handled)
	return err
}
