package cache

import (
	"os"
	"path/filepath"
	"strings"
	"time"
)

const (
	retiredSuffix = ".retired"
	// Another process may have just found a database and not yet opened it, so removal waits.
	retiredGrace = time.Hour
	// A draft this old was left by a process that was killed.
	draftGrace = 24 * time.Hour
	// Nothing tells the cache that a file was deleted or a catalog outdated, so what goes unused is removed.
	unusedGrace = 30 * 24 * time.Hour
)

// use reports whether a file exists, and keeps it from the sweep. It writes at most once a day.
func use(path string) bool {
	info, err := os.Stat(path)
	if err == nil && time.Since(info.ModTime()) > 24*time.Hour {
		_ = os.Chtimes(path, time.Time{}, time.Now())
	}
	return err == nil
}

// Retire marks a database as superseded, so that a later Sweep removes it and its record.
// Like the rest of the housekeeping it cannot fail: the worst outcome is a file too many.
func (s *Store) Retire(key string) { _ = os.WriteFile(s.retiredPath(key), nil, 0o600) }

// Keep undoes Retire.
func (s *Store) Keep(key string) { _ = os.Remove(s.retiredPath(key)) }

// Sweep removes what was retired, abandoned or last used long before now.
func (s *Store) Sweep(now time.Time) {
	entries, _ := os.ReadDir(s.dir)
	for _, entry := range entries {
		key, retired := strings.CutSuffix(entry.Name(), retiredSuffix)
		switch {
		case retired && isOlder(entry, now.Add(-retiredGrace)):
			// Windows refuses while the file is open. The mark then stays for the next sweep.
			if os.RemoveAll(s.Path(key)) == nil {
				_ = os.Remove(s.recordPath(key))
				s.Keep(key)
			}
		case strings.HasPrefix(entry.Name(), draftPrefix) && isOlder(entry, now.Add(-draftGrace)), !retired && isOlder(entry, now.Add(-unusedGrace)):
			_ = os.RemoveAll(filepath.Join(s.dir, entry.Name()))
		}
	}
}

func (s *Store) retiredPath(key string) string { return filepath.Join(s.dir, key+retiredSuffix) }

func isOlder(entry os.DirEntry, than time.Time) bool {
	info, err := entry.Info()
	return err == nil && info.ModTime().Before(than)
}
