package backup_test

import (
	"archive/zip"
	"bytes"
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"assay/internal/backup"
	"assay/internal/blob"
	"assay/internal/secret"
	"assay/internal/store"
)

var noon = time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type install struct {
	backup.Home
	store *store.Store
	files *blob.Store
}

func open(t *testing.T, path string) install {
	db := store.InHome(path)
	i := install{backup.Home{Path: path, Store: db}, db, blob.InFolder(filepath.Join(path, backup.FilesFolder))}
	t.Cleanup(func() { _ = i.store.Close() })
	return i
}

// replace does as an upload does: it stores a file, then points a row at it, and only then deletes the one before.
func (i install) replace(t *testing.T, n int) error {
	name := fmt.Sprint("sources/a/", n)
	if err := i.files.Copy(t.Context(), name, strings.NewReader(name)); err != nil {
		return err
	}
	_, err := i.store.Change(t.Context(),
		"INSERT INTO organizations (id, name, created_at) VALUES ('o', $1, $2) ON CONFLICT (id) DO UPDATE SET name = $1", name, noon)
	if err != nil {
		return err
	}
	return i.files.Delete(t.Context(), fmt.Sprint("sources/a/", n-1))
}

func (i install) expectWhole(t *testing.T) {
	t.Helper()
	var name string
	must(t, i.store.Read(t.Context(), func(db *sql.DB) error {
		return db.QueryRow("SELECT name FROM organizations, pragma_journal_mode WHERE journal_mode = 'wal'").Scan(&name)
	}))
	if text, err := os.ReadFile(i.files.Path(name)); err != nil || string(text) != name {
		t.Errorf("the file %s holds %q: %v", name, text, err)
	}
}

func TestABackupAmidWritesRestoresWhole(t *testing.T) {
	t.Parallel()
	live := open(t, t.TempDir())
	must(t, live.replace(t, 0))
	for n := range 5 {
		var writing sync.WaitGroup
		writing.Go(func() {
			if err := live.replace(t, n+1); err != nil {
				t.Error(err)
			}
		})
		archive, fresh := filepath.Join(t.TempDir(), "a.zip"), open(t, t.TempDir())
		_, err := live.Write(t.Context(), archive, false, noon)
		writing.Wait()
		must(t, err)
		_, err = fresh.Restore(t.Context(), archive, backup.Key{})
		must(t, err)
		fresh.expectWhole(t)
	}
}

func TestRestoringNeedsTheKeyAndASoundArchive(t *testing.T) {
	t.Parallel()
	live, folder := open(t, t.TempDir()), t.TempDir()
	must(t, live.replace(t, 0))
	keeper, _ := secret.New(live.Path, nil)
	sealed, err := keeper.Seal("o", "test", "the password")
	must(t, err)
	key, _ := os.ReadFile(live.KeyFile())
	in := func(name string) string { return filepath.Join(folder, name) }
	for name, withKey := range map[string]bool{"plain": false, "keyed": true} {
		_, err := live.Write(t.Context(), in(name), withKey, noon)
		must(t, err)
	}
	whole, _ := os.ReadFile(in("keyed"))
	if plain, _ := os.ReadFile(in("plain")); bytes.Contains(plain, []byte(secret.FileName)) {
		t.Error("the key went into a plain backup")
	}
	must(t, os.WriteFile(in("cut"), whole[:len(whole)/2], 0o600))
	must(t, os.WriteFile(in("changed"), bytes.Replace(whole, []byte("sources/a/0PK"), []byte("sources/a/9PK"), 1), 0o600))
	for name, entries := range map[string][]string{"newer": {"backup.json", `{"format": 9999}`}, "astray": {"backup.json", "{}", "../out", "x"}} {
		var text bytes.Buffer
		zipped := zip.NewWriter(&text)
		for i := 0; i < len(entries); i += 2 {
			entry, _ := zipped.Create(entries[i])
			_, _ = entry.Write([]byte(entries[i+1]))
		}
		must(t, zipped.Close())
		must(t, os.WriteFile(in(name), text.Bytes(), 0o600))
	}
	for _, c := range []struct {
		archive string
		key     backup.Key
		refusal string
	}{
		{"plain", backup.Key{File: key}, ""}, {"keyed", backup.Key{}, ""}, {"plain", backup.Key{IsLost: true}, ""},
		{"plain", backup.Key{}, "need their key"}, {"plain", backup.Key{File: bytes.Repeat([]byte("k"), 40)}, "not the one"},
		{"cut", backup.Key{}, "damaged"}, {"changed", backup.Key{}, "checksum"}, {"newer", backup.Key{}, "newer"},
		{"astray", backup.Key{}, "damaged"}, {"absent", backup.Key{}, "missing"},
	} {
		fresh := open(t, t.TempDir())
		_, err := fresh.Restore(t.Context(), in(c.archive), c.key)
		if left, _ := os.ReadDir(fresh.Path); c.refusal != "" {
			if err == nil || !strings.Contains(err.Error(), c.refusal) || len(left) > 0 {
				t.Errorf("%s left %v: %v", c.archive, left, err)
			}
			continue
		}
		must(t, err)
		fresh.expectWhole(t)
		keeper, _ := secret.New(fresh.Path, nil)
		if plain, _ := keeper.Open("o", "test", sealed); (plain == "the password") == c.key.IsLost {
			t.Errorf("%s gave the secret %q", c.archive, plain)
		}
	}
	if _, err := live.Restore(t.Context(), in("keyed"), backup.Key{}); err == nil {
		t.Error("a home in use was overwritten")
	}
	if _, err := live.Write(t.Context(), in("keyed"), false, noon); err == nil {
		t.Error("an archive was overwritten")
	}
}

func TestAScheduleKeepsTheLatest(t *testing.T) {
	t.Parallel()
	live, s := open(t, t.TempDir()), backup.Schedule{Folder: t.TempDir(), Every: 24 * time.Hour, Keep: 2}
	must(t, live.replace(t, 0))
	must(t, os.WriteFile(filepath.Join(s.Folder, "notes.txt"), nil, 0o600))
	for _, hours := range []time.Duration{0, 1, 24, 30, 50} {
		must(t, s.Run(t.Context(), live.Home, noon.Add(hours*time.Hour)))
	}
	if s.Run(t.Context(), backup.Home{Path: t.TempDir()}, noon.Add(100*time.Hour)) == nil {
		t.Error("an empty home was backed up")
	}
	const want = "[- assay-20260302-120000Z.zip - assay-20260303-140000Z.zip - notes.txt]"
	if left, _ := os.ReadDir(s.Folder); fmt.Sprint(left) != want {
		t.Errorf("the folder holds %v", left)
	}
}
