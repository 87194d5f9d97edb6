package database

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"

	"assay/internal/query"
	"assay/internal/table"
)

// Pool keeps the connections of a database/sql driver.
type Pool struct {
	db   *sql.DB
	size int
}

// NewPool connects to nothing yet. Connect must give up when its context ends.
func NewPool(connect func(context.Context) (driver.Conn, error), limits Limits) *Pool {
	db := sql.OpenDB(connector(connect))
	db.SetMaxOpenConns(limits.Connections)
	db.SetMaxIdleConns(limits.Connections)
	db.SetConnMaxIdleTime(IdleTimeout)
	return &Pool{db: db, size: limits.Connections}
}

// Use lends a connection. Work returns driver.ErrBadConn, or wraps it, if it finds the connection dead before
// its statement ran, as all idle ones are after a restart. It is then given another.
func (p *Pool) Use(ctx context.Context, work func(*sql.Conn) error) (err error) {
	for range p.size + 1 {
		var conn *sql.Conn
		if conn, err = p.db.Conn(ctx); err != nil {
			return err
		}
		if err = work(conn); errors.Is(err, driver.ErrBadConn) {
			Discard(conn)
		}
		_ = conn.Close() // it fails only when already discarded
		if !errors.Is(err, driver.ErrBadConn) {
			break
		}
	}
	return err
}

// Close ends the connections.
func (p *Pool) Close() error { return p.db.Close() }

// Discard closes a lent connection, so that it does not return to the pool.
func Discard(conn *sql.Conn) { _ = conn.Raw(func(any) error { return driver.ErrBadConn }) }

type connector func(context.Context) (driver.Conn, error)

func (connect connector) Connect(ctx context.Context) (conn driver.Conn, err error) {
	ctx, cancel := context.WithTimeout(ctx, ConnectTimeout)
	defer cancel()
	// Drivers index into a handshake unchecked, and database/sql may call this where no one else would recover.
	defer func() {
		if broke := recover(); broke != nil {
			conn, err = nil, Stranger.Of(fmt.Errorf("the driver panicked: %v", broke))
		}
	}()
	conn, err = connect(ctx)
	switch {
	case err != nil && ctx.Err() != nil && !holds[Fault](err):
		return nil, Silent.Of(err)
	case err != nil && networkFault(err) == Dropped:
		return nil, HungUp.Of(errors.New(err.Error())) // as text, or database/sql would try again
	}
	return conn, err
}

func (connector) Driver() driver.Driver { return nil }

// Reader says how a column of a result is read.
type Reader struct {
	Type table.Type
	// Mend, if set, turns a value that is not NULL into one that Cell reads.
	Mend func(value any) any
}

// Querier is a *sql.DB or a *sql.Conn.
type Querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// Scan runs a statement through database/sql, and hands sink its rows.
func Scan(ctx context.Context, db Querier, st query.Statement, sink Sink, readerOf func(*sql.ColumnType) Reader) error {
	rows, err := db.QueryContext(ctx, st.SQL, st.Args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	if err = scanRows(rows, sink, readerOf); errors.Is(err, driver.ErrBadConn) {
		return Dropped // Pool.Use would run the statement again, and the sink would get rows twice
	}
	return err
}

func scanRows(rows *sql.Rows, sink Sink, readerOf func(*sql.ColumnType) Reader) error {
	types, err := rows.ColumnTypes()
	if err != nil {
		return err
	}
	readers, columns := make([]Reader, len(types)), make([]table.Column, len(types))
	for i, t := range types {
		readers[i] = readerOf(t)
		columns[i] = table.Column{Name: t.Name(), Type: readers[i].Type}
	}
	if err := sink.Columns(columns); err != nil {
		return err
	}
	targets := make([]any, len(types))
	for rows.Next() {
		values := make([]any, len(types))
		for i := range values {
			targets[i] = &values[i]
		}
		if err := rows.Scan(targets...); err != nil {
			return err
		}
		for i, r := range readers {
			if r.Mend != nil && values[i] != nil {
				values[i] = r.Mend(values[i])
			}
		}
		if err := sink.Row(values); err != nil {
			return err
		}
	}
	return rows.Err()
}
