package engine

import (
	"context"
	"errors"
	"sync/atomic"

	"assay/internal/sqltree"
	"assay/internal/table"
)

// guard keeps one session's child warm, and replaces it when it ends. It serves one caller at a time,
// so that killing a runaway statement harms no other.
type guard struct {
	cache  cache
	limits Limits
	turn   chan struct{}
	child  *child
	memory atomic.Int64
}

func newGuard(c cache, limits Limits) *guard {
	return &guard{cache: c, limits: limits, turn: make(chan struct{}, 1)}
}

// enter waits for the caller's turn, which lasts until leave.
func (g *guard) enter(ctx context.Context) error {
	select {
	case g.turn <- struct{}{}:
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

func (g *guard) leave() { <-g.turn }

// check applies the first wall. It does so in the child, since even parsing can be made to hang.
func (g *guard) check(ctx context.Context, c checkRequest) ([]sqltree.Table, error) {
	r := request{Check: &c}
	warm := g.child != nil
	answered, err := g.call(ctx, r)
	if warm && errors.Is(err, errCrashed) {
		// The system may have ended the child while it was idle, through no fault of this statement.
		answered, err = g.call(ctx, r)
	}
	return answered.Read, err
}

func (g *guard) run(ctx context.Context, mounts []Mount, r runRequest) (table.Table, error) {
	r.Mounts = mounts
	answered, err := g.call(ctx, request{Run: &r})
	return answered.Result, err
}

func (g *guard) call(ctx context.Context, r request) (answered reply, err error) {
	if ctx.Err() != nil {
		return reply{}, context.Cause(ctx)
	}
	if g.child == nil {
		if g.child, err = startChild(childFlag, g.cache, g.limits); err != nil {
			return reply{}, err
		}
	}
	answered, err = g.child.call(ctx, r)
	g.memory.Store(answered.Memory)
	if err != nil {
		g.child = nil
		return reply{}, err
	}
	// A child that holds on to much memory would leave too little for the next statement.
	if answered.Broken || answered.Memory > g.limits.Memory+processOverhead {
		if err := g.stop(); err != nil {
			return reply{}, err
		}
	}
	return answered, answered.err()
}

// stop ends the child, if there is one. The caller has the turn.
func (g *guard) stop() error {
	if g.child == nil {
		return nil
	}
	stopping := g.child
	g.child = nil
	g.memory.Store(0)
	return stopping.stop()
}

func (g *guard) close() error {
	g.turn <- struct{}{}
	defer g.leave()
	return g.stop()
}
