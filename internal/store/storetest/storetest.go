// Package storetest gives tests an empty database of each kind.
package storetest

import (
	"crypto/rand"
	"database/sql"
	"os"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"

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
	address := os.Getenv("ASSAY_TEST_POSTGRES_URL")
	if address == "" {
		t.Skip("ASSAY_TEST_POSTGRES_URL is not set: .ci/postgres starts a server and sets it")
	}
	config, err := pgx.ParseConfig(address)
	if err != nil {
		t.Fatal(err)
	}
	schema := "test_" + strings.ToLower(rand.Text())
	config.RuntimeParams["search_path"] = schema
	admin := stdlib.OpenDB(*config)
	if _, err := admin.ExecContext(t.Context(), "CREATE SCHEMA "+schema); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		defer admin.Close()
		if _, err := admin.Exec("DROP SCHEMA " + schema + " CASCADE"); err != nil {
			t.Error(err)
		}
	})
	return func() *store.Store {
		return closing(t, store.OnPostgres(func() (*sql.DB, error) { return stdlib.OpenDB(*config), nil }))
	}
}

func closing(t testing.TB, s *store.Store) *store.Store {
	t.Cleanup(func() {
		if err := s.Close(); err != nil {
			t.Error(err)
		}
	})
	return s
}
