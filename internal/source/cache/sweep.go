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
)

// Retire marks a database as superseded, so that a later Sweep removes it and its record.
// Like the rest of the housekeeping it cannot fail: the worst outcome is a file too many.
func (s *Store) Retire(key string) { _ = os.WriteFile(s.retiredPath(key), nil, 0o600) }

// Keep undoes Retire.
func (s *Store) Keep(key string) { _ = os.Remove(s.retiredPath(key)) }

// Sweep removes the databases that were retired, and the drafts that were abandoned, long before now.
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
		case strings.HasPrefix(entry.Name(), draftPrefix) && isOlder(entry, now.Add(-draftGrace)):
			_ = os.RemoveAll(filepath.Join(s.dir, entry.Name()))
		}
	}
}

func (s *Store) retiredPath(key string) string { return filepath.Join(s.dir, key+retiredSuffix) }

func isOlder(entry os.DirEntry, than time.Time) bool {
	info, err := entry.Info()
	return err == nil && info.ModTime().Before(than)
}
