package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// beforeMigration is the database as it was before its latest upgrade, beside it in the home.
const beforeMigration = "before-upgrade.db"

// Snapshot copies a home's database as it stands at one moment into a new file, while others go on writing.
// It migrates nothing, and returns the copy's format.
func Snapshot(ctx context.Context, home, to string) (format int64, err error) {
	f := sqliteFile(filepath.Join(home, FileName))
	err = f.inspect(ctx, func(db *sql.DB) error {
		if format, err = f.version(ctx, db); err != nil {
			return err
		}
		return vacuumInto(ctx, db, to)
	})
	return format, err
}

// Examine reads a whole database file, and returns an error if it is damaged or from a newer release.
func Examine(ctx context.Context, path string) error {
	f := sqliteFile(path)
	return f.inspect(ctx, func(db *sql.DB) error {
		var verdict string
		if err := db.QueryRowContext(ctx, "PRAGMA integrity_check(1)").Scan(&verdict); err != nil || verdict != "ok" {
			return errors.Join(err, errors.New(verdict))
		}
		version, err := f.version(ctx, db)
		if version > Version {
			return errNewer(f, version)
		}
		return err
	})
}

func (f sqliteFile) inspect(ctx context.Context, use func(*sql.DB) error) error {
	db, err := sql.Open("sqlite", f.address()+"&mode=ro")
	if err == nil {
		err = errors.Join(use(db), db.Close())
	}
	return (&Store{backend: f}).explain(ctx, err)
}

// vacuumInto fills an empty file of its own making, so that the copy is as private as the database.
func vacuumInto(ctx context.Context, db *sql.DB, path string) error {
	if err := os.WriteFile(path, nil, 0o600); err != nil {
		return err
	}
	if _, err := db.ExecContext(ctx, "VACUUM INTO $1", path); err != nil {
		return err
	}
	// The copy loses the mode, which only a migration would set again.
	copied, err := sql.Open("sqlite", sqliteFile(path).address())
	if err != nil {
		return err
	}
	_, err = copied.ExecContext(ctx, "PRAGMA journal_mode = WAL")
	return errors.Join(err, copied.Close())
}

// keepAsItIs copies the database before it is migrated. An upgrade that was cut off and goes on keeps the first copy.
func (f sqliteFile) keepAsItIs(ctx context.Context, db *sql.DB) (done func() error, _ error) {
	kept := filepath.Join(filepath.Dir(string(f)), beforeMigration)
	draft, inUse := kept+".draft", kept+".upgrading"
	done = func() error {
		if err := os.Rename(inUse, kept); !errors.Is(err, os.ErrNotExist) {
			return err
		}
		return nil
	}
	version, err := f.version(ctx, db)
	if _, absent := os.Stat(inUse); err != nil || version == 0 || version >= Version || absent == nil {
		return done, err
	}
	if err := vacuumInto(ctx, db, draft); err != nil {
		return nil, fmt.Errorf("copy it before upgrading: %w", errors.Join(err, os.Remove(draft)))
	}
	return done, os.Rename(draft, inUse)
}
