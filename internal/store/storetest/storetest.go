// Package storetest gives tests an empty database of each kind.
package storetest

import (
	"context"
	"crypto/rand"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"assay/internal/store"
)

// Opener opens one database again and again, as separate processes would. Its stores close with the test.
type Opener func() *store.Store

// Each runs a test on SQLite and on Postgres.
func Each(t *testing.T, test func(*testing.T, Opener)) {
	t.Helper()
	for name, database := range map[string]func(testing.TB) Opener{"sqlite": SQLite, "postgres": Postgres} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, database(t))
		})
	}
}

// SQLite returns an empty home's database.
func SQLite(t testing.TB) Opener {
	t.Helper()
	home := t.TempDir()
	return func() *store.Store { return closing(t, store.InHome(home)) }
}

// Postgres returns an empty schema on the server at ASSAY_TEST_POSTGRES_URL, and skips the test without one.
func Postgres(t testing.TB) Opener {
	t.Helper()
	return At(t, PostgresURL(t))
}

// At returns the database at a postgres:// address.
func At(t testing.TB, address string) Opener {
	return func() *store.Store {
		s, err := store.OnPostgres(address)
		if err != nil {
			t.Fatal(err)
		}
		return closing(t, s)
	}
}

// PostgresURL is Postgres as an address, such as ASSAY_DATABASE_URL takes.
func PostgresURL(t testing.TB) string {
	t.Helper()
	address := os.Getenv("ASSAY_TEST_POSTGRES_URL")
	if address == "" {
		t.Skip("ASSAY_TEST_POSTGRES_URL is not set: .ci/postgres starts a server and sets it")
	}
	schema := "test_" + strings.ToLower(rand.Text())
	run := func(statement string) {
		admin, err := pgx.Connect(context.Background(), address)
		if err == nil {
			defer admin.Close(context.Background())
			_, err = admin.Exec(context.Background(), statement)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	run("CREATE SCHEMA " + schema)
	t.Cleanup(func() { run("DROP SCHEMA " + schema + " CASCADE") })
	if strings.Contains(address, "?") {
		return address + "&search_path=" + schema
	}
	return address + "?search_path=" + schema
}

func closing(t testing.TB, s *store.Store) *store.Store {
	t.Cleanup(func() {
		if err := s.Close(); err != nil {
			t.Error(err)
		}
	})
	return s
}

// Relayed returns a postgres:// address that leads to the same database through a relay.
func Relayed(t testing.TB, address string) (string, *Relay) {
	t.Helper()
	u, err := url.Parse(address)
	if err != nil {
		t.Fatal(err)
	}
	relay := NewRelay(t, u.Host)
	u.Host = relay.Address
	return u.String(), relay
}
