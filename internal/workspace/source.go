package workspace

import (
	"cmp"
	"context"

	"assay/internal/access"
	"assay/internal/problem"
	"assay/internal/query"
	"assay/internal/source"
	"assay/internal/source/file"
)

// Source is what the pool needs to open one source.
type Source struct {
	// ID is what an access value grants. The command line has none: its source goes by its kind.
	ID   string
	Name string
	// Identity files the verified questions of a source that has no ID.
	Identity string
	Origin   Origin
	// Revision changes whenever the data does. Without one, the origin is opened for every request.
	Revision string
	// Edits is YAML to lay over the inferred catalog. Where it no longer fits the data, a source with an
	// ID keeps the entries that do, and says so in each answer. One without is refused.
	Edits    string
	Progress source.Progress
	// Limits are the caller's.
	Limits access.Limits
}

func (s Source) identity() string { return cmp.Or(s.ID, s.Identity) }

func (s Source) open(ctx context.Context, r Reading) (_ *source.Dataset, err error) {
	defer problem.Recover(&err)
	return s.Origin.Open(ctx, r)
}

// Origin is a kind of source: files, a lake, the demo.
type Origin interface {
	// Open reads the source as it now stands. That is quick when nothing has changed.
	Open(ctx context.Context, r Reading) (*source.Dataset, error)
}

// Warmer is an origin that can make itself faster to read. Later calls of Open find what it built.
type Warmer interface {
	Warm(ctx context.Context, r Reading) error
}

// Reading is what every origin is told.
type Reading struct {
	// CacheDir is the source's own. It goes when the source does.
	CacheDir     string
	Organization string
	Today        query.Date
	Progress     source.Progress

	pool *Pool
	// memory is set for a source that is opened for every request.
	memory *file.Memory
	// isAwaited is set when a question waits, and a watcher will soon read again what is Behind.
	isAwaited bool
}
