package lake

import (
	"context"
	"database/sql"
	"errors"
	"slices"

	"assay/internal/catalog"
	"assay/internal/duck"
	"assay/internal/engine"
	"assay/internal/source"
	"assay/internal/source/cache"
)

// A lake is copied before its first question if it is so small that this adds little, or if it has so many
// files that each later process would take long to open them.
const (
	leastBytesInPlace = 1 << 20
	mostFilesInPlace  = 300
)

// view is what is kept of the last version that was read in place.
type view struct {
	record
	// Key is that of the version's copy, so that all that is worked out from the view serves the copy too.
	Key    string
	Mounts []engine.Mount
}

func (l *listing) suitsInPlace() bool {
	count := 0
	for _, t := range l.Tables {
		count += len(t.Files)
	}
	return l.bytes() >= leastBytesInPlace && count <= mostFilesInPlace
}

func (c Copy) viewKey() string { return cache.Key(copyVersion, c.Series, "in place") }

// lastView returns nil unless all of its files are still as they were.
func (c Copy) lastView() *view {
	var v view
	if !c.inPlace || !c.Store.Load(c.viewKey(), &v) || slices.ContainsFunc(v.Mounts, engine.Mount.HasChanged) {
		return nil
	}
	return &v
}

func (c Copy) datasetOfView(v *view) *source.Dataset {
	return &source.Dataset{Data: engine.Data{Source: c.Source, Version: v.Key, Mounts: v.Mounts}, Declared: v.Declared}
}

// errMisfiled keeps a lake from being read in place, where an error of DuckDB's could quote another tenant's row.
var errMisfiled = errors.New("some row is not the tenant's")

// mount reads the lake in place if it may, and else copies it.
func (c Copy) mount(ctx context.Context, found listing) (*source.Dataset, error) {
	if !c.inPlace || !found.suitsInPlace() {
		return c.build(ctx, found)
	}
	v, err := c.viewOf(ctx, found)
	if errors.Is(err, errMisfiled) {
		return c.build(ctx, found)
	}
	if err == nil {
		err = c.confirm()
	}
	if err != nil {
		return nil, err
	}
	return c.datasetOfView(v), c.Store.Save(c.viewKey(), v)
}

// viewOf reads only the files' footers, where those hold statistics.
func (c Copy) viewOf(ctx context.Context, found listing) (*view, error) {
	db, err := duck.Open(nil)
	if err != nil {
		return nil, err
	}
	defer db.Close()
	if err := duck.KeepFooters(ctx, db); err != nil {
		return nil, err
	}
	v := &view{Key: c.key()}
	v.record, err = c.recordOf(found, func(files tableFiles) (*catalog.Table, error) { return v.add(ctx, db, found, files) })
	return v, err
}

func (v *view) add(ctx context.Context, db *sql.DB, found listing, files tableFiles) (*catalog.Table, error) {
	t, mount, err := describe(ctx, db, found, files)
	if t == nil {
		return nil, err
	}
	if isMisfiled, err := countRows(ctx, db, found, files, t, mount.From); err != nil {
		return nil, err
	} else if isMisfiled {
		return nil, errMisfiled
	}
	for _, f := range files.Files {
		mount.Parquet, mount.Stamps = append(mount.Parquet, f.Path), append(mount.Stamps, engine.Stamp{Size: f.Size, Modified: f.Modified})
	}
	v.Mounts = append(v.Mounts, mount)
	return t, nil
}
