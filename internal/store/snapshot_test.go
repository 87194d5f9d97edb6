package store

import (
	"database/sql"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/pressly/goose/v3"
)

func TestAnUpgradeKeepsTheDatabaseAsItWas(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	db, _ := sql.Open("sqlite", sqliteFile(filepath.Join(home, FileName)).address())
	files, _ := fs.Sub(migrations, "migrations")
	earlier, _ := goose.NewProvider(goose.DialectSQLite3, db, files)
	if _, err := earlier.UpTo(t.Context(), 2); err != nil || db.Close() != nil {
		t.Fatal(err)
	}
	s := InHome(home)
	defer s.Close()
	if err := s.Read(t.Context(), func(*sql.DB) error { return nil }); err != nil {
		t.Fatal(err)
	}
	back := t.TempDir()
	if err := os.Rename(filepath.Join(home, beforeMigration), filepath.Join(back, FileName)); err != nil {
		t.Fatal(err)
	}
	for folder, want := range map[string]int64{home: Version, back: 2} {
		if got, err := InHome(folder).Snapshot(t.Context(), filepath.Join(t.TempDir(), "copy")); err != nil || got != want {
			t.Errorf("the format is %d, and not %d: %v", got, want, err)
		}
	}
}
