package app

import (
	"context"
	"database/sql"
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/sync/errgroup"

	"assay/internal/blob"
	"assay/internal/jobs"
	"assay/internal/problem"
	"assay/internal/secret"
	"assay/internal/store"
)

// Moved is what a move carried over.
type Moved struct {
	Tables             []store.Moved
	Jobs, Files, Bytes int64
	// KeyFile holds the key that the servers need. It is empty if the home has none.
	KeyFile string
}

// Move copies a home's database to Postgres and its files to the bucket, and leaves the home as it is. The files go
// first and the rows in one transaction, so a move that is cut off can be run again. Keys are ASSAY_SECRET_KEY's.
func Move(ctx context.Context, s Settings, keys []string) (moved Moved, err error) {
	if s.Shared.DatabaseURL == "" {
		return moved, halfShared("There is nowhere to move to.", "Set ASSAY_DATABASE_URL and ASSAY_BUCKET_URL.")
	}
	home, err := findHome(s.Home)
	if err != nil {
		return moved, noHome(err)
	}
	scratch, err := os.MkdirTemp("", "assay-move-")
	if err != nil {
		return moved, err
	}
	defer os.RemoveAll(scratch)
	bucket, err := s.Shared.files(scratch)
	if err != nil {
		return moved, err
	}
	target, err := s.Shared.store(scratch)
	if err != nil {
		return moved, err
	}
	defer target.Close()
	move, err := store.BeginMove(ctx, home, target)
	if err != nil {
		return moved, err
	}
	defer move.Close()
	secrets, err := moved.keeper(home, keys)
	if err != nil {
		return moved, err
	}
	if _, err := jobs.Open(ctx, target, logIn(scratch)); err != nil {
		return moved, err
	}
	if err := moved.copyFiles(ctx, filesIn(home), bucket); err != nil {
		return moved, err
	}
	mark, err := markBucket(ctx, bucket)
	if err != nil {
		return moved, err
	}
	moved.Tables, err = move.Commit(ctx, func(from store.Querier, to *sql.Tx) (err error) {
		if moved.Jobs, err = jobs.Move(ctx, from, to); err != nil {
			return err
		}
		return agree(ctx, to, secrets, mark)
	})
	return moved, err
}

// keeper has the key that the home's secrets were sealed with, or is nil if there is no key.
func (m *Moved) keeper(home string, keys []string) (*secret.Keeper, error) {
	path := filepath.Join(home, secret.FileName)
	if _, err := os.Stat(path); err == nil {
		m.KeyFile, keys = path, nil
	} else if len(keys) == 0 {
		return nil, nil
	}
	return secret.New(home, keys)
}

// copyFiles skips those that an earlier try stored, and then checks that the bucket has each at its size.
func (m *Moved) copyFiles(ctx context.Context, from, to *blob.Store) error {
	files, err := from.List(ctx, "")
	if err != nil {
		return err
	}
	missing, err := lacking(ctx, to, files)
	if err != nil {
		return err
	}
	const atOnce = 4
	uploads, uploading := errgroup.WithContext(ctx)
	uploads.SetLimit(atOnce)
	for _, f := range missing {
		uploads.Go(func() error { return from.SendTo(uploading, to, f.Key) })
	}
	if err := uploads.Wait(); err != nil {
		return err
	}
	if missing, err = lacking(ctx, to, files); err == nil && len(missing) > 0 {
		return problem.New("Nothing was moved.", fmt.Sprintf("The bucket lacks %d files that it took.", len(missing)),
			"Run the command again.").See(deploymentPage)
	}
	for _, f := range files {
		m.Files, m.Bytes = m.Files+1, m.Bytes+f.Size
	}
	return err
}

func lacking(ctx context.Context, in *blob.Store, files []blob.File) (missing []blob.File, _ error) {
	held, err := in.List(ctx, "")
	sizes := map[string]int64{}
	for _, f := range held {
		sizes[f.Key] = f.Size
	}
	for _, f := range files {
		if size, isHeld := sizes[f.Key]; !isHeld || size != f.Size {
			missing = append(missing, f)
		}
	}
	return missing, err
}
