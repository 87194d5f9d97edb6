package store

import (
	"context"
	"database/sql"

	"github.com/pressly/goose/v3"
)

// migrationLock names the advisory lock that migrating processes queue for. It spells "assay".
const migrationLock = 0x6173736179

// OnPostgres returns a store in the Postgres database that open connects to. The caller picks the
// driver, so that a program which only uses SQLite does not start one.
func OnPostgres(open func() (*sql.DB, error)) *Store { return &Store{backend: postgres(open)} }

type postgres func() (*sql.DB, error)

func (postgres) String() string { return "on Postgres" }

func (postgres) exists() (bool, error) { return true, nil }

func (open postgres) connect() (pools, error) {
	db, err := open()
	return pools{db, db}, err
}

func (postgres) version(ctx context.Context, db *sql.DB) (int64, error) {
	return appliedVersion(ctx, db, "SELECT to_regclass($1) IS NOT NULL")
}

// migrate takes a lock of its own, since goose creates its version table before it takes one.
func (postgres) migrate(ctx context.Context, db *sql.DB) error {
	return transact(ctx, db, func(tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, "SELECT pg_advisory_xact_lock($1)", migrationLock); err != nil {
			return err
		}
		return applyMigrations(ctx, db, goose.DialectPostgres)
	})
}
