package mysql

import (
	"context"
	"database/sql/driver"
	"fmt"
	"strconv"
	"strings"
	"time"

	"assay/internal/query"
	"assay/internal/source/database"
)

// driverConn is what database/sql looks for in the driver's connections.
type driverConn interface {
	driver.Conn
	driver.ConnPrepareContext
	driver.QueryerContext
	driver.ExecerContext
	driver.SessionResetter
	driver.Validator
}

type session struct {
	driverConn
	identity
}

type identity struct {
	id      uint64
	version string
	// server tells apart the servers behind one address, each of which numbers its own connections.
	server string
}

type dialer struct {
	connector driver.Connector
	timeout   time.Duration
}

func (d dialer) dial(ctx context.Context) (session, error) {
	conn, err := d.connector.Connect(ctx)
	if err != nil {
		return session{}, connectFault(err)
	}
	s := session{driverConn: conn.(driverConn)}
	if s.identity, err = s.identify(ctx); err != nil {
		_ = conn.Close()
	}
	return s, err
}

func (s session) identify(ctx context.Context) (identity, error) {
	const who = "SELECT CONCAT(CONNECTION_ID()), VERSION(), CONCAT_WS(':', @@hostname, @@port, @@server_id) LIMIT 1"
	rows, err := s.QueryContext(ctx, who, nil)
	if err != nil {
		return identity{}, err
	}
	defer rows.Close()
	row := make([]driver.Value, 3)
	if len(rows.Columns()) != len(row) {
		return identity{}, database.Stranger
	}
	if err := rows.Next(row); err != nil {
		return identity{}, err
	}
	id, err := strconv.ParseUint(fmt.Sprintf("%s", row[0]), 10, 64)
	return identity{id: id, version: fmt.Sprintf("%s", row[1]), server: fmt.Sprintf("%s", row[2])}, err
}

// settings undo the server's own where those would change a result. sql_mode can change what quotes and || mean,
// sql_select_limit cuts rows unannounced, without autocommit a session keeps reading its first snapshot, a quotient
// of decimals has only 4 more digits by default, and text is sorted and grouped by its first 1,024 bytes.
const settings = `SET NAMES utf8mb4, time_zone = '+00:00', sql_mode = 'NO_UNSIGNED_SUBTRACTION', autocommit = 1,
	sql_auto_is_null = 0, sql_select_limit = 18446744073709551615, div_precision_increment = 16, max_sort_length = 65536,
	sort_buffer_size = CAST(GREATEST(@@sort_buffer_size, 8388608) AS UNSIGNED), net_write_timeout = %d, %s`

func (e *engine) connect(ctx context.Context) (driver.Conn, error) {
	s, err := e.dialer.dial(ctx)
	if err != nil {
		return nil, err
	}
	timeout := max(e.dialer.timeout, time.Millisecond)
	dialect, limit := query.MySQL, fmt.Sprintf("max_execution_time = %d", timeout.Milliseconds())
	if strings.Contains(s.version, "MariaDB") {
		dialect, limit = query.MariaDB, fmt.Sprintf("max_statement_time = %.3f", timeout.Seconds())
	}
	for _, set := range []string{"SET SESSION TRANSACTION READ ONLY", fmt.Sprintf(settings, int(timeout.Seconds())+60, limit)} {
		if _, err := s.ExecContext(ctx, set, nil); err != nil {
			_ = s.Close()
			return nil, err
		}
	}
	e.dialect.Store(&dialect)
	return s, nil
}

// kill stops a statement from a connection of its own. Where that fails, the server's time-out still ends it.
func (d dialer) kill(ctx context.Context, running identity) {
	ctx, cancel := context.WithTimeout(ctx, database.StopTimeout)
	defer cancel()
	s, err := d.dial(ctx)
	if err != nil {
		return
	}
	defer s.Close()
	if s.server == running.server {
		_, _ = s.ExecContext(ctx, fmt.Sprintf("KILL QUERY %d", running.id), nil)
	}
}
