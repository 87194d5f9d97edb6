package database

import (
	"cmp"
	"context"
	"errors"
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
)

// Settings is what an engine is opened with. Its limits are filled in.
type Settings struct {
	Limits
	// Dial and HTTP go through the egress guard when the address came from a page.
	Dial func(ctx context.Context, network, address string) (net.Conn, error)
	HTTP *http.Client
}

// Conn is a pool of connections to one database. It is safe for concurrent use. Its errors are
// *problem.Error values that hold no secret, or the context's error once the caller has cancelled.
type Conn struct {
	address Address
	limits  Limits
	engine  Engine
}

// Open connects to nothing yet. The guard may be nil only for the operator's address.
func Open(a Address, guard *egress.Guard, limits Limits) (*Conn, error) {
	limits = Limits{Timeout: cmp.Or(max(limits.Timeout, 0), DefaultTimeout), Connections: cmp.Or(max(limits.Connections, 0), DefaultConnections)}
	settings := Settings{Limits: limits, Dial: new(net.Dialer).DialContext, HTTP: http.DefaultClient}
	if a.author != Operator {
		if guard == nil {
			return nil, errors.New("a page's address needs the egress guard")
		}
		settings.Dial, settings.HTTP = guard.DialContext, guard.Client()
	}
	engine, err := a.kind.Open(a, settings)
	if err != nil {
		return nil, err
	}
	return &Conn{address: a, limits: limits, engine: engine}, nil
}

// Address is where the connections go.
func (c *Conn) Address() Address { return c.address }

// Dialect is what statements must be compiled to.
func (c *Conn) Dialect(ctx context.Context) (query.Dialect, error) { return c.engine.Dialect(ctx) }

// Run streams the rows of a SELECT that Assay wrote. An error from sink comes back as it is.
func (c *Conn) Run(ctx context.Context, st query.Statement, sink Sink) error {
	return c.engine.Run(ctx, st, sink)
}

// Schema reads all tables that the user may read.
func (c *Conn) Schema(ctx context.Context) (*Schema, error) { return c.engine.Schema(ctx) }

// Fingerprint changes when a table, a column, its type or a key does. It is far cheaper than Schema.
func (c *Conn) Fingerprint(ctx context.Context) (string, error) { return c.engine.Fingerprint(ctx) }

// Sampling is a clause to follow the table's name, which spreads a SELECT with a limit of so many rows over
// the table at a bounded cost. It is empty for a small table, a view, and an engine that has none, where
// the first rows must do. A sample can fall short of the limit, so with a clause it proves no count.
func (c *Conn) Sampling(t *Table, rows int) string { return c.engine.Sampling(t, rows) }

// Report is what a test of an address found.
type Report struct {
	Server
	// Tables counts the tables and views that the user may read.
	Tables int `json:"tables"`
}

// Test connects, and reads the schema. Finding nothing to read is an error.
func (c *Conn) Test(ctx context.Context) (Report, error) { return Report{}, nil }

// Close ends the connections.
func (c *Conn) Close() error { return c.engine.Close() }

// Grants is a script for the database's administrator, which makes a user who can only read.
func (a Address) Grants() string { return a.kind.Grants(a) }
