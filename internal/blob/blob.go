// Package blob keeps the files that are not caches: in a folder, or in a bucket with a bounded copy on this machine.
//
// A key is a path with slashes, of Assay's own making. A file never changes once it is put, so give each a new key.
package blob

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"time"

	"assay/internal/problem"
)

const docsPage = "docs/deployment.md#files"

// Store is safe for concurrent use, also by several processes.
type Store struct {
	dir string
	// remote is nil when the folder is all there is.
	remote *remote
}

// File is one stored file.
type File struct {
	Key      string
	Size     int64
	Modified time.Time
}

// InFolder returns a store whose files lie under dir. It touches nothing yet.
func InFolder(dir string) *Store { return &Store{dir: dir} }

// OfSource is a key in a source's folder, which is deleted with the source. The first part names the sort of file.
func OfSource(id string, parts ...string) string {
	return path.Join("sources", id, path.Join(parts...))
}

// Put stores what write leaves in an empty file, which write may also read. When Put returns, the file outlasts a
// power cut and every server can read it. If write fails, nothing is stored and Put returns that error.
func (s *Store) Put(ctx context.Context, key string, write func(*os.File) error) error {
	return s.publish(key, func(draft *os.File) error {
		if err := write(draft); err != nil || s.remote == nil {
			return err
		}
		return s.upload(ctx, key, draft)
	})
}

// Copy is Put from a reader.
func (s *Store) Copy(ctx context.Context, key string, from io.Reader) error {
	return s.Put(ctx, key, func(to *os.File) error {
		_, err := io.Copy(to, from)
		return err
	})
}

// Local returns the path of a file on this machine, and downloads it if need be. The file has the same time on every
// server. It stays for an hour at least, so call Local again for each use, or link it into a cache of your own.
// The error of a missing file wraps fs.ErrNotExist.
func (s *Store) Local(ctx context.Context, key string) (string, error) {
	if err := checkKey(key); err != nil {
		return "", err
	}
	if s.remote != nil {
		return s.Path(key), s.fetch(ctx, key)
	}
	if _, err := os.Stat(s.Path(key)); err != nil {
		return "", unreadable(err)
	}
	return s.Path(key), nil
}

// Open is Local, opened for reading.
func (s *Store) Open(ctx context.Context, key string) (*os.File, error) {
	local, err := s.Local(ctx, key)
	if err != nil {
		return nil, err
	}
	file, err := os.Open(local)
	if err != nil {
		return nil, unreadable(err)
	}
	return file, nil
}

// Path is what Local would return. The file need not be there.
func (s *Store) Path(key string) string { return filepath.Join(s.dir, filepath.FromSlash(key)) }

// List returns the files under a folder at any depth, or all for "".
func (s *Store) List(ctx context.Context, folder string) ([]File, error) {
	if s.remote != nil {
		return s.remote.list(ctx, folder)
	}
	files, err := s.onDisk(folder)
	if err != nil {
		return nil, unreadable(err)
	}
	return files, nil
}

// Delete removes a file, or a folder with all under it. One that is not there is no error.
func (s *Store) Delete(ctx context.Context, key string) error {
	if err := checkKey(key); err != nil {
		return err
	}
	if err := os.RemoveAll(s.Path(key)); err != nil || s.remote == nil {
		return err
	}
	return s.remote.delete(ctx, key)
}

// Evict drops this machine's copies of a file or a folder that the bucket held.
func (s *Store) Evict(key string) error {
	if err := checkKey(key); err != nil || s.remote == nil {
		return err
	}
	return os.RemoveAll(s.Path(key))
}

func checkKey(key string) error {
	if _, err := filepath.Localize(key); err != nil || key == "." {
		return fmt.Errorf("%q is not a file's key", key)
	}
	return nil
}

func unreadable(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return problem.New("A stored file is missing.", "It was deleted, or Assay's files were not restored with its database.",
			"Upload it again, or ask whoever runs Assay to restore it.").See(docsPage).Because(err)
	}
	return problem.New("A stored file cannot be read.", "The server's disk is damaged, or closed to reading.",
		"Ask whoever runs Assay to check the disk.").See(docsPage).Because(err)
}
