package database_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgproto3"
	"pgregory.net/rapid"

	"assay/internal/egress"
	"assay/internal/query"
	"assay/internal/source/database"
	"assay/internal/source/database/databasetest"
)

func everyCause(err error) string { return fmt.Sprintf("%v (%v)", err, errors.Unwrap(err)) }

func wantFault(t *testing.T, err error, fault database.Fault, words string) {
	t.Helper()
	if !errors.Is(err, fault) || !strings.Contains(err.Error(), words) {
		t.Errorf("got %s; want %q, saying %q", everyCause(err), fault, words)
	}
}

// fromPage opens an address as a page's, behind a guard that allows what is listed.
func fromPage(t *testing.T, address string, limits database.Limits, allow ...string) *database.Conn {
	t.Helper()
	parsed, err := kinds.Parse(address, database.Page)
	check(t, err)
	guard, err := egress.New(allow)
	check(t, err)
	conn, err := database.Open(parsed, guard, limits)
	check(t, err)
	t.Cleanup(func() { check(t, conn.Close()) })
	return conn
}

func addressAt(kind *database.Kind, where net.Addr) string {
	return kind.Name + "://ann:" + mark + "@" + where.String() + "?database=shop"
}

func TestAServerThatIsNotThere(t *testing.T) {
	t.Parallel()
	for _, kind := range kinds {
		t.Run(kind.Name, func(t *testing.T) {
			t.Parallel()
			ask := func(l net.Listener, limits database.Limits) error {
				return run(t, fromPage(t, addressAt(kind, l.Addr()), limits, "loopback"), "SELECT 1")
			}
			closed := databasetest.Listen(t, nil)
			check(t, closed.Close())
			wantFault(t, ask(closed, patient), database.Down, "Assay cannot connect to "+kind.Title)
			wantFault(t, ask(databasetest.Listen(t, func(net.Conn) {}), patient), database.HungUp, "closed the connection")
			web := databasetest.Listen(t, func(c net.Conn) {
				_, _ = io.WriteString(c, "HTTP/1.1 400 Bad Request\r\n\r\n")
				_ = c.(*net.TCPConn).CloseWrite()
				_, _ = io.Copy(io.Discard, c)
			})
			if err := ask(web, patient); !strings.Contains(fmt.Sprint(err), "another kind") {
				t.Errorf("a web server gave %s", everyCause(err))
			}
			mute := databasetest.Listen(t, func(c net.Conn) { _, _ = io.Copy(io.Discard, c) })
			wantFault(t, ask(mute, database.Limits{Timeout: time.Millisecond}), database.Silent, "no answer")

			guarded := databasetest.Listen(t, func(net.Conn) {})
			err := run(t, fromPage(t, addressAt(kind, guarded.Addr()), patient), "SELECT 1")
			if err == nil || !strings.Contains(err.Error(), "ASSAY_ALLOW_NETWORKS") || guarded.Accepted() > 0 {
				t.Errorf("got %v after %d connections, want the guard's refusal", err, guarded.Accepted())
			}
		})
	}
}

// dialling is a kind whose connections go to a function.
func dialling(kind database.Kind, dial func() (net.Conn, error)) *database.Kind {
	open := kind.Open
	kind.Open = func(a database.Address, s database.Settings) (database.Engine, error) {
		s.Dial = func(context.Context, string, string) (net.Conn, error) { return dial() }
		return open(a, s)
	}
	return &kind
}

func TestADriversErrorNeverRepeatsThePassword(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(r *rapid.T) {
		password := oddPassword(r)
		repeated := rapid.SampledFrom([]string{password, fmt.Sprintf("%q", password), url.QueryEscape(password),
			url.UserPassword("ann", password).String(), "nothing"}).Draw(r, "repeated")
		kind := dialling(*rapid.SampledFrom(kinds).Draw(r, "kind"), func() (net.Conn, error) {
			return nil, &net.DNSError{Err: repeated, IsNotFound: true}
		})
		a, err := kind.Fill(map[string]string{"host": "db", "user": "ann", "database": "shop", "password": password}, database.Operator)
		check(t, err)
		conn, err := database.Open(a, nil, patient)
		check(t, err)
		defer conn.Close()
		_, err = conn.Test(t.Context())
		if printed := everyPrinting(err) + everyPrinting(conn); !errors.Is(err, database.UnknownHost) ||
			strings.Contains(printed, mark) {
			r.Fatal(everyCause(err))
		}
	})
}

func TestErrorsOfARealServer(t *testing.T) {
	t.Parallel()
	databasetest.Each(t, func(t *testing.T, db *databasetest.DB) {
		password := mark + `@:/?#% '"\é`
		user, address := db.User(password)
		db.Exec("CREATE TABLE t (a bigint); INSERT INTO t VALUES (4242424242424242424)")
		db.Exec("CREATE TABLE payroll (a int); GRANT SELECT ON t TO " + user)
		conn := databasetest.Open(t, address, patient)
		wantFault(t, run(t, conn, "SELECT * FROM payroll"), database.Denied, "payroll")
		wantFault(t, run(t, conn, "SELECT lost FROM t"), database.Gone, "lost")
		wantFault(t, run(t, conn, "SELECT a * 100 FROM t"), database.BadValue, "out of range")
		wantFault(t, run(t, databasetest.Open(t, db.URL, patient), "SELECT * FROM lost"), database.Gone, "no longer exists")
		err := run(t, conn, "SELECT no_such_function(1)")
		if err == nil || strings.Contains(err.Error(), "no_such_function") && !errors.Is(err, database.Denied) {
			t.Errorf("got %v", err)
		}

		try := func(address string) error { return run(t, databasetest.Open(t, address, patient), "SELECT 1") }
		wrong := try(strings.Replace(address, mark, mark+"1", 1))
		if wantFault(t, wrong, database.WrongPassword, "password"); strings.Contains(everyPrinting(wrong), mark) {
			t.Error(everyPrinting(wrong))
		}
		wantFault(t, try(strings.Replace(db.URL, db.Name, "absent", 1)), database.NoDatabase, "absent")
		limit := map[query.Dialect]string{query.Postgres: " CONNECTION LIMIT 1",
			query.MariaDB: " WITH MAX_USER_CONNECTIONS 1"}[db.Dialect]
		user, address = db.User(password)
		db.Exec("ALTER USER " + user + limit)
		check(t, try(address))
		wantFault(t, try(address), database.Crowded, "too many connections")
		db.Exec("ALTER USER " + user + map[query.Dialect]string{query.Postgres: " NOLOGIN", query.MariaDB: " ACCOUNT LOCK"}[db.Dialect])
		wantFault(t, try(address), database.NotAdmitted, "locked")
	})
}

// Not parallel, since it sets the environment.
func TestAPageGetsNoneOfTheOperatorsPostgresSettings(t *testing.T) {
	home := t.TempDir()
	check(t, os.WriteFile(filepath.Join(home, ".pgpass"), []byte("*:*:*:*:from-file\n"), 0o600))
	check(t, os.WriteFile(filepath.Join(home, ".pg_service.conf"), []byte("[mine]\nsearch_path=from-service\n"), 0o600))
	for name, value := range map[string]string{"HOME": home, "PGPASSFILE": "", "PGPASSWORD": "",
		"PGSERVICEFILE": "", "PGSERVICE": "mine",
		"PGOPTIONS": "-c role=from-variable", "PGUSER": "from-variable"} {
		t.Setenv(name, value)
	}
	heard := make(chan string, 1)
	server := databasetest.Listen(t, func(c net.Conn) {
		backend := pgproto3.NewBackend(c, c)
		startup, _ := backend.ReceiveStartupMessage()
		backend.Send(&pgproto3.AuthenticationCleartextPassword{})
		_ = backend.Flush()
		password, _ := backend.Receive()
		heard <- fmt.Sprint(startup, password)
	})
	address := "postgres://ann@" + server.Addr().String() + "/shop?sslmode=disable"
	for _, want := range []string{"from-file", "from-variable"} {
		_ = run(t, databasetest.Open(t, address, patient), "SELECT 1")
		if got := <-heard; !strings.HasSuffix(got, "{"+want+"}") {
			t.Errorf("the operator sent %s, want the password %s", got, want)
		}
		_ = run(t, fromPage(t, address, patient, "loopback"), "SELECT 1")
		if got := <-heard; strings.Contains(got, "from-") {
			t.Errorf("a page sent %s", got)
		}
		t.Setenv("PGPASSWORD", "from-variable")
	}
}

func TestAMySQLServerGetsNoLocalFile(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "private")
	check(t, os.WriteFile(file, []byte("private text"), 0o600))
	packet := func(sequence byte, body string) []byte {
		return append([]byte{byte(len(body)), 0, 0, sequence}, body...)
	}
	heard := make(chan []byte, 1)
	server := databasetest.Listen(t, func(c net.Conn) {
		_, _ = c.Write(packet(0, "\x0a8.0.40\x00\x01\x00\x00\x0012345678\x00\x81\x82\x2d\x02\x00\x08\x00\x15"+
			strings.Repeat("\x00", 10)+"123456789012\x00mysql_native_password\x00"))
		mysqlPacket(c)
		_, _ = c.Write(packet(2, "\x00\x00\x00\x02\x00\x00\x00"))
		mysqlPacket(c)
		_, _ = c.Write(packet(1, "\xfb"+file))
		heard <- mysqlPacket(c)
	})
	err := run(t, fromPage(t, addressAt(kinds.Named("mysql"), server.Addr()), patient, "loopback"), "SELECT 1")
	if got := <-heard; err == nil || string(got) != string(packet(2, "")) {
		t.Errorf("got %v, and the server got %q in place of an empty file", err, got)
	}
}
