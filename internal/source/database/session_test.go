package database_test

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"testing"
	"time"

	"assay/internal/query"
	"assay/internal/source/database"
	"assay/internal/source/database/databasetest"
)

var ignore = database.EachRow(func([]any) error { return nil })

func run(t *testing.T, conn *database.Conn, sql string) error {
	t.Helper()
	return conn.Run(t.Context(), query.Statement{SQL: sql}, ignore)
}

// endless makes statements that would run for hours: one works in silence, and one sends rows.
func endless(db *databasetest.DB) (silent, talking string) {
	if db.Dialect == query.Postgres {
		return "SELECT pg_sleep(9999) AS endless", "SELECT generate_series(1, 99999999999) AS endless"
	}
	return "SELECT SUM(seq % 7) AS endless FROM seq_1_to_99999999999", "SELECT seq AS endless FROM seq_1_to_99999999999"
}

// awaitRunning waits until the server's own list shows so many endless statements.
func awaitRunning(t *testing.T, db *databasetest.DB, want int) {
	t.Helper()
	count := "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() " +
		"AND state = 'active' AND query LIKE '%AS end' || 'less%'"
	if db.Dialect == query.MariaDB {
		count = "SELECT count(*) FROM information_schema.processlist WHERE db = DATABASE() AND info LIKE CONCAT('%AS end', 'less%')"
	}
	got := -1
	for range 2000 {
		if check(t, db.Admin.QueryRow(count).Scan(&got)); got == want {
			return
		}
		time.Sleep(10 * time.Millisecond)
	}
	t.Fatalf("the server runs %d statements, want %d", got, want)
}

var patient = database.Limits{Timeout: time.Hour, Connections: 1}

func TestCancellingReachesTheServer(t *testing.T) {
	t.Parallel()
	databasetest.Each(t, func(t *testing.T, db *databasetest.DB) {
		conn := databasetest.Open(t, db.URL, patient)
		silent, talking := endless(db)
		for _, sql := range []string{silent, talking} {
			ctx, cancel := context.WithCancel(t.Context())
			ended := make(chan error)
			go func() { ended <- conn.Run(ctx, query.Statement{SQL: sql}, ignore) }()
			awaitRunning(t, db, 1)
			cancel()
			if err := <-ended; !errors.Is(err, context.Canceled) {
				t.Errorf("got %v", err)
			}
			awaitRunning(t, db, 0)
		}
		full := errors.New("the disk is full")
		for refusal, want := range map[error]error{database.ErrEnough: nil, full: full} {
			rows := 0
			err := conn.Run(t.Context(), query.Statement{SQL: talking}, database.EachRow(func([]any) error { rows++; return refusal }))
			if !errors.Is(err, want) || rows != 1 {
				t.Errorf("got %v after %d rows, want %v", err, rows, want)
			}
			awaitRunning(t, db, 0)
		}
		rowsOf(t, conn, "SELECT 1")
	})
}

func TestTheServerStopsASlowStatementByItself(t *testing.T) {
	t.Parallel()
	databasetest.Each(t, func(t *testing.T, db *databasetest.DB) {
		limits := database.Limits{Timeout: time.Second}
		silent, _ := endless(db)
		wantFault(t, run(t, databasetest.Open(t, db.URL, limits), silent), database.Slow, "stopped after 1s")

		// As when Assay is killed: no request to stop can reach the server.
		relay, ended := newRelay(t, db, nil), make(chan error)
		conn := databasetest.Open(t, relay.url, database.Limits{Timeout: 2 * time.Second})
		go func() { ended <- run(t, conn, silent) }()
		awaitRunning(t, db, 1)
		check(t, relay.Close())
		relay.HangUp()
		if <-ended == nil {
			t.Error("a lost statement succeeded")
		}
		awaitRunning(t, db, 0)
	})
}

func TestSessionsAreReadOnlyEvenForAnAdministrator(t *testing.T) {
	t.Parallel()
	databasetest.Each(t, func(t *testing.T, db *databasetest.DB) {
		db.Exec("CREATE TABLE t (a int); INSERT INTO t VALUES (1); CREATE SEQUENCE s")
		conn := databasetest.Open(t, db.URL, patient)
		next := "SELECT nextval(s)"
		if db.Dialect == query.Postgres {
			next = "SELECT nextval('s')"
			rowsOf(t, conn, "SELECT set_config('default_transaction_read_only', 'off', false)")
		}
		for _, sql := range []string{"DELETE FROM t", "DROP TABLE t", "CREATE TABLE u (a int)", next} {
			wantFault(t, run(t, conn, sql), database.Writes, "read-only")
		}
		if run(t, conn, "COMMIT; DELETE FROM t") == nil {
			t.Error("two statements ran")
		}
		db.Exec("INSERT INTO t VALUES (2)")
		if rows := rowsOf(t, conn, "SELECT a FROM t"); len(rows) != 2 {
			t.Errorf("got %v", rows)
		}
	})
}

func TestThePoolIsBoundedAndOutlivesARestart(t *testing.T) {
	t.Parallel()
	databasetest.Each(t, func(t *testing.T, db *databasetest.DB) {
		relay := newRelay(t, db, nil)
		conn := databasetest.Open(t, relay.url+"?sslmode=disable", database.Limits{Connections: 3})
		sleep := map[query.Dialect]string{query.Postgres: "SELECT pg_sleep(0.02)", query.MariaDB: "SELECT SLEEP(0.02)"}[db.Dialect]
		var all sync.WaitGroup
		for range 12 {
			all.Go(func() {
				if err := run(t, conn, sleep); err != nil {
					t.Error(err)
				}
			})
		}
		if all.Wait(); relay.Accepted() > 3 {
			t.Errorf("it opened %d connections", relay.Accepted())
		}
		relay.HangUp()
		rowsOf(t, conn, "SELECT 1")

		// Rows that stop halfway are an error, and are not sent twice.
		_, talking := endless(db)
		firsts := 0
		err := conn.Run(t.Context(), query.Statement{SQL: talking}, database.EachRow(func(row []any) error {
			if row[0] == int64(1) {
				firsts++
				relay.HangUp()
			}
			return nil
		}))
		if wantFault(t, err, database.Dropped, "connection was lost"); firsts != 1 {
			t.Errorf("the first row came %d times", firsts)
		}
	})
}

func TestAStatementIsOneRoundTripAndASchemaThree(t *testing.T) {
	t.Parallel()
	databasetest.Each(t, func(t *testing.T, db *databasetest.DB) {
		for i := range 10 {
			db.Exec(fmt.Sprintf("CREATE TABLE t%d (id int PRIMARY KEY)", i))
		}
		relay := newRelay(t, db, nil)
		conn := databasetest.Open(t, relay.url, patient)
		rowsOf(t, conn, "SELECT 1")
		relay.trips.Store(0)
		rowsOf(t, conn, "SELECT "+query.Parameter(db.Dialect, 1), "text")
		statement := relay.trips.Swap(0)
		schemaOf(t, conn)
		if schema := relay.trips.Load(); statement != 1 || schema != 3 {
			t.Errorf("a statement took %d round trips, and the schema %d", statement, schema)
		}
	})
}

func TestAStatementThatGetsNoTurnSaysSo(t *testing.T) {
	t.Parallel()
	conn := databasetest.Open(t, databasetest.Postgres(t).URL, database.Limits{Timeout: time.Second, Connections: 1})
	var waited error
	_ = conn.Run(t.Context(), query.Statement{SQL: "SELECT 1"}, database.EachRow(func([]any) error {
		waited = run(t, conn, "SELECT 2")
		return nil
	}))
	wantFault(t, waited, database.Busy, "All 1 of")
}
