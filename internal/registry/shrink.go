package registry

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"assay/internal/store"
	"assay/internal/workspace"
)

// inUse is how long a source's cache is spared after a question. It is longer than an import may take.
const inUse = 3 * time.Hour

func (r *Registry) cacheOf(id string) string {
	return r.config.Pool.Reading("", workspace.Source{ID: id}).CacheDir
}

// noteUse marks a source's cache, so that every process on this home sees when it was last needed.
func (r *Registry) noteUse(id string) { _ = os.Chtimes(r.cacheOf(id), time.Time{}, time.Now()) }

// Shrink drops the caches of the sources that were asked longest ago, until the rest take at most some bytes.
func (r *Registry) Shrink(ctx context.Context, most int64) error {
	type cached struct {
		id    string
		used  time.Time
		bytes int64
	}
	var all []cached
	var total int64
	folders, _ := os.ReadDir(filepath.Dir(r.cacheOf("any")))
	for _, folder := range folders {
		if info, err := folder.Info(); err == nil {
			bytes := sizeOf(r.cacheOf(folder.Name()))
			all, total = append(all, cached{folder.Name(), info.ModTime(), bytes}), total+bytes
		}
	}
	slices.SortFunc(all, func(a, b cached) int { return a.used.Compare(b.used) })
	for _, c := range all {
		if total <= most {
			break
		}
		owners, err := store.Rows(ctx, r.config.Store, func(owner *string) []any { return []any{owner} },
			"SELECT organization FROM sources WHERE id = $1", c.id)
		if info, _ := os.Stat(r.cacheOf(c.id)); info != nil && len(owners) > 0 && r.config.Now().Sub(info.ModTime()) > inUse {
			total, err = total-c.bytes, errors.Join(err, r.config.Pool.Forget(owners[0], c.id))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func sizeOf(folder string) (bytes int64) {
	_ = filepath.WalkDir(folder, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			if info, err := entry.Info(); err == nil {
				bytes += info.Size()
			}
		}
		return nil
	})
	return bytes
}
