package notify

import (
	"cmp"
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"time"

	gomail "github.com/wneessen/go-mail"

	"assay/internal/auth"
	"assay/internal/jobs"
	"assay/internal/locale"
	"assay/internal/notify/webhook"
	"assay/internal/problem"
	"assay/internal/store"
)

// waits come between attempts: nine in all, over nearly 18 hours. A receiver can ask for a longer one, up to longestWait.
var waits = []time.Duration{time.Second, 10 * time.Second, time.Minute, 5 * time.Minute, 30 * time.Minute, 2 * time.Hour,
	5 * time.Hour, 10 * time.Hour}

const longestWait = 24 * time.Hour

// A delivery counts its own attempts. The job's are spent only when the store fails.
var deliveryOptions = jobs.Options{Queue: jobs.Queue{Name: "notices", Workers: 8}, Attempts: 20, Timeout: 2 * time.Minute}

// The states of a delivery.
const (
	waiting = "waiting"
	sent    = "sent"
	failed  = "failed"
	// dropped is mail to a member who left, lost a source or turned mail off meanwhile, or anything about a deleted source.
	dropped = "dropped"
)

// Delivery is one notice's way to one address. It holds none of the notice's words, which an admin may not be allowed to read.
type Delivery struct {
	ID        string    `json:"id"`
	Notice    string    `json:"notice_id"`
	Kind      Kind      `json:"kind" enum:"mail,slack,webhook"`
	To        string    `json:"to" doc:"The member's or the channel's name."`
	State     string    `json:"state" enum:"waiting,sent,failed,dropped"`
	Attempts  int       `json:"attempts"`
	Error     string    `json:"error,omitempty" doc:"Why the last attempt failed."`
	CreatedAt time.Time `json:"created_at"`

	target string
	notice Listed
	words  wording
	// language is the one for channels.
	language locale.Language
}

const selectDeliveries = `SELECT d.id, d.notice, d.kind, d.target_name, d.state, d.attempts, d.error, n.created_at, d.target,
	n.severity, n.link, n.words, n.language, n.sources
	FROM deliveries d JOIN notices n ON n.id = d.notice WHERE d.organization = $1`

func (d *Delivery) fields() []any {
	return []any{&d.ID, &d.Notice, &d.Kind, &d.To, &d.State, &d.Attempts, &d.Error, store.Micros(&d.CreatedAt), &d.target,
		&d.notice.Severity, &d.notice.Link, store.JSON(&d.words), &d.language, store.JSON(&d.notice.sources)}
}

type deliveryJob struct{ Organization, ID string }

func (deliveryJob) Kind() string { return "notice.deliver" }

func (s *Service) enqueue(ctx context.Context, tx *sql.Tx, organization string, d Delivery) error {
	id := rand.Text()
	isNew, err := store.Changed(ctx, tx, `INSERT INTO deliveries (id, organization, notice, kind, target, target_name, state)
		VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT DO NOTHING`, id, organization, d.Notice, d.Kind, d.target, d.To, waiting)
	if !isNew {
		return err
	}
	return s.delivery.EnqueueTx(ctx, tx, deliveryJob{organization, id})
}

var errUnwanted = errors.New("the member wants no mail")

func (s *Service) deliver(ctx context.Context, job deliveryJob) error {
	found, err := store.Rows(ctx, s.config.Store, (*Delivery).fields, selectDeliveries+" AND d.id = $2 AND d.state = $3",
		job.Organization, job.ID, waiting)
	if len(found) == 0 {
		return err
	}
	d := found[0]
	err = s.attempt(ctx, job.Organization, d)
	if err != nil && errors.Is(ctx.Err(), context.Canceled) {
		return err
	}
	wait := d.settle(err)
	ctx = context.WithoutCancel(ctx)
	err = s.config.Store.Write(ctx, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, "UPDATE deliveries SET state = $3, attempts = $4, error = $5 WHERE organization = $1 AND id = $2",
			job.Organization, d.ID, d.State, d.Attempts, d.Error)
		if err != nil || d.State != failed {
			return err
		}
		return s.tellAdmins(ctx, tx, job.Organization, d)
	})
	if err != nil || d.State != waiting {
		return err
	}
	return jobs.Later(wait)
}

// settle takes in what came of an attempt, and returns the wait before the next.
func (d *Delivery) settle(err error) time.Duration {
	d.Attempts++
	switch {
	case err == nil:
		d.State, d.Error = sent, ""
	case errors.Is(err, errUnwanted):
		d.State = dropped
	default:
		f := failureOf(err)
		if d.Error = f.cause; !f.isPermanent && d.Attempts <= len(waits) {
			return max(waits[d.Attempts-1], min(f.after, longestWait))
		}
		d.State = failed
	}
	return 0
}

func (s *Service) attempt(ctx context.Context, organization string, d Delivery) error {
	in := func(l locale.Language) message {
		return message{ID: d.Notice, Severity: d.notice.Severity, Text: d.words.in(l), URL: s.address(d.notice.Link),
			CreatedAt: d.CreatedAt, language: l}
	}
	if d.Kind != Mail {
		c, err := s.channel(ctx, organization, d.target)
		if err != nil {
			return err
		}
		return s.post(ctx, organization, c, in(d.language))
	}
	to, readerErr := s.reader(ctx, organization, d.target)
	grants, err := s.config.Grants(ctx, auth.Caller{Organization: organization, ID: d.target, Role: auth.Viewer})
	switch err = cmp.Or(readerErr, err); {
	case err != nil:
		return err
	case !to.wantsMail || !grants.Cover(d.notice.sources):
		return errUnwanted
	case s.mailer == nil:
		return noMailer()
	}
	return s.mailer.send(ctx, to, in(to.language))
}

// reader is the zero one for a member who can no longer sign in.
func (s *Service) reader(ctx context.Context, organization, member string) (r reader, err error) {
	err = s.config.Store.Read(ctx, func(db *sql.DB) error {
		found, err := readerOf(ctx, db, organization, member)
		r = cmp.Or(found...)
		return err
	})
	return r, err
}

func noMailer() error {
	return refused(problem.Conflict, "Assay sends no mail.", "The operator has named no mail server.",
		"Ask the operator to set ASSAY_SMTP_URL and ASSAY_MAIL_FROM.")
}

type failure struct {
	// cause is a sentence for an admin.
	cause       string
	isPermanent bool
	after       time.Duration
}

func failureOf(err error) failure {
	var (
		refusal  *webhook.Refusal
		rejected *gomail.SendError
		known    *problem.Error
	)
	f := failure{cause: cut(locale.Capital(locale.Printable(err.Error())), 300) + "."}
	switch {
	case errors.As(err, &refusal):
		f.isPermanent, f.after = refusal.Permanent, refusal.After
	case errors.As(err, &rejected):
		f.isPermanent = rejected.ErrorCode() >= 500
	case errors.As(err, &known):
		// Failed is a fault of the store or the keys, which may pass. The rest is a refused address or a deleted channel.
		f.cause, f.isPermanent = known.Problem+" "+known.Cause, known.Kind != problem.Failed
	}
	return f
}
