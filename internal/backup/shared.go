package backup

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/sync/errgroup"

	"assay/internal/blob"
	"assay/internal/store"
)

// leftBehind marks a home whose own database is stale, since its last server ran on Postgres.
const leftBehind = "on-postgres"

// NoteServing records where a server on this home keeps its state, so that a backup made without the server's settings is
// refused. It would hold the database that a move left behind.
func (h Home) NoteServing() error {
	mark := filepath.Join(h.Path, leftBehind)
	if h.Bucket == nil {
		return os.RemoveAll(mark)
	}
	return os.WriteFile(mark, nil, 0o600)
}

func (h Home) requireCurrent() error {
	if h.Bucket != nil {
		return nil
	}
	if _, err := os.Stat(filepath.Join(h.Path, leftBehind)); err == nil {
		return notWritten("The last server on this home kept its state in Postgres, and ASSAY_DATABASE_URL is not set.",
			"Set ASSAY_DATABASE_URL, ASSAY_BUCKET_URL and ASSAY_SECRET_KEY as the server has them.")
	}
	if _, err := os.Stat(filepath.Join(h.Path, store.FileName)); err != nil {
		return notWritten(fmt.Sprintf("The home %s holds no database.", h.Path), "Name the home with --home or ASSAY_HOME.")
	}
	return nil
}

// download fetches the bucket's files that a folder lacks.
func (h Home) download(ctx context.Context, into string) error {
	const atOnce = 8
	stored := blob.InBucket(h.Bucket, filepath.Join(into, FilesFolder), 0)
	files, err := stored.List(ctx, "")
	downloads, ctx := errgroup.WithContext(ctx)
	downloads.SetLimit(atOnce)
	for _, f := range files {
		downloads.Go(func() error {
			if _, err := stored.Local(ctx, f.Key); !errors.Is(err, fs.ErrNotExist) { // It was deleted meanwhile.
				return err
			}
			return nil
		})
	}
	return errors.Join(err, downloads.Wait())
}
