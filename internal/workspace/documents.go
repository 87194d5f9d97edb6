package workspace

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"assay/internal/access"
	"assay/internal/knowledge"
	"assay/internal/llm"
	"assay/internal/planner"
	"assay/internal/planner/documents"
	"assay/internal/problem"
	"assay/internal/source"
	"assay/internal/source/cache"
)

// searchers are the two indexes of documents. They share a store, and only one sends text to an embedding model.
type searchers struct {
	byWords   *knowledge.Index
	byMeaning func() (*knowledge.Index, error)
	shelves   memo[documents.Shelf]
}

func newSearchers(c Config) *searchers {
	s := &searchers{byWords: knowledge.New(c.Store, nil)}
	s.byMeaning = sync.OnceValues(func() (_ *knowledge.Index, err error) {
		var embedder llm.Embedder
		if c.Embedder != nil {
			embedder, err = c.Embedder()
		}
		if embedder == nil || err != nil {
			return s.byWords, err
		}
		return knowledge.New(c.Store, embedder), nil
	})
	return s
}

// Documents returns the index that may serve an organization. One that hides values from models is searched by words.
func (p *Pool) Documents(m Models) (*knowledge.Index, error) {
	if m.HideValues {
		return p.searchers.byWords, nil
	}
	index, err := p.searchers.byMeaning()
	if err != nil {
		return nil, err
	}
	return index.Metered(m.Embeddings), nil
}

// indexedAs is a source's id in the index. Those of the command line go by where they are.
func (s Source) indexedAs() string {
	if s.ID != "" {
		return s.ID
	}
	return "named-" + cache.Key(s.Identity)
}

// Index makes the index hold a source's documents as they now stand, and no others. A source with a revision is indexed
// only by this, so that a question about its last revision does not undo the next.
func (p *Pool) Index(ctx context.Context, organization string, s Source, m Models) error {
	quiet := s
	quiet.Progress = nil
	d, err := s.open(ctx, p.Reading(organization, quiet))
	if err != nil {
		return err
	}
	return p.sync(ctx, organization, s, d.Documents, m)
}

func (p *Pool) sync(ctx context.Context, organization string, s Source, held []source.Document, m Models) error {
	const task, steps = "Indexing documents", 1000
	m.HideValues = m.HideValues || len(held) == 0 // there is nothing to embed
	index, err := p.Documents(m)
	if err != nil {
		return err
	}
	files := make([]knowledge.File, len(held))
	for i, d := range held {
		files[i] = knowledge.File{Name: d.Name, Version: d.Version,
			Open: func(context.Context) (*os.File, error) { return os.Open(d.Path) }}
	}
	var progress knowledge.Progress
	if s.Progress != nil {
		progress = func(share float64) { s.Progress(task, int64(share*steps), steps) }
	}
	return index.Sync(ctx, knowledge.Source{Organization: organization, ID: s.indexedAs()}, files, progress)
}

// follow indexes a folder that may have changed. A mark in the cache tells that it once had documents, so that one which
// never had any costs no look at the store.
func (p *Pool) follow(ctx context.Context, organization string, s Source, held []source.Document, m Models) error {
	mark := filepath.Join(p.cacheOf(s.ID), "documents", s.indexedAs())
	if len(held) > 0 {
		if err := errors.Join(os.MkdirAll(filepath.Dir(mark), 0o700), os.WriteFile(mark, nil, 0o600)); err != nil {
			return cache.Unwritable(err)
		}
	} else if _, err := os.Stat(mark); errors.Is(err, os.ErrNotExist) {
		return nil
	}
	err := p.sync(ctx, organization, s, held, m)
	if err == nil && len(held) == 0 {
		err = os.RemoveAll(mark)
	}
	return err
}

// shelve lists a source's documents. They are indexed first if the source has no revision.
func (p *Pool) shelve(ctx context.Context, r Request, s Source, o opened) (*documents.Shelf, error) {
	held, organization := o.read.Documents, r.Caller.Organization
	key := cache.Key(s.Revision, held, r.Models.HideValues)
	shelf, err := p.searchers.shelves.get(ctx, o.place, key, func() (_ *documents.Shelf, err error) {
		shelf := &documents.Shelf{Source: o.data.Source, IndexedAs: s.indexedAs()}
		if s.Revision == "" {
			err = p.follow(ctx, organization, s, held, r.Models)
		}
		if err == nil && len(held) > 0 {
			shelf.Documents, err = p.searchers.byWords.Documents(ctx, access.Full(organization, shelf.IndexedAs))
		}
		return shelf, err
	})
	// A command that names nothing readable has failed. A stored source has a page to say so.
	if err == nil && s.ID == "" && len(o.catalog.Tables) == 0 && len(shelf.Documents) > 0 &&
		!slices.ContainsFunc(shelf.Documents, func(d knowledge.Document) bool { return d.Problem == nil }) {
		err = new(*shelf.Documents[0].Problem).OfKind(problem.Failed)
	}
	return shelf, err
}

// withDocuments gives a workspace its members' documents. The result is what stands around the instant planner.
func (p *Pool) withDocuments(w *Workspace, members []*member, whole *member) (func(planner.Planner) planner.Planner, error) {
	around := documents.Planner{Whole: whole.instant, Library: &documents.Library{}, HasModel: w.Models.Planner != nil}
	for _, m := range members {
		around.Sources = append(around.Sources, documents.Source{ID: m.ID, Name: m.Name, Catalog: m.Catalog, Values: m.Values})
		if len(m.shelf.Documents) > 0 {
			around.Library.Shelves = append(around.Library.Shelves, *m.shelf)
		}
	}
	w.Library = around.Library
	if len(w.Library.Shelves) == 0 {
		return func(instant planner.Planner) planner.Planner { return instant }, nil
	}
	var err error
	w.Library.Index, err = p.Documents(w.Models)
	w.Runner.Documents = w.Library
	return func(instant planner.Planner) planner.Planner {
		around.Planner = instant
		return around
	}, err
}

// Original returns where one of the part's documents lies on this machine.
func (p Part) Original(name string) (path string, ok bool) {
	if at := slices.IndexFunc(p.files, func(d source.Document) bool { return d.Name == name }); at >= 0 {
		return p.files[at].Path, true
	}
	return "", false
}
