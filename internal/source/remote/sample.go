package remote

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"assay/internal/catalog"
	"assay/internal/engine"
	"assay/internal/problem"
	"assay/internal/source/cache"
	"assay/internal/source/database"
	"assay/internal/sqltree"
)

// The bounds of the samples: each table gets an equal number of rows, so that all fit in sampleCells.
const (
	sampleCells      = 10_000_000
	mostSampleRows   = 50_000
	fewestSampleRows = 1000
	sampleBytes      = 64 << 20
)

// take reads the schema, and samples each chosen table.
func take(ctx context.Context, db *Database, store *cache.Store, o Options) (*survey, error) {
	schema, err := db.conn.Schema(ctx)
	if err != nil {
		return nil, err
	}
	s := &survey{Taken: o.Now, Samples: rand.Text(), Partial: map[string]bool{}}
	if s.Declaration, err = Declare(schema, o.Choice); err != nil {
		return nil, err
	}
	draft, err := store.SmallDraft()
	if err != nil {
		return nil, err
	}
	defer draft.Discard()
	room := engine.Room{DB: draft.DB, Rows: sampleRows(s.Catalog), Bytes: sampleBytes}
	if err := draft.DB.QueryRowContext(ctx, "SELECT current_database()").Scan(&room.Database); err != nil {
		return nil, err
	}
	draft.DB.SetMaxOpenConns(database.DefaultConnections)
	if err := s.sampleAll(ctx, db, room, o); err != nil {
		return nil, err
	}
	_, err = draft.Publish(ctx, s.Samples)
	return s, err
}

func sampleRows(c *catalog.Catalog) int {
	columns := 1
	for _, t := range c.Tables {
		columns += len(t.Columns)
	}
	return min(max(sampleCells/columns, fewestSampleRows), mostSampleRows)
}

func (s *survey) sampleAll(ctx context.Context, db *Database, room engine.Room, o Options) error {
	tables := s.Catalog.Tables
	failures := make([]error, len(tables))
	var mu sync.Mutex
	var done int64
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(database.DefaultConnections)
	for i, t := range tables {
		group.Go(func() (err error) {
			defer problem.Recover(&err)
			isWhole, err := s.sample(running, db, t, room)
			if err != nil && !isTablesOwn(err) {
				return err
			}
			mu.Lock()
			defer mu.Unlock()
			if failures[i], s.Partial[t.Name], done = err, !isWhole, done+1; o.Progress != nil {
				o.Progress("Sampling tables", done, int64(len(tables)))
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	s.leaveOut(failures)
	if len(s.Catalog.Tables) == 0 {
		return cmp.Or(failures...)
	}
	return s.requireTenant(ctx, room, o.Tenant)
}

func (s *survey) sample(ctx context.Context, db *Database, t *catalog.Table, room engine.Room) (isWhole bool, err error) {
	spread, place := *t, *t.Physical
	// A share of all tenants' rows could hold none of a small tenant's.
	if spread.Physical = &place; len(place.Only) == 0 {
		place.Sample = db.conn.Sampling(s.origins[t], room.Rows)
	}
	isWhole, err = engine.Copy(ctx, db, &spread, t.Columns, room)
	return isWhole && place.Sample == "", err
}

// isTablesOwn reports whether a failure says nothing of the other tables.
func isTablesOwn(err error) bool {
	faults := []database.Fault{database.Denied, database.Gone, database.Slow, database.BadValue, database.Writes, database.Exhausted,
		database.Unknown}
	isPastCap := problem.From(err).Kind == problem.TooLarge
	return isPastCap || slices.ContainsFunc(faults, func(fault database.Fault) bool { return errors.Is(err, fault) })
}

// leaveOut drops each table that has a failure, with its links.
func (s *survey) leaveOut(failures []error) {
	c := s.Catalog
	for i, err := range failures {
		if err != nil {
			name, shown := c.Tables[i].Name, problem.From(err).ForMembers()
			s.LeftOut = append(s.LeftOut, name)
			c.Notes = append(c.Notes, fmt.Sprintf("The table %s was left out.", name)+" "+shown.Problem+" "+shown.Cause)
		}
	}
	isOut := func(name string) bool { return slices.Contains(s.LeftOut, name) }
	c.Tables = slices.DeleteFunc(c.Tables, func(t *catalog.Table) bool { return isOut(t.Name) })
	c.Links = slices.DeleteFunc(c.Links, func(l catalog.Link) bool { return isOut(l.From) || isOut(l.To) })
}

// requireTenant keeps a misspelt tenant from getting zeros for answers.
func (s *survey) requireTenant(ctx context.Context, room engine.Room, tenant string) error {
	if tenant == "" {
		return nil
	}
	for _, t := range s.Catalog.Tables {
		var hasRows bool
		exists := fmt.Sprintf("SELECT EXISTS (FROM %s.main.%s)", room.Database, sqltree.QuoteName(t.Name))
		if err := room.DB.QueryRowContext(ctx, exists).Scan(&hasRows); hasRows || err != nil {
			return err
		}
	}
	return misuse("The database has no rows for this tenant.", fmt.Sprintf("No table has a row whose connection_id is %q.", tenant),
		"Check the tenant's id, letter case included.", "#tenants")
}
