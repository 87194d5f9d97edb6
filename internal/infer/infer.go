// Package infer fills a catalog from a source's names and data, and lays the user's edits over it.
package infer

import (
	"context"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"assay/internal/catalog"
	"assay/internal/engine"
	"assay/internal/problem"
	"assay/internal/source"
)

// inference is one run over one source.
type inference struct {
	probe
	catalog *catalog.Catalog
	tables  []*draft
	// shared holds the entity names that several tables had a claim to.
	shared map[string]bool
	quoter func(string) string
}

// Catalog infers roles, statistics, keys, links, entities and metrics. It keeps what the source declares,
// except for keys and links that the data contradicts. It reads every row, whatever the session's access.
func Catalog(ctx context.Context, s *engine.Session, d *source.Dataset) (*catalog.Catalog, error) {
	c := d.Declared.Clone()
	c.Source = d.Source
	in := &inference{probe: hurried(ctx, s), catalog: c, tables: draftsOf(c.Tables), shared: map[string]bool{}}
	if err := in.describeTables(); err != nil {
		return nil, err
	}
	c.Links = in.keepDeclaredLinks()
	in.findLinks()
	in.findLineLinks()
	in.findEntities()
	in.nameLinks()
	in.assignCurrencies()
	in.findMetrics()
	in.findLedgers()
	for _, t := range in.tables {
		t.deferToHeader(d.Declared.Table(t.Name))
		for _, column := range t.columns {
			if column.finish(); t.uncounted {
				column.Stats.Min, column.Stats.Max = 0, 0 // a sample's years are not the table's
			}
		}
	}
	if in.err != nil {
		return nil, in.err
	}
	return c, nil
}

// describeTables does all that needs only one table at a time.
func (in *inference) describeTables() error {
	group, ctx := errgroup.WithContext(in.ctx)
	group.SetLimit(min(runtime.GOMAXPROCS(0), 4))
	for _, t := range in.tables {
		group.Go(func() (err error) {
			defer problem.Recover(&err)
			p := &probe{ctx: ctx, session: in.session, surveysEnd: in.surveysEnd}
			t.profile(p)
			for _, c := range t.columns {
				c.assignRole(p)
			}
			t.chooseKey(p)
			t.describeMeasures()
			t.chooseTime()
			return p.err
		})
	}
	return group.Wait()
}

func (in *inference) table(written string) *draft {
	found := in.catalog.Table(written)
	return in.tables[slices.IndexFunc(in.tables, func(t *draft) bool { return t.Table == found })]
}
