// Package importer turns one file into typed tables in the cache, once for each content and settings.
package importer

import (
	"context"
	"errors"

	"assay/internal/catalog"
	"assay/internal/engine"
	"assay/internal/source/cache"
	"assay/internal/source/file/layout"
	"assay/internal/source/file/typing"
	"assay/internal/source/grid"
)

// Version is part of every cache key. Raise it when a file would be read differently.
const Version = 5

// Settings are all that, besides its content, decides how a file is read.
type Settings struct {
	Order    typing.Order
	Mark     typing.Mark
	Encoding string
	// Evidence and AsText come from the files that this one is stacked with.
	Evidence typing.Evidence
	AsText   []ColumnRef
	// Measure is what the file's name says that its amounts are. It is set only for a pivot that does not say.
	Measure string
	// Sheets holds the user's corrections, by the name that the file gives each sheet, which may be "".
	// Those under EverySheet are for the sheets that have none of their own.
	Sheets map[string]Correction
}

// ColumnRef names a column of one sheet.
type ColumnRef struct{ Sheet, Column string }

// Import is what a file holds. It never mentions the file's name, so that copies can share it.
type Import struct {
	// Key names the import's database. For Parquet, which is read in place, it names the native copy.
	Key string
	// Content digests the file's bytes. It is empty for Parquet.
	Content string
	Sheets  []Sheet
	// Relational is set for a database, whose tables were made to stand apart.
	Relational bool
	Notes      []string
	// Encoding names that of a text file, unless the user gave it.
	Encoding string
	Evidence typing.Evidence
}

// Sheet is one table of a file.
type Sheet struct {
	// Table is named as the file names the sheet, which may be not at all.
	Table catalog.Table
	Mount engine.Mount
	// Columns match Table.Columns.
	Columns []Column
	Links   []catalog.Link
	// Original is the name that the file gives it, and HeaderRow the row that names its columns, or 0.
	Original  string
	HeaderRow int
}

// Column is what stacking needs to know of a column.
type Column struct {
	SQLType string
	// Added is set for a column of currencies that the file does not have.
	Added bool
	// Unnamed is set for the amounts of a pivot that nothing in the sheet names.
	Unnamed bool
	// Valueless is set when it holds only blanks and placeholders, and Unsettled when it is in doubt for
	// want of evidence.
	Valueless, Unsettled bool
	// Original is the name that the file gives it. Order and Mark are set where they mattered.
	Original string
	Order    typing.Order
	Mark     typing.Mark
}

// Importer imports files into one organization's cache.
type Importer struct {
	Store   *cache.Store
	Footers *Footers
	// Report hears what fraction of the current file is done. It may be called from any goroutine.
	Report func(fraction float64)
}

// index remembers a path's imports, by their settings, for as long as its stamp stays the same.
type index struct {
	Stamp Stamp
	Keys  map[string]string
}

// Import returns a file's tables, and reads the file only when the cache lacks them.
func (im *Importer) Import(ctx context.Context, file Stamp, settings Settings) (*Import, error) {
	indexKey, settingsKey := cache.Key("index", file.Path), cache.Key(Version, settings)
	var known index
	if im.Store.Load(indexKey, &known); known.Stamp != file {
		im.retire(known)
		known = index{file, map[string]string{}}
	}
	if cached := im.load(known.Keys[settingsKey]); cached != nil {
		return cached, nil
	}
	imported, err := im.read(ctx, file, settings)
	if fault, ok := errors.AsType[*layout.Fault](err); ok {
		err = grid.Unreadable(file.Path, fault.Cause, fault.Remedy)
	}
	if err != nil {
		return nil, err
	}
	im.Store.Keep(imported.Key)
	known.Keys[settingsKey] = imported.Key
	return imported, errors.Join(im.Store.Save(imported.Key, imported), im.Store.Save(indexKey, known))
}

// Forget retires the imports of a path.
func (im *Importer) Forget(path string) {
	var known index
	im.Store.Load(cache.Key("index", path), &known)
	im.retire(known)
}

func (im *Importer) retire(known index) {
	for _, key := range known.Keys {
		im.Store.Retire(key)
	}
}

func (im *Importer) load(key string) *Import {
	var cached Import
	if key == "" || !im.Store.Load(key, &cached) || cached.Content != "" && !im.Store.Has(key) {
		return nil
	}
	im.Store.Keep(key)
	cached.mountAt(im.Store.Path(key))
	return &cached
}

func (i *Import) mountAt(database string) {
	for s := range i.Sheets {
		if mount := &i.Sheets[s].Mount; mount.Relation != "" {
			mount.Database = database
		}
	}
}

// read hashes the file while importing it, and gives the import up if the cache has the same content.
func (im *Importer) read(ctx context.Context, file Stamp, settings Settings) (*Import, error) {
	kind, err := formatOf(file.Path)
	if err != nil {
		return nil, err
	}
	if _, corrected := settings.Sheets[""]; kind == parquetFormat && corrected {
		return nil, grid.Unreadable(file.Path, "A Parquet file states its own columns and types.", "Take the corrections back.")
	}
	if kind == parquetFormat {
		return im.Footers.describe(ctx, file)
	}
	draft, err := im.draftFor(file)
	if err != nil {
		return nil, err
	}
	defer draft.Discard()

	work, stop := context.WithCancel(ctx)
	defer stop()
	var content, key string
	var cached *Import
	hashed := make(chan error, 1)
	go func() {
		var err error
		content, err = digest(work, file)
		key = cache.Key(Version, content, kind, settings)
		if cached = im.load(key); cached != nil {
			stop()
		}
		hashed <- err
	}()
	imported, err := (&job{file, settings, draft, im.Report}).run(work, kind)
	if err != nil {
		stop()
	}
	hashErr := <-hashed
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case cached != nil:
		return cached, nil
	case !file.isCurrent():
		return nil, grid.Unreadable(file.Path, "The file changed while it was being read.", "Wait until it has been written, and ask again.")
	case err != nil:
		return nil, err
	case hashErr != nil:
		return nil, hashErr
	}
	imported.Content, imported.Key = content, key
	database, err := draft.Publish(ctx, key)
	imported.mountAt(database)
	return imported, err
}

func (im *Importer) draftFor(file Stamp) (*cache.Draft, error) {
	const small = 256 << 10
	if file.Size+file.LogSize < small {
		return im.Store.SmallDraft()
	}
	return im.Store.Draft()
}
