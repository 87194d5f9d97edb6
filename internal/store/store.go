// Package store holds the connection to Assay's own database, and its migrations. A feature keeps its
// SQL beside its code, written to run on both SQLite and Postgres, with $1 for parameters.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"sync"

	"assay/internal/problem"
)

const docsPage = "docs/verified.md#the-store"

const unusable = "Assay's own database could not be used."

// backend is one kind of database.
type backend interface {
	// exists reports whether there is a database to read, and creates none.
	exists() (bool, error)
	// connect creates the database if need be.
	connect() (pools, error)
	// version is the last migration that was applied, or 0.
	version(ctx context.Context, db rowQuerier) (int64, error)
	// snapshot is Store.Snapshot.
	snapshot(ctx context.Context, path string) (format int64, err error)
	// migrate applies the missing migrations, while other processes wait.
	migrate(ctx context.Context, db *sql.DB) error
	// tryLock returns what frees the lock, or nil if another holds it.
	tryLock(ctx context.Context, db *sql.DB, name string) (func(), error)
	// trouble words a failure.
	trouble(err error) *problem.Error
	// String names the database in an error.
	String() string
}

type pools struct{ reader, writer, locker *sql.DB }

func (p pools) close() error {
	return errors.Join(p.reader.Close(), p.writer.Close(), p.locker.Close())
}

// Store connects and migrates on first use. It is safe for concurrent use.
type Store struct {
	backend backend

	mu   sync.Mutex
	open *pools
}

// Read runs queries. Where nothing was ever written there is nothing to read: it then does not call
// read, and creates no file.
func (s *Store) Read(ctx context.Context, read func(*sql.DB) error) error {
	p, err := s.pools(ctx, false)
	if err == nil && p != nil {
		err = read(p.reader)
	}
	return s.explain(ctx, err)
}

// Write runs one transaction, which is rolled back if write fails.
func (s *Store) Write(ctx context.Context, write func(*sql.Tx) error) error {
	p, err := s.pools(ctx, true)
	if err == nil {
		err = transact(ctx, p.writer, write)
	}
	return s.explain(ctx, err)
}

// Lend gives the writing connections to a library that runs its own transactions, until Close.
func (s *Store) Lend(ctx context.Context) (db *sql.DB, isPostgres bool, err error) {
	p, err := s.pools(ctx, true)
	if err != nil {
		return nil, false, s.explain(ctx, err)
	}
	_, isPostgres = s.backend.(postgres)
	return p.writer, isPostgres, nil
}

// Close closes the connections. A later use opens new ones.
func (s *Store) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.open == nil {
		return nil
	}
	defer func() { s.open = nil }()
	return s.open.close()
}

type transactor interface {
	BeginTx(context.Context, *sql.TxOptions) (*sql.Tx, error)
}

func transact(ctx context.Context, db transactor, write func(*sql.Tx) error) error {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	if err := write(tx); err != nil {
		return err
	}
	return tx.Commit()
}

func (s *Store) pools(ctx context.Context, create bool) (*pools, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.open != nil {
		return s.open, nil
	}
	if exists, err := s.backend.exists(); err != nil || !exists && !create {
		return nil, err
	}
	p, err := s.backend.connect()
	if err != nil {
		return nil, err
	}
	if err := s.bringUpToDate(ctx, p); err != nil {
		_ = p.close()
		return nil, err
	}
	s.open = &p
	return s.open, nil
}

func (s *Store) explain(ctx context.Context, err error) error {
	if _, worded := errors.AsType[*problem.Error](err); err == nil || worded {
		return err
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return s.backend.trouble(err).Because(fmt.Errorf("the database %s: %w", s.backend, err))
}
