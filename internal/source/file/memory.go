package file

import (
	"slices"
	"sync/atomic"

	"assay/internal/source/cache"
)

// Memory spares a caller who opens the same files again from decoding their manifest. The files are still listed
// each time. It is safe for concurrent use, and a nil Memory remembers nothing.
type Memory struct{ last atomic.Pointer[remembered] }

type remembered struct {
	key string
	manifest
}

// load returns the manifest with this key, for the caller to change. It goes to the store unless it holds this version.
func (m *Memory) load(store *cache.Store, key, version string) (loaded manifest) {
	if m != nil {
		if last := m.last.Load(); last != nil && last.key == key && last.Version == version {
			return last.clone()
		}
	}
	if !store.Load(key, &loaded) {
		return manifest{}
	}
	if m != nil && loaded.Version == version {
		m.last.Store(&remembered{key, loaded.clone()})
	}
	return loaded
}

func (m manifest) clone() manifest {
	m.Mounts, m.Declared = slices.Clone(m.Mounts), m.Declared.Clone()
	return m
}
