// Package cache keeps immutable DuckDB files and small records about them. Everything is written under
// a temporary name and published by rename, so several processes can share one folder.
package cache

import (
	"bytes"
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"assay/internal/problem"
)

// Store is one organization's part of a cache folder.
type Store struct{ dir string }

// Open returns the organization's store under dir, and makes it if need be.
func Open(dir, organization string) (*Store, error) {
	if dir == "" || organization == "" {
		return nil, errors.New("a cache needs a folder and an organization")
	}
	dir, err := filepath.Abs(filepath.Join(dir, Key(organization)))
	// DuckDB takes what follows for a URL's query, and puts its log in a folder that does not exist.
	if strings.Contains(strings.TrimPrefix(dir, filepath.VolumeName(dir)), "?") {
		return nil, problem.New("Assay cannot write to its cache.", "The cache's path holds a question mark, which the database engine cannot write under.",
			"Set ASSAY_HOME to a folder with no question mark in its path.")
	}
	if err == nil {
		err = os.MkdirAll(dir, 0o700)
	}
	if err != nil {
		return nil, Unwritable(err)
	}
	return &Store{dir}, nil
}

// Key digests everything that a cached thing depends on into a name. Parts are plain values.
func Key(parts ...any) string {
	digest := sha256.New()
	for _, part := range parts {
		fmt.Fprintf(digest, "%#v\n", part)
	}
	return hex.EncodeToString(digest.Sum(nil)[:16])
}

// Path returns where the database with this key lies once it is published.
func (s *Store) Path(key string) string { return filepath.Join(s.dir, key+databaseSuffix) }

// Has reports whether the database with this key is published.
func (s *Store) Has(key string) bool { return use(s.Path(key)) }

// Build returns the path of the database with this key, and calls fill to make it when there is none.
func (s *Store) Build(ctx context.Context, key string, fill func(context.Context, *sql.DB) error) (string, error) {
	if s.Has(key) {
		return s.Path(key), nil
	}
	draft, err := s.Draft()
	if err != nil {
		return "", err
	}
	defer draft.Discard()
	if err := fill(ctx, draft.DB); err != nil {
		return "", err
	}
	return draft.Publish(ctx, key)
}

// Load reads the record with this key, and reports whether there is a sound one.
func (s *Store) Load(key string, record any) bool {
	text, err := os.ReadFile(s.recordPath(key))
	return err == nil && use(s.recordPath(key)) && IsSound(bytes.NewReader(text), int64(len(text))) &&
		json.Unmarshal(text[:len(text)-ChecksumSize], record) == nil
}

// Save writes a record as JSON and a checksum, in place of any with the same key.
func (s *Store) Save(key string, record any) error {
	text, err := json.Marshal(record)
	if err != nil {
		return err
	}
	file, err := os.CreateTemp(s.dir, draftPrefix)
	if err != nil {
		return Unwritable(err)
	}
	defer os.Remove(file.Name())
	_, err = file.Write(WithChecksum(text))
	if err = errors.Join(err, file.Close()); err == nil {
		err = os.Rename(file.Name(), s.recordPath(key))
	}
	if err != nil {
		return Unwritable(err)
	}
	return nil
}

func (s *Store) recordPath(key string) string { return filepath.Join(s.dir, key+".json") }

const databaseSuffix = ".duckdb"

// Unwritable is the error for a cache that cannot be written to.
func Unwritable(err error) error {
	return problem.New("Assay cannot write to its cache.", fmt.Sprintf("The system said: %v.", err),
		"Free some disk space, or set ASSAY_HOME to a folder that you can write to.").Because(err)
}
