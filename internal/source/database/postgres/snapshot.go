package postgres

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"

	"assay/internal/query"
	"assay/internal/source/database"
)

// begin takes no snapshot yet: the first SELECT does.
const begin = `BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SET LOCAL idle_in_transaction_session_timeout = 0;
	SET LOCAL statement_timeout = %s; SAVEPOINT sound`

func (e *engine) Snapshot(ctx context.Context, tables []*database.Table, work func(database.RunFunc)) error {
	return e.Use(ctx, func(lent *sql.Conn) error {
		defer database.Discard(lent) // which ends the transaction
		return lent.Raw(func(raw any) error {
			conn := raw.(*stdlib.Conn).Conn().PgConn()
			if err := conn.Exec(ctx, fmt.Sprintf(begin, e.timeout)).Close(); err != nil {
				return err
			}
			// To an older snapshot, a table that was since truncated and refilled looks empty. So lock first, as pg_dump does.
			for _, t := range tables {
				lock := "LOCK " + query.QuoteName(query.Postgres, t.Path...) + " IN ACCESS SHARE MODE; RELEASE sound; SAVEPOINT sound"
				// A materialized view, or a table with only some columns granted, cannot be locked.
				if err := conn.Exec(ctx, lock).Close(); err != nil && !goOn(ctx, conn) {
					return err
				}
			}
			work(func(ctx context.Context, st query.Statement, sink database.Sink) error {
				err := e.run(ctx, conn, st, sink)
				if errors.Is(err, driver.ErrBadConn) {
					return database.Dropped
				} else if err != nil {
					goOn(ctx, conn)
				}
				return err
			})
			return nil
		})
	})
}

// goOn reports whether the transaction can be used again after a failed statement.
func goOn(ctx context.Context, conn *pgconn.PgConn) bool {
	return conn.Exec(ctx, "ROLLBACK TO sound").Close() == nil
}
