package workspace

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"assay/internal/access"
	"assay/internal/catalog"
	"assay/internal/engine"
	"assay/internal/infer"
	"assay/internal/plan"
	"assay/internal/problem"
	"assay/internal/query"
	"assay/internal/source"
	"assay/internal/source/cache"
	"assay/internal/source/file"
)

// dataset is an opened source.
type dataset struct {
	*source.Dataset
	// mounts changes when the same rows move, as a Parquet file's do into their native copy.
	mounts string
	// warmer is set when some table is read in place.
	warmer Warmer
}

// described is the catalog of one version of the data and of the user's edits.
type described struct {
	access access.Access
	// unedited is the catalog before the edits.
	unedited, catalog *catalog.Catalog
	// lapsed says why each edit that no longer fits was left out.
	lapsed []string
	packs  []Pack
	// mapped holds the tables that the user's mapping made, and unmappable is why it made none.
	mapped     *source.Dataset
	unmappable error
	// bridges are the links between the sources of a joint.
	bridges []catalog.Link
}

// opened is one source, or several joined, as it stands for one request.
type opened struct {
	*described
	place place
	name  string
	// read is the source before its mapping, and data what queries see.
	read   *source.Dataset
	data   engine.Data
	mounts string
	// cacheDir holds what is worked out about the data, and rollupDir its rollups.
	cacheDir, rollupDir string
}

// Runner returns a runner over one source, with no planners and no index of values. Release its session.
func (p *Pool) Runner(ctx context.Context, organization string, s Source) (plan.Runner, error) {
	return mending(func() (plan.Runner, error) {
		o, err := p.open(ctx, organization, s)
		if err != nil {
			return plan.Runner{}, err
		}
		return p.runner(ctx, o, p.Today(nil))
	})
}

// runner takes a lease, which finds the warm session or replaces one that a fatal error broke.
func (p *Pool) runner(ctx context.Context, o opened, today query.Date) (plan.Runner, error) {
	session, err := p.lease(ctx, o)
	return plan.Runner{Session: session, Scope: query.Scope{Catalog: o.catalog, Access: o.access, Today: today},
		MaxRows: p.config.MaxRows, Analyze: p.config.Analyze}, err
}

func (p *Pool) lease(ctx context.Context, o opened) (*engine.Session, error) {
	if !p.config.NoRollups {
		o.data.Rollups = o.rollupDir
	}
	return p.engine.Lease(ctx, o.access, o.data)
}

func (p *Pool) openWhole(ctx context.Context, organization string, s Source) (opened, error) {
	o, warmer, err := p.read(ctx, organization, s)
	if err != nil {
		return opened{}, err
	}
	o.described, err = p.catalogs.get(ctx, o.place, [2]string{o.read.Version, s.Edits}, func() (*described, error) {
		built, err := p.describe(ctx, o, s)
		if err == nil {
			p.warm(o.place, warmer, p.Reading(organization, s))
		}
		return built, err
	})
	if err == nil {
		o.data = o.over(o.read.Data)
	}
	return o, err
}

// read opens a source's data, and leaves it undescribed.
func (p *Pool) read(ctx context.Context, organization string, s Source) (opened, Warmer, error) {
	at, reading := place{organization: organization, source: s.identity()}, p.Reading(organization, s)
	read := func() (*dataset, error) { return readOrigin(ctx, s, reading) }
	var d *dataset
	var err error
	if s.Revision == "" {
		reading.memory, err = p.memories.get(ctx, at, nil, func() (*file.Memory, error) { return &file.Memory{}, nil })
		if err == nil {
			d, err = read()
		}
	} else {
		// Opening once a day keeps the files from the cache's sweep, and moves the demo on.
		d, err = p.datasets.get(ctx, at, [2]string{s.Revision, reading.Today.String()}, read)
	}
	if err != nil {
		return opened{}, nil, err
	}
	return opened{place: at, name: s.Name, read: d.Dataset, mounts: d.mounts, cacheDir: filepath.Join(reading.CacheDir, "catalog"),
		rollupDir: filepath.Join(reading.CacheDir, "rollups")}, d.warmer, nil
}

func readOrigin(ctx context.Context, s Source, r Reading) (*dataset, error) {
	read, err := s.openMending(ctx, r)
	if err != nil {
		return nil, err
	}
	d := &dataset{Dataset: read, mounts: cache.Key(read.Mounts)}
	if slices.ContainsFunc(read.Mounts, func(m engine.Mount) bool { return len(m.Parquet) > 0 }) {
		d.warmer, _ = s.Origin.(Warmer)
	}
	d.Source = cmp.Or(s.ID, d.Source)
	return d, nil
}

// describe applies any mapping, infers the catalog, lets the packs add to it, and lays the user's edits over it.
func (p *Pool) describe(ctx context.Context, o opened, s Source) (*described, error) {
	built := &described{access: access.Full(o.place.organization, o.read.Source)}
	declared := o.read.Declared
	switch built.mapped, built.unmappable = p.applyMapping(ctx, o, s.Edits); {
	case built.mapped != nil:
		declared = built.mapped.Declared
	// Only a mapping that no longer fits lapses. Any other failure may pass, and must not be kept.
	case built.unmappable != nil && (s.ID == "" || problem.From(built.unmappable).Kind != problem.Usage):
		return nil, built.unmappable
	}
	o.described, o.data = built, built.over(o.read.Data)
	d := &source.Dataset{Data: o.data, Declared: declared.Clone()}
	if built.mapped != nil && o.read.Declared.HasLive() {
		warnOfCopies(d.Declared, built.mapped.Mounts)
	}
	for _, pack := range p.config.Packs {
		pack.Declare(d.Declared)
	}
	r, err := p.runner(ctx, o, p.Today(nil))
	if err != nil {
		return nil, err
	}
	defer r.Session.Release()
	if r.Scope.Catalog, err = infer.Cached(ctx, r.Session, d, built.access, o.cacheDir); err != nil {
		return nil, err
	}
	for _, pack := range p.config.Packs {
		known, err := pack.Describe(ctx, r)
		if err != nil {
			return nil, err
		}
		if known != nil {
			r.Scope.Catalog, built.packs = known, append(built.packs, pack)
		}
	}
	built.unedited, built.catalog = r.Scope.Catalog, r.Scope.Catalog
	switch {
	case s.Edits == "":
	case s.ID == "":
		built.catalog, err = infer.Override(ctx, r.Session, r.Scope, []byte(s.Edits))
	default:
		built.catalog, built.lapsed, err = infer.Salvage(ctx, r.Session, r.Scope, []byte(s.Edits))
	}
	if built.unmappable != nil {
		built.lapsed = append(built.lapsed, built.unmappable.Error())
	}
	return built, err
}

func (p *Pool) warm(at place, w Warmer, r Reading) {
	if !p.config.Warm || w == nil {
		return
	}
	r.Progress = nil
	p.workers.Go(func() {
		if err := w.Warm(p.background, r); err != nil && p.background.Err() == nil {
			p.config.Log.Warn("A Parquet file was not copied, and is still read in place.", "internal", err)
		}
		p.datasets.forget(func(other place) bool { return other == at })
	})
}

// Draft is a source's catalog with and without its edits, for changing them.
type Draft struct {
	// Runner has the catalog as edited. Release its session.
	Runner   plan.Runner
	Unedited *catalog.Catalog
	// Lapsed says why each edit that no longer fits the data was left out.
	Lapsed []string
}

// Draft opens a source for editing its catalog.
func (p *Pool) Draft(ctx context.Context, organization string, s Source) (Draft, error) {
	o, err := p.open(ctx, organization, s)
	if err != nil {
		return Draft{}, err
	}
	return p.draft(ctx, o)
}

func (p *Pool) draft(ctx context.Context, o opened) (Draft, error) {
	r, err := p.runner(ctx, o, p.Today(nil))
	return Draft{Runner: r, Unedited: o.unedited, Lapsed: o.lapsed}, err
}

// Prepare does all the slow work for a version of a source that is not yet in use. It leaves the results
// on disk, so the version in use keeps its place in memory.
func (p *Pool) Prepare(ctx context.Context, organization string, s Source) (err error) {
	config := p.config
	config.Warm = false
	apart := NewPool(config)
	defer func() { err = cmp.Or(err, apart.Close()) }()
	defer problem.Recover(&err)
	_, err = mending(func() (*indexed, error) {
		o, err := apart.open(ctx, organization, s)
		if err != nil {
			return nil, err
		}
		return apart.index(ctx, o)
	})
	return err
}
