package workspace

import (
	"context"
	"maps"
	"slices"
	"sync"
)

// mostKept bounds each memo. What is dropped is built again from the cache on disk.
const mostKept = 512

// place is what one kept value is about. A new version takes the old one's place.
type place struct {
	organization, source, member string
	// mark is that of the limits under which the source is read.
	mark string
}

// memo keeps the latest version of a value for each place, and builds it once however many ask.
type memo[T any] struct {
	mu    sync.Mutex
	kept  map[place]*version[T]
	clock int64
}

type version[T any] struct {
	key      any
	lastUsed int64
	// turn is held by whoever builds or reads value.
	turn  chan struct{}
	value *T
}

// get returns the value for a comparable key. A failure is not kept: the next caller in line builds
// under its own context, so one cancelled request fails no other.
func (m *memo[T]) get(ctx context.Context, at place, key any, build func() (*T, error)) (*T, error) {
	v := m.find(at, key)
	select {
	case v.turn <- struct{}{}:
		defer func() { <-v.turn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if v.value == nil {
		value, err := build()
		if err != nil {
			return nil, err
		}
		v.value = value
	}
	return v.value, nil
}

func (m *memo[T]) find(at place, key any) *version[T] {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.kept == nil {
		m.kept = map[place]*version[T]{}
	}
	v := m.kept[at]
	if v == nil || v.key != key {
		v = &version[T]{key: key, turn: make(chan struct{}, 1)}
		m.kept[at] = v
	}
	m.clock++
	v.lastUsed = m.clock
	if len(m.kept) > mostKept {
		byAge := func(a, b place) int { return int(m.kept[a].lastUsed - m.kept[b].lastUsed) }
		delete(m.kept, slices.MinFunc(slices.Collect(maps.Keys(m.kept)), byAge))
	}
	return v
}

// holds reports whether a key is still the latest for its place.
func (m *memo[T]) holds(at place, key any) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.kept[at] != nil && m.kept[at].key == key
}

func (m *memo[T]) forget(gone func(place) bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	maps.DeleteFunc(m.kept, func(at place, _ *version[T]) bool { return gone(at) })
}
