package backup

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// Schedule keeps the latest backups in a folder.
type Schedule struct {
	Folder string
	Every  time.Duration
	Keep   int
}

const nameLayout = "assay-20060102-150405Z.zip"

// NameAt is what a backup made at some time is called.
func NameAt(now time.Time) string { return now.UTC().Format(nameLayout) }

// Run makes a backup if one is due, and only then removes the oldest. The folder's names are its whole state, so a
// restart neither skips a turn nor adds one.
func (s Schedule) Run(ctx context.Context, h Home, now time.Time) error {
	if err := os.MkdirAll(s.Folder, 0o700); err != nil {
		return systemSaid(err)
	}
	entries, err := os.ReadDir(s.Folder)
	if err != nil {
		return systemSaid(err)
	}
	var names []string
	var latest time.Time
	for _, entry := range entries {
		if made, err := time.Parse(nameLayout, entry.Name()); err == nil && !made.After(now) {
			names, latest = append(names, entry.Name()), made
		} else if info, err := entry.Info(); err == nil && strings.HasPrefix(entry.Name(), ".assay-") && now.Sub(info.ModTime()) > 24*time.Hour {
			_ = os.Remove(filepath.Join(s.Folder, entry.Name())) // left by a process that was killed
		}
	}
	if now.Sub(latest) < s.Every {
		return nil
	}
	if _, err := h.Write(ctx, filepath.Join(s.Folder, NameAt(now)), false, now); err != nil {
		return err
	}
	for _, name := range names[:max(len(names)+1-max(s.Keep, 1), 0)] {
		err = errors.Join(err, os.Remove(filepath.Join(s.Folder, name)))
	}
	return err
}
