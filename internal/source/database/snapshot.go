package database

import (
	"context"

	"assay/internal/query"
)

// RunFunc runs statements one at a time.
type RunFunc func(ctx context.Context, st query.Statement, sink Sink) error

// Run calls the function.
func (f RunFunc) Run(ctx context.Context, st query.Statement, sink Sink) error {
	return f(ctx, st, sink)
}

// Snapshotter is an Engine that can show several statements the database as it was at one moment.
type Snapshotter interface {
	// Snapshot calls work once, with a way to read the tables. A statement that the server refuses spoils no later one.
	Snapshot(ctx context.Context, tables []*Table, work func(RunFunc)) error
}

// Snapshot gives work a Run under which the tables agree with each other, and reports whether the engine can do that.
// If it cannot, each statement sees them as they then stand. Work's error comes back as it is.
func (c *Conn) Snapshot(ctx context.Context, tables []*Table, work func(RunFunc) error) (isOneMoment bool, err error) {
	engine, ok := c.engine.(Snapshotter)
	if !ok {
		return false, work(c.Run)
	}
	failure := engine.Snapshot(ctx, tables, func(run RunFunc) {
		err = work(func(ctx context.Context, st query.Statement, sink Sink) error { return c.run(ctx, run, st, sink) })
	})
	if err != nil {
		return true, err
	}
	return true, c.explain(ctx, failure, true)
}
