package knowledge

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"assay/internal/access"
	"assay/internal/knowledge/rank"
	"assay/internal/knowledge/terms"
	"assay/internal/llm"
	"assay/internal/problem"
	"assay/internal/store"
)

// The limits of one search.
const (
	MaxQuestionBytes = 4000
	MaxHits          = 20
)

const (
	// So many of the best passages by words are read from the store, and looked at closely.
	finalists = 40
	attempts  = 5
)

// errReplaced means that a document changed between the scoring and the reading of its passages.
var errReplaced = errors.New("a passage is gone")

func errChanging() error {
	return problem.New("The documents could not be searched.", "They or their embedding model kept changing meanwhile.",
		"Try again in a moment.").OfKind(problem.Conflict).See(docsPage)
}

// search is one attempt at one question.
type search struct {
	*Index
	organization string
	shelves      []*shelf
	stemmer      *terms.Stemmer
	intent       terms.Intent
	scores       *rank.Scores
}

type candidate struct {
	Hit
	place rank.Place
	// id is made of the edition and the number.
	id, edition string
	// paged is set if its document has several pages.
	paged bool
	// byMeaning is its place among the nearest, from 1, or 0 with no model.
	byMeaning int
	reading
}

// Search returns up to limit passages of the caller's sources. The question is plain text, with no operators.
func (x *Index) Search(ctx context.Context, a access.Access, question string, limit int) (Result, error) {
	if len(question) > MaxQuestionBytes {
		return Result{}, problem.New("The question is too long to search for.", "It has over 4,000 bytes.", "Ask a shorter one.").
			OfKind(problem.TooLarge).See(docsPage + "#limits")
	}
	for range attempts {
		shelves, err := x.shelvesOf(ctx, a)
		if err != nil || len(shelves) == 0 || strings.TrimSpace(question) == "" {
			return Result{}, err
		}
		s := search{Index: x, organization: a.Organization, shelves: shelves, stemmer: terms.NewStemmer(),
			intent: terms.IntentOf(question)}
		if result, err := s.run(ctx, question, min(max(limit, 1), MaxHits)); !errors.Is(err, errReplaced) {
			return result, err
		}
	}
	return Result{}, errChanging()
}

func (s *search) run(ctx context.Context, question string, limit int) (result Result, err error) {
	s.scores = rank.ByWords(s.ranked(), s.stemmer.Question(question))
	found := s.candidates(s.scores.Best(finalists))
	if s.embedder != nil {
		asked, err := s.embedQuestions(ctx, question)
		if result.OverBudget = errors.Is(err, llm.ErrOverBudget); err != nil && !result.OverBudget {
			return Result{}, err
		}
		result.Reindexing = err == nil && slices.ContainsFunc(s.shelves, func(sh *shelf) bool { return !sh.hasVectorsOf(asked.model) })
		if err == nil && !result.Reindexing {
			if found, err = s.withMeaning(ctx, found, asked.vectors[0]); err != nil {
				return Result{}, err
			}
		}
	}
	if err := s.fetch(ctx, found); err != nil {
		return Result{}, err
	}
	found = s.order(found)
	result.Confidence, result.Unknown = judge(found), s.unknown()
	result.Says = result.Confidence >= Sure
	for _, c := range found[:min(limit, len(found))] {
		c.Answering = s.answering(c)
		result.Hits = append(result.Hits, c.Hit)
	}
	return result, nil
}

func (s *search) ranked() []*rank.Shelf {
	ranked := make([]*rank.Shelf, len(s.shelves))
	for i, sh := range s.shelves {
		ranked[i] = sh.Shelf
	}
	return ranked
}

// candidates have scores that are shares of the first's.
func (s *search) candidates(places []rank.Place) []*candidate {
	found := make([]*candidate, len(places))
	for i, place := range places {
		sh := s.shelves[place.Shelf]
		at, number := sh.Locate(place.Passage)
		d := sh.documents[at]
		found[i] = &candidate{place: place, id: passageID(d.id, number), edition: d.id, paged: d.paged,
			Hit: Hit{Passage: Passage{Number: number}, Source: sh.source, Document: d.name, Title: d.title}}
		if score := s.scores.Of(place); score > 0 {
			found[i].Score = score / s.scores.Of(places[0])
		}
	}
	return found
}

func (s *search) fetch(ctx context.Context, found []*candidate) error {
	if len(found) == 0 {
		return nil
	}
	ids, args := idsOf(found), parameters{s.organization}
	query := `SELECT id, content FROM passages WHERE organization = $1 AND id IN ` + list(&args, ids)
	rows, err := store.Rows(ctx, s.store, func(c *candidate) []any { return []any{&c.id, store.JSON(&c.Passage.Passage)} },
		query, args...)
	if err != nil {
		return err
	}
	if len(rows) < len(found) {
		return errReplaced
	}
	for _, row := range rows {
		found[slices.Index(ids, row.id)].Passage.Passage = row.Passage.Passage
	}
	return nil
}

func idsOf(found []*candidate) []string {
	ids := make([]string, len(found))
	for i, c := range found {
		ids[i] = c.id
	}
	return ids
}

func sortByScore(found []*candidate) {
	slices.SortStableFunc(found, func(a, b *candidate) int { return cmp.Compare(b.Score, a.Score) })
}
