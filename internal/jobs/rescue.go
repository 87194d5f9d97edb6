package jobs

import (
	"context"
	"database/sql"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"
)

const (
	// Every runner looks for itself, since a job that did so could be the one that is cut off.
	rescueInterval = 3 * time.Second
	rescueBatch    = 1000
	// looksToBeSure gives a runner time to take its lock again after Postgres restarts, and River time to record a job's end.
	looksToBeSure = 4
)

// presence names the lock that a runner holds while it lives. The system frees it when the process dies.
func presence(runner string) string { return "runner-" + runner }

type attempt struct {
	job    int64
	number int
}

// rescue puts back in line the running jobs that nobody has been working for some looks in a row.
func (r *Runner) rescue(ctx context.Context, looks int) error {
	earlier := r.suspects
	r.suspects = map[attempt]int{}
	running, err := r.client.JobList(ctx, river.NewJobListParams().States(rivertype.JobStateRunning).First(rescueBatch))
	if err != nil {
		return err
	}
	gone := map[string]bool{}
	for _, job := range running.Jobs {
		isOrphan, err := r.isOrphan(ctx, job, gone)
		if at := (attempt{job.ID, job.Attempt}); isOrphan {
			if r.suspects[at] = earlier[at] + 1; r.suspects[at] >= looks {
				err = r.putBack(ctx, job)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *Runner) isOrphan(ctx context.Context, job *rivertype.JobRow, gone map[string]bool) (bool, error) {
	if len(job.AttemptedBy) == 0 {
		return false, nil
	}
	runner := job.AttemptedBy[len(job.AttemptedBy)-1]
	if runner == r.client.ID() { // It may have ended while the database was down.
		_, isWorking := r.working.Load(attempt{job.ID, job.Attempt})
		return !isWorking, nil
	}
	if _, known := gone[runner]; !known {
		unlock, isFree, err := r.store.TryLock(ctx, presence(runner))
		if err != nil {
			return false, err
		}
		if gone[runner] = isFree; isFree {
			unlock()
		}
	}
	return gone[runner], nil
}

func (r *Runner) putBack(ctx context.Context, job *rivertype.JobRow) error {
	// A job gets one attempt beyond its last, and no more: it may be what kills the process.
	change := "state = 'available'"
	if job.Attempt > job.MaxAttempts {
		change = "state = 'discarded', finalized_at = CURRENT_TIMESTAMP"
	}
	r.log.Warn("A job was cut off when its process or the database stopped.",
		"kind", job.Kind, "job", job.ID, "attempt", job.Attempt)
	return r.store.Write(ctx, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, "UPDATE river_job SET "+change+" WHERE id = $1 AND state = 'running' AND attempt = $2",
			job.ID, job.Attempt)
		return err
	})
}
