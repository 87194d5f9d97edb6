// Package sqlserver reads Microsoft SQL Server, from 2016, and Azure SQL.
package sqlserver

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"strings"

	"assay/internal/query"
	"assay/internal/source/database"
)

// The fields of its own.
const (
	instance = "instance"
	trusting = "trustservercertificate"
	intent   = "applicationintent"
)

// strict is the sslmode of TDS 8, where TLS starts before anything else.
const strict = "strict"

// Kind is SQL Server. As with Microsoft's driver, a URL's path names an instance, and the database is an option.
var Kind = &database.Kind{
	Name: "sqlserver", Schemes: []string{"mssql"}, Title: "SQL Server", Fields: fields(),
	Tidy: splitHost, Check: check, Open: open, Grants: grants,
}

func fields() []database.Field {
	all := slices.Concat(database.ServerFields(""), []database.Field{
		{Name: database.Name, Aliases: []string{"initial catalog", "databaseName"}, Label: "Database"},
		{Name: instance, Aliases: []string{"instanceName"}, Label: "Instance", Place: database.InPath,
			Help: "For a named instance, such as SQLEXPRESS."},
		{Name: database.Schemas, Aliases: []string{"schema"}, Label: "Schemas",
			Help: "With commas between. Leave it empty for all that the user may read."},
	}, database.TLSFields(), []database.Field{
		{Name: trusting, Label: "Trust any certificate", Default: "false", Choices: []string{"false", "true"}, Advanced: true,
			Synonyms: map[string]string{"yes": "true", "no": "false"}},
		{Name: intent, Label: "Application intent", Default: "ReadWrite", Choices: []string{"ReadWrite", "ReadOnly"}, Advanced: true,
			Help: "With ReadOnly, an availability group sends Assay to a replica."},
	})
	for i := range all {
		switch f := &all[i]; f.Name {
		case database.Port:
			f.Help = "Leave it empty for 1433, or to look a named instance up."
		case database.User:
			f.Help = `Write a Windows account as DOMAIN\user.`
		case database.SSLMode:
			f.Choices = append(f.Choices, strict)
		}
	}
	return all
}

// splitHost reads host\instance and host,port, as SQL Server's own tools write them.
func splitHost(values map[string]string) {
	for _, part := range []struct{ separator, field string }{{",", database.Port}, {`\`, instance}} {
		if host, rest, found := strings.Cut(values[database.Host], part.separator); found && values[part.field] == "" {
			values[database.Host], values[part.field] = host, rest
		}
	}
}

// check refuses an account without a password, for which Windows would sign in as the one that runs Assay.
func check(a database.Address) error {
	if !a.Has(database.Name) {
		return database.Unreadable("It names no database.", "Add one, as in ?database=sales. The path of a URL names an instance.")
	}
	if strings.Contains(a.Get(database.User), `\`) && !a.Has(database.Password) {
		return database.Unreadable("It names a Windows account without its password.", "Add it.")
	}
	return nil
}

type engine struct {
	*database.Pool
	listing database.Listing
	// prelude goes before each statement, in the same round trip, since a session is reset between two.
	prelude   string
	encrypted bool
}

// SQL Server has neither read-only sessions nor a time-out for statements. It does stop waiting for a lock, and
// in a deadlock it stops Assay's statement in place of the other. The rest undoes a login's language and options.
const prelude = "SET LOCK_TIMEOUT %d; SET DEADLOCK_PRIORITY LOW; SET DATEFORMAT ymd; SET ARITHABORT ON;\n"

func open(a database.Address, s database.Settings) (database.Engine, error) {
	c, err := newConnector(a, s)
	if err != nil {
		return nil, err
	}
	return &engine{Pool: database.NewPool(c.connect, s.Limits), listing: listingOf(a), encrypted: c.encrypts(),
		prelude: fmt.Sprintf(prelude, s.Timeout.Milliseconds())}, nil
}

func (*engine) Dialect(context.Context) (query.Dialect, error) { return query.SQLServer, nil }

// Sampling leaves indexed views alone, which TABLESAMPLE does not take.
func (*engine) Sampling(t *database.Table, rows int) string {
	if percent := t.SamplePercent(rows); percent != "" && t.Form != database.Materialized {
		return "TABLESAMPLE SYSTEM (" + percent + " PERCENT) REPEATABLE (1)"
	}
	return ""
}

// Run leaves stopping to the driver, which sends an attention packet when ctx ends and waits for its answer.
func (e *engine) Run(ctx context.Context, st query.Statement, sink database.Sink) error {
	st.SQL = e.prelude + st.SQL
	return e.Use(ctx, func(conn *sql.Conn) error { return database.Scan(ctx, freshness{conn}, st, sink, readerOf) })
}

// freshness tells the pool when a connection had died while it was idle.
type freshness struct{ *sql.Conn }

func (f freshness) QueryContext(ctx context.Context, text string, args ...any) (*sql.Rows, error) {
	rows, err := f.Conn.QueryContext(ctx, text, args...)
	if _, broken := errors.AsType[*net.OpError](err); ctx.Err() == nil && (broken || errors.Is(err, io.EOF)) {
		return nil, errors.Join(err, driver.ErrBadConn)
	}
	return rows, err
}
