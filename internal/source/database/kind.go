// Package database reaches databases and warehouses: their addresses, schemas, rows and errors.
// It links no driver. Each engine is a package below it that gives a Kind, and the app passes the list.
package database

import (
	"context"
	"errors"

	"assay/internal/query"
	"assay/internal/table"
)

const docsPage = "docs/databases.md"

// The user that Kind.Grants makes, and what stands for its password.
const (
	ReadOnlyUser = "assay_reader"
	Placeholder  = "choose-a-password"
)

// Kind is one sort of database.
type Kind struct {
	// Name is the scheme of its URLs, and Schemes are other spellings of it.
	Name    string
	Schemes []string
	// Title is what people call it: "PostgreSQL".
	Title string
	// Billed is set when each statement costs money, so that none is sent on a short timer.
	Billed bool
	// Fields is its form, and the allow-list of its URL's options.
	Fields []Field
	// Tidy, if set, sorts values into their fields before they are checked, as for "host\instance".
	Tidy func(values map[string]string)
	// Check, if set, refuses values that do not go together. Its error repeats no secret.
	Check func(Address) error
	// Open connects to nothing yet. It takes credentials from the address alone, and makes every
	// connection through Settings.Dial or Settings.HTTP.
	Open func(Address, Settings) (Engine, error)
	// Grants is a script for an administrator, which makes a user who can only read what the address
	// names. It holds a placeholder in place of the password.
	Grants func(Address) string
}

// Engine is a driver behind one shape. It is safe for concurrent use, and works again once a server that
// was down is back. Its errors are the driver's own, which Conn words and keeps secrets out of; or wrap a
// Fault; or are a *problem.Error. Conn also bounds the calls that run at once, and the time of each.
type Engine interface {
	// Run sends one SELECT, in a read-only session where the engine has those, and hands sink its rows as
	// they arrive, each a new slice of any values that Cell reads; a decimal stays its digits. The server
	// stops the statement by itself after Settings.Timeout. When ctx ends, which it also does as soon as sink
	// fails, Run stops the statement on the server too, and returns an error. Scan does most of this.
	Run(ctx context.Context, st query.Statement, sink Sink) error
	// Schema lists what the user may read, in a number of requests that does not grow with the tables.
	// An engine whose catalog is read with SQL calls Listing.Read.
	Schema(ctx context.Context) (*Schema, error)
	// Fingerprint changes when a table, a column, its type or a key does, and not when rows do.
	Fingerprint(ctx context.Context) (string, error)
	// Sampling is a clause to follow the table's name, such as TABLESAMPLE, under which a SELECT with a
	// limit of so many rows sees rows from all over the table at a cost that does not grow with it.
	// It is empty where the first rows must do. SamplePercent gives the share to ask for.
	Sampling(t *Table, rows int) string
	// Dialect is what statements must be compiled to. It connects only if that depends on the server.
	Dialect(ctx context.Context) (query.Dialect, error)
	// Identify connects, and tells what answered.
	Identify(ctx context.Context) (Server, error)
	// Diagnose says what a driver's error means, with the server's own words if it sent any. It gives
	// Unknown for errors of the network, TLS and contexts, which Conn recognises by itself.
	Diagnose(err error) (fault Fault, said string)
	Close() error
}

// Server is what answered at an address.
type Server struct {
	Version string `json:"version"`
	// Encrypted is set when the connection uses TLS.
	Encrypted bool `json:"encrypted"`
	// MayWrite is set when the user is known to hold a right to change data.
	MayWrite bool `json:"may_write"`
}

// Sink takes a result. An error from it stops the statement.
type Sink interface {
	// Columns is called once, before any row, and for an empty result too. It may change a column's Type in
	// place, and the cells then come as that type: a sum that the server calls a decimal, as an exact Integer.
	Columns(columns []table.Column) error
	// Row may keep its cells, which are as package table describes them. An instant is in UTC. A cell of
	// an Integer column that does not fit 64 bits is a float64.
	Row(cells []any) error
}

// EachRow is a Sink that needs no columns.
type EachRow func(cells []any) error

// Columns does nothing.
func (EachRow) Columns([]table.Column) error { return nil }

// Row calls the function.
func (f EachRow) Row(cells []any) error { return f(cells) }

// ErrEnough is what a Sink returns when it wants no more rows. Conn.Run then succeeds.
var ErrEnough = errors.New("enough rows")
