package store_test

import (
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"assay/internal/store"
	"assay/internal/store/storetest"
)

// Its name sorts before that of the table that it refers to, and its first row refers to its second.
const oddTable = `CREATE TABLE an_odd_one (id TEXT PRIMARY KEY, organization TEXT REFERENCES organizations (id),
	parent TEXT REFERENCES an_odd_one (id), is_on BOOLEAN, at TIMESTAMP, content BYTEA, share DOUBLE PRECISION, big BIGINT)`

func TestAMoveCopiesAnyTableWholeOrNothing(t *testing.T) {
	t.Parallel()
	home, target := t.TempDir(), storetest.Postgres(t)()
	source := store.InHome(home)
	defer source.Close()
	run := func(s *store.Store, statement string, args ...any) {
		t.Helper()
		if _, err := s.Change(t.Context(), statement, args...); err != nil {
			t.Fatal(err, errors.Unwrap(err))
		}
	}
	at := time.Date(2025, 1, 15, 7, 0, 0, 123000, time.FixedZone("", 7*3600))
	run(source, oddTable)
	run(source, "INSERT INTO organizations (id, name, created_at) VALUES ('o', 'Ünï', $1)", at)
	run(source,
		"INSERT INTO an_odd_one VALUES ('a', 'o', 'b', $1, $2, $3, 1, 9007199254740993), ('b', 'o', NULL, $4, NULL, $5, 0.5, NULL)",
		true, at, []byte{0, 255}, false, []byte{})
	move := func(also func() error) ([]store.Moved, error) {
		m, err := store.BeginMove(t.Context(), home, target)
		if err != nil {
			return nil, err
		}
		defer m.Close()
		return m.Commit(t.Context(), func(store.Querier, *sql.Tx) error { return also() })
	}
	refused := func(says string, also func() error) {
		t.Helper()
		_, err := move(also)
		wantError(t, err, says, "postgres://")
	}
	nothing := func() error { return nil }

	refused("an_odd_one", nothing) // Postgres lacks it.
	run(target, oddTable)
	unlock, err := source.Lock(t.Context(), "runner-1")
	if err != nil {
		t.Fatal(err)
	}
	refused("A server is running", nothing)
	unlock()
	refused("cut off", func() error { return errors.New("cut off") })
	refused("The home changed", func() error {
		_, err := source.Change(t.Context(), "UPDATE organizations SET name = 'Ünï 2'")
		return err
	})
	_ = source.Close()

	before, _ := os.ReadFile(filepath.Join(home, store.FileName))
	if moved, err := move(nothing); err != nil || !slices.Contains(moved, store.Moved{Table: "an_odd_one", Rows: 2}) {
		t.Fatal(moved, err, errors.Unwrap(err))
	}
	rows, err := store.Rows(t.Context(), target, func(row *string) []any { return []any{row} },
		"SELECT t::text || o.name FROM an_odd_one t, organizations o ORDER BY t.id")
	const want = `[(a,o,b,t,"2025-01-15 00:00:00.000123","\\x00ff",1,9007199254740993)Ünï 2 (b,o,,f,,"\\x",0.5,)Ünï 2]`
	if fmt.Sprint(rows) != want {
		t.Errorf("Postgres has %s, %v", rows, err)
	}
	if after, _ := os.ReadFile(filepath.Join(home, store.FileName)); !slices.Equal(before, after) {
		t.Error("the home's database changed")
	}
	refused("Postgres is not empty", nothing)
}
