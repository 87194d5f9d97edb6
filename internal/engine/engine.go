package engine

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"

	"assay/internal/access"
	"assay/internal/rollup"
)

// Options configure an Engine.
type Options struct {
	// CacheDir holds filtered copies and spilled data. Several processes may share it.
	CacheDir string
	Limits   Limits
	Rollups  rollup.Options
	// ResultCache is what the results of recent statements may take in memory, in bytes. Zero keeps none.
	ResultCache int64
	// OnDamage is called when a file was found damaged or gone. Its source must then be opened again.
	OnDamage func()
}

// Engine keeps one warm session for each access value and source. It is safe for concurrent use.
type Engine struct {
	cache   cache
	limits  Limits
	builder *rollup.Builder
	results *results

	onDamage func()

	mu       sync.Mutex
	warm     map[slot]*instance
	releases int64 // counts releases, to order idle instances by age
	closed   bool
}

// slot is the place of one warm instance. New data for a source takes the old data's place.
type slot struct{ access, source string }

var errClosed = errors.New("the engine is closed")

// New returns an engine. It opens nothing until the first lease.
func New(o Options) *Engine {
	return &Engine{cache: cache(o.CacheDir), limits: o.Limits.withDefaults(), warm: map[slot]*instance{},
		builder: rollup.NewBuilder(o.Rollups), results: newResults(o.ResultCache), onDamage: o.OnDamage}
}

// Lease returns the session in which the caller reads the data. Release it when the work is done.
func (e *Engine) Lease(ctx context.Context, a access.Access, d Data) (*Session, error) {
	if err := a.Require(d.Source); err != nil {
		return nil, err
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	in, err := e.acquire(a, d)
	if err != nil {
		return nil, err
	}
	session := &Session{engine: e, instance: in}
	if err := in.open(); err != nil {
		e.drop(in)
		defer session.Release()
		return nil, session.failed(ctx, err)
	}
	return session, nil
}

// Close closes the idle sessions now, and each leased one when it is released.
func (e *Engine) Close() error {
	e.mu.Lock()
	e.closed = true
	all := slices.Collect(maps.Values(e.warm))
	e.mu.Unlock()
	var err error
	for _, in := range all {
		err = errors.Join(err, e.retire(in))
	}
	return err
}

// Forget closes the sessions that read a source, and removes the copies that were made for them.
func (e *Engine) Forget(source string) (err error) {
	e.results.forget(source)
	e.mu.Lock()
	all := slices.Collect(maps.Values(e.warm))
	e.mu.Unlock()
	for _, in := range all {
		if slices.Contains(access.Parts(in.data.Source), source) {
			in.closeShelf()
			err = errors.Join(err, e.retire(in))
		}
	}
	return errors.Join(err, e.cache.forgetCopies(source))
}

func (e *Engine) acquire(a access.Access, d Data) (*instance, error) {
	place, content := slot{a.Key(), d.Source}, fingerprint(d)
	e.mu.Lock()
	if e.closed {
		e.mu.Unlock()
		return nil, errClosed
	}
	var stale *instance
	in := e.warm[place]
	if in == nil || in.content != content {
		stale, in = in, newInstance(a, d, e.cache, e.limits)
		in.place, in.content = place, content
		in.shelveAfter(stale, e.builder)
		e.warm[place] = in
	}
	in.leases++
	e.mu.Unlock()
	if stale != nil {
		e.drop(stale)
	}
	return in, nil
}

// retire takes an instance out of use. It closes at once when idle, and otherwise after its last lease.
func (e *Engine) retire(in *instance) error {
	e.mu.Lock()
	if e.warm[in.place] == in {
		delete(e.warm, in.place)
	}
	if in.expiry != nil {
		in.expiry.Stop() // or it would hold the instance in memory
	}
	idle := in.leases == 0
	e.mu.Unlock()
	if idle {
		return in.close()
	}
	return nil
}

// drop retires an instance where nobody waits to hear how closing went: it only read, so nothing is lost.
func (e *Engine) drop(in *instance) { _ = e.retire(in) }

func (e *Engine) release(in *instance, used bool) {
	e.mu.Lock()
	// With one session there is nothing to choose between, and a short command saves the query.
	crowded := len(e.warm) > 1
	e.mu.Unlock()
	if crowded && used {
		in.measure()
	}

	e.mu.Lock()
	in.leases--
	e.releases++
	in.released = e.releases
	leaving := e.overBudget(in)
	if e.warm[in.place] != in {
		leaving = append(leaving, in)
	} else {
		e.expireLater(in)
	}
	e.mu.Unlock()
	for _, in := range leaving {
		e.drop(in)
	}
}
