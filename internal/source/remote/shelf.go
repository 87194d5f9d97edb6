package remote

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"assay/internal/source/cache"
)

// Shelf is the folder in which one machine holds a source's copies.
type Shelf struct{ CacheDir, Organization string }

func (s Shelf) open() (*cache.Store, error) { return cache.Open(s.CacheDir, s.Organization) }

// Find returns where a copy lies or would lie, and whether it does.
func (s Shelf) Find(name string) (path string, isThere bool, _ error) {
	store, err := s.open()
	if err != nil {
		return "", false, err
	}
	return store.Path(name), store.Has(name), nil
}

// DropBefore removes the copies that are older than one, but for the last of them, which a question may still be reading.
func (s Shelf) DropBefore(name string) {
	path, _, err := s.Find(name)
	if err != nil {
		return
	}
	files, _ := os.ReadDir(filepath.Dir(path))
	older := slices.DeleteFunc(files, func(f os.DirEntry) bool {
		return f.Name() >= name || !strings.HasPrefix(f.Name(), copyPrefix) || filepath.Ext(f.Name()) != filepath.Ext(path)
	})
	for _, f := range older[:max(len(older)-1, 0)] {
		_ = os.Remove(filepath.Join(filepath.Dir(path), f.Name())) // The next copy tries again.
	}
}
