package jobs

import (
	"context"
	"database/sql"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/riverdriver/riversqlite"
	"github.com/riverqueue/river/rivertype"

	"assay/internal/store"
)

// carried is an unfinished job on its way to another database.
type carried struct {
	kind, args, queue string
	attempts          int
	due               int64
}

func (j *carried) fields() []any { return []any{&j.kind, &j.args, &j.queue, &j.attempts, &j.due} }

// Move adds the unfinished jobs of a SQLite database to a Postgres one that Open has prepared, and counts them.
func Move(ctx context.Context, from store.Querier, to *sql.Tx) (int64, error) {
	tables, err := store.Collect(ctx, from, func(name *string) []any { return []any{name} },
		"SELECT name FROM sqlite_schema WHERE name = 'river_job'")
	if err != nil || len(tables) == 0 { // No server has run there.
		return 0, err
	}
	waiting, err := store.Collect(ctx, from, (*carried).fields,
		`SELECT kind, json(args), queue, max_attempts, unixepoch(scheduled_at) FROM river_job
		WHERE finalized_at IS NULL AND kind <> $1 ORDER BY id`, chore{}.Kind())
	for _, j := range waiting {
		if err == nil {
			_, err = to.ExecContext(ctx, `INSERT INTO river_job (kind, args, queue, max_attempts, scheduled_at, state)
				VALUES ($1, $2, $3, $4, $5, 'available')`, j.kind, j.args, j.queue, j.attempts, time.Unix(j.due, 0))
		}
	}
	return int64(len(waiting)), err
}

// Copy completes a SQLite copy of Postgres with its unfinished jobs.
func Copy(ctx context.Context, from *sql.Tx, to *sql.DB) error {
	var hasJobs bool
	if err := from.QueryRowContext(ctx, "SELECT to_regclass('river_job') IS NOT NULL").Scan(&hasJobs); err != nil || !hasJobs {
		return err
	}
	waiting, err := store.Collect(ctx, from, (*carried).fields, `SELECT kind, args::text, queue, max_attempts,
		extract(epoch FROM scheduled_at)::bigint FROM river_job WHERE finalized_at IS NULL AND kind <> $1 ORDER BY id`, chore{}.Kind())
	if err != nil {
		return err
	}
	driver := riversqlite.New(to)
	err = applyMigrations(ctx, driver)
	for i := 0; err == nil && i < len(waiting); i++ {
		j := waiting[i]
		_, err = driver.GetExecutor().JobInsertFull(ctx, &riverdriver.JobInsertFullParams{Kind: j.kind, EncodedArgs: []byte(j.args),
			Queue: j.queue, MaxAttempts: j.attempts, ScheduledAt: new(time.Unix(j.due, 0).UTC()), Priority: river.PriorityDefault,
			State: rivertype.JobStateAvailable, Tags: []string{}})
	}
	return err
}
