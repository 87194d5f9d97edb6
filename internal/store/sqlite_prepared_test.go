package store_test

import (
	"database/sql"
	"fmt"
	"slices"
	"testing"

	"assay/internal/store"
)

func TestAKeptStatementRunsWithinItselfAndAfterAFailure(t *testing.T) {
	t.Parallel()
	s, ctx := store.InHome(t.TempDir()), t.Context()
	defer s.Close()
	const add = "INSERT INTO verified_revisions VALUES ($1, $2)"
	const above = "SELECT revision FROM verified_revisions WHERE revision > $1 ORDER BY 1"
	for i, organization := range []string{"a", "a", "b", "c"} {
		if _, err := s.Change(ctx, add, organization, i); (err != nil) != (i == 1) {
			t.Fatalf("insert %d: %v", i, err)
		}
	}
	var seen []int
	err := s.Write(ctx, func(tx *sql.Tx) error {
		outer, err := tx.QueryContext(ctx, above, -1)
		if err != nil {
			return err
		}
		defer outer.Close()
		for outer.Next() {
			var least int
			if err := outer.Scan(&least); err != nil {
				return err
			}
			// More texts than are kept pass meanwhile.
			for i := range 200 {
				if _, err := tx.ExecContext(ctx, fmt.Sprint("SELECT ", i)); err != nil {
					return err
				}
			}
			inner, err := store.Collect(ctx, tx, func(n *int) []any { return []any{n} }, above, least)
			if err != nil {
				return err
			}
			seen = append(append(seen, least), inner...)
		}
		return outer.Err()
	})
	if want := []int{0, 2, 3, 2, 3, 3}; err != nil || !slices.Equal(seen, want) {
		t.Errorf("got %v, %v; want %v", seen, err, want)
	}
}
