package database

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"time"

	"assay/internal/egress"
	"assay/internal/query"
)

// Limits bound what one Conn may ask of its database. A zero field means its default.
type Limits struct {
	// Timeout is how long one statement may take, the reading of its rows included. Long work, such as
	// copying a table, opens a Conn of its own.
	Timeout time.Duration
	// Connections is the most that are open at once. Further statements wait their turn.
	Connections int
}

// The default limits, and those that are fixed.
const (
	DefaultTimeout     = 30 * time.Second
	DefaultConnections = 4
	ConnectTimeout     = 10 * time.Second
	// StopTimeout is how long an engine tries to reach the server to stop a statement.
	StopTimeout = 5 * time.Second
	// IdleTimeout is under the 4 minutes after which some clouds' gateways drop a quiet connection unannounced.
	IdleTimeout = 3 * time.Minute
	// serverFirst lets the server's own time-out strike before ours, which costs a connection.
	serverFirst = 500 * time.Millisecond
)

// Settings is what an engine is opened with. Its limits are filled in.
type Settings struct {
	Limits
	// Dial and HTTP go through the egress guard when the address came from a page.
	Dial func(ctx context.Context, network, address string) (net.Conn, error)
	HTTP *http.Client
}

// Conn is a pool of connections to one database. It is safe for concurrent use. Its errors are
// *problem.Error values that hold no secret, or the context's error once the caller's has ended.
type Conn struct {
	address Address
	limits  Limits
	engine  Engine
	// turns holds a token for each call in progress.
	turns chan struct{}
}

// Open connects to nothing yet. The guard may be nil only for the operator's address.
func Open(a Address, guard *egress.Guard, limits Limits) (*Conn, error) {
	limits.Timeout = cmp.Or(max(limits.Timeout, 0), DefaultTimeout)
	limits.Connections = cmp.Or(max(limits.Connections, 0), DefaultConnections)
	settings := Settings{Limits: limits, Dial: a.dial, HTTP: http.DefaultClient}
	if a.author != Operator {
		if guard == nil {
			return nil, errors.New("a page's address needs the egress guard")
		}
		settings.Dial, settings.HTTP = guard.DialContext, guard.Client()
	}
	engine, err := a.kind.Open(a, settings)
	if err != nil {
		return nil, a.word(err, Unknown, "", limits)
	}
	return &Conn{address: a, limits: limits, engine: engine, turns: make(chan struct{}, limits.Connections)}, nil
}

func (a Address) dial(ctx context.Context, network, address string) (net.Conn, error) {
	if a.Has(Socket) {
		network, address = "unix", a.Get(Socket)
	}
	return new(net.Dialer).DialContext(ctx, network, address)
}

// Address is where the connections go.
func (c *Conn) Address() Address { return c.address }

// Format prints the address under every verb, and never the driver's configuration.
func (c *Conn) Format(f fmt.State, verb rune) { c.address.Format(f, verb) }

// Dialect is what statements must be compiled to.
func (c *Conn) Dialect(ctx context.Context) (query.Dialect, error) {
	dialect, err := c.engine.Dialect(ctx)
	return dialect, c.explain(ctx, err, true)
}

// Run streams the rows of a SELECT that Assay wrote. An error from sink comes back as it is.
func (c *Conn) Run(ctx context.Context, st query.Statement, sink Sink) error {
	return c.run(ctx, c.engine, st, sink)
}

func (c *Conn) run(ctx context.Context, on Runner, st query.Statement, sink Sink) error {
	cells := &converter{sink: sink}
	_, err := inTurn(ctx, c, false, func(ctx context.Context) (any, error) { return nil, cells.run(ctx, on, st) })
	switch {
	case errors.Is(cells.refused, ErrEnough):
		return nil
	case cells.refused != nil:
		return cells.refused
	}
	return err
}

// Schema reads all tables that the user may read.
func (c *Conn) Schema(ctx context.Context) (*Schema, error) {
	return inTurn(ctx, c, true, c.engine.Schema)
}

// Fingerprint changes when a table, a column, its type or a key does. It is cheaper than Schema.
func (c *Conn) Fingerprint(ctx context.Context) (string, error) {
	return inTurn(ctx, c, true, c.engine.Fingerprint)
}

// Sampling is a clause to follow the table's name, which spreads a SELECT with a limit of so many rows over
// the table at a bounded cost. It is empty for a small table, a view, and an engine that has none, where
// the first rows must do. A sample can fall short of the limit, so with a clause it proves no count.
func (c *Conn) Sampling(t *Table, rows int) string { return c.engine.Sampling(t, rows) }

// Report is what a test of an address found.
type Report struct {
	Server
	// Tables counts the tables and views that the user may read, and Schema has them.
	Tables int     `json:"tables"`
	Schema *Schema `json:"-"`
}

// Test connects, and reads the schema. Finding nothing to read is an error.
func (c *Conn) Test(ctx context.Context) (Report, error) {
	server, err := inTurn(ctx, c, true, c.engine.Identify)
	if err != nil {
		return Report{}, err
	}
	schema, err := c.Schema(ctx)
	if err != nil {
		return Report{}, err
	}
	if len(schema.Tables) == 0 {
		return Report{}, c.address.word(Empty, Empty, "", c.limits)
	}
	return Report{Server: server, Tables: len(schema.Tables), Schema: schema}, nil
}

// inTurn waits for a free connection, and bounds the work's time. Work on the catalog reads no rows of the
// user's, so that all of the server's words about it may be shown.
func inTurn[T any](ctx context.Context, c *Conn, onCatalog bool, work func(context.Context) (T, error)) (T, error) {
	var none T
	select {
	case c.turns <- struct{}{}:
		defer func() { <-c.turns }()
	case <-time.After(c.limits.Timeout + serverFirst):
		return none, c.explain(ctx, Busy, onCatalog)
	case <-ctx.Done():
		return none, ctx.Err()
	}
	bounded, cancel := context.WithTimeout(ctx, c.limits.Timeout+serverFirst)
	defer cancel()
	result, err := work(bounded)
	if err == nil {
		return result, nil
	}
	if _, named := errors.AsType[Fault](err); !named && bounded.Err() != nil {
		err = Slow.Of(err)
	}
	return none, c.explain(ctx, err, onCatalog)
}

// Close ends the connections.
func (c *Conn) Close() error { return c.engine.Close() }

// Grants is a script for the database's administrator, which makes a user who can only read.
func (a Address) Grants() string { return a.kind.Grants(a) }
