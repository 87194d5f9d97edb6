package app

import (
	"cmp"
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"assay/internal/backup"
	"assay/internal/blob"
	"assay/internal/problem"
	"assay/internal/secret"
	"assay/internal/source/bucket"
	"assay/internal/store"
)

const deploymentPage = "docs/deployment.md#several-servers"

// Shared names what several servers have in common. Its zero value keeps everything in the home.
type Shared struct {
	DatabaseURL, BucketURL string
	// Getenv gives the bucket's credentials.
	Getenv func(string) string
	// CacheBytes bounds this machine's copies of the bucket's files, and again what it imports from sources.
	CacheBytes int64
}

func (s Shared) store(home string) (*store.Store, error) {
	switch {
	case s.DatabaseURL != "":
		db, err := store.OnPostgres(s.DatabaseURL)
		if err != nil {
			return nil, err
		}
		return db.CopiedWith(copyExtras, home), nil
	case s.BucketURL != "":
		return nil, halfShared("ASSAY_BUCKET_URL is set and ASSAY_DATABASE_URL is not, so no other server would know of the files.",
			"Set both, or neither.")
	}
	return store.InHome(home), nil
}

func (s Shared) files(home string) (*blob.Store, error) {
	switch {
	case s.DatabaseURL == "":
		return filesIn(home), nil
	case s.BucketURL == "":
		return nil, halfShared("ASSAY_DATABASE_URL is set and ASSAY_BUCKET_URL is not, so an upload would reach one server only.",
			"Set both, or neither.")
	}
	b, err := bucket.Open(s.BucketURL, s.Getenv)
	if err != nil {
		return nil, err
	}
	return blob.InBucket(b, filepath.Join(home, "cache", "bucket"), s.CacheBytes), nil
}

// place names the database for an operator, with no credential.
func (s Shared) place(home string) string {
	if s.DatabaseURL != "" {
		return "The database on Postgres"
	}
	return filepath.Join(home, store.FileName)
}

func filesIn(home string) *blob.Store { return blob.InFolder(filepath.Join(home, backup.FilesFolder)) }

func (s Shared) cacheBytes() int64 { return cmp.Or(s.CacheBytes, blob.DefaultCacheBytes) }

func halfShared(cause, remedy string) error {
	return problem.New("These settings are not safe for several servers.", cause, remedy).OfKind(problem.Usage).See(deploymentPage)
}

func (s *Server) isShared() bool { return s.settings.Shared.DatabaseURL != "" }

// sweep keeps this machine's disk within its bounds.
func (s *Server) sweep(ctx context.Context) error {
	err := s.Files.Sweep(s.now())
	if s.isShared() {
		err = errors.Join(err, s.Sources.Shrink(ctx, s.settings.Shared.cacheBytes()))
	}
	return err
}

// checkShared refuses what would work on this server and fail on the next.
func (s *Server) checkShared() error {
	isOnDisk := func(name string) bool { return !strings.Contains(name, "://") }
	switch {
	case !s.isShared():
	case len(s.Serving.SecretKeys) == 0:
		return errNoSharedKey()
	case s.settings.Tenant == "" && slices.ContainsFunc(s.settings.Sources, isOnDisk):
		return halfShared("Files that are named on the command line lie on this machine alone.", "Upload them instead.")
	}
	return nil
}

func errNoSharedKey() error {
	return halfShared("ASSAY_SECRET_KEY is not set, so each server would make a key of its own for stored secrets.",
		"Give every server the same one, such as from `openssl rand -hex 32`. After `assay move`, use the key that it named.")
}

// joinShared checks that this server has the key and the bucket that the others on its database have.
func (s *Server) joinShared(ctx context.Context) error {
	unlock, err := s.store.Lock(ctx, "installation")
	if err != nil {
		return err
	}
	defer unlock()
	var mark string
	err = s.store.Read(ctx, func(db *sql.DB) (err error) {
		mark, err = checkAgreed(ctx, db, s.Secrets, s.Files)
		return err
	})
	if err == nil && mark == "" {
		mark, err = markBucket(ctx, s.Files)
	}
	if err != nil {
		return err
	}
	return s.store.Write(ctx, func(tx *sql.Tx) error { return agree(ctx, tx, s.Secrets, mark) })
}

// checkAgreed refuses another key or bucket than a database has recorded. It returns the bucket's mark, if there is one yet.
func checkAgreed(ctx context.Context, db store.Querier, secrets *secret.Keeper, files *blob.Store) (string, error) {
	rows, err := store.Collect(ctx, db, func(r *[2]string) []any { return []any{&r[0], &r[1]} },
		"SELECT name, value FROM installation")
	agreed := map[string]string{}
	for _, row := range rows {
		agreed[row[0]] = row[1]
	}
	if sealed, isSet := agreed[keyRow]; isSet {
		if _, err := secrets.Open("", keyRow, sealed); err != nil {
			return "", halfShared("ASSAY_SECRET_KEY lacks the key that this database's secrets are sealed with.",
				"Give this server the key that the others have. To change it, list the new one and the old one.")
		}
	}
	mark := agreed[bucketRow]
	if mark == "" {
		return "", err
	}
	if err = files.Evict(mark); err == nil {
		_, err = files.Local(ctx, mark)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return "", halfShared("The bucket at ASSAY_BUCKET_URL is not the one that holds this database's files.",
			"Give this server the address that the others have. To change buckets, copy all of the old one first.")
	}
	return mark, err
}

// The rows of the table installation.
const (
	keyRow    = "key"
	bucketRow = "bucket"
)

// markBucket leaves a file by which the bucket is known under any address, and returns its key.
func markBucket(ctx context.Context, files *blob.Store) (string, error) {
	key := "installation/" + rand.Text()
	return key, files.Copy(ctx, key, strings.NewReader("Assay knows its bucket by this file.\n"))
}

// agree records the bucket's mark, and a value that only the key opens. Without a keeper the first server's key is taken.
func agree(ctx context.Context, tx *sql.Tx, secrets *secret.Keeper, mark string) error {
	const set = "INSERT INTO installation (name, value) VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET value = $2"
	if _, err := tx.ExecContext(ctx, set, bucketRow, mark); err != nil || secrets == nil {
		return err
	}
	sealed, err := secrets.Seal("", keyRow, keyRow)
	if err == nil {
		_, err = tx.ExecContext(ctx, set, keyRow, sealed)
	}
	return err
}
