package jobs

import (
	"context"
	"database/sql"
)

// Forget deletes an organization's jobs, whose inputs may hold its words. It spares those that are running, and one kind.
func Forget(ctx context.Context, tx *sql.Tx, organization string, spared Args) error {
	_, err := tx.ExecContext(ctx, `DELETE FROM river_job
		WHERE state <> 'running' AND kind <> $2 AND $1 IN (args ->> 'organization', args ->> 'Organization')`, organization,
		spared.Kind())
	return err
}
