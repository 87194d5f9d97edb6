package workspace

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"assay/internal/access"
	"assay/internal/engine"
	"assay/internal/llm"
	"assay/internal/plan"
	"assay/internal/planner"
	"assay/internal/query"
	"assay/internal/rollup"
	"assay/internal/source/cache"
	"assay/internal/source/file"
	"assay/internal/source/remote"
	"assay/internal/store"
)

// Config is what a pool works with.
type Config struct {
	CacheDir string
	Store    *store.Store
	Log      *slog.Logger
	Now      func() time.Time
	// Today is the day that relative dates count from. Zero means the clock's.
	Today   query.Date
	Limits  engine.Limits
	MaxRows int
	Analyze plan.Analyzer
	// Embedder, if set, is asked once there is a document to search. It returns nil for a search by words alone.
	Embedder func() (llm.Embedder, error)
	// Warm builds faster copies of the data in the background, which pays off over many questions.
	Warm bool
	// NoRollups and NoResultCache turn those off.
	NoRollups, NoResultCache bool
	// Resample is how long a database's samples serve. Zero means the default.
	Resample time.Duration

	// NoVerified and NoInstant leave those planners out. NoExamples keeps verified questions from the model.
	NoVerified, NoInstant, NoExamples bool
	// Watch, if set, wraps each planner. Model names the model that it calls, if any.
	Watch func(p planner.Planner, model string) planner.Planner
	Packs []Pack
	Map   Mapper
}

// Pool keeps all that is worked out from sources, for every organization. It is safe for concurrent use.
type Pool struct {
	config    Config
	engine    *engine.Engine
	databases remote.Databases

	memories memo[file.Memory]
	datasets memo[dataset]
	catalogs memo[described]
	joints   memo[joint]
	indexes  memo[indexed]
	lineups  memo[lineup]

	searchers *searchers
	// damages counts the times that a file in the cache was found damaged.
	damages atomic.Int64

	// Background work runs under this context, and Close waits for it.
	background context.Context
	stop       context.CancelFunc
	workers    sync.WaitGroup
	preloaded  sync.Once
}

// NewPool returns a pool. It reads nothing until the first request.
func NewPool(c Config) *Pool {
	if c.Watch == nil {
		c.Watch = func(p planner.Planner, _ string) planner.Planner { return p }
	}
	options := engine.Options{CacheDir: filepath.Join(c.CacheDir, "engine"), Limits: c.Limits,
		Rollups: rollup.Options{Builds: c.Warm, Log: c.Log}}
	if !c.NoResultCache {
		options.ResultCache = engine.DefaultResultCache
	}
	p := &Pool{config: c}
	options.OnDamage = p.forgetFiles
	p.engine = engine.New(options)
	p.databases.Limits.Timeout = c.Limits.Timeout
	p.searchers = newSearchers(c)
	p.background, p.stop = context.WithCancel(context.Background())
	return p
}

// Close ends the background work and closes the sessions.
func (p *Pool) Close() error {
	p.stop()
	p.workers.Wait()
	return errors.Join(p.engine.Close(), p.databases.Close())
}

// Today is the day that relative dates count from, in a zone. Nil is the machine's.
func (p *Pool) Today(zone *time.Location) query.Date {
	switch {
	case !p.config.Today.IsZero():
		return p.config.Today
	case zone == nil:
		return query.DateOf(p.config.Now())
	}
	return query.DateOf(p.config.Now().In(zone))
}

// Forget drops all that was worked out from a source, in memory and on disk.
func (p *Pool) Forget(organization, id string) error {
	gone := func(at place) bool {
		return at.organization == organization && slices.Contains(access.Parts(at.source), id)
	}
	for _, forget := range []func(func(place) bool){
		p.memories.forget, p.datasets.forget, p.catalogs.forget, p.joints.forget, p.indexes.forget, p.lineups.forget, p.searchers.shelves.forget,
	} {
		forget(gone)
	}
	return errors.Join(p.engine.Forget(id), p.databases.Forget(p.cacheOf(id)), os.RemoveAll(p.cacheOf(id)), os.RemoveAll(p.jointCache(organization)))
}

// ForgetOrganization removes the caches that an organization's sources share, such as the demo's.
func (p *Pool) ForgetOrganization(organization string) error {
	kinds, _ := os.ReadDir(p.config.CacheDir)
	var err error
	for _, kind := range kinds {
		if kind.IsDir() {
			err = errors.Join(err, os.RemoveAll(filepath.Join(p.config.CacheDir, kind.Name(), cache.Key(organization))))
		}
	}
	return err
}

// Reading is what a source's origin is told.
func (p *Pool) Reading(organization string, s Source) Reading {
	return Reading{CacheDir: p.cacheOf(s.ID), Organization: organization, Today: p.Today(nil), Progress: s.Progress, pool: p}
}

func (p *Pool) cacheOf(id string) string {
	if id == "" {
		return p.config.CacheDir
	}
	return filepath.Join(p.config.CacheDir, "sources", id)
}

func (p *Pool) jointCache(organization string) string {
	return filepath.Join(p.config.CacheDir, "joint", cache.Key(organization))
}
