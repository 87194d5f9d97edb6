package backup_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"assay/internal/api/apitest"
	"assay/internal/app"
	"assay/internal/auth"
	"assay/internal/backup"
	"assay/internal/store"
)

func TestMain(m *testing.M) { apitest.Main(m) }

var keepHome = flag.Bool("keep-home", false, "add a home of the present format to testdata/homes")

const (
	word     = "Northumbria"
	password = "a long and unusual phrase"
)

var reaching = app.Serving{AllowNetworks: []string{"loopback"}}

// furnish fills the first organization as an admin who has a password.
func furnish(t *testing.T, s *apitest.Server) apitest.Furniture {
	owner, err := s.Accounts.AddMember(t.Context(), auth.FirstOrganization,
		auth.Newcomer{Name: "Owner", Email: "owner@example.com", Password: password, Role: auth.Admin})
	must(t, err)
	return s.SignIn(owner).Furnish(word)
}

// wantWhole starts a server on what was restored.
func wantWhole(t *testing.T, o apitest.Options, f apitest.Furniture) {
	t.Helper()
	o.Empty = true
	s := apitest.Start(t, o)
	s.Stranger.Post("/sign-in", map[string]string{"email": "owner@example.com", "password": password}).OK()
	owner, err := s.Accounts.CallerOf(t.Context(), f.Organization, f.Admin)
	must(t, err)
	s.SignIn(owner).WantFurniture(f, word)
	if opened, err := s.DropOldKeys(t.Context()); err != nil || opened.Current == 0 || len(opened.Unread) > 0 {
		t.Errorf("the secrets: %+v, %v", opened, err)
	}
}

// Each release adds a home with -keep-home, and none is ever changed or removed.
func TestTheHomesOfEarlierReleasesOpenWhole(t *testing.T) {
	t.Parallel()
	if *keepHome {
		keep(t, filepath.Join("testdata", "homes", fmt.Sprint("format-", store.Version)))
	}
	archives, _ := filepath.Glob(filepath.Join("testdata", "homes", "*.zip"))
	if len(archives) == 0 {
		t.Fatal("there is no home in testdata/homes")
	}
	for _, archive := range archives {
		t.Run(filepath.Base(archive), func(t *testing.T) {
			t.Parallel()
			var f apitest.Furniture
			text, err := os.ReadFile(strings.TrimSuffix(archive, ".zip") + ".json")
			must(t, err)
			must(t, json.Unmarshal(text, &f))
			settings := app.Settings{Home: t.TempDir()}
			m, _, err := app.Restore(t.Context(), settings, nil, archive, backup.Key{})
			must(t, err)
			// A day has passed, however long ago it was made, so nothing in it has expired.
			late := time.Since(m.Made) - 24*time.Hour
			wantWhole(t, apitest.Options{Settings: settings,
				Serving: app.Serving{Now: func() time.Time { return time.Now().Add(-late) }}}, f)
			if _, err := os.Stat(filepath.Join(settings.Home, "before-upgrade.db")); (err == nil) != (m.Format < store.Version) {
				t.Errorf("the copy from before the upgrade: %v", err)
			}
		})
	}
}

func keep(t *testing.T, name string) {
	s := apitest.Start(t, apitest.Options{Serving: reaching})
	text, err := json.MarshalIndent(furnish(t, s), "", "  ")
	must(t, err)
	h, err := app.HomeToBackUp(app.Settings{Home: s.Home}, nil)
	must(t, err)
	must(t, os.MkdirAll(filepath.Dir(name), 0o755))
	_, err = h.Write(t.Context(), name+".zip", true, time.Now())
	must(t, err)
	must(t, os.WriteFile(name+".json", append(text, '\n'), 0o644))
}

func TestANewerHomeIsRefusedUntouched(t *testing.T) {
	t.Parallel()
	newer := open(t, t.TempDir())
	_, err := newer.store.Change(t.Context(), "INSERT INTO goose_db_version (version_id, is_applied) VALUES ($1, TRUE)",
		store.Version+1)
	must(t, err)
	must(t, newer.store.Close())
	path := filepath.Join(newer.Path, store.FileName)
	before, err := os.ReadFile(path)
	must(t, err)
	_, err = app.NewServer(t.Context(), app.Settings{Home: newer.Path}, app.Serving{})
	if after, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), "newer release") || !bytes.Equal(before, after) {
		t.Errorf("it gave %v, and the database is as it was: %v", err, bytes.Equal(before, after))
	}
}

func TestAServerBacksItselfUp(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	apitest.Start(t, apitest.Options{Serving: app.Serving{Backups: backup.Schedule{Folder: folder, Every: time.Hour, Keep: 1}}})
	var made []string
	apitest.Eventually(t, "the backup", func() bool {
		made, _ = filepath.Glob(filepath.Join(folder, "assay-*.zip"))
		return len(made) == 1
	})
	_, _, err := app.Restore(t.Context(), app.Settings{Home: t.TempDir()}, nil, made[0], backup.Key{IsLost: true})
	must(t, err)
}
