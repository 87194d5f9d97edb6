package lake

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"assay/internal/problem"
	"assay/internal/source/bucket"
	"assay/internal/source/cache"
)

const (
	// DefaultMirrorBytes is the most that mirrored files take, over all tenants.
	DefaultMirrorBytes = 20 << 30
	// mirrorGrace spares the files from which another tenant's copy may be being built.
	mirrorGrace = 15 * time.Minute
)

// mirror keeps a bucket's files on disk, so that a sync downloads only what is new. Queries never read
// them, so any can be dropped once its table is copied.
type mirror struct {
	bucket   *bucket.Bucket
	dir      string
	maxBytes int64
	// owner keeps one organization's files from serving another.
	owner string
}

func (o Options) mirrorOf(address, tenant string) mirror {
	return mirror{dir: cmp.Or(o.MirrorDir, o.CacheDir+"-mirror"), maxBytes: cmp.Or(o.MirrorBytes, DefaultMirrorBytes),
		owner: cache.Key(o.Organization, address, tenant)}
}

// Unmirror removes the files that were downloaded for one organization's tenant.
func Unmirror(address, tenant string, o Options) error {
	m := o.mirrorOf(address, tenant)
	folders, err := os.ReadDir(m.dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for _, folder := range folders {
		if strings.HasPrefix(folder.Name(), m.owner) {
			err = errors.Join(err, os.RemoveAll(filepath.Join(m.dir, folder.Name())))
		}
	}
	return err
}

// fetch returns a table's files with Local set, downloading those that are not there.
func (m mirror) fetch(ctx context.Context, t tableFiles) (tableFiles, error) {
	if t.bytes() > m.maxBytes {
		return t, problem.New(fmt.Sprintf("The table %q is too large to mirror.", t.name()),
			fmt.Sprintf("Its files take %d bytes, and the mirror may hold %d.", t.bytes(), m.maxBytes),
			"Raise ASSAY_LAKE_CACHE.").OfKind(problem.TooLarge).See(manual + "#buckets")
	}
	t.Files = slices.Clone(t.Files)
	var missing []*file
	var needed int64
	for i, f := range t.Files {
		// The names of its folders may be values of its rows.
		folder := filepath.Join(m.dir, m.owner+cache.Key(f.Key, f.Size, f.Tag), filepath.Join(t.foldersAbove(f)...))
		if t.Files[i].Local = soundFileIn(folder); t.Files[i].Local == "" {
			t.Files[i].Local = folder
			missing, needed = append(missing, &t.Files[i]), needed+f.Size
		}
	}
	if len(missing) > 0 {
		m.shrink(m.maxBytes-needed, time.Now().Add(-mirrorGrace))
	}
	downloads, ctx := errgroup.WithContext(ctx)
	downloads.SetLimit(requestsAtOnce)
	for _, f := range missing {
		downloads.Go(func() (err error) {
			f.Local, err = m.download(ctx, *f, f.Local)
			return err
		})
	}
	return t, downloads.Wait()
}

// download returns the file's path in the folder.
func (m mirror) download(ctx context.Context, f file, folder string) (string, error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return "", cache.Unwritable(err)
	}
	part, err := os.CreateTemp(folder, "part")
	if err != nil {
		return "", cache.Unwritable(err)
	}
	defer os.Remove(part.Name())
	if err := m.bucket.Copy(ctx, part, bucket.Object{Key: f.Key, Size: f.Size, Tag: f.Tag}); err != nil {
		return "", errors.Join(err, part.Close())
	}
	err = errors.Join(part.Sync(), part.Close())
	path := pathByContent(part.Name())
	if err = errors.Join(err, os.Rename(part.Name(), path)); err != nil {
		return "", cache.Unwritable(err)
	}
	return path, nil
}

// pathByContent names a file by its checksum. Parquet has none of its own, so damage would read as other numbers.
func pathByContent(path string) string {
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	sum, err := cache.Checksum(file)
	if err != nil {
		return ""
	}
	return filepath.Join(filepath.Dir(path), fmt.Sprintf("%08x.parquet", sum))
}

// soundFileIn returns the path of a folder's file, which it marks as used, or "" if that is damaged or missing.
func soundFileIn(folder string) string {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		if filepath.Ext(path) == ".parquet" && pathByContent(path) == path && os.Chtimes(path, time.Time{}, time.Now()) == nil {
			return path
		}
	}
	return ""
}

// shrink drops the files that were used longest ago, and before a time, until the rest fit.
// It is housekeeping, whose worst failure is a file too many.
func (m mirror) shrink(bytes int64, before time.Time) {
	type kept struct {
		folder string
		fs.FileInfo
	}
	var files []kept
	var total int64
	_ = fs.WalkDir(os.DirFS(m.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			if info, err := entry.Info(); err == nil {
				files, total = append(files, kept{components(filepath.FromSlash(name))[0], info}), total+info.Size()
			}
		}
		return nil
	})
	slices.SortFunc(files, func(a, b kept) int { return a.ModTime().Compare(b.ModTime()) })
	for _, f := range files {
		if total > bytes && f.ModTime().Before(before) && os.RemoveAll(filepath.Join(m.dir, f.folder)) == nil {
			total -= f.Size()
		}
	}
}
