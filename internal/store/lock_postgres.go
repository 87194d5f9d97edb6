package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"time"
)

// regainEvery is how often a holder makes sure of its lock. Postgres drops every lock when it restarts.
const regainEvery = time.Second

// Advisory locks span the database, so the schema is part of the name.
const lockKey = "(hashtextextended(current_schema() || '/' || $1, 0))"

// A machine that dies closes no connection. These have Postgres notice within 20 seconds, and not in two hours.
const takeLock = "SELECT pg_try_advisory_lock" + lockKey + ` FROM set_config('tcp_keepalives_idle', '5', false) a,
	set_config('tcp_keepalives_interval', '5', false) b, set_config('tcp_keepalives_count', '3', false) c,
	set_config('tcp_user_timeout', '20000', false) d`

func (postgres) tryLock(ctx context.Context, db *sql.DB, name string) (func(), error) {
	conn, err := lockingConn(ctx, db, name)
	if conn == nil {
		return nil, err
	}
	release, released := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(released)
		for ticks := time.Tick(regainEvery); ; {
			select {
			case <-ticks:
				conn = regain(db, conn, name)
			case <-release:
				giveUp(conn, name)
				return
			}
		}
	}()
	return func() {
		close(release)
		<-released
	}, nil
}

// lockingConn returns the connection that now holds a lock, or nil.
func lockingConn(ctx context.Context, db *sql.DB, name string) (*sql.Conn, error) {
	conn, err := db.Conn(ctx)
	if err != nil {
		return nil, err
	}
	var taken bool
	switch err = conn.QueryRowContext(ctx, takeLock, name).Scan(&taken); {
	case err != nil:
		discard(conn)
	case taken:
		return conn, nil
	default:
		_ = conn.Close()
	}
	return nil, err
}

// regain returns a connection that holds the lock, or nil until there is one again.
func regain(db *sql.DB, conn *sql.Conn, name string) *sql.Conn {
	ctx, cancel := context.WithTimeout(context.Background(), connectWait)
	defer cancel()
	if conn != nil {
		if conn.PingContext(ctx) == nil {
			return conn
		}
		discard(conn)
	}
	conn, _ = lockingConn(ctx, db, name)
	return conn
}

func giveUp(conn *sql.Conn, name string) {
	if conn == nil {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), connectWait)
	defer cancel()
	if _, err := conn.ExecContext(ctx, "SELECT pg_advisory_unlock"+lockKey, name); err != nil {
		discard(conn)
	}
	_ = conn.Close()
}

// discard ends a connection that may hold a lock, where Close would keep it for reuse.
func discard(conn *sql.Conn) { _ = conn.Raw(func(any) error { return driver.ErrBadConn }) }
