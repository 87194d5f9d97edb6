package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/pressly/goose/v3"
)

// beforeMigration is the database as it was before its latest upgrade, in the home.
const beforeMigration = "before-upgrade.db"

// Snapshot copies the database as it stands at one moment into a new SQLite file, while others go on writing.
// It migrates nothing, and returns the copy's format, or 0 if there is nothing to copy.
func (s *Store) Snapshot(ctx context.Context, path string) (format int64, _ error) {
	exists, err := s.backend.exists()
	if exists {
		format, err = s.backend.snapshot(ctx, path)
	}
	return format, s.explain(ctx, err)
}

func (f sqliteFile) snapshot(ctx context.Context, path string) (format int64, err error) {
	err = f.inspect(ctx, func(db *sql.DB) error {
		if format, err = f.version(ctx, db); err != nil {
			return err
		}
		return vacuumInto(ctx, db, path)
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

// upgrade copies the database into a home, and then migrates it. One that was cut off and goes on keeps the first copy.
func upgrade(ctx context.Context, b backend, db *sql.DB, dialect goose.Dialect, home string) error {
	kept := filepath.Join(home, beforeMigration)
	draft, inUse := kept+".draft", kept+".upgrading"
	version, err := b.version(ctx, db)
	if err != nil {
		return err
	}
	if _, absent := os.Stat(inUse); home != "" && version > 0 && version < Version && absent != nil {
		if _, err := b.snapshot(ctx, draft); err != nil {
			return fmt.Errorf("copy it before upgrading: %w", errors.Join(err, os.Remove(draft)))
		}
		if err := os.Rename(draft, inUse); err != nil {
			return err
		}
	}
	if err := applyMigrations(ctx, db, dialect, Version); err != nil || home == "" {
		return err
	}
	if err := os.Rename(inUse, kept); !errors.Is(err, os.ErrNotExist) {
		return err
	}
	return nil
}
