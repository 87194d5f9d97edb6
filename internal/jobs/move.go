package jobs

import (
	"context"
	"database/sql"
	"time"

	"assay/internal/store"
)

// Move adds the unfinished jobs of a SQLite database to a Postgres one that Open has prepared, and counts them.
func Move(ctx context.Context, from store.Querier, to *sql.Tx) (int64, error) {
	tables, err := store.Collect(ctx, from, func(name *string) []any { return []any{name} },
		"SELECT name FROM sqlite_schema WHERE name = 'river_job'")
	if err != nil || len(tables) == 0 { // No server has run there.
		return 0, err
	}
	type job struct {
		kind, args, queue string
		attempts          int
		due               int64
	}
	waiting, err := store.Collect(ctx, from, func(j *job) []any { return []any{&j.kind, &j.args, &j.queue, &j.attempts, &j.due} },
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
