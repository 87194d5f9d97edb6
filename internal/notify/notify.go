// Package notify tells members what happened while they were away: in the app, by e-mail, and through an
// organization's channels.
package notify

import (
	"cmp"
	"context"
	"crypto/sha256"
	"database/sql"
	"fmt"
	"strings"
	"time"

	"assay/internal/access"
	"assay/internal/auth"
	"assay/internal/egress"
	"assay/internal/jobs"
	"assay/internal/locale"
	"assay/internal/problem"
	"assay/internal/secret"
	"assay/internal/store"
)

const (
	docsPage = "docs/monitors.md"
	// Longer words are cut. Slack takes 150 characters in a header and 3,000 in a section.
	maxTitle, maxBody = 150, 2900
	// keptFor is how long a notice is listed, and its key remembered.
	keptFor = 180 * 24 * time.Hour
)

// Severity says how much a notice matters.
type Severity string

// The severities.
const (
	Info    Severity = "info"
	Warning Severity = "warning"
	Failure Severity = "failure"
)

// Text is a notice in one language, as plain text.
type Text struct {
	Title string `json:"title"`
	Body  string `json:"body"`
}

// Notice is what a feature sends.
type Notice struct {
	Organization string
	// ID names what the notice tells of, such as "monitor-run:ID". A second notice with the same one is dropped.
	ID string
	// Recipients are members' ids. The sender checks that they may read the words.
	Recipients []string
	// Sources is the reading behind the words. A recipient whose access no longer covers it loses them.
	Sources []string
	// Channels are the ids of the only channels that get it.
	Channels []string
	Severity Severity
	// Link is the path of the page that says more.
	Link  string
	Words func(locale.Language) Text
	// Language is the one for channels, English unless it is set.
	Language locale.Language

	inAppOnly bool
}

// Config is what a Service works with.
type Config struct {
	Store   *store.Store
	Jobs    *jobs.Runner
	Secrets *secret.Keeper
	Egress  *egress.Guard
	Mail    MailSettings
	// Grants says what a member may read.
	Grants func(context.Context, auth.Caller) (access.Grants, error)
	// URL is the server's own address, for links. Without it mail and channels get none.
	URL string
	Now func() time.Time
}

// Service is safe for concurrent use.
type Service struct {
	config Config
	// mailer is nil if the operator has named no mail server.
	mailer   *mailer
	delivery jobs.Kind[deliveryJob]
}

// New checks the mail settings and registers the jobs.
func New(c Config) (_ *Service, err error) {
	s := &Service{config: c}
	if s.mailer, err = newMailer(c.Mail); err != nil {
		return nil, err
	}
	s.delivery = jobs.Register(c.Jobs, deliveryOptions, s.deliver)
	c.Jobs.Every("notices.forget", 24*time.Hour, func(ctx context.Context) error {
		_, err := c.Store.Change(ctx, "DELETE FROM notices WHERE created_at < $1", c.Now().Add(-keptFor).UnixMicro())
		return err
	})
	return s, nil
}

// Send stores a notice and the jobs that deliver it, if the transaction commits.
func (s *Service) Send(ctx context.Context, tx *sql.Tx, n Notice) error {
	id := fmt.Sprintf("msg_%.16x", sha256.Sum256([]byte(n.Organization+"\x00"+n.ID)))
	isNew, err := store.Changed(ctx, tx, `INSERT INTO notices (id, organization, severity, link, words, language, created_at,
		sources) VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT DO NOTHING`, id, n.Organization, cmp.Or(n.Severity, Info), n.Link,
		store.JSON(wordingOf(n.Words)), cmp.Or(n.Language, locale.English), s.config.Now().UnixMicro(), store.JSON(n.Sources))
	if !isNew {
		return err
	}
	for _, member := range n.Recipients {
		if err := s.toMember(ctx, tx, n, id, member); err != nil {
			return err
		}
	}
	for _, channel := range n.Channels {
		if err := s.toChannel(ctx, tx, n.Organization, id, channel); err != nil {
			return err
		}
	}
	return nil
}

func (s *Service) toMember(ctx context.Context, tx *sql.Tx, n Notice, notice, member string) error {
	readers, err := readerOf(ctx, tx, n.Organization, member)
	if len(readers) == 0 {
		return err
	}
	_, err = tx.ExecContext(ctx,
		"INSERT INTO notice_readers (organization, member, notice) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
		n.Organization, member, notice)
	if err != nil || s.mailer == nil || n.inAppOnly || !readers[0].wantsMail {
		return err
	}
	return s.enqueue(ctx, tx, n.Organization, Delivery{Notice: notice, Kind: Mail, target: member, To: readers[0].name})
}

// toChannel records a delivery even to a channel that was deleted, so that admins see it fail.
func (s *Service) toChannel(ctx context.Context, tx *sql.Tx, organization, notice, id string) error {
	found, err := store.Collect(ctx, tx, (*channel).fields, selectChannels+" AND id = $2", organization, id)
	if err != nil {
		return err
	}
	d := Delivery{Notice: notice, Kind: Webhook, target: id, To: id}
	if len(found) > 0 {
		d.Kind, d.To = found[0].Kind, found[0].Name
	}
	return s.enqueue(ctx, tx, organization, d)
}

// reader is a person who can still sign in.
type reader struct {
	name, email string
	language    locale.Language
	wantsMail   bool
}

func readerOf(ctx context.Context, from store.Querier, organization, member string) ([]reader, error) {
	return store.Collect(ctx, from, func(r *reader) []any { return []any{&r.name, &r.email, &r.language, &r.wantsMail} },
		`SELECT name, email, language, NOT EXISTS (SELECT 1 FROM mail_refusals WHERE organization = $1 AND member = $2)
		FROM members WHERE organization = $1 AND id = $2 AND active AND kind <> $3`, organization, member, auth.Automation)
}

// wording is a notice in every language, since a reader may change theirs.
type wording map[locale.Language]Text

func wordingOf(words func(locale.Language) Text) wording {
	all := wording{}
	for _, l := range locale.Languages {
		text := words(l)
		all[l] = Text{Title: cut(locale.Printable(text.Title), maxTitle), Body: cut(store.Text(text.Body), maxBody)}
	}
	return all
}

func (w wording) in(l locale.Language) Text { return cmp.Or(w[l], w[locale.English]) }

// cut ends at a space where it can, so that no figure loses its last digits.
func cut(text string, most int) string {
	runes := []rune(text)
	if len(runes) <= most {
		return text
	}
	text = string(runes[:most-1])
	if space := strings.LastIndexAny(text, " \n"); space > 0 {
		text = text[:space]
	}
	return text + "…"
}

func refused(kind problem.Kind, what, cause, remedy string) *problem.Error {
	return problem.New(what, cause, remedy).OfKind(kind).See(docsPage)
}
