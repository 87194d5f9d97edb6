package store

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"regexp"
	"slices"
)

// OrganizationTables lists the tables whose rows each belong to an organization, each before those that it refers to.
// It reads the migrations, so that no list can be forgotten, and no table is taken that another program made.
func OrganizationTables() (tables []string) {
	created := regexp.MustCompile(`(?s)CREATE TABLE (\w+) \((.*?)\n\);`)
	owned := regexp.MustCompile(`(?m)^\s*organization\s`)
	names, _ := fs.Glob(migrations, "migrations/*.sql")
	for _, name := range names {
		text, _ := migrations.ReadFile(name)
		for _, table := range created.FindAllSubmatch(text, -1) {
			if owned.Match(table[2]) {
				tables = append(tables, string(table[1]))
			}
		}
	}
	slices.Reverse(tables)
	return tables
}

// Scrub empties SQLite's journal, where deleted rows stay until they are written over. Postgres reuses their room by itself.
func (s *Store) Scrub(ctx context.Context) error {
	db, isPostgres, err := s.Lend(ctx)
	if err != nil || isPostgres {
		return err
	}
	var isBusy bool
	var pages sql.NullInt64
	if err = db.QueryRowContext(ctx, "PRAGMA wal_checkpoint(TRUNCATE)").Scan(&isBusy, &pages, &pages); isBusy {
		err = errors.New("a reader kept the journal from being emptied")
	}
	return s.explain(ctx, err)
}
