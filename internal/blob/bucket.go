package blob

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"assay/internal/problem"
	"assay/internal/source/bucket"
)

const (
	// DefaultCacheBytes is the most that the copies of a bucket's files take, apart from those in use.
	DefaultCacheBytes = 10 << 30
	// inUse is how long a copy is spared after Put or Local.
	inUse          = time.Hour
	requestsAtOnce = 8
)

type remote struct {
	bucket     *bucket.Bucket
	cacheBytes int64
}

// InBucket returns a store whose files lie in a bucket, with copies of the latest used under dir.
func InBucket(b *bucket.Bucket, dir string, cacheBytes int64) *Store {
	return &Store{dir: dir, remote: &remote{b, cmp.Or(cacheBytes, DefaultCacheBytes)}}
}

// SendTo puts a file, with its time, in a store from InBucket, and makes no copy of it there.
func (s *Store) SendTo(ctx context.Context, to *Store, key string) error {
	file, err := s.Open(ctx, key)
	if err != nil {
		return err
	}
	defer file.Close()
	return to.upload(ctx, key, file)
}

func (s *Store) upload(ctx context.Context, key string, file *os.File) error {
	info, err := file.Stat()
	if err != nil {
		return err
	}
	return outOfReach(s.remote.bucket.Put(ctx, key, io.NewSectionReader(file, 0, info.Size()), info.ModTime()))
}

func (s *Store) fetch(ctx context.Context, key string) error {
	// Use is marked on the folder, since a file's own time tells caches whether it has changed.
	_ = os.Chtimes(s.Path(path.Dir(key)), time.Time{}, time.Now())
	if _, err := os.Stat(s.Path(key)); err == nil {
		return nil
	}
	return s.publish(key, func(draft *os.File) error {
		modified, err := s.remote.bucket.Get(ctx, key, draft)
		if err != nil {
			return outOfReach(err)
		}
		return os.Chtimes(draft.Name(), time.Time{}, modified)
	})
}

// shrink drops the copies in the folders that were used longest ago, until the rest fit.
func (s *Store) shrink(now time.Time) error {
	files, err := s.onDisk("")
	var total int64
	for i, f := range files {
		total, files[i].Modified = total+f.Size, now
		if folder, err := os.Stat(s.Path(path.Dir(f.Key))); err == nil {
			files[i].Modified = folder.ModTime()
		}
	}
	slices.SortFunc(files, func(a, b File) int { return a.Modified.Compare(b.Modified) })
	for _, f := range files {
		if total > s.remote.cacheBytes && now.Sub(f.Modified) > inUse {
			total, err = total-f.Size, errors.Join(err, os.RemoveAll(s.Path(f.Key)))
			_ = os.Chtimes(s.Path(path.Dir(f.Key)), time.Time{}, f.Modified) // A removal is no use.
		}
	}
	return err
}

func (r *remote) list(ctx context.Context, folder string) ([]File, error) {
	objects, err := r.bucket.Objects(ctx, strings.TrimPrefix(folder+"/", "/"))
	files := make([]File, len(objects))
	for i, o := range objects {
		files[i] = File{o.Key, o.Size, o.Modified}
	}
	return files, outOfReach(err)
}

func (r *remote) delete(ctx context.Context, key string) error {
	files, err := r.list(ctx, key)
	if err != nil {
		return err
	}
	if len(files) == 0 {
		files = []File{{Key: key}}
	}
	requests, ctx := errgroup.WithContext(ctx)
	requests.SetLimit(requestsAtOnce)
	for _, f := range files {
		requests.Go(func() error { return outOfReach(r.bucket.Delete(ctx, f.Key)) })
	}
	return requests.Wait()
}

// ErrOutOfReach is inside the error of a bucket that may answer later.
var ErrOutOfReach = errors.New("the bucket is out of reach")

// outOfReach rewords a bucket's error for members, who need not learn its name.
func outOfReach(err error) error {
	said, isWorded := errors.AsType[*problem.Error](err)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return unreadable(err)
	case !isWorded:
		return err
	}
	return problem.New("The bucket that holds Assay's files could not be used.", said.Cause,
		"Try again. If it repeats, ask whoever runs Assay to check the bucket, its credentials and ASSAY_BUCKET_URL.").
		See(docsPage).Because(errors.Join(ErrOutOfReach, errors.Unwrap(said)))
}
