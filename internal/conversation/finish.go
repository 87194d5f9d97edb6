package conversation

import (
	"context"
	"database/sql"
	"slices"
	"time"

	"assay/internal/access"
	"assay/internal/answer"
	"assay/internal/store"
	"assay/internal/table"
)

// A running turn renews its lease, so that every process can tell it from one that a crash left behind.
const (
	lease        = 15 * time.Second
	renewalEvery = 3 * time.Second
)

// stillMine picks the turn's row while this run holds it.
const stillMine = " WHERE organization = $1 AND id = $2 AND sequence = $3 AND state = 'running'"

// renewLease also ends the turn once it was stopped or deleted through another process.
func (r *run) renewLease(ctx context.Context) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	done := make(chan struct{})
	go func() {
		defer close(done)
		for ticks := time.Tick(renewalEvery); ; {
			select {
			case <-ctx.Done():
				return
			case <-ticks:
			}
			if r.stored() != nil {
				return
			}
			held, err := r.service.config.Store.Change(ctx, "UPDATE turns SET alive_until = $4"+stillMine,
				r.caller.Organization, r.TurnID, r.Sequence, r.service.now()+lease.Microseconds())
			if err == nil && !held {
				r.cancel(stopped())
			}
		}
	}()
	return func() {
		cancel()
		<-done
	}
}

// finish stores what came of the turn in one transaction. An answer that cannot be stored is a failure.
func (r *run) finish(ctx context.Context, a answer.Answer, m memory) answer.Answer {
	if a.Status != answer.Failed {
		if slices.ContainsFunc(a.Tables, func(t table.Table) bool { return len(t.Rest) > 0 }) {
			r.reach("saving")
		}
		err := r.keep(ctx, a, m, nil)
		if err == nil {
			return a
		}
		a = r.failed(err)
	}
	err := r.service.config.Store.Write(ctx, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, "UPDATE turns SET state = $4, error = $5, sources = $6"+stillMine,
			r.caller.Organization, r.TurnID, r.Sequence, Failed, store.JSON(failure{a.Error.Kind, a.Error}),
			store.JSON(m.Marks.Reading(m.inView()...)))
		if err != nil {
			return err
		}
		return r.recordEnd(ctx, tx, answer.Failed, nil)
	})
	if err != nil {
		r.service.config.Log.Error("A failed turn was not stored.", "trace_id", r.TurnID, "internal", err)
	}
	return a
}

// keep stores an answer with the rows past its cuts. First, if set, runs in the same transaction.
func (r *run) keep(ctx context.Context, a answer.Answer, m memory, first func(*sql.Tx) error) error {
	// All is encoded before the transaction, since SQLite has one writer.
	rests, err := packRests(a.Tables)
	if err != nil {
		return err
	}
	encodedAnswer, err := store.JSON(a).Value()
	if err != nil {
		return err
	}
	var decline string
	var flagged sql.NullInt64
	if a.Status == answer.CannotAnswer && r.script.plan == nil && !r.thread.kind.Private {
		decline, flagged = store.Text(a.Text), sql.NullInt64{Int64: r.service.now(), Valid: true}
	}
	return r.service.config.Store.Write(ctx, func(tx *sql.Tx) error {
		if first != nil {
			if err := first(tx); err != nil {
				return err
			}
		}
		held, err := store.Changed(ctx, tx,
			`UPDATE turns SET state = $4, sources = $5, decline = $6, flagged_at = $7, memory = $8, answer = $9
			WHERE organization = $1 AND id = $2 AND coalesce(sequence, 0) = $3 AND state = 'running'`,
			r.caller.Organization, r.TurnID, r.Sequence, Done, store.JSON(m.Read), decline, flagged, store.JSON(m), encodedAnswer)
		if err == nil && !held {
			return stopped()
		}
		if err == nil {
			err = r.recordEnd(ctx, tx, a.Status, access.SourcesIn(m.Read))
		}
		for position, content := range rests {
			if err == nil {
				_, err = tx.ExecContext(ctx, "INSERT INTO answer_rows (organization, turn, position, content) VALUES ($1, $2, $3, $4)",
					r.caller.Organization, r.TurnID, position, content)
			}
		}
		return err
	})
}
