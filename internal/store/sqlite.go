package store

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	"github.com/pressly/goose/v3"

	"assay/internal/problem"
)

// FileName is the SQLite database's name in its home.
const FileName = "assay.db"

const (
	// An immediate transaction waits for its lock at the start. A deferred one fails halfway, whatever the timeout.
	// FULL flushes each commit, so that a power cut loses nothing that was acknowledged.
	// secure_delete overwrites what is deleted, so that it leaves the file.
	sqliteOptions = "_pragma=busy_timeout(10000)&_pragma=foreign_keys(1)&_pragma=synchronous(FULL)" +
		"&_pragma=secure_delete(1)&_txlock=immediate&_time_format=sqlite"
	migrationWait = time.Minute
	lockRetry     = 10 * time.Millisecond
	// A new connection parses the whole schema, so a busy server keeps more than the usual two.
	idleReaders = 16
)

// InHome returns the SQLite store in a folder that several processes may share. It touches no file yet.
func InHome(home string) *Store {
	return &Store{backend: sqliteFile(filepath.Join(home, FileName))}
}

type sqliteFile string

func (f sqliteFile) String() string { return string(f) }

func (f sqliteFile) address() string {
	return "file:" + url.PathEscape(filepath.ToSlash(string(f))) + "?" + sqliteOptions
}

func (sqliteFile) trouble(error) *problem.Error {
	return problem.New(unusable, "It is damaged, locked, out of reach or on a full disk.",
		"Check the free space, and the permissions of "+FileName+" in ASSAY_HOME. Or restore it from a copy.").
		See(docsPage)
}

func (f sqliteFile) exists() (bool, error) {
	_, err := os.Stat(string(f))
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	return err == nil, err
}

func (f sqliteFile) connect() (pools, error) {
	if err := f.create(); err != nil {
		return pools{}, err
	}
	reader, err := openSQLite(f.address() + "&_pragma=query_only(1)")
	if err != nil {
		return pools{}, err
	}
	writer, err := openSQLite(f.address())
	if err != nil {
		return pools{}, errors.Join(err, reader.Close())
	}
	reader.SetMaxIdleConns(idleReaders)
	writer.SetMaxOpenConns(1)
	return pools{reader, writer, writer}, nil
}

// create makes the file private; SQLite gives its journal the same permissions. An existing file is never
// opened here, since closing it would drop the locks that this process holds on it.
func (f sqliteFile) create() error {
	if err := os.MkdirAll(filepath.Dir(string(f)), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(string(f), os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return file.Close()
}

func (sqliteFile) version(ctx context.Context, db rowQuerier) (int64, error) {
	return appliedVersion(ctx, db, "SELECT count(*) > 0 FROM sqlite_schema WHERE name = $1")
}

func (f sqliteFile) migrate(ctx context.Context, db *sql.DB) error {
	waiting, cancel := context.WithTimeout(ctx, migrationWait)
	defer cancel()
	lock := flock.New(string(f) + ".lock")
	if _, err := lock.TryLockContext(waiting, lockRetry); err != nil {
		return err
	}
	defer lock.Close()
	// The mode stays with the file. It is set under the lock because two processes that switch at once
	// fail without waiting, and not on connecting because a newer release's file must stay as it is.
	if _, err := db.ExecContext(ctx, "PRAGMA journal_mode = WAL"); err != nil {
		return err
	}
	return upgrade(ctx, f, db, goose.DialectSQLite3, filepath.Dir(string(f)))
}
