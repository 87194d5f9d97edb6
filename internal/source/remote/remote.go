// Package remote opens a database as a source whose rows stay where they lie. It keeps a sample of each
// table in the cache, from which the catalog and the index of values are made.
package remote

import (
	"cmp"
	"context"
	"time"

	"assay/internal/engine"
	"assay/internal/source"
	"assay/internal/source/cache"
)

const (
	// SourceID is the id of a database that the command line names.
	SourceID = "database"
	// DefaultRefresh is how long samples serve, and billedRefresh how long where each statement costs money.
	DefaultRefresh = time.Hour
	billedRefresh  = 24 * time.Hour

	manual = "docs/databases.md"
	// format changes whenever the same database would give another survey.
	format = 2
)

// Options say how a database is opened.
type Options struct {
	CacheDir, Organization string
	Choice
	// Refresh is how long samples serve while the schema stays the same. Zero means the default.
	Refresh time.Duration
	// Awaited lets old samples serve once more, marked as Behind, for a caller who will soon open it again.
	Awaited bool
	// Synced is when someone last asked for new samples. Older ones do not serve.
	Synced   time.Time
	Now      time.Time
	Progress source.Progress
}

// survey is what one reading of a database found.
type survey struct {
	Fingerprint string
	Taken       time.Time
	// Samples is the key of the file that holds them, and the version of the data.
	Samples string
	Declaration
	// Partial marks the tables whose samples lack some rows.
	Partial map[string]bool
	LeftOut []string
}

// Open asks the database for its schema's fingerprint, and reads it anew only if that has changed or the
// samples are old. So a database that is out of reach fails here, and is never described from the cache.
func Open(ctx context.Context, db *Database, o Options) (*source.Dataset, error) {
	store, err := cache.Open(o.CacheDir, o.Organization)
	if err != nil {
		return nil, err
	}
	hasChanged := db.HasChanged()
	fingerprint, err := db.connect(ctx)
	if err != nil {
		return nil, err
	}
	key := cache.Key(format, db.conn.Address().String(), o.Choice)
	var last survey
	if o.Refresh == 0 && db.isBilled() {
		o.Refresh = billedRefresh
	}
	fits := store.Load(key, &last) && last.Fingerprint == fingerprint && !hasChanged && !last.Taken.Before(o.Synced)
	isOld := o.Now.Sub(last.Taken).Abs() >= cmp.Or(o.Refresh, DefaultRefresh)
	if fits && (!isOld || o.Awaited) && store.Has(last.Samples) {
		d := last.dataset(db, store)
		d.Behind = isOld
		return d, nil
	}
	next, err := take(ctx, db, store, o)
	if err != nil {
		return nil, err
	}
	db.changed.Store(false)
	if next.Fingerprint = fingerprint; last.Samples != "" {
		store.Retire(last.Samples)
	}
	store.Sweep(time.Now())
	return next.dataset(db, store), store.Save(key, next)
}

func (s *survey) dataset(db *Database, store *cache.Store) *source.Dataset {
	d := &source.Dataset{Data: engine.Data{Source: SourceID, Version: s.Samples}, Declared: s.Catalog.Clone(), LeftOut: s.LeftOut,
		IsBilled: db.isBilled()}
	for i, t := range s.Catalog.Tables {
		d.Mounts = append(d.Mounts, engine.Mount{Table: t.Name,
			Live: &engine.Live{Remote: db, Table: t, Unique: s.Unique[t.Name], Sample: store.Path(s.Samples), IsWhole: !s.Partial[t.Name]}})
		d.Declared.Tables[i].Live, d.Declared.Tables[i].Modified = true, s.Taken.UTC()
	}
	return d
}
