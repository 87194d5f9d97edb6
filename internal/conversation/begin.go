package conversation

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"

	"assay/internal/problem"
	"assay/internal/store"
)

const (
	// MaxTurns is the most turns of a thread.
	MaxTurns = 1000
	// MaxRunning is the most turns that one member may have under way or waiting.
	MaxRunning = 256
)

// errRaced means that another transaction stored the same request first.
var errRaced = errors.New("the request was stored meanwhile")

// begin stores the question in one transaction. It reports false if an earlier request with the same key holds the turn.
func (r *run) begin(ctx context.Context, request Request) (isNew bool, err error) {
	hash, err := request.hash()
	if err != nil {
		return false, err
	}
	fresh := r.thread
	for range 2 {
		r.thread, r.Started = fresh, Started{Question: r.script.label}
		err = r.service.config.Store.Write(ctx, func(tx *sql.Tx) (err error) {
			if isNew, err = r.insert(ctx, tx, request, hash); err != nil || !isNew {
				return err
			}
			return r.record(ctx, tx, request)
		})
		if !errors.Is(err, errRaced) {
			break
		}
	}
	r.ThreadID, r.Title = r.thread.ID, r.thread.Title
	return isNew, err
}

func (r *run) insert(ctx context.Context, tx *sql.Tx, request Request, hash string) (bool, error) {
	now, organization := r.service.now(), r.caller.Organization
	key := sql.NullString{String: store.Text(request.Key), Valid: request.Key != ""}
	if key.Valid {
		if isHeld, err := r.findRepeat(ctx, tx, key.String, hash); isHeld || err != nil {
			return false, err
		}
	}
	if err := r.lockThread(ctx, tx, request); err != nil {
		return false, err
	}
	former := r.Sequence
	if err := r.takeSequence(ctx, tx); err != nil {
		return false, err
	}
	var stored bool
	var err error
	if r.TurnID != "" {
		// The new sequence also fences off the process that ran the turn before.
		stored, err = store.Changed(ctx, tx, `UPDATE turns SET sequence = $4, state = $5, alive_until = $6, asked_at = $7, error = ''
			WHERE organization = $1 AND id = $2 AND sequence = $3 AND state IN ('running', 'failed')`,
			organization, r.TurnID, former, r.Sequence, Running, now+lease.Microseconds(), now)
	} else {
		r.TurnID = r.newTurnID
		searchable := folded(r.Question)
		if len(r.script.quotes) > 0 {
			searchable = "" // a search would tell what it says
		}
		stored, err = store.Changed(ctx, tx,
			`INSERT INTO turns (organization, id, thread, sequence, asker, asked_at, question, folded, retry_key,
			request_hash, state, alive_until, quotes) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13)
			ON CONFLICT DO NOTHING`,
			organization, r.TurnID, r.thread.ID, r.Sequence, r.caller.ID, now, r.Question, searchable, key, hash, Running,
			now+lease.Microseconds(), store.JSON(r.script.quotes))
	}
	if err == nil && !stored {
		err = errRaced
	}
	return true, err
}

// findRepeat takes over the turn of an earlier request with the same key. It reports whether that turn must be left as it is.
func (r *run) findRepeat(ctx context.Context, tx *sql.Tx, key, hash string) (isHeld bool, _ error) {
	var firstHash string
	var state State
	var aliveUntil int64
	err := tx.QueryRowContext(ctx, `SELECT u.id, u.sequence, u.request_hash, u.state, u.alive_until, t.id, t.title
		FROM turns u JOIN threads t ON t.id = u.thread WHERE u.organization = $1 AND u.asker = $2 AND u.retry_key = $3`,
		r.caller.Organization, r.caller.ID, key).Scan(&r.TurnID, &r.Sequence, &firstHash, &state, &aliveUntil, &r.thread.ID,
		&r.thread.Title)
	switch {
	case errors.Is(err, sql.ErrNoRows):
		return false, nil
	case err != nil:
		return false, err
	case firstHash != hash:
		return false, refused(problem.Conflict, "The idempotency key was used before.",
			"The earlier request with this key asked for something else.",
			"Send a new key with each new request.")
	}
	return state != Failed && (state != Running || aliveUntil >= r.service.now()), nil
}

// lockThread stores or touches the thread. On Postgres that also makes its other turns wait for this transaction.
func (r *run) lockThread(ctx context.Context, tx *sql.Tx, request Request) error {
	t, now := &r.thread, r.service.now()
	if t.CreatedAt.IsZero() && r.TurnID == "" {
		subject, title := *cmp.Or(t.Subject, &Subject{}), TitleOf(cmp.Or(t.Title, r.Question))
		return tx.QueryRowContext(ctx,
			`INSERT INTO threads (organization, id, owner, subject_kind, subject_id, place, title, folded, sources,
			created_at, updated_at) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $10)
			ON CONFLICT (organization, subject_kind, subject_id, place) DO UPDATE SET updated_at = $10 RETURNING id, title`,
			r.caller.Organization, t.ID, t.Owner, subject.Kind, subject.ID, t.place(), title, folded(title), store.JSON(t.Sources),
			now).Scan(&t.ID, &t.Title)
	}
	found, err := store.Changed(ctx, tx, `UPDATE threads SET updated_at = $3, sources = CASE WHEN $4 THEN $5 ELSE sources END
		WHERE organization = $1 AND id = $2`,
		r.caller.Organization, t.ID, now, request.Sources != nil, store.JSON(t.Sources))
	if err == nil && !found {
		return problem.Missing("thread")
	}
	return err
}

func (r *run) takeSequence(ctx context.Context, tx *sql.Tx) error {
	var running int
	err := tx.QueryRowContext(ctx, `SELECT (SELECT coalesce(max(sequence), 0) + 1 FROM turns WHERE thread = $2),
		(SELECT count(*) FROM turns WHERE organization = $1 AND asker = $3 AND state = 'running' AND alive_until >= $4)`,
		r.caller.Organization, r.thread.ID, r.caller.ID, r.service.now()).Scan(&r.Sequence, &running)
	switch {
	case err != nil:
		return err
	case r.Sequence > MaxTurns:
		return refused(problem.Conflict, "This thread is full.", fmt.Sprintf("A thread holds at most %d turns.", MaxTurns),
			"Start a new thread.")
	case running >= MaxRunning:
		return refused(problem.TooFast, "You have too many questions under way.",
			fmt.Sprintf("A member may have %d at once.", MaxRunning),
			"Wait for an answer, or stop a question.")
	}
	return nil
}
