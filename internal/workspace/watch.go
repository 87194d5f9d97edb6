package workspace

import (
	"context"
	"fmt"
	"sync"
	"time"

	"golang.org/x/sync/singleflight"

	"assay/internal/catalog"
	"assay/internal/source"
)

// idleIntervals is how many intervals a source is still checked for after its last question.
const idleIntervals = 6

// Watcher spares questions the reading of origins that are slow to list and change by themselves. It is
// safe for concurrent use, and ends with its pool.
type Watcher struct {
	pool  *Pool
	lakes Lakes
	// prepare does the slow work on new data while questions still get the old.
	prepare func(ctx context.Context, organization string, s Source) error
	watches memo[watch]
}

// Watcher returns a watcher whose checks serve for the lakes' refresh interval.
func (p *Pool) Watcher(lakes Lakes) *Watcher {
	return &Watcher{pool: p, lakes: lakes, prepare: p.Prepare}
}

// Watch returns the source as its last check found it. Past the interval, a question waits for a new check
// and gets its failure. A new revision discards the last check.
func (w *Watcher) Watch(s Source) Source {
	s.Origin, s.Revision = watched{w, s}, ""
	return s
}

type watched struct {
	*Watcher
	source Source
}

// watch is what is known of one source.
type watch struct {
	checks singleflight.Group

	mu        sync.Mutex
	source    Source
	reading   Reading
	found     *source.Dataset
	asked     time.Time
	checked   time.Time
	due       time.Time
	isPolling bool
}

// outage marks the failure of a check. The data is there, so it must not pass for missing.
type outage struct{ error }

func (o outage) Unwrap() error { return o.error }

func (w watched) Open(ctx context.Context, r Reading) (*source.Dataset, error) {
	at := place{organization: r.Organization, source: w.source.identity()}
	w.source.Revision += fmt.Sprint(" ", w.pool.damages.Load()) // The last check may name a file that was damaged.
	one, err := w.watches.get(ctx, at, w.source.Revision, func() (*watch, error) { return &watch{}, nil })
	if err != nil {
		return nil, err
	}
	one.mu.Lock()
	one.source, one.reading, one.asked = w.source, r, w.pool.config.Now()
	found, isFresh := one.found, w.isFresh(one)
	one.mu.Unlock()
	if !isFresh {
		if found, err = w.check(ctx, one, w.pool.config.Warm); err != nil {
			return nil, outage{err}
		}
	}
	one.mu.Lock()
	defer one.mu.Unlock()
	if !one.isPolling && isPolled(found) {
		one.isPolling = true
		w.pool.workers.Go(func() { w.poll(at, w.source.Revision, one) })
	}
	return new(*found), nil
}

func isPolled(d *source.Dataset) bool { return !d.IsBilled || d.Behind }

// isFresh needs the watch's lock.
func (w *Watcher) isFresh(one *watch) bool {
	return one.found != nil && !one.found.IsOutdated() && w.pool.config.Now().Sub(one.checked) < w.lakes.Interval()
}

// check reads the origin once however many wait, and goes on if they give up.
func (w *Watcher) check(ctx context.Context, one *watch, isAwaited bool) (*source.Dataset, error) {
	done := make(chan singleflight.Result, 1)
	w.pool.workers.Go(func() { done <- <-one.checks.DoChan("", func() (any, error) { return w.read(one, isAwaited) }) })
	select {
	case result := <-done:
		found, _ := result.Val.(*source.Dataset)
		return found, result.Err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (w *Watcher) read(one *watch, isAwaited bool) (*source.Dataset, error) {
	ctx, began := w.pool.background, w.pool.config.Now()
	one.mu.Lock()
	s, reading, earlier := one.source, one.reading, one.found
	one.mu.Unlock()
	if earlier != nil {
		s.Progress, reading.Progress = nil, nil
	}
	// A mapping's tables are copies, as old as the samples, so there a question must wait for new ones.
	mapping, err := catalog.MappingIn([]byte(s.Edits))
	reading.isAwaited = isAwaited && err == nil && len(mapping) == 0
	found, err := s.open(ctx, reading)
	if err == nil && earlier != nil && found.Version != earlier.Version {
		s.Origin = alreadyRead{found}
		_ = w.prepare(ctx, reading.Organization, s) // The next question meets the same failure, and reports it.
	}
	one.mu.Lock()
	defer one.mu.Unlock()
	// Four fifths leave time to copy what is new, and for a second try.
	if one.due = began.Add(w.lakes.Interval() * 4 / 5); err != nil || found.Behind {
		one.due = w.pool.config.Now().Add(w.lakes.Settle())
	}
	if err == nil {
		one.found, one.checked = found, began
	}
	return found, err
}

// poll checks ahead of questions, until the source is idle, out of reach, or has a new revision.
func (w *Watcher) poll(at place, revision string, one *watch) {
	for {
		one.mu.Lock()
		now := w.pool.config.Now()
		wait := one.due.Sub(now)
		goesOn := w.isFresh(one) && isPolled(one.found) && now.Sub(one.asked) < idleIntervals*w.lakes.Interval() &&
			w.watches.holds(at, revision)
		one.isPolling = goesOn
		one.mu.Unlock()
		switch {
		case !goesOn || w.pool.background.Err() != nil:
			return
		case wait > 0:
			select {
			case <-time.After(wait):
			case <-w.pool.background.Done():
			}
		default:
			if _, err := w.check(w.pool.background, one, false); err != nil && w.pool.background.Err() == nil {
				w.pool.config.Log.Warn("A source could not be checked.", "source", at.source, "cause", err)
			}
		}
	}
}

// alreadyRead is an origin that has been opened.
type alreadyRead struct{ found *source.Dataset }

func (a alreadyRead) Open(context.Context, Reading) (*source.Dataset, error) {
	return new(*a.found), nil
}
