package postgres

import (
	"cmp"
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgtype"
	"github.com/jackc/pgx/v5/stdlib"

	"assay/internal/query"
	"assay/internal/source/database"
	"assay/internal/table"
)

// prelude shares one transaction and one round trip with each statement. Its settings end with them, so they
// hold behind a pooler, and no statement can undo them for the next.
const prelude = `SELECT pg_catalog.set_config(name, setting, true) FROM (VALUES ('transaction_read_only', 'on'),
	('statement_timeout', $1), ('TimeZone', 'UTC'), ('DateStyle', 'ISO, YMD'), ('extra_float_digits', '3'),
	('standard_conforming_strings', 'on')) AS settings (name, setting)`

func (e *engine) Run(ctx context.Context, st query.Statement, sink database.Sink) error {
	return e.with(ctx, func(conn *pgconn.PgConn) error { return e.run(ctx, conn, st, sink) })
}

func (e *engine) with(ctx context.Context, work func(*pgconn.PgConn) error) error {
	return e.Use(ctx, func(conn *sql.Conn) error {
		return conn.Raw(func(raw any) error { return work(raw.(*stdlib.Conn).Conn().PgConn()) })
	})
}

func (e *engine) run(ctx context.Context, conn *pgconn.PgConn, st query.Statement, sink database.Sink) error {
	args := make([][]byte, len(st.Args))
	for i, arg := range st.Args {
		text, ok := arg.(string)
		if !ok {
			return fmt.Errorf("parameter %d is a %T, and not text", i+1, arg)
		}
		args[i] = append([]byte{}, text...)
	}
	var batch pgconn.Batch
	batch.ExecParams(prelude, [][]byte{[]byte(e.timeout)}, nil, nil, nil)
	batch.ExecParams(st.SQL, args, nil, nil, nil)
	results := conn.ExecBatch(ctx, &batch)
	alive := results.NextResult()
	var err error
	if alive {
		_, err = results.ResultReader().Close()
	}
	if err == nil && alive && results.NextResult() {
		err = stream(results.ResultReader(), sink)
	}
	if err = cmp.Or(err, results.Close()); err == nil || !conn.IsClosed() {
		return err
	}
	// pgx sends the cancel request as it closes the connection, in the background.
	select {
	case <-conn.CleanupDone():
	case <-time.After(database.StopTimeout):
	}
	if !alive && ctx.Err() == nil {
		return errors.Join(err, driver.ErrBadConn)
	}
	return err
}

// types gives the type of a result's column. Any other is text, as the server prints it.
var types = map[uint32]table.Type{
	pgtype.Int2OID: table.Integer, pgtype.Int4OID: table.Integer, pgtype.Int8OID: table.Integer,
	pgtype.Float4OID: table.Number, pgtype.Float8OID: table.Number, pgtype.NumericOID: table.Number,
	pgtype.BoolOID: table.Boolean, pgtype.DateOID: table.Date,
	pgtype.TimestampOID: table.Timestamp, pgtype.TimestamptzOID: table.Timestamp,
}

func stream(rows *pgconn.ResultReader, sink database.Sink) error {
	fields := rows.FieldDescriptions()
	columns, isTime := make([]table.Column, len(fields)), make([]bool, len(fields))
	for i, f := range fields {
		columns[i] = table.Column{Name: f.Name, Type: cmp.Or(types[f.DataTypeOID], table.Text)}
		isTime[i] = columns[i].Type.IsTime()
	}
	if err := sink.Columns(columns); err != nil {
		return err
	}
	for rows.NextRow() {
		values := make([]any, len(fields))
		for i, text := range rows.Values()[:len(fields)] {
			if text != nil && (!isTime[i] || isOnCalendar(text)) {
				values[i] = string(text)
			}
		}
		if err := sink.Row(values); err != nil {
			return err
		}
	}
	_, err := rows.Close()
	return err
}

// isOnCalendar is false for infinity, and for years before 1 or after 9999. They have no day to show, and become NULL.
func isOnCalendar(text []byte) bool {
	return len(text) > 4 && text[4] == '-' && text[len(text)-1] != 'C'
}
