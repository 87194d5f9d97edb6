// Package file opens files and folders as one source: it imports each file once, and stacks the ones
// that belong together.
package file

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"time"

	"assay/internal/catalog"
	"assay/internal/engine"
	"assay/internal/problem"
	"assay/internal/source"
	"assay/internal/source/cache"
	"assay/internal/source/file/delimited"
	"assay/internal/source/file/importer"
	"assay/internal/source/file/typing"
)

// SourceID is the id of the source that Open returns.
const SourceID = "files"

const docsPage = "docs/files.md"

// Options say where imports are kept, and settle what the files themselves leave open.
type Options struct {
	CacheDir, Organization string
	// DateOrder is "", "dmy", "mdy" or "ymd".
	DateOrder string
	// Decimal is "", "point" or "comma".
	Decimal string
	// Encoding names the encoding of text files that have no byte-order mark.
	Encoding string
	Layout   Layout
	Progress source.Progress
	// Stored describes, by their paths, files that are kept under names of Assay's own making.
	Stored map[string]Stored
	Memory *Memory
}

func (o Options) settings() (importer.Settings, error) {
	return Corrections{DateOrder: o.DateOrder, Decimal: o.Decimal, Encoding: o.Encoding, Sheets: o.Layout.sheets()}.settings()
}

func (o Corrections) settings() (importer.Settings, error) {
	s := importer.Settings{Order: typing.Order(o.DateOrder), Mark: typing.Mark(o.Decimal), Encoding: o.Encoding, Sheets: o.Sheets}
	switch {
	case !slices.Contains([]typing.Order{"", typing.DayFirst, typing.MonthFirst, typing.YearFirst}, s.Order):
		return s, badFlag("--date-order", o.DateOrder, "dmy, mdy or ymd")
	case !slices.Contains([]typing.Mark{"", typing.Point, typing.Comma}, s.Mark):
		return s, badFlag("--decimal", o.Decimal, "point or comma")
	case o.Encoding != "" && delimited.EncodingNamed(o.Encoding) == nil:
		return s, badFlag("--encoding", o.Encoding, "a name such as utf-8, windows-1252, iso-8859-2 or shift_jis")
	}
	return s, checkLayouts(o.Sheets)
}

func badFlag(flag, value, choices string) error {
	return problem.New(fmt.Sprintf("Assay does not understand %s.", flag), fmt.Sprintf("It was given %q.", value),
		fmt.Sprintf("Pass %s.", choices)).OfKind(problem.Usage).See(docsPage)
}

// manifest is the record of an opened set of files. While they stay the same, opening them again reads
// nothing else.
type manifest struct {
	source.Dataset
	// Databases holds the keys of the databases that the mounts need, and Stacks the key of the one with the stacks.
	Databases []string
	Stacks    string
	// Copies holds, for each table that is read in place, the key that its native copy has or will have.
	Copies  map[string]string
	Reports map[string]Report
}

// Open reads files and folders as one source.
func Open(ctx context.Context, paths []string, o Options) (*source.Dataset, error) {
	store, opened, err := open(ctx, paths, o)
	if err != nil {
		return nil, err
	}
	for i, mount := range opened.Mounts {
		if key := opened.Copies[mount.Table]; key != "" && store.Has(key) {
			native := engine.Mount{Table: mount.Table, Database: store.Path(key), Relation: importer.NativeRelation}
			for _, column := range mount.Columns {
				native.Columns = append(native.Columns, engine.MountColumn{Name: column.Name})
			}
			opened.Mounts[i] = native
		} else if key != "" {
			opened.Mounts[i].Native, opened.Mounts[i].Relation = store.Path(key), importer.NativeRelation
		}
	}
	return &opened.Dataset, nil
}

// Warm builds native copies of the Parquet files among paths, which later calls of Open then use.
func Warm(ctx context.Context, paths []string, o Options) error {
	store, opened, err := open(ctx, paths, o)
	if err != nil {
		return err
	}
	for _, mount := range opened.Mounts {
		if len(mount.Parquet) == 0 {
			continue
		}
		_, err := store.Build(ctx, opened.Copies[mount.Table], func(ctx context.Context, db *sql.DB) error {
			_, err := db.ExecContext(ctx, "CREATE TABLE "+importer.NativeRelation+" AS "+mount.Select())
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func open(ctx context.Context, paths []string, o Options) (*cache.Store, *manifest, error) {
	settings, err := o.settings()
	if err != nil {
		return nil, nil, err
	}
	files, documents, err := list(paths)
	if err != nil {
		return nil, nil, err
	}
	store, opened, err := openData(ctx, paths, files, settings, o)
	if errors.Is(err, errNoData) && len(documents) > 0 {
		opened, err = &manifest{Dataset: source.Dataset{Data: engine.Data{Source: SourceID, Version: "no tables"},
			Declared: &catalog.Catalog{Source: SourceID}}}, nil
	}
	if err == nil {
		opened.Documents = describeDocuments(documents, o.Stored)
	}
	return store, opened, err
}

func openData(ctx context.Context, paths []string, files listing, settings importer.Settings, o Options) (*cache.Store, *manifest,
	error) {
	if len(files.Files) == 0 {
		return nil, nil, noData(paths)
	}
	store, err := cache.Open(o.CacheDir, o.Organization)
	if err != nil {
		return nil, nil, err
	}
	key, version := cache.Key("manifest", store.Path(""), files.root(), paths, settings), cache.Key(importer.Version, files,
		settings, o.Stored)
	last := o.Memory.load(store, key, version)
	if last.Version == version && !slices.ContainsFunc(last.Databases, func(key string) bool { return !store.Has(key) }) {
		return store, &last, nil
	}

	opened, err := newBuilder(store, files, settings, o).build(ctx, paths, version)
	if err != nil {
		return nil, nil, err
	}
	if last.Stacks != "" && last.Stacks != opened.Stacks {
		store.Retire(last.Stacks)
	}
	store.Sweep(time.Now())
	return store, opened, store.Save(key, opened)
}

var errNoData = errors.New("no file holds data")

func noData(paths []string) error {
	return problem.New(fmt.Sprintf("Assay found no data in %q.", paths), "No file there is in a format that it reads.",
		"Name a CSV, TSV, .xlsx, .xls, Parquet, JSON, JSON Lines or SQLite file, a document, or a folder that holds some.").
		See(docsPage).Because(errNoData)
}
