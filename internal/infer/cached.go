package infer

import (
	"context"
	"encoding/json"
	"runtime/debug"
	"time"

	"assay/internal/access"
	"assay/internal/catalog"
	"assay/internal/engine"
	"assay/internal/source"
	"assay/internal/source/cache"
)

// rulesVersion changes whenever the same data would give another catalog.
const rulesVersion = 10

// Cached is Catalog, saved in cacheDir for each version of the data and each access value. A hit does not
// use the session. The result is whole: see Narrow.
func Cached(ctx context.Context, s *engine.Session, d *source.Dataset, a access.Access, cacheDir string) (*catalog.Catalog, error) {
	if err := a.Require(d.Source); err != nil {
		return nil, err
	}
	store, err := cache.Open(cacheDir, a.Organization)
	if err != nil {
		return nil, err
	}
	// A file can be renamed or touched while its rows, and so the version, stay the same.
	declared, err := json.Marshal(d.Declared)
	if err != nil {
		return nil, err
	}
	key := cache.Key(rulesVersion, buildVersion(), string(hintsFile), d.Source, d.Version, a.Key(), string(declared))
	if saved := new(catalog.Catalog); store.Load(key, saved) {
		return saved, nil
	}
	c, err := Catalog(ctx, s, d)
	if err != nil {
		return nil, err
	}
	store.Sweep(time.Now())
	return c, store.Save(key, c)
}

// buildVersion stands for the dictionaries, which live in another package.
func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return info.Main.Version
	}
	return ""
}
