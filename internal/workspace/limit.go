package workspace

import (
	"context"
	"errors"
	"slices"

	"assay/internal/access"
	"assay/internal/infer"
	"assay/internal/problem"
	"assay/internal/query"
)

// open returns what a source's limits leave of it. Callers with the same limits share all that is built from that.
func (p *Pool) open(ctx context.Context, organization string, s Source) (opened, error) {
	if s.Limits.Denial != nil {
		return opened{}, s.Limits.Denial
	}
	o, err := p.openWhole(ctx, organization, s)
	switch {
	case !s.Limits.Limited || err != nil && (ctx.Err() != nil || errors.Is(err, ErrImporting)):
		return o, err
	case err != nil:
		return opened{}, problem.New("The source could not be opened.",
			"The cause may quote data, so only those with full access see it.",
			"Try again, or ask an admin to look at the source.").OfKind(problem.From(err).Kind).Because(err)
	}
	o.place.mark = s.Limits.Mark(o.data.Source)
	o.described, err = p.catalogs.get(ctx, o.place, o.described, func() (*described, error) { return p.limit(ctx, o, s.Limits) })
	return o, err
}

func (p *Pool) limit(ctx context.Context, o opened, l access.Limits) (_ *described, err error) {
	limited := *o.described
	if limited.access, err = o.catalog.Limit(o.place.organization, l); err != nil {
		return nil, query.BrokenPolicy(err)
	}
	o.described = &limited
	r, err := p.runner(ctx, o, p.Today(nil))
	if err != nil {
		return nil, err
	}
	defer r.Session.Release()
	limited.catalog, err = infer.Narrow(ctx, r.Session, r.Scope)
	limited.unedited = limited.catalog
	return &limited, err
}

// jointAccess holds each member's limits, under the names that its tables have in the joint.
func jointAccess(at place, members []*member, tables []map[string]string) access.Access {
	joined := access.Full(at.organization, at.source)
	for i, m := range members {
		renamed := func(table string) string { return tables[i][m.catalog.Table(table).Name] }
		for _, f := range m.access.RowFilters {
			f.Table = renamed(f.Table)
			joined.RowFilters = append(joined.RowFilters, f)
		}
		for _, c := range m.access.Hidden {
			c.Table = renamed(c.Table)
			joined.Hidden = append(joined.Hidden, c)
		}
		for _, c := range m.access.Masked {
			c.Table = renamed(c.Table)
			joined.Masked = append(joined.Masked, c)
		}
		joined.Marks = slices.Concat(joined.Marks, m.access.Marks)
	}
	return joined
}

// marks holds those of the sources that are limited.
func (r Request) marks() access.Grants {
	marks := access.Grants{}
	for _, s := range r.Sources {
		if s.Limits.Limited {
			marks[s.ID] = s.Limits.Mark(s.ID)
		}
	}
	return marks
}
