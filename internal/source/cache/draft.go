package cache

import (
	"context"
	"database/sql"
	"errors"
	"os"
	"path/filepath"

	"assay/internal/duck"
	"assay/internal/sqltree"
)

const draftPrefix = "draft-"

// Draft is a database being built, which no other process can see.
type Draft struct {
	// DB has one connection, whose unqualified tables are the draft's.
	DB *sql.DB
	// Dir is a folder for scratch files. It goes when the draft is discarded.
	Dir   string
	store *Store
}

// Draft starts an empty database, for a caller that learns the key only later. The caller discards it.
func (s *Store) Draft() (*Draft, error) { return s.draft("") }

// SmallDraft is Draft for a few rows. Its file takes tens of kilobytes, where the usual one takes hundreds.
func (s *Store) SmallDraft() (*Draft, error) { return s.draft(", BLOCK_SIZE 16384") }

// SortedDraft is Draft for sorted rows. A look-up reads whole groups of rows, so these are about a quarter of the usual size.
func (s *Store) SortedDraft() (*Draft, error) { return s.draft(", ROW_GROUP_SIZE 32768") }

func (s *Store) draft(attachOptions string) (*Draft, error) {
	dir, err := os.MkdirTemp(s.dir, draftPrefix)
	if err != nil {
		return nil, Unwritable(err)
	}
	draft := &Draft{Dir: dir, store: s}
	// Past the memory limit a build spills into its own folder.
	draft.DB, err = duck.Open(duck.Settings{"memory_limit": "1GB", "temp_directory": filepath.Join(dir, "spill")})
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	draft.DB.SetMaxOpenConns(1)
	if _, err := draft.DB.Exec("ATTACH " + sqltree.QuoteText(draft.path()) + " AS draft (" + duck.NoLog + attachOptions + "); USE draft"); err != nil {
		draft.Discard()
		return nil, Unwritable(err)
	}
	return draft, nil
}

func (d *Draft) path() string { return filepath.Join(d.Dir, "draft"+databaseSuffix) }

// Publish closes the database and gives it its lasting name. When another process published the same
// key first, that file stays, so a name never stands for two files.
func (d *Draft) Publish(ctx context.Context, key string) (string, error) {
	// Closing would write the file too, but would not report a full disk.
	_, err := d.DB.ExecContext(ctx, "CHECKPOINT draft")
	if err = errors.Join(err, d.DB.Close()); ctx.Err() != nil {
		return "", ctx.Err()
	}
	if err == nil && !d.store.Has(key) {
		err = os.Rename(d.path(), d.store.Path(key))
	}
	if err != nil {
		return "", Unwritable(err)
	}
	return d.store.Path(key), nil
}

// Discard removes whatever was not published. It is safe to call after Publish.
func (d *Draft) Discard() {
	_ = d.DB.Close()
	_ = os.RemoveAll(d.Dir)
}
