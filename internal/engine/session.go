package engine

import (
	"context"
	"errors"
	"strings"
	"sync"
	"sync/atomic"

	"assay/internal/query"
	"assay/internal/sqltree"
	"assay/internal/table"
)

// Session is a lease on a warm DuckDB in which each Mount is visible under its Table name.
// Its queries may run concurrently.
type Session struct {
	engine   *Engine
	instance *instance
	released atomic.Bool
	// used is set once a statement runs. A lease that ran none leaves the memory as it was.
	used   atomic.Bool
	pulled pulls
	// proofs holds a *proof for each unenforced key that a statement rested on.
	proofs sync.Map
}

var errReleased = errors.New("the session was released")

// Release ends the lease. A second call does nothing.
func (s *Session) Release() {
	if !s.released.Swap(true) {
		s.pulled.discard()
		s.engine.release(s.instance, s.used.Load())
	}
}

// Again takes another lease on the same data, in a new session if a fatal error broke this one.
func (s *Session) Again(ctx context.Context) (*Session, error) {
	return s.engine.Lease(ctx, s.instance.access, s.instance.data)
}

// Run runs a SELECT that Assay wrote, in this process. It sees every row: applying the caller's access
// is the compiler's job. With maxRows above zero the rows are cut there, and TotalRows counts them all.
// A live table that it reads is first pulled whole.
func (s *Session) Run(ctx context.Context, st query.Statement, maxRows int) (table.Table, error) {
	if len(s.instance.live) == 0 {
		return s.run(ctx, s.instance, st, maxRows, "")
	}
	read, err := sqltree.Check(ctx, st.SQL, s.instance.data.tables())
	if err != nil {
		return table.Table{}, err
	}
	return s.runPulling(ctx, st, read, maxRows)
}

// run first runs setup, if there is any, on the statement's own connection. Known columns spare it from binding twice.
func (s *Session) run(ctx context.Context, in *instance, st query.Statement, maxRows int, setup string,
	columns ...column) (table.Table, error) {
	if s.released.Load() {
		return table.Table{}, errReleased
	}
	s.used.Store(true)
	ctx, cancel := context.WithTimeoutCause(ctx, in.limits.Timeout, in.limits.tooSlow())
	defer cancel()
	l, err := in.lanes.take(ctx, in.db)
	if err != nil {
		return table.Table{}, s.failed(ctx, err)
	}
	conn, isClean := l.conn, false
	defer func() { in.lanes.leave(l, isClean) }()
	if setup != "" {
		if _, err := conn.ExecContext(ctx, setup); err != nil {
			return table.Table{}, s.failed(ctx, err)
		}
	}
	st.SQL = strings.TrimRight(st.SQL, "; \t\r\n")
	if len(columns) == 0 {
		if columns, err = in.columnsOf(ctx, conn, st); err != nil {
			return table.Table{}, s.failed(ctx, err)
		}
	}
	// With no parameters it is unlikely to come again, and its plan would be kept whole.
	var through querier = conn
	if len(st.Args) > 0 {
		through = l
	}
	result, err := fetch(ctx, through, st, columns, maxRows, in.limits)
	if err != nil {
		return table.Table{}, s.failed(ctx, err)
	}
	isClean = setup == "" && ctx.Err() == nil
	if err := in.data.checkStamps(); err != nil {
		return table.Table{}, err
	}
	return result, nil
}

// failed explains an error, and makes sure that the next lease does not get an instance that it broke.
func (s *Session) failed(ctx context.Context, err error) error {
	if IsDamage(err) {
		s.engine.mend(s.instance)
	}
	if isFatal(err) {
		s.engine.drop(s.instance)
	}
	if changed := s.instance.data.checkStamps(); changed != nil {
		return changed
	}
	return explain(ctx, err, s.instance.limits, s.instance.paths())
}
