package notify

import (
	"cmp"
	"context"
	"time"

	"assay/internal/auth"
	"assay/internal/paging"
	"assay/internal/problem"
	"assay/internal/store"
)

// Listed is a notice as one member reads it.
type Listed struct {
	ID       string   `json:"id"`
	Severity Severity `json:"severity" enum:"info,warning,failure"`
	Text
	Link      string    `json:"link" doc:"The path of the page that says more."`
	Read      bool      `json:"read"`
	CreatedAt time.Time `json:"created_at"`

	words   wording
	sources []string
}

// Standing is what a member has not read, and how they are told.
type Standing struct {
	Unread  int  `json:"unread"`
	ByMail  bool `json:"by_mail" doc:"The member's own choice."`
	CanMail bool `json:"can_mail" doc:"Whether the operator has named a mail server."`
}

// List returns the caller's notices in their language, newest first.
func (s *Service) List(ctx context.Context, caller auth.Caller, page paging.Request) (paging.Page[Listed], error) {
	grants, err := s.config.Grants(ctx, caller)
	if err != nil {
		return paging.Page[Listed]{}, err
	}
	found, err := store.Rows(ctx, s.config.Store,
		func(n *Listed) []any {
			return []any{&n.ID, &n.Severity, store.JSON(&n.words), &n.Link, &n.Read, store.Micros(&n.CreatedAt), store.JSON(&n.sources)}
		},
		`SELECT n.id, n.severity, n.words, n.link, r.is_read, n.created_at, n.sources
		FROM notice_readers r JOIN notices n ON n.id = r.notice WHERE r.organization = $1 AND r.member = $2
		AND ($3 = '' OR (n.created_at, n.id) < (SELECT created_at, id FROM notices WHERE organization = $1 AND id = $3))
		ORDER BY n.created_at DESC, n.id DESC LIMIT $4`, caller.Organization, caller.ID, store.Text(page.After), page.Size()+1)
	for i, n := range found {
		if found[i].Text = n.words.in(caller.Language); !grants.Cover(n.sources) {
			found[i].Text = closed(caller.Language)
		}
	}
	return paging.Of(page, found, func(n Listed) string { return n.ID }), err
}

// Standing returns the caller's.
func (s *Service) Standing(ctx context.Context, caller auth.Caller) (Standing, error) {
	found, err := store.Rows(ctx, s.config.Store, func(st *Standing) []any { return []any{&st.Unread, &st.ByMail} },
		`SELECT (SELECT count(*) FROM notice_readers WHERE organization = $1 AND member = $2 AND NOT is_read),
		NOT EXISTS (SELECT 1 FROM mail_refusals WHERE organization = $1 AND member = $2)`, caller.Organization, caller.ID)
	standing := cmp.Or(found...)
	standing.CanMail = s.mailer != nil
	return standing, err
}

const markRead = "UPDATE notice_readers SET is_read = TRUE WHERE organization = $1 AND member = $2"

// MarkRead marks one of the caller's notices.
func (s *Service) MarkRead(ctx context.Context, caller auth.Caller, id string) error {
	found, err := s.config.Store.Change(ctx, markRead+" AND notice = $3", caller.Organization, caller.ID, store.Text(id))
	if err == nil && !found {
		return problem.Missing("notice")
	}
	return err
}

// MarkAllRead marks all of the caller's notices.
func (s *Service) MarkAllRead(ctx context.Context, caller auth.Caller) error {
	_, err := s.config.Store.Change(ctx, markRead+" AND NOT is_read", caller.Organization, caller.ID)
	return err
}

// ChooseMail says whether the caller's notices are also mailed to them.
func (s *Service) ChooseMail(ctx context.Context, caller auth.Caller, byMail bool) error {
	statement := "INSERT INTO mail_refusals (organization, member) VALUES ($1, $2) ON CONFLICT DO NOTHING"
	if byMail {
		statement = "DELETE FROM mail_refusals WHERE organization = $1 AND member = $2"
	}
	_, err := s.config.Store.Change(ctx, statement, caller.Organization, caller.ID)
	return err
}

// TestMail lets an admin mail themselves a message now, once. Its error says why the message was not taken.
func (s *Service) TestMail(ctx context.Context, caller auth.Caller) error {
	if err := caller.Require(auth.Admin); err != nil {
		return err
	}
	to, err := s.reader(ctx, caller.Organization, caller.ID)
	switch {
	case err != nil:
		return err
	case s.mailer == nil:
		return noMailer()
	case to.email == "":
		return refused(problem.Conflict, "There is nobody to mail.", "A program has no e-mail address.", "Sign in as a person.")
	}
	if err := s.mailer.send(ctx, to, s.testMessage(caller)); err != nil {
		return testFailed(err, "Ask the operator to check ASSAY_SMTP_URL, ASSAY_SMTP_PASSWORD and ASSAY_MAIL_FROM.")
	}
	return nil
}
