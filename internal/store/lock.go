package store

import (
	"context"
	"database/sql"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// TryLock takes a lock that is shared by all processes on the database, unless it is held. A process that
// dies gives up its locks.
func (s *Store) TryLock(ctx context.Context, name string) (unlock func(), taken bool, err error) {
	p, err := s.pools(ctx, true)
	if err == nil {
		unlock, err = s.backend.tryLock(ctx, p.locker, name)
	}
	return unlock, unlock != nil, s.explain(ctx, err)
}

// Lock waits until TryLock succeeds.
func (s *Store) Lock(ctx context.Context, name string) (unlock func(), err error) {
	for {
		if unlock, taken, err := s.TryLock(ctx, name); taken || err != nil {
			return unlock, err
		}
		select {
		case <-time.After(lockRetry):
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
	}
}

func (f sqliteFile) tryLock(_ context.Context, _ *sql.DB, name string) (func(), error) {
	folder := f.locks()
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(folder, name))
	if taken, err := lock.TryLock(); !taken {
		return nil, err
	}
	// Unlocking removes the file. A lock on a file that is no longer at its path keeps nobody out.
	held, err := lock.Stat()
	if current, _ := os.Stat(lock.Path()); err != nil || !os.SameFile(held, current) {
		return nil, lock.Close()
	}
	return func() {
		_ = os.Remove(lock.Path())
		_ = lock.Close()
	}, nil
}

func (f sqliteFile) locks() string { return filepath.Join(filepath.Dir(string(f)), "locks") }

// isHeld reports whether a process holds the lock in a file, and leaves the file as it is.
func isHeld(path string) bool {
	lock := flock.New(path, flock.SetFlag(os.O_RDONLY))
	defer lock.Close()
	taken, err := lock.TryLock()
	return !taken && err == nil
}
