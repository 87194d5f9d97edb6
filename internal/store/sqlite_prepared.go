package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"modernc.org/sqlite"
)

// preparedKept is how many statements stay prepared on one connection.
const preparedKept = 128

// openSQLite returns connections that keep their recent statements prepared. The driver parses each anew,
// which is most of a short one's time, and database/sql keeps only those that its caller holds on to.
func openSQLite(address string) (*sql.DB, error) {
	// As durable as fsync, and it skips the file's timestamps. A system that lacks it keeps fsync.
	_, _ = sqlite.Fdatasync(true)
	plain, err := sqlite.NewConnector(address)
	if err != nil {
		return nil, err
	}
	return sql.OpenDB(preparingConnector{plain}), nil
}

type preparingConnector struct{ driver.Connector }

func (c preparingConnector) Connect(ctx context.Context) (driver.Conn, error) {
	conn, err := c.Connector.Connect(ctx)
	if err != nil {
		return nil, err
	}
	idle, _ := simplelru.NewLRU[string, sqliteStatement](preparedKept, nil) // fails only for no size
	return &preparingConn{conn.(sqliteConn), idle}, nil
}

// These are what database/sql uses of the driver's own types.
type (
	sqliteConn interface {
		driver.Conn
		driver.ConnBeginTx
		driver.ConnPrepareContext
		driver.Pinger
		driver.SessionResetter
		driver.Validator
	}
	sqliteStatement interface {
		driver.Stmt
		driver.StmtExecContext
		driver.StmtQueryContext
	}
)

// preparingConn needs no lock, since database/sql makes one call on a connection at a time.
type preparingConn struct {
	sqliteConn
	// idle lacks a statement while its rows are open, so that the same text can run within them.
	idle *simplelru.LRU[string, sqliteStatement]
}

func (c *preparingConn) take(ctx context.Context, text string) (sqliteStatement, error) {
	if kept, ok := c.idle.Peek(text); ok {
		c.idle.Remove(text)
		return kept, nil
	}
	fresh, err := c.PrepareContext(ctx, text)
	if err != nil {
		return nil, err
	}
	return fresh.(sqliteStatement), nil
}

// leave keeps a statement unless it failed, and returns the failure.
func (c *preparingConn) leave(text string, s sqliteStatement, failure error) error {
	if failure != nil {
		_ = s.Close() // It would only repeat the failure.
		return failure
	}
	if c.idle.Contains(text) {
		return s.Close()
	}
	if c.idle.Len() == preparedKept {
		_, oldest, _ := c.idle.RemoveOldest()
		failure = oldest.Close()
	}
	c.idle.Add(text, s)
	return failure
}

func (c *preparingConn) ExecContext(ctx context.Context, text string, args []driver.NamedValue) (driver.Result, error) {
	s, err := c.take(ctx, text)
	if err != nil {
		return nil, err
	}
	result, err := s.ExecContext(ctx, args)
	return result, c.leave(text, s, err)
}

func (c *preparingConn) QueryContext(ctx context.Context, text string, args []driver.NamedValue) (driver.Rows, error) {
	s, err := c.take(ctx, text)
	if err != nil {
		return nil, err
	}
	rows, err := s.QueryContext(ctx, args)
	if err != nil {
		return nil, c.leave(text, s, err)
	}
	return preparedRows{rows, func(err error) error { return c.leave(text, s, err) }}, nil
}

// Close ends the statements first, or SQLite would keep the file open.
func (c *preparingConn) Close() (err error) {
	for _, s := range c.idle.Values() {
		err = errors.Join(err, s.Close())
	}
	c.idle.Purge()
	return errors.Join(err, c.sqliteConn.Close())
}

type preparedRows struct {
	driver.Rows
	leave func(error) error
}

func (r preparedRows) Close() error { return r.leave(r.Rows.Close()) }
