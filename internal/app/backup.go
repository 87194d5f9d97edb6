package app

import (
	"context"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"time"

	"assay/internal/backup"
	"assay/internal/jobs"
	"assay/internal/knowledge"
	"assay/internal/secret"
	"assay/internal/source/bucket"
	"assay/internal/store"
)

// copyExtras adds to a copy of Postgres what libraries keep there.
func copyExtras(ctx context.Context, from *sql.Tx, to *sql.DB) error {
	return errors.Join(jobs.Copy(ctx, from, to), knowledge.CopyVectors(ctx, from, to))
}

// HomeToBackUp returns where an install's whole state is, and makes its folder if need be. Keys are ASSAY_SECRET_KEY's.
func HomeToBackUp(s Settings, keys []string) (h backup.Home, err error) {
	if h.Path, err = makeHome(s.Home); err != nil {
		return h, err
	}
	if h.Store, err = s.Shared.store(h.Path); err != nil {
		return h, err
	}
	if h.Keys = keys; s.Shared.DatabaseURL == "" {
		return h, nil
	}
	files, err := s.Shared.files(h.Path)
	if err == nil && len(keys) == 0 {
		err = errNoSharedKey()
	}
	if err == nil {
		h.Bucket, err = bucket.Open(s.Shared.BucketURL, s.Shared.Getenv)
	}
	// With another bucket or key than the servers', the backup would lack their files or claim the wrong key.
	h.Store.CopiedWith(func(ctx context.Context, from *sql.Tx, to *sql.DB) error {
		secrets, err := secret.New(h.Path, keys)
		if err == nil {
			_, err = checkAgreed(ctx, from, secrets, files)
		}
		if err != nil {
			return err
		}
		return copyExtras(ctx, from, to)
	}, "")
	return h, err
}

// Restore fills an empty home from a backup, or else an empty Postgres and its bucket. It returns which.
func Restore(ctx context.Context, s Settings, keys []string, archive string, key backup.Key,
) (m backup.Manifest, place string, _ error) {
	h, err := HomeToBackUp(s, keys)
	if err != nil {
		return m, "", err
	}
	if h.Bucket == nil {
		m, err = h.Restore(ctx, archive, key)
		return m, h.Path, err
	}
	if s.Home, err = os.MkdirTemp(h.Path, ".restoring-"); err != nil {
		return m, "", err
	}
	defer os.RemoveAll(s.Home)
	if m, err = (backup.Home{Path: s.Home, Keys: keys}).Restore(ctx, archive, key); err != nil {
		return m, "", err
	}
	// A move takes only the present format, and would prefer a key file to the key that the servers have.
	unpacked := store.InHome(s.Home)
	_, _, err = unpacked.Lend(ctx)
	if err = errors.Join(err, unpacked.Close(), os.RemoveAll(filepath.Join(s.Home, secret.FileName))); err == nil {
		_, err = Move(ctx, s, keys)
	}
	return m, s.Shared.place(h.Path), err
}

func (s *Server) wireBackups(context.Context) (err error) {
	if s.backups, err = HomeToBackUp(s.settings, s.Serving.SecretKeys); err != nil || s.Serving.Backups.Folder == "" {
		return err
	}
	s.Jobs.EveryHere("back up", min(s.Serving.Backups.Every, 10*time.Minute), func(ctx context.Context) error {
		// Servers that share the folder then find each other's backup.
		unlock, taken, err := s.store.TryLock(ctx, "backup")
		if !taken {
			return err
		}
		defer unlock()
		return s.Serving.Backups.Run(ctx, s.backups, s.now())
	})
	return nil
}
