// Package mysql reads MySQL, from 8.0.17, and MariaDB.
package mysql

import (
	"context"
	"database/sql"
	"errors"
	"slices"
	"sync/atomic"

	mysqldriver "github.com/go-sql-driver/mysql"

	"assay/internal/query"
	"assay/internal/source/database"
)

// Kind is MySQL or MariaDB. The server says which.
var Kind = &database.Kind{
	Name: "mysql", Schemes: []string{"mariadb"}, Title: "MySQL or MariaDB", Open: open, Grants: grants,
	Fields: slices.Concat(database.ServerFields("3306"), []database.Field{
		{Name: database.Name, Label: "Database", Place: database.InPath, Required: true},
		{Name: database.Schemas, Aliases: []string{"databases"}, Label: "More databases", Advanced: true,
			Help: "Others on the same server, with commas between."},
	}, database.TLSFields(), []database.Field{{Name: database.Socket, Local: true}}),
}

type engine struct {
	*database.Pool
	dialer    dialer
	databases []string
	// dialect is that of the server last connected to.
	dialect atomic.Pointer[query.Dialect]
}

func open(a database.Address, s database.Settings) (database.Engine, error) {
	// LOAD DATA LOCAL stays off: the driver sends only files that were registered with it, and none are.
	config := mysqldriver.NewConfig()
	config.Net, config.Addr, config.DBName = "tcp", a.HostPort(), a.Get(database.Name)
	config.User, config.Passwd = a.Get(database.User), a.Get(database.Password)
	config.DialFunc, config.Logger, config.ConnectionAttributes = s.Dial, &mysqldriver.NopLogger{}, "program_name:assay"
	// A prepared statement would take a second round trip. The driver's escaping is sound under utf8mb4.
	config.InterpolateParams = true
	var err error
	if config.TLS, config.AllowFallbackToPlaintext, err = a.TLS(a.Get(database.SSLMode)); err != nil {
		return nil, err
	}
	// Accounts in LDAP or PAM send the password itself, which only a server with a checked certificate may get.
	config.AllowCleartextPasswords = config.TLS != nil && (!config.TLS.InsecureSkipVerify || config.TLS.RootCAs != nil)
	connector, err := mysqldriver.NewConnector(config)
	if err != nil {
		return nil, err
	}
	e := &engine{dialer: dialer{connector, s.Timeout}, databases: databases(a)}
	e.Pool = database.NewPool(e.connect, s.Limits)
	return e, nil
}

func (e *engine) Dialect(ctx context.Context) (query.Dialect, error) {
	if e.dialect.Load() == nil {
		if err := e.Use(ctx, func(*sql.Conn) error { return nil }); err != nil {
			return nil, err
		}
	}
	return *e.dialect.Load(), nil
}

// Sampling has nothing to give: ORDER BY RAND() and WHERE RAND() both read the whole table.
func (*engine) Sampling(*database.Table, int) string { return "" }

func (e *engine) Run(ctx context.Context, st query.Statement, sink database.Sink) error {
	return e.Use(ctx, func(conn *sql.Conn) error { return e.run(ctx, conn, st, sink) })
}

// Snapshot holds for InnoDB's tables. One that is rebuilt meanwhile fails its statement.
func (e *engine) Snapshot(ctx context.Context, _ []*database.Table, work func(database.RunFunc)) error {
	return e.Use(ctx, func(conn *sql.Conn) error {
		defer database.Discard(conn) // which ends the transaction
		for _, step := range []string{"SET SESSION wait_timeout = 28800", "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ",
			"START TRANSACTION WITH CONSISTENT SNAPSHOT, READ ONLY"} {
			if _, err := conn.ExecContext(ctx, step); err != nil {
				return err
			}
		}
		work(func(ctx context.Context, st query.Statement, sink database.Sink) error {
			err := e.run(ctx, conn, st, sink)
			if errors.Is(err, sql.ErrConnDone) {
				return database.Dropped
			}
			return err
		})
		return nil
	})
}

func (e *engine) run(ctx context.Context, conn *sql.Conn, st query.Statement, sink database.Sink) error {
	var running identity
	if err := conn.Raw(func(raw any) error { running = raw.(session).identity; return nil }); err != nil {
		return err
	}
	// The driver only closes its socket, and the server would work on until it next writes there.
	killed := make(chan struct{})
	spare := context.AfterFunc(ctx, func() {
		defer close(killed)
		e.dialer.kill(context.WithoutCancel(ctx), running)
	})
	err := database.Scan(ctx, conn, st, sink, readerOf)
	if spare() {
		return err
	}
	<-killed
	database.Discard(conn)
	if err == nil { // a killed statement can end as if it were whole
		return ctx.Err()
	}
	return err
}
