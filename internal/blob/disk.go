package blob

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"assay/internal/problem"
)

const (
	// drafts is the folder of the files that are being written.
	drafts = ".drafts"
	// A draft that has not grown for this long was left by a process that was killed.
	draftGrace = 24 * time.Hour
)

// publish gives a file its name once fill has succeeded, so that nobody reads a part of one.
func (s *Store) publish(key string, fill func(*os.File) error) error {
	if err := checkKey(key); err != nil {
		return err
	}
	if err := os.MkdirAll(s.Path(drafts), 0o700); err != nil {
		return unsaved(err)
	}
	draft, err := os.CreateTemp(s.Path(drafts), "")
	if err != nil {
		return unsaved(err)
	}
	defer os.Remove(draft.Name())
	if err := fill(draft); err != nil {
		_ = draft.Close()
		if failed, ofDisk := errors.AsType[*fs.PathError](err); ofDisk && failed.Path == draft.Name() {
			return unsaved(err)
		}
		return err
	}
	if err := errors.Join(draft.Sync(), draft.Close(), os.MkdirAll(s.Path(path.Dir(key)), 0o700)); err != nil {
		return unsaved(err)
	}
	if err := os.Rename(draft.Name(), s.Path(key)); err != nil {
		return unsaved(err)
	}
	return s.syncFolders(key)
}

// syncFolders makes the entries that lead to a file outlast a power cut. Windows cannot sync a folder.
func (s *Store) syncFolders(key string) error {
	if runtime.GOOS == "windows" || s.remote != nil {
		return nil
	}
	folder := s.Path(key)
	for range strings.Count(key, "/") + 2 {
		folder = filepath.Dir(folder)
		opened, err := os.Open(folder)
		if err == nil {
			err = errors.Join(opened.Sync(), opened.Close())
		}
		if err != nil {
			return unsaved(err)
		}
	}
	return nil
}

func (s *Store) onDisk(folder string) (files []File, _ error) {
	err := fs.WalkDir(os.DirFS(s.dir), path.Clean(folder), func(key string, entry fs.DirEntry, err error) error {
		var info fs.FileInfo
		if err == nil {
			info, err = entry.Info()
		}
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return nil
		case err != nil:
			return err
		case key == drafts && folder != drafts:
			return fs.SkipDir
		case !info.IsDir():
			files = append(files, File{key, info.Size(), info.ModTime()})
		}
		return nil
	})
	return files, err
}

// Sweep removes abandoned drafts, and the copies of a bucket's files that there is no room for.
func (s *Store) Sweep(now time.Time) error {
	left, err := s.onDisk(drafts)
	for _, f := range left {
		if now.Sub(f.Modified) > draftGrace {
			err = errors.Join(err, os.RemoveAll(s.Path(f.Key)))
		}
	}
	if s.remote == nil {
		return err
	}
	return errors.Join(err, s.shrink(now))
}

func unsaved(err error) error {
	return problem.New("The file could not be saved.", "The server's disk is full, or closed to writing.",
		"Ask whoever runs Assay to free some space, and try again.").See(docsPage).Because(err)
}
