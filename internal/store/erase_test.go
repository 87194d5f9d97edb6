package store_test

import (
	"slices"
	"testing"

	"assay/internal/store"
	"assay/internal/store/storetest"
)

func TestEveryTableIsDeletedWithItsOrganizationOrIsNobodys(t *testing.T) {
	t.Parallel()
	s := storetest.SQLite(t)()
	if _, _, err := s.Lend(t.Context()); err != nil {
		t.Fatal(err)
	}
	tables, err := store.Rows(t.Context(), s, func(r *[2]string) []any { return []any{&r[0], &r[1]} },
		`SELECT t.name, coalesce(f."table", '') FROM sqlite_schema t LEFT JOIN pragma_foreign_key_list(t.name) f
		WHERE t.type = 'table' AND t.name NOT IN ('goose_db_version', 'sqlite_sequence')`)
	if err != nil || len(tables) == 0 {
		t.Fatal(err)
	}
	nobodys := []string{"organizations", "deleted_organizations", "installation", "password_attempts"}
	deleted := store.OrganizationTables()
	for _, row := range tables {
		at, parent := slices.Index(deleted, row[0]), slices.Index(deleted, row[1])
		if (at >= 0) == slices.Contains(nobodys, row[0]) {
			t.Errorf("the table %s needs an organization column in its CREATE TABLE, or a place among those that are nobody's", row[0])
		}
		if parent >= 0 && parent < at {
			t.Errorf("%s is deleted before %s, which refers to it", row[1], row[0])
		}
	}
}
