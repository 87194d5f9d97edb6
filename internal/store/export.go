package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/pressly/goose/v3"
)

// Extra adds to a copy of Postgres what is kept there in a form of its own.
type Extra func(ctx context.Context, from *sql.Tx, to *sql.DB) error

// CopiedWith says what a copy of Postgres needs beside its tables, and the home that takes one before an upgrade.
// Call it before any use.
func (s *Store) CopiedWith(also Extra, home string) *Store {
	if p, ok := s.backend.(postgres); ok {
		p.also, p.home = also, home
		s.backend = p
	}
	return s
}

// snapshot writes a SQLite database of the same format, which a home can open and `assay move` can carry back.
func (p postgres) snapshot(ctx context.Context, path string) (format int64, err error) {
	connections, _ := p.connect()
	defer connections.close()
	from, err := connections.reader.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true})
	if err != nil {
		return 0, err
	}
	defer func() { _ = from.Rollback() }()
	switch format, err = p.version(ctx, from); {
	case err != nil || format == 0:
		return 0, err
	case format > Version:
		return 0, errNewer(p, format)
	}
	if err := os.WriteFile(path, nil, 0o600); err != nil {
		return 0, err
	}
	to, err := sql.Open("sqlite", sqliteFile(path).address())
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, to.Close()) }()
	to.SetMaxOpenConns(1)
	if err := applyMigrations(ctx, to, goose.DialectSQLite3, format); err != nil {
		return 0, err
	}
	if err := transact(ctx, to, func(tx *sql.Tx) error { return exportTables(ctx, from, tx) }); err != nil {
		return 0, err
	}
	if p.also != nil {
		if err := p.also(ctx, from, to); err != nil {
			return 0, err
		}
	}
	_, err = to.ExecContext(ctx, "PRAGMA journal_mode = WAL")
	return format, err
}

func exportTables(ctx context.Context, from, to *sql.Tx) error {
	// Rows that refer to their own table come in any order.
	if _, err := to.ExecContext(ctx, "PRAGMA defer_foreign_keys = ON"); err != nil {
		return err
	}
	tables, err := tablesOf(ctx, to)
	for _, table := range tables {
		if err := exportTable(ctx, from, to, table); err != nil {
			return fmt.Errorf("the table %s: %w", table, err)
		}
	}
	return err
}

func exportTable(ctx context.Context, from, to *sql.Tx, table string) error {
	rows, columns, err := readTable(ctx, from, to, table)
	if err != nil {
		return err
	}
	defer rows.Close()
	insert, err := to.PrepareContext(ctx, "INSERT INTO "+quoted(table)+" VALUES (?"+strings.Repeat(", ?", len(columns)-1)+")")
	if err != nil {
		return err
	}
	defer insert.Close()
	for {
		values, err := nextRow(rows, columns)
		if err != nil || values == nil {
			return err
		}
		if _, err := insert.ExecContext(ctx, values...); err != nil {
			return err
		}
	}
}
