package lake

import (
	"context"
	"database/sql"
	"fmt"
	"strings"
	"time"

	"assay/internal/catalog"
	"assay/internal/engine"
	"assay/internal/source"
	"assay/internal/source/cache"
	"assay/internal/sqltree"
)

// Copy is one version of a tenant's rows, as an immutable file in the cache.
type Copy struct {
	Store *cache.Store
	// Source is the id that its dataset gets.
	Source string
	// Series names what stays the same from version to version. A new version retires the one before.
	Series, Version string
	Progress        source.Progress

	sortBy map[string][]string
	// inPlace lets the lake's own files stand in for a copy that has not been built.
	inPlace bool
	// mirror is set for a lake in a bucket.
	mirror *mirror
	// confirm, if set, can stop a copy that is built from being published.
	confirm func() error
}

// record is what is kept beside a copy.
type record struct {
	Declared *catalog.Catalog
	// Files holds a digest of each table's files, by its name.
	Files  map[string]string
	Newest time.Time
}

func (c Copy) key() string { return cache.Key(copyVersion, c.Series, c.Version) }

func (c Copy) load(key string) *record {
	var r record
	if !c.Store.Has(key) || !c.Store.Load(key, &r) || r.Declared == nil {
		return nil
	}
	return &r
}

// latest returns the series' present copy, or nil.
func (c Copy) latest() (key string, r *record) {
	if !c.Store.Load(c.Series, &key) {
		return "", nil
	}
	return key, c.load(key)
}

// Find returns the version's dataset, or nil when it has not been read.
func (c Copy) Find() *source.Dataset {
	if r := c.load(c.key()); r != nil {
		c.supersede()
		return c.dataset(c.key(), r.Declared)
	}
	if v := c.lastView(); v != nil && v.Key == c.key() {
		return c.datasetOfView(v)
	}
	return nil
}

// Build makes the copy from a lake, which need not outlast the call.
func (c Copy) Build(ctx context.Context, dir, tenant string) (*source.Dataset, error) {
	found, err := list(dir, tenant)
	if err != nil {
		return nil, err
	}
	return c.build(ctx, found)
}

func (c Copy) build(ctx context.Context, found listing) (*source.Dataset, error) {
	draft, err := c.Store.SortedDraft()
	if err != nil {
		return nil, err
	}
	defer draft.Discard()
	r, err := c.copyTables(ctx, draft.DB, found)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err == nil && c.confirm != nil {
		err = c.confirm()
	}
	if err != nil {
		return nil, err
	}
	if err := c.Store.Save(c.key(), r); err != nil {
		return nil, err
	}
	if _, err := draft.Publish(ctx, c.key()); err != nil {
		return nil, err
	}
	c.supersede()
	return c.dataset(c.key(), r.Declared), nil
}

func (c Copy) copyTables(ctx context.Context, db *sql.DB, found listing) (record, error) {
	done, total := int64(0), found.bytes()
	report := func() {
		if c.Progress != nil {
			c.Progress("Reading the lake", done, total)
		}
	}
	report()
	earlier := c.attachEarlier(ctx, db)
	return c.recordOf(found, func(t tableFiles) (copied *catalog.Table, err error) {
		name := sqltree.QuoteName(t.name())
		if copied = earlier.Declared.Table(t.name()); copied != nil && earlier.Files[t.name()] == t.digest() {
			_, err = db.ExecContext(ctx, "CREATE TABLE "+name+" AS FROM earlier."+name)
		} else {
			copied, err = c.read(ctx, db, found, t)
		}
		if done += t.bytes(); err == nil {
			report()
		}
		return copied, err
	})
}

func (t tableFiles) digest() string { return cache.Key(copyVersion, t) }

// recordOf has each table read in turn. One that comes back as nil is left out.
func (c Copy) recordOf(found listing, read func(tableFiles) (*catalog.Table, error)) (record, error) {
	r := record{Declared: &catalog.Catalog{Source: c.Source, Notes: found.Notes}, Files: map[string]string{}, Newest: found.newest()}
	for _, t := range found.Tables {
		r.Files[t.name()] = t.digest()
		switch declared, err := read(t); {
		case err != nil:
			return r, err
		case declared == nil:
			r.Declared.Notes = append(r.Declared.Notes, fmt.Sprintf(
				"The table %q was left out: its files need a %s column and at least one other.", t.name(), TenantColumn))
		default:
			r.Declared.Tables = append(r.Declared.Tables, declared)
		}
	}
	if len(r.Declared.Tables) == 0 {
		return r, unreadable(found.Name, strings.Join(r.Declared.Notes, " "),
			"Write the tenant's id into the files too: a row is read only when its path and its own column agree.")
	}
	return r, nil
}

// attachEarlier offers the tables of the copy before, so that only a table that changed needs its files.
func (c Copy) attachEarlier(ctx context.Context, db *sql.DB) *record {
	if key, earlier := c.latest(); earlier != nil {
		if _, err := db.ExecContext(ctx, "ATTACH "+sqltree.QuoteText(c.Store.Path(key))+" AS earlier (READ_ONLY)"); err == nil {
			return earlier
		}
	}
	return &record{Declared: &catalog.Catalog{}}
}

func (c Copy) read(ctx context.Context, db *sql.DB, found listing, t tableFiles) (_ *catalog.Table, err error) {
	if c.mirror != nil {
		if t, err = c.mirror.fetch(ctx, t); err != nil {
			return nil, err
		}
	}
	return copyTable(ctx, db, found, t, c.sortBy[strings.ToLower(t.name())])
}

// supersede makes this the series' version. It is housekeeping, whose worst failure is a file too many.
func (c Copy) supersede() {
	var previous string
	if c.Store.Load(c.Series, &previous) && previous == c.key() {
		return
	}
	c.Store.Keep(c.key())
	if previous != "" {
		c.Store.Retire(previous)
	}
	c.Store.Sweep(time.Now())
	_ = c.Store.Save(c.Series, c.key())
}

func (c Copy) dataset(key string, declared *catalog.Catalog) *source.Dataset {
	data := engine.Data{Source: c.Source, Version: key}
	for _, t := range declared.Tables {
		mount := engine.Mount{Table: t.Name, Database: c.Store.Path(key), Relation: t.Name}
		for _, column := range t.Columns {
			mount.Columns = append(mount.Columns, engine.MountColumn{Name: column.Name})
		}
		data.Mounts = append(data.Mounts, mount)
	}
	return &source.Dataset{Data: data, Declared: declared}
}
