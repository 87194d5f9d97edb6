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
)

// Copy is one version of a tenant's rows, as an immutable file in the cache.
type Copy struct {
	Store *cache.Store
	// Source is the id that its dataset gets.
	Source string
	// Series names what stays the same from version to version. A new version retires the one before.
	Series, Version string
	Progress        source.Progress
}

func (c Copy) key() string { return cache.Key(copyVersion, c.Series, c.Version) }

// Find returns the copy's dataset, or nil when it has not been built.
func (c Copy) Find() *source.Dataset {
	var declared catalog.Catalog
	if !c.Store.Has(c.key()) || !c.Store.Load(c.key(), &declared) {
		return nil
	}
	c.supersede()
	return c.dataset(&declared)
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
	draft, err := c.Store.Draft()
	if err != nil {
		return nil, err
	}
	defer draft.Discard()
	declared, err := c.copyTables(ctx, draft.DB, found)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		return nil, err
	}
	if err := c.Store.Save(c.key(), declared); err != nil {
		return nil, err
	}
	if _, err := draft.Publish(ctx, c.key()); err != nil {
		return nil, err
	}
	c.supersede()
	return c.dataset(declared), nil
}

func (c Copy) copyTables(ctx context.Context, db *sql.DB, found listing) (*catalog.Catalog, error) {
	var done, total int64
	for _, t := range found.Tables {
		total += t.bytes()
	}
	report := func() {
		if c.Progress != nil {
			c.Progress("Reading the lake", done, total)
		}
	}
	report()
	declared := &catalog.Catalog{Source: c.Source, Notes: found.Notes}
	for _, t := range found.Tables {
		copied, err := copyTable(ctx, db, found, t)
		if err != nil {
			return nil, err
		}
		if copied == nil {
			declared.Notes = append(declared.Notes, fmt.Sprintf(
				"The table %q was left out: its files need a %s column and at least one other.", t.name(), TenantColumn))
		} else {
			declared.Tables = append(declared.Tables, copied)
		}
		done += t.bytes()
		report()
	}
	if len(declared.Tables) == 0 {
		return nil, unreadable(found.Root, strings.Join(declared.Notes, " "),
			"Write the tenant's id into the files too: a row is read only when its path and its own column agree.")
	}
	return declared, nil
}

func (t tableFiles) bytes() (total int64) {
	for _, f := range t.Files {
		total += f.Size
	}
	return total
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

func (c Copy) dataset(declared *catalog.Catalog) *source.Dataset {
	data := engine.Data{Source: c.Source, Version: c.key()}
	for _, t := range declared.Tables {
		mount := engine.Mount{Table: t.Name, Database: c.Store.Path(c.key()), Relation: t.Name}
		for _, column := range t.Columns {
			mount.Columns = append(mount.Columns, engine.MountColumn{Name: column.Name})
		}
		data.Mounts = append(data.Mounts, mount)
	}
	return &source.Dataset{Data: data, Declared: declared}
}
