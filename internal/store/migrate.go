package store

import (
	"context"
	"database/sql"
	"embed"
	"fmt"
	"io/fs"

	"github.com/pressly/goose/v3"

	"assay/internal/problem"
)

// Version is the format that this release writes: the number of its last migration.
const Version = 18

//go:embed migrations/*.sql
var migrations embed.FS

// bringUpToDate costs two small queries, and takes no lock, when there is nothing to do.
func (s *Store) bringUpToDate(ctx context.Context, p pools) error {
	version, err := s.backend.version(ctx, p.reader)
	switch {
	case err != nil || version == Version:
		return err
	case version > Version:
		return errNewer(s.backend, version)
	}
	return s.backend.migrate(ctx, p.writer)
}

func errNewer(database backend, version int64) error {
	return problem.New("Assay's own database is from a newer release.",
		fmt.Sprintf("The database %s has format %d, and this release reads formats up to %d.", database, version, Version),
		"Upgrade Assay, or give this release an ASSAY_HOME of its own.").See(docsPage)
}

type rowQuerier interface {
	QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row
}

// appliedVersion reads goose's table, once hasTable has told that it is there. Goose would create it.
func appliedVersion(ctx context.Context, db rowQuerier, hasTable string) (version int64, err error) {
	var found bool
	if err := db.QueryRowContext(ctx, hasTable, goose.DefaultTablename).Scan(&found); err != nil || !found {
		return 0, err
	}
	err = db.QueryRowContext(ctx, "SELECT coalesce(max(version_id), 0) FROM "+goose.DefaultTablename).Scan(&version)
	return version, err
}

func applyMigrations(ctx context.Context, db *sql.DB, dialect goose.Dialect, upTo int64) error {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(dialect, db, files)
	if err != nil {
		return err
	}
	_, err = provider.UpTo(ctx, upTo)
	return err
}
