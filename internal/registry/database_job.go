package registry

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"assay/internal/blob"
	"assay/internal/jobs"
	"assay/internal/problem"
	"assay/internal/source/remote"
	"assay/internal/store"
)

// Copies have a queue of their own, so that one of hours keeps no upload waiting.
var copyOptions = jobs.Options{Queue: jobs.Queue{Name: "copies", Workers: 2}, Timeout: 24 * time.Hour}

const (
	// dueInterval is how often the schedule is looked at, and wantedInterval how soon a needless copy stops.
	dueInterval    = time.Minute
	wantedInterval = 2 * time.Second
)

// copyJob is the importJob of a source that keeps a copy.
type copyJob struct{ importJob }

func (copyJob) Kind() string { return "source.copy" }

// startImport adds the job that makes some contents the live ones.
func (r *Registry) startImport(ctx context.Context, tx *sql.Tx, job importJob, wanted string) error {
	if databaseIn(wanted).Keep != nil {
		return r.copies.EnqueueTx(ctx, tx, copyJob{job})
	}
	return r.imports.EnqueueTx(ctx, tx, job)
}

// StartDueCopies starts each copy whose time has come. One that failed is tried again at its next time.
func (r *Registry) StartDueCopies(ctx context.Context) error {
	due, err := store.Rows(ctx, r.config.Store, func(s *row) []any { return []any{&s.organization, &s.id} },
		"SELECT organization, source FROM database_states WHERE due_at > 0 AND due_at <= $1", r.now().UnixMicro())
	for _, key := range due {
		err = errors.Join(err, r.config.Store.Write(ctx, func(tx *sql.Tx) error {
			if err := key.set(ctx, tx, "revision = revision"); err != nil { // That locks it, as in change.
				return err
			}
			isOurs, err := store.Changed(ctx, tx, `UPDATE database_states SET due_at = 0
				WHERE organization = $1 AND source = $2 AND due_at > 0 AND due_at <= $3`, key.organization, key.id, r.now().UnixMicro())
			if err != nil || !isOurs {
				return err
			}
			s, err := only(selectRows(ctx, tx, " AND id = $2", key.organization, key.id))
			if err != nil || s.state() == Importing || databaseIn(s.wanted).Keep == nil {
				return err
			}
			return r.want(ctx, tx, s, s.wanted)
		}))
	}
	return err
}

// wanting returns the source, if a job's revision is still the one that it waits for.
func (r *Registry) wanting(ctx context.Context, job importJob) ([]row, error) {
	return r.read(ctx, " AND id = $2 AND revision = $3 AND live_revision < $3", job.Organization, job.Source, job.Revision)
}

func (r *Registry) runCopy(ctx context.Context, job copyJob) error {
	unlock, taken, err := r.config.Store.TryLock(ctx, "sync-"+job.Source)
	if err != nil {
		return err
	} else if !taken {
		return jobs.Later(wantedInterval)
	}
	defer unlock()
	rows, err := r.wanting(ctx, job.importJob)
	if err != nil || len(rows) == 0 {
		return err
	}
	var made *remote.Copy
	var failure error = refused(problem.Failed, "The copy did not finish.", "The server stopped each time that it was tried.",
		"Sync again, or choose fewer tables.")
	if !jobs.IsOvertime(ctx) {
		copying, stop := context.WithCancel(ctx)
		go r.stopIfUnwanted(copying, job.importJob, stop)
		made, failure = r.takeCopy(copying, rows[0])
		stop()
	}
	if errors.Is(ctx.Err(), context.Canceled) {
		return ctx.Err() // A shutdown: the job runs again after it.
	}
	if errors.Is(failure, blob.ErrOutOfReach) && !jobs.IsLastAttempt(ctx) {
		return failure
	}
	ctx = context.WithoutCancel(ctx)
	err = r.conclude(ctx, job.importJob, "{}", failure, func(tx *sql.Tx, s row) error { return r.swapIn(ctx, tx, s, made) })
	if err == nil {
		// The one before stays a while, for a server that has just read its name.
		r.tidyCopies(ctx, rows[0], databaseIn(rows[0].live).Copy.Name)
	}
	return err
}

func (r *Registry) stopIfUnwanted(ctx context.Context, job importJob, stop func()) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(wantedInterval):
			if rows, err := r.wanting(ctx, job); err == nil && len(rows) == 0 {
				stop()
			}
		}
	}
}

// tidyCopies drops all copies but the live one and some others. It needs the source's lock.
func (r *Registry) tidyCopies(ctx context.Context, s row, others ...string) {
	if now, err := only(r.read(ctx, " AND id = $2", s.organization, s.id)); err == nil {
		r.dropCopies(ctx, s.id, append(others, databaseIn(now.live).Copy.Name)...)
	}
}

// dropLastCopies is for a source that has stopped keeping any.
func (r *Registry) dropLastCopies(ctx context.Context, s row) error {
	unlock, err := r.config.Store.Lock(ctx, "sync-"+s.id)
	if err == nil {
		defer unlock()
		r.tidyCopies(ctx, s)
	}
	return err
}

// swapIn sets when the next copy is due, and names the one that was made, if any, as the source's contents.
func (r *Registry) swapIn(ctx context.Context, tx *sql.Tx, s row, made *remote.Copy) error {
	stored := databaseIn(s.wanted)
	_, err := tx.ExecContext(ctx, `INSERT INTO database_states (organization, source, due_at) VALUES ($1, $2, $3)
		ON CONFLICT (organization, source) DO UPDATE SET due_at = $3`, s.organization, s.id, stored.Keep.Next(r.now()).UnixMicro())
	if err != nil || made == nil {
		return err
	}
	stored.Copy, stored.Whole = storedCopy{made.Name, made.StaleAt}, false
	text, err := stored.encode()
	if err == nil {
		err = s.set(ctx, tx, "wanted = $3", text)
	}
	if err != nil {
		return err
	}
	return r.record(ctx, tx, s, stored, made.Dataset("", false), func(f *Findings) {
		f.OneMoment, f.CopiedTables = made.IsOneMoment, made.Tables
	})
}
