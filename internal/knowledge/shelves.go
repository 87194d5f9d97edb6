package knowledge

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"assay/internal/access"
	"assay/internal/knowledge/rank"
	"assay/internal/store"
)

// keptPassages bounds the indexes that stay in memory, at about 400 bytes a passage.
const keptPassages = MaxSourcePassages

// shelf is a source's index in memory, as it was at one stamp.
type shelf struct {
	stamp string
	size  int

	loading sync.Mutex
	*rank.Shelf
	source    string
	documents []shelvedDocument
}

type shelvedDocument struct {
	id, name, title string
	paged           bool
	model           model
}

// shelves keeps those that were used last.
type shelves struct {
	mu   sync.Mutex
	kept *simplelru.LRU[Source, *shelf]
	size int
}

func newShelves() *shelves {
	s := &shelves{}
	s.kept, _ = simplelru.NewLRU(math.MaxInt, func(_ Source, gone *shelf) { s.size -= gone.size })
	return s
}

func (s *shelves) forget(source Source) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.kept.Remove(source)
}

// at returns the source's shelf for a stamp, which may not be loaded yet.
func (s *shelves) at(source Source, stamp string, size int) *shelf {
	s.mu.Lock()
	defer s.mu.Unlock()
	if kept, ok := s.kept.Get(source); ok && kept.stamp == stamp {
		return kept
	}
	s.kept.Remove(source)
	for s.size+size > keptPassages && s.kept.Len() > 0 {
		s.kept.RemoveOldest()
	}
	fresh := &shelf{stamp: stamp, size: size, source: source.ID}
	s.kept.Add(source, fresh)
	s.size += size
	return fresh
}

// shelvesOf returns the present shelves of the caller's sources that have passages, in the order of their ids.
func (x *Index) shelvesOf(ctx context.Context, a access.Access) ([]*shelf, error) {
	condition, args, err := granted(a)
	if err != nil {
		return nil, err
	}
	type state struct {
		source, stamp string
		size          int
	}
	states, err := store.Rows(ctx, x.store, func(s *state) []any { return []any{&s.source, &s.stamp, &s.size} },
		`SELECT source, stamp, passages FROM document_sources WHERE passages > 0 AND `+condition, args...)
	if err != nil {
		return nil, err
	}
	slices.SortFunc(states, func(a, b state) int { return cmp.Compare(a.source, b.source) })
	found := make([]*shelf, len(states))
	for i, s := range states {
		found[i] = x.shelves.at(Source{a.Organization, s.source}, s.stamp, s.size)
		if err := found[i].load(ctx, x.store, a.Organization); err != nil {
			return nil, err
		}
	}
	return found, nil
}

func (s *shelf) load(ctx context.Context, from *store.Store, organization string) error {
	s.loading.Lock()
	defer s.loading.Unlock()
	if s.Shelf != nil {
		return nil
	}
	type row struct {
		Document
		id           string
		model        model
		terms, signs []byte
	}
	rows, err := store.Rows(ctx, from, func(r *row) []any {
		return []any{store.JSON(&r.Document), &r.id, &r.model.name, &r.model.probe, &r.terms, &r.signs}
	}, `SELECT description, id, model, probe, terms, signs FROM documents WHERE organization = $1 AND source = $2 AND passages > 0`,
		organization, s.source)
	if err != nil {
		return err
	}
	// The order settles ties, so it must not be a database's.
	slices.SortFunc(rows, func(a, b row) int { return cmp.Compare(a.Name, b.Name) })
	filled, documents := rank.NewShelf(), make([]shelvedDocument, len(rows))
	for i, r := range rows {
		if err := filled.Add(r.terms, r.signs); err != nil {
			return err
		}
		documents[i] = shelvedDocument{r.id, r.Name, r.Title, r.Pages > 1, r.model}
	}
	s.Shelf, s.documents = filled, documents
	return nil
}

func (s *shelf) hasVectorsOf(m model) bool {
	return !slices.ContainsFunc(s.documents, func(d shelvedDocument) bool { return !d.model.is(m) })
}
