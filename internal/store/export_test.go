package store_test

import (
	"database/sql"
	"os"
	"path/filepath"
	"testing"

	"github.com/pressly/goose/v3"

	"assay/internal/store"
	"assay/internal/store/storetest"
)

func TestAnUpgradeOfPostgresKeepsItAsItWas(t *testing.T) {
	t.Parallel()
	address, home := storetest.PostgresURL(t), t.TempDir()
	db, _ := sql.Open("pgx", address)
	defer db.Close()
	earlier, _ := goose.NewProvider(goose.DialectPostgres, db, os.DirFS("migrations"))
	if _, err := earlier.UpTo(t.Context(), store.Version-1); err != nil {
		t.Fatal(err)
	}
	if _, err := db.Exec("INSERT INTO organizations VALUES ('o', 'Kept', now())"); err != nil {
		t.Fatal(err)
	}
	if _, _, err := storetest.At(t, address)().CopiedWith(nil, filepath.Join(home, "missing")).Lend(t.Context()); err == nil {
		t.Error("it was upgraded with no copy")
	}
	expect(t, storetest.At(t, address)().CopiedWith(nil, home), "SELECT name FROM organizations", "Kept")
	if err := os.Rename(filepath.Join(home, "before-upgrade.db"), filepath.Join(home, store.FileName)); err != nil {
		t.Fatal(err)
	}
	back := store.InHome(home)
	defer back.Close()
	if format, err := back.Snapshot(t.Context(), filepath.Join(home, "copy")); err != nil || format != store.Version-1 {
		t.Errorf("the copy has format %d: %v", format, err)
	}
	expect(t, back, "SELECT name FROM organizations", "Kept")
}
