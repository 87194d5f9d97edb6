package engine

import (
	"context"
	"math"
	"regexp"
	"slices"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"assay/internal/access"
	"assay/internal/table"
)

const (
	// DefaultResultCache is what the results of recent statements may take in memory, in bytes.
	DefaultResultCache = 64 << 20
	// largestShare is how many of the largest results that are kept would fill the cache.
	largestShare = 16
	// resultOverhead is what a kept result takes besides its cells.
	resultOverhead = 1 << 10
)

// changesByItself finds the words by which SQL could read the clock or draw at random, and escapes that could
// hide one. A harmless match only costs a run.
var changesByItself = regexp.MustCompile(
	`(?i)random|uuid|sample|current_|localtime|transaction_timestamp|\b(now|today|age|ago)\b|u&|\\`)

// resultKey holds the caller's access, the data's version and the whole statement.
type resultKey struct {
	place              slot
	content, statement string
}

type keptResult struct {
	table.Table
	size int64
}

// results keeps what recent statements gave. It is safe for concurrent use.
type results struct {
	room int64

	mu   sync.Mutex
	size int64
	kept *simplelru.LRU[resultKey, keptResult]
	// running holds, for each statement under way, a channel that is closed when it ends.
	running map[resultKey]chan struct{}
}

func newResults(room int64) *results {
	r := &results{room: room, running: map[resultKey]chan struct{}{}}
	r.kept, _ = simplelru.NewLRU(math.MaxInt, func(_ resultKey, gone keptResult) { r.size -= gone.size }) // fails only for no size
	return r
}

// cached returns a copy of what the same statement gave before on the same data, or else runs it. Callers who
// meet wait for the first. A failure is not shared, since it may be that caller's own cancelling.
func (s *Session) cached(ctx context.Context, run func() (table.Table, error), statement ...any) (table.Table, error) {
	r, in := s.engine.results, s.instance
	if r.room == 0 {
		return run()
	}
	key, done := resultKey{in.place, in.content, fingerprint(statement...)}, make(chan struct{})
	found, ok, running := r.claim(key, done)
	if running != nil {
		select {
		case <-running:
			found, ok, running = r.claim(key, done)
		case <-ctx.Done():
			return table.Table{}, context.Cause(ctx)
		}
	}
	if ok {
		note(ctx, FromCache)
		return cloned(found.Table), nil
	}
	if running == nil {
		defer r.unclaim(key, done)
	}
	result, err := run()
	if err == nil {
		r.keep(key, result)
	}
	return result, err
}

// claim returns the kept result, or the run that is under way. With neither, the run is the caller's.
func (r *results) claim(key resultKey, done chan struct{}) (found keptResult, ok bool, running chan struct{}) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if found, ok = r.kept.Get(key); !ok {
		if running = r.running[key]; running == nil {
			r.running[key] = done
		}
	}
	return found, ok, running
}

func (r *results) unclaim(key resultKey, done chan struct{}) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.running, key)
	close(done)
}

func (r *results) keep(key resultKey, result table.Table) {
	size := int64(resultOverhead)
	for _, row := range result.Rows {
		size += cellBytes + sizeOf(row)
	}
	if size > r.room/largestShare {
		return
	}
	result = cloned(result)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.kept.Remove(key)
	r.kept.Add(key, keptResult{result, size})
	for r.size += size; r.size > r.room; {
		r.kept.RemoveOldest()
	}
}

func (r *results) forget(source string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, key := range r.kept.Keys() {
		if slices.Contains(access.Parts(key.place.source), source) {
			r.kept.Remove(key)
		}
	}
}

// cloned shares nothing that a caller could change.
func cloned(t table.Table) table.Table {
	t.Columns, t.Rows = slices.Clone(t.Columns), slices.Clone(t.Rows)
	for i, row := range t.Rows {
		t.Rows[i] = slices.Clone(row)
	}
	return t
}
