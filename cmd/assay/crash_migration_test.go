package main

import (
	"database/sql"
	"errors"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/pressly/goose/v3"

	"assay/internal/api/apitest"
	"assay/internal/store"
)

func TestRandomKillsDuringAMigrationLoseNothing(t *testing.T) {
	t.Parallel()
	s, random := apitest.Start(t, apitest.Options{Empty: true}), rand.New(rand.NewPCG(*killSeed, 1))
	var moments [][2]int64
	for range max(*kills/4, 1) {
		home, from := t.TempDir(), 1+random.Int64N(store.Version-1)
		writeFormat(t, filepath.Join(home, store.FileName), from)
		moments = append(moments, [2]int64{from, killAtFormat(t, home, from+random.Int64N(store.Version-from+1))})

		server := s.HandOver("ASSAY_HOME=" + home)
		server.As(s.Stranger).DoAt(http.MethodGet, "/healthz", nil).OK()
		server.Kill()
		for file, want := range map[string]int64{store.FileName: store.Version, "before-upgrade.db": from} {
			if format, kept := inspect(t, filepath.Join(home, file)); format != want || kept != 42 {
				t.Errorf("after a kill at %v, %s has the format %d and the revision %d", moments[len(moments)-1], file, format, kept)
			}
		}
	}
	t.Logf("from and at the formats %v", moments)
}

func openFile(t *testing.T, path string) *sql.DB {
	t.Helper()
	db, err := sql.Open("sqlite", "file:"+path+"?_pragma=busy_timeout(10000)&_pragma=journal_mode(WAL)")
	if err != nil {
		t.Fatal(err)
	}
	return db
}

// writeFormat makes the database of an earlier release, with a row that every format has room for.
func writeFormat(t *testing.T, path string, format int64) {
	t.Helper()
	db := openFile(t, path)
	provider, err := goose.NewProvider(goose.DialectSQLite3, db, os.DirFS("../../internal/store/migrations"))
	if err == nil {
		_, err = provider.UpTo(t.Context(), format)
	}
	if err == nil {
		_, err = db.Exec("INSERT INTO verified_revisions VALUES ('local', 42)")
	}
	if err = errors.Join(err, db.Close()); err != nil {
		t.Fatal(err)
	}
}

const formatSQL = "SELECT max(version_id) FROM goose_db_version"

// killAtFormat kills a server once its upgrade has begun and has come to a format. It returns the format that was left.
func killAtFormat(t *testing.T, home string, format int64) (reached int64) {
	t.Helper()
	path := filepath.Join(home, store.FileName)
	server := exec.CommandContext(t.Context(), "assay", "serve", "--listen", "127.0.0.1:0", "--home", home)
	server.Env = []string{"PATH=" + os.Getenv("PATH")}
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	db := openFile(t, path)
	defer db.Close()
	for deadline := time.Now().Add(2 * time.Minute); reached < format && time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		if _, err := os.Stat(path + ".lock"); err == nil {
			_ = db.QueryRow(formatSQL).Scan(&reached) // The next look makes up for a failure.
		}
	}
	_ = server.Process.Kill()
	_ = server.Wait() // it reports the signal
	if err := db.QueryRow(formatSQL).Scan(&reached); err != nil || reached < format {
		t.Fatalf("the upgrade came to %d: %v", reached, err)
	}
	return reached
}

func inspect(t *testing.T, path string) (format, revision int64) {
	t.Helper()
	db := openFile(t, path)
	err := db.QueryRow("SELECT ("+formatSQL+"), revision FROM verified_revisions").Scan(&format, &revision)
	if err = errors.Join(err, db.Close(), store.Examine(t.Context(), path)); err != nil {
		t.Fatal(err)
	}
	return format, revision
}
