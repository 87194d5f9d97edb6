package engine

import (
	"context"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/duckdb/duckdb-go/v2"

	"assay/internal/resident"
	"assay/internal/rollup"
	"assay/internal/table"
)

// rollupFormat is part of each shelf's name. Change it when a column of the same name would hold other values.
const rollupFormat = 1

// shelfFolder stays the same when the same rows move, as a Parquet file's do into their native copy.
func (in *instance) shelfFolder() string {
	var tables []string
	for _, m := range in.data.Mounts {
		tables = append(tables, m.Table)
	}
	return filepath.Join(in.data.Rollups, fingerprint(rollupFormat, in.access.Key(), in.data.Source, in.data.Version, tables))
}

// shelveAfter has a new instance get its rollups when it opens, with what was asked of the one that it replaces.
func (in *instance) shelveAfter(replaced *instance, b *rollup.Builder) {
	open := in.open
	in.open = sync.OnceValue(func() error {
		err := open()
		if err == nil && in.data.Rollups != "" {
			in.openShelf(b, replaced)
		}
		return err
	})
}

func (in *instance) openShelf(b *rollup.Builder, replaced *instance) {
	open := func(ctx context.Context, spill string) (*sql.DB, error) {
		sweep(in.data.Rollups)
		return openMounts(ctx, in.data.local(), in.limits.Memory, spill)
	}
	shelf := b.Shelf(rollup.Source{Folder: in.shelfFolder(), DB: in.db, Open: open})
	in.shelf.Store(shelf)
	if b.Builds() {
		in.resident.Store(resident.New(in.db))
	}
	if replaced == nil || replaced.shelf.Load() == nil {
		return
	}
	replaced.closeShelf()
	shelf.Inherit(replaced.shelf.Load())
	if replaced.shelfFolder() != in.shelfFolder() {
		_ = os.RemoveAll(replaced.shelfFolder()) // What stays waits for the sweep.
	}
}

func (in *instance) closeShelf() {
	if shelf := in.shelf.Load(); shelf != nil {
		shelf.Close()
	}
}

// AwaitRollups returns when those that the session's queries called for are built and loaded. No query may run meanwhile.
func (s *Session) AwaitRollups() {
	if shelf := s.instance.shelf.Load(); shelf != nil {
		shelf.Wait()
	}
	if tables := s.instance.resident.Load(); tables != nil {
		tables.Wait()
	}
}

// runRolled runs a typed query on local tables, through rollups if some serve it and are sound.
func (s *Session) runRolled(ctx context.Context, p Prepared, maxRows int) (result table.Table, err error) {
	in, shelf := s.instance, s.instance.shelf.Load()
	if shelf == nil {
		return s.run(ctx, in, withLimitBound(p.Statement), maxRows, "")
	}
	rolled, start := shelf.Roll(p.Compiled), time.Now()
	// A query that ran out of time needs its rollup most.
	defer func() { shelf.Note(p.scope, rolled.Needs, time.Since(start)) }()
	if len(rolled.Used) == 0 {
		return s.run(ctx, in, withLimitBound(p.Statement), maxRows, "")
	}
	result, err = s.runResident(ctx, withLimitBound(rolled.Statement), maxRows)
	if err == nil {
		note(ctx, FromRollup)
	}
	if _, isEngines := errors.AsType[*duckdb.Error](err); !isEngines {
		return result, err
	}
	// The failure may be the query's own, or have broken the instance.
	again, leaseErr := s.Again(ctx)
	if leaseErr != nil {
		return table.Table{}, leaseErr
	}
	defer again.Release()
	result, plainErr := again.run(ctx, again.instance, p.Statement, maxRows, "")
	if plainErr == nil {
		shelf.Discard(rolled.Used, err)
	}
	return result, plainErr
}
