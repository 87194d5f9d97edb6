package remote

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"assay/internal/egress"
	"assay/internal/query"
	"assay/internal/source/cache"
	"assay/internal/source/database"
	"assay/internal/table"
)

// Database is one source's connections, as the engine uses them.
type Database struct {
	conn    *database.Conn
	dialect atomic.Pointer[query.Dialect]
	changed atomic.Bool
}

// connect learns the dialect, which may depend on the server, and returns the schema's fingerprint.
func (d *Database) connect(ctx context.Context) (string, error) {
	dialect, err := d.conn.Dialect(ctx)
	if err != nil {
		return "", err
	}
	d.dialect.Store(&dialect)
	return d.conn.Fingerprint(ctx)
}

func (d *Database) isBilled() bool { return d.conn.Address().Kind().Billed }

// Dialect implements engine.Remote.
func (d *Database) Dialect() query.Dialect { return *d.dialect.Load() }

// HasChanged implements engine.Remote.
func (d *Database) HasChanged() bool { return d.changed.Load() }

// Run implements engine.Remote.
func (d *Database) Run(ctx context.Context, st query.Statement, columns []table.Column, each func([]any) error) error {
	err := d.conn.Run(ctx, st, typed{each, columns})
	if errors.Is(err, database.Gone) {
		d.changed.Store(true)
	}
	return err
}

// typed is a sink that asks for cells of its own columns' types.
type typed struct {
	database.EachRow
	wanted []table.Column
}

func (t typed) Columns(sent []table.Column) error {
	if len(sent) != len(t.wanted) {
		return fmt.Errorf("the database sent %d columns in place of %d", len(sent), len(t.wanted))
	}
	copy(sent, t.wanted)
	return nil
}

// Databases keeps each source's connections between requests. Its zero value is ready, and safe for concurrent use.
type Databases struct {
	Limits database.Limits

	mu sync.Mutex
	// open holds them by the source's own cache folder, and then by a digest of the whole address.
	open map[string]map[string]*Database
}

// Of returns a source's connections to an address. The guard may be nil only for the operator's.
func (ds *Databases) Of(cacheDir string, a database.Address, guard *egress.Guard) (*Database, error) {
	ds.mu.Lock()
	defer ds.mu.Unlock()
	key := cache.Key(a.Reveal(), a.Author())
	if known := ds.open[cacheDir][key]; known != nil {
		return known, nil
	}
	conn, err := database.Open(a, guard, ds.Limits)
	if err != nil {
		return nil, err
	}
	if ds.open == nil {
		ds.open = map[string]map[string]*Database{}
	}
	if ds.open[cacheDir] == nil {
		ds.open[cacheDir] = map[string]*Database{}
	}
	ds.open[cacheDir][key] = &Database{conn: conn}
	return ds.open[cacheDir][key], nil
}

// Forget closes one source's connections.
func (ds *Databases) Forget(cacheDir string) error {
	return ds.close(func(dir string) bool { return dir == cacheDir })
}

// Close closes all connections.
func (ds *Databases) Close() error { return ds.close(func(string) bool { return true }) }

func (ds *Databases) close(goes func(cacheDir string) bool) (err error) {
	var going []*Database
	ds.mu.Lock()
	for dir, all := range ds.open {
		if goes(dir) {
			going = slices.AppendSeq(going, maps.Values(all))
			delete(ds.open, dir)
		}
	}
	ds.mu.Unlock()
	// Closing waits for the statements that are running.
	for _, d := range going {
		err = errors.Join(err, d.conn.Close())
	}
	return err
}
