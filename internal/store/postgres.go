package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"net/url"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"

	"assay/internal/problem"
)

const postgresPage = "docs/deployment.md#postgres"

// migrationLock names the advisory lock that migrating processes queue for. It spells "assay".
const migrationLock = 0x6173736179

const (
	// Reads and writes have a pool each, so that a read within a transaction never waits for that transaction.
	postgresReaders = 10
	postgresWriters = 8
	connectWait     = 5 * time.Second
	idleFor         = time.Minute
)

// OnPostgres returns the store at a postgres:// address. It does not connect yet.
func OnPostgres(address string) (*Store, error) {
	u, err := url.Parse(address)
	// An @ past the host means that a password was cut in two, and its halves would be quoted as a host and a database.
	isSound := err == nil && (u.Scheme == "postgres" || u.Scheme == "postgresql") &&
		!strings.Contains(u.Path+u.RawQuery+u.Fragment, "@")
	config, err := pgx.ParseConfig(address)
	if err != nil || !isSound { // the parser's error may quote the password
		return nil, problem.New("ASSAY_DATABASE_URL cannot be read.", "It is not a Postgres address, or one of its options is wrong.",
			"Write it as postgres://USER:PASSWORD@HOST/DATABASE, with any of / ? # @ % in the password percent-encoded.").
			OfKind(problem.Usage).See(postgresPage)
	}
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, connectWait)
	return &Store{backend: postgres{config: config}}, nil
}

type postgres struct {
	config *pgx.ConnConfig
	// These are set by CopiedWith.
	also Extra
	home string
}

func (postgres) String() string { return "on Postgres" }

func (postgres) exists() (bool, error) { return true, nil }

func (p postgres) connect() (pools, error) {
	open := func(most, idle int) *sql.DB {
		db := stdlib.OpenDB(*p.config)
		db.SetMaxOpenConns(most)
		db.SetMaxIdleConns(idle)
		db.SetConnMaxIdleTime(idleFor)
		return db
	}
	// A lock holds its connection, so locks must not use up those that their holders need.
	return pools{open(postgresReaders, postgresReaders), open(postgresWriters, postgresWriters), open(0, 1)}, nil
}

func (postgres) version(ctx context.Context, db rowQuerier) (int64, error) {
	return appliedVersion(ctx, db, "SELECT to_regclass($1) IS NOT NULL")
}

// migrate takes a lock of its own, since goose creates its version table before it takes one.
func (p postgres) migrate(ctx context.Context, db *sql.DB) error {
	return transact(ctx, db, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, "SELECT pg_advisory_xact_lock($1 + hashtext(coalesce(current_schema(), ''))::bigint)",
			migrationLock)
		if err != nil {
			return err
		}
		return upgrade(ctx, p, db, goose.DialectPostgres, p.home)
	})
}

func (postgres) trouble(err error) *problem.Error {
	const again = "Try again. If it repeats, ask whoever runs Assay to check Postgres and ASSAY_DATABASE_URL."
	cause, remedy := "Postgres could not be reached, or the connection broke off.", again
	if said, ok := errors.AsType[*pgconn.PgError](err); ok {
		switch code := said.Code; {
		case strings.HasPrefix(code, "08") || strings.HasPrefix(code, "57P"):
		case strings.HasPrefix(code, "28"):
			cause, remedy = "Postgres refused the user or the password.", "Check them in ASSAY_DATABASE_URL."
		case code == "3D000" || code == "3F000":
			cause, remedy = "Postgres has no database or schema of that name.", "Create it, or correct ASSAY_DATABASE_URL."
		case code == "42501" || code == "25006":
			cause, remedy = "Postgres does not let this user write there.", "Name the primary server, and a user who owns the database."
		case strings.HasPrefix(code, "53"):
			cause = "Postgres has run out of connections, memory or disk space."
		default:
			cause = "Postgres rejected a statement. The details are in the log, under the trace id."
		}
	}
	return problem.New(unusable, cause, remedy).See(postgresPage)
}
