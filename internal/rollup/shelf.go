// Package rollup chooses, builds and keeps the rollups of one version of a source, as one access value sees it.
// Package query decides what a rollup may answer.
package rollup

import (
	"cmp"
	"context"
	"crypto/rand"
	"database/sql"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"assay/internal/query"
	"assay/internal/sqltree"
)

// Record is what is kept beside a rollup's file, or in place of one that was not worth building.
type Record struct {
	query.Rollup
	// Bytes is the file's size, and zero if there is none.
	Bytes int64
	// Overlaps is set when a count of distinct values would not add up.
	Overlaps bool
	Took     time.Duration
}

const (
	recordSuffix = ".json"
	fileSuffix   = ".duckdb"
	relation     = "cells"
)

// kept is a rollup that has a file.
type kept struct {
	Record
	name, alias string
	// The shelf's lock guards these.
	isAttached bool
	lastUsed   int64
}

// Source is the data that a shelf's rollups are of.
type Source struct {
	// Folder is the shelf's own. Other processes may use it too.
	Folder string
	// DB runs the queries. Rollups are attached to it.
	DB *sql.DB
	// Open starts another DuckDB on the same tables, which spills into the given folder.
	Open func(ctx context.Context, spill string) (*sql.DB, error)
}

// Shelf holds the rollups of one source. It is safe for concurrent use.
type Shelf struct {
	source  Source
	builder *Builder
	load    func()
	// Builds run under this context, and Close waits for them.
	background context.Context
	stop       context.CancelFunc
	working    sync.WaitGroup

	mu    sync.Mutex
	kept  []*kept
	uses  int64
	queue queue
}

// Shelf returns a source's shelf, which reads its folder at the first query.
func (b *Builder) Shelf(source Source) *Shelf {
	s := &Shelf{source: source, builder: b}
	s.background, s.stop = context.WithCancel(context.Background())
	s.load = sync.OnceFunc(func() {
		// Touching the folder keeps it from the sweep.
		_ = os.Chtimes(source.Folder, time.Time{}, time.Now())
		entries, _ := os.ReadDir(source.Folder)
		for _, entry := range entries {
			if name, ok := strings.CutSuffix(entry.Name(), recordSuffix); ok {
				s.add(name, s.read(name))
			}
		}
	})
	return s
}

// Close stops the building. The files stay.
func (s *Shelf) Close() {
	s.mu.Lock()
	s.stop()
	s.mu.Unlock()
	s.working.Wait()
}

func (s *Shelf) path(name, suffix string) string { return filepath.Join(s.source.Folder, name+suffix) }

// read returns nil unless there is a sound record.
func (s *Shelf) read(name string) *Record {
	var r Record
	text, err := os.ReadFile(s.path(name, recordSuffix))
	if err != nil || json.Unmarshal(text, &r) != nil {
		return nil
	}
	if info, err := os.Stat(s.path(name, fileSuffix)); r.Bytes > 0 && (err != nil || info.Size() != r.Bytes) {
		return nil
	}
	return &r
}

// add puts a rollup in use, and removes the longest unused ones past the budget.
func (s *Shelf) add(name string, r *Record) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if r == nil || r.Bytes == 0 || slices.ContainsFunc(s.kept, func(k *kept) bool { return k.name == name }) {
		return
	}
	s.uses++
	k := &kept{Record: *r, name: name, alias: "rollup_" + rand.Text(), lastUsed: s.uses}
	k.Relation = k.alias + ".main." + relation
	s.kept = append(s.kept, k)
	for budget := s.builder.budget; len(s.kept) > budget.Count || s.bytes() > budget.Bytes; {
		s.remove(slices.MinFunc(s.kept, func(a, b *kept) int { return int(a.lastUsed - b.lastUsed) }))
	}
}

func (s *Shelf) bytes() (total int64) {
	for _, k := range s.kept {
		total += k.Bytes
	}
	return total
}

// remove needs the lock. It is housekeeping, whose worst failure is a file too many.
func (s *Shelf) remove(k *kept) {
	s.kept = slices.DeleteFunc(s.kept, func(other *kept) bool { return other == k })
	if k.isAttached {
		_, _ = s.source.DB.Exec("DETACH " + k.alias)
	}
	_ = os.Remove(s.path(k.name, recordSuffix))
	_ = os.Remove(s.path(k.name, fileSuffix))
	s.queue.forget(k.name)
}

// Roll rewrites a query to read the rollups that serve it, and makes those ready.
func (s *Shelf) Roll(c *query.Compiled) query.Rolled {
	s.load()
	for {
		if rolled := c.Roll(s.rollups(), s.builder.budget.LeastRows); s.attach(rolled.Used) {
			return rolled
		}
	}
}

func (s *Shelf) rollups() (all []*query.Rollup) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, k := range s.kept {
		all = append(all, &k.Rollup)
	}
	// A small one that fits spares trying the larger.
	slices.SortStableFunc(all, func(a, b *query.Rollup) int { return cmp.Compare(a.Rows, b.Rows) })
	return all
}

// attach removes a rollup that cannot be opened, and reports whether all could.
func (s *Shelf) attach(used []*query.Rollup) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, r := range used {
		k := s.find(r)
		if k == nil {
			return false
		}
		if s.uses++; !k.isAttached {
			attach := fmt.Sprintf("ATTACH %s AS %s (TYPE duckdb, READ_ONLY)", sqltree.QuoteText(s.path(k.name, fileSuffix)), k.alias)
			if _, err := s.source.DB.Exec(attach); err != nil {
				s.damaged(k, err)
				return false
			}
		}
		k.isAttached, k.lastUsed = true, s.uses
	}
	return true
}

func (s *Shelf) find(r *query.Rollup) *kept {
	if i := slices.IndexFunc(s.kept, func(k *kept) bool { return &k.Rollup == r }); i >= 0 {
		return s.kept[i]
	}
	return nil
}

// Discard removes rollups that failed a query. They are built again when next they are needed.
func (s *Shelf) Discard(used []*query.Rollup, cause error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, r := range used {
		if k := s.find(r); k != nil {
			s.damaged(k, cause)
		}
	}
}

func (s *Shelf) damaged(k *kept, cause error) {
	s.builder.log.Warn("A rollup could not be read, and was removed.", "table", k.Table, "internal", cause)
	s.remove(k)
}
