package workspace

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"assay/internal/egress"
	"assay/internal/problem"
	"assay/internal/source"
	"assay/internal/source/cache"
	"assay/internal/source/database"
	"assay/internal/source/remote"
)

// Database is a database whose tables are asked where they lie. Each Open asks it whether its schema has
// changed, so give its source to a Watcher. No field or error of it shows a secret.
type Database struct {
	Address database.Address
	remote.Choice
	// Guard is needed for an address that came from a page.
	Guard *egress.Guard
	// Synced is when someone last asked for new samples.
	Synced time.Time
	// Keep, if set, makes Open answer from a copy in the cache, which it renews once that is due.
	Keep *remote.Keep
}

// Open samples the tables, unless that was done lately and the schema is as it was.
func (d Database) Open(ctx context.Context, r Reading) (*source.Dataset, error) {
	if d.Keep != nil {
		return remote.OpenKept(ctx, d.CopyOptions(r))
	}
	db, err := r.pool.databases.Of(r.CacheDir, d.Address, d.Guard)
	if err != nil {
		return nil, err
	}
	return remote.Open(ctx, db, remote.Options{CacheDir: filepath.Join(r.CacheDir, "database"), Organization: r.Organization,
		Choice: d.Choice, Refresh: r.pool.config.Resample, Synced: d.Synced, Now: r.pool.config.Now(),
		Awaited: r.isAwaited, Progress: r.Progress})
}

// Test signs in over a connection of its own, and reads the schema.
func (d Database) Test(ctx context.Context) (database.Report, error) {
	conn, err := database.Open(d.Address, d.Guard, database.Limits{})
	if err != nil {
		return database.Report{}, err
	}
	defer conn.Close()
	return conn.Test(ctx)
}

// CopyOptions say how the database is copied. Keep must be set.
func (d Database) CopyOptions(r Reading) remote.CopyOptions {
	return remote.CopyOptions{Shelf: r.Copies(), Address: d.Address, Guard: d.Guard, Choice: d.Choice, Keep: *d.Keep,
		Now: r.pool.config.Now, Progress: r.Progress}
}

// Copies is where this machine holds a source's local copies.
func (r Reading) Copies() remote.Shelf {
	return remote.Shelf{CacheDir: filepath.Join(r.CacheDir, "copies"), Organization: r.Organization}
}

// Together is several origins read as one source, as a database and a budget's file are on a command line.
type Together []Origin

// Open refuses two tables of one name.
func (t Together) Open(ctx context.Context, r Reading) (*source.Dataset, error) {
	var all *source.Dataset
	for _, origin := range t {
		d, err := origin.Open(ctx, r)
		if err != nil {
			return nil, err
		}
		if all == nil {
			all, d.Declared = d, d.Declared.Clone()
			continue
		}
		c := all.Declared
		for _, table := range d.Declared.Tables {
			if c.Table(table.Name) != nil {
				return nil, misnamed("The sources cannot be read together.", fmt.Sprintf("Two of them have a table named %s.", table.Name),
					"Rename the file, or choose the database's other tables with --tables.").OfKind(problem.Usage)
			}
		}
		all.Documents = slices.Concat(all.Documents, d.Documents)
		all.IsBilled, all.Behind = all.IsBilled || d.IsBilled, all.Behind || d.Behind
		all.Version, all.Mounts, all.LeftOut = cache.Key(all.Version, d.Version), slices.Concat(all.Mounts, d.Mounts),
			slices.Concat(all.LeftOut, d.LeftOut)
		c.Tables, c.Links, c.Notes = append(c.Tables, d.Declared.Tables...), append(c.Links, d.Declared.Links...),
			append(c.Notes, d.Declared.Notes...)
	}
	return all, nil
}
