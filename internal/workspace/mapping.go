package workspace

import (
	"context"
	"fmt"
	"slices"

	"assay/internal/access"
	"assay/internal/catalog"
	"assay/internal/engine"
	"assay/internal/infer"
	"assay/internal/plan"
	"assay/internal/problem"
	"assay/internal/source"
)

// Original is a source as it was read, before any mapping or pack.
type Original struct {
	*source.Dataset
	Organization, CacheDir string
	// Runner has the inferred catalog. It costs a session, so call it only when needed, and release that.
	Runner func(context.Context) (plan.Runner, error)
}

// Mapper makes the tables of a mapping. Its dataset mounts just those, and declares every table that is to be shown.
type Mapper func(context.Context, Original, []catalog.Mapping) (*source.Dataset, error)

func (p *Pool) original(o opened) Original {
	o.described = &described{access: access.Full(o.place.organization, o.read.Source)}
	o.data = o.read.Data
	return Original{o.read, o.place.organization, o.cacheDir, func(ctx context.Context) (plan.Runner, error) {
		r, err := p.runner(ctx, o, p.Today(nil))
		if err != nil {
			return r, err
		}
		if r.Scope.Catalog, err = infer.Cached(ctx, r.Session, o.read, o.access, o.cacheDir); err != nil {
			r.Session.Release()
		}
		return r, err
	}}
}

// applyMapping returns nil when the edits hold no mapping.
func (p *Pool) applyMapping(ctx context.Context, o opened, edits string) (*source.Dataset, error) {
	mapping, err := catalog.MappingIn([]byte(edits))
	if err != nil || len(mapping) == 0 {
		return nil, err
	}
	return p.config.Map(ctx, p.original(o), mapping)
}

// warnOfCopies keeps the tables that a mapping made of a database from passing for its present rows.
func warnOfCopies(c *catalog.Catalog, made []engine.Mount) {
	for _, m := range made {
		if t := c.Table(m.Table); t != nil {
			t.Warnings = append(t.Warnings, fmt.Sprintf("The mapped tables hold the database's rows as of %s UTC, and none that came later.",
				t.Modified.UTC().Format("2006-01-02 15:04")))
		}
	}
}

// over returns the mapped tables, and those of the source's own that they did not replace.
func (d *described) over(own engine.Data) engine.Data {
	if d.mapped == nil {
		return own
	}
	data := engine.Data{Source: own.Source, Version: d.mapped.Version, Mounts: slices.Clone(d.mapped.Mounts)}
	for _, m := range own.Mounts {
		if d.mapped.Declared.Table(m.Table) != nil &&
			!slices.ContainsFunc(d.mapped.Mounts, func(made engine.Mount) bool { return made.Table == m.Table }) {
			data.Mounts = append(data.Mounts, m)
		}
	}
	return data
}

// Handle is one source, for trying mappings on. It leaves the source in use as it is.
type Handle struct {
	pool         *Pool
	organization string
	source       Source
}

// Handle returns a source's handle.
func (p *Pool) Handle(organization string, s Source) Handle { return Handle{p, organization, s} }

// Mapping returns the one in the source's edits.
func (h Handle) Mapping() ([]catalog.Mapping, error) {
	return catalog.MappingIn([]byte(h.source.Edits))
}

// Original hands use a runner over the source's own tables.
func (h Handle) Original(ctx context.Context, use func(plan.Runner) error) error {
	o, _, err := h.pool.read(ctx, h.organization, h.source)
	if err != nil {
		return err
	}
	r, err := h.pool.original(o).Runner(ctx)
	if err != nil {
		return err
	}
	defer r.Session.Release()
	return use(r)
}

// Try returns the source as another mapping would make it, and fails if that mapping does.
func (h Handle) Try(ctx context.Context, mapping []catalog.Mapping) (Draft, error) {
	edits, err := catalog.WithMapping([]byte(h.source.Edits), mapping)
	if err != nil {
		return Draft{}, err
	}
	h.source.Edits = string(edits)
	o, _, err := h.pool.read(ctx, h.organization, h.source)
	if err == nil {
		o.described, err = h.pool.describe(ctx, o, h.source)
	}
	if infer.IsMisfit(err) {
		return Draft{}, infer.Unlined(err).OfKind(problem.Usage)
	}
	if err != nil {
		return Draft{}, err
	}
	if o.unmappable != nil {
		return Draft{}, o.unmappable
	}
	o.data = o.over(o.read.Data)
	return h.pool.draft(ctx, o)
}
