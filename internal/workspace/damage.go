package workspace

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"assay/internal/engine"
	"assay/internal/source"
	"assay/internal/source/cache"
)

// forgetFiles drops all that names a file in the cache, so that the next request finds what is missing and builds it.
// Damage is rare, and what is sound comes back from the disk at once.
func (p *Pool) forgetFiles() {
	p.config.Log.Warn("A file in the cache was damaged or gone, and is built again.")
	p.damages.Add(1)
	all := func(place) bool { return true }
	p.datasets.forget(all)
	p.catalogs.forget(all)
	p.joints.forget(all)
}

// mending tries again after damage, which the engine has removed by then. A source, its mapping and the sources that
// are joined to it each show theirs in turn. Files that changed while they were read are listed again too.
func mending[T any](try func() (T, error)) (T, error) {
	for range 3 {
		if result, err := try(); !engine.IsDamage(err) && !errors.Is(err, engine.ErrChanged) {
			return result, err
		}
	}
	return try()
}

// openMending opens an origin, which may build on its earlier files with no session to find their damage.
func (s Source) openMending(ctx context.Context, r Reading) (*source.Dataset, error) {
	read, err := s.open(ctx, r)
	if !engine.IsDamage(err) {
		return read, err
	}
	files, _ := fs.Glob(os.DirFS(r.CacheDir), path.Join("*", cache.Key(r.Organization), "*.duckdb"))
	for i, file := range files {
		files[i] = filepath.Join(r.CacheDir, file)
	}
	engine.RemoveDamaged(ctx, files)
	return s.open(ctx, r)
}
