package knowledge_test

import (
	"database/sql"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"assay/internal/knowledge"
	"assay/internal/llm"
	"assay/internal/llm/llmtest"
	"assay/internal/problem"
	"assay/internal/store"
	"assay/internal/store/storetest"
)

var synonyms = map[string]string{"car": "automobile", "rented": "hired"}

func findsByMeaning(t *testing.T, x *knowledge.Index) bool {
	t.Helper()
	found := search(t, x, reader, "rented car")
	return !found.Reindexing && len(found.Hits) > 0 && strings.Contains(found.Hits[0].Text(), "hired automobile")
}

func TestMeaningFindsWhatWordsMiss(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, open storetest.Opener) {
		x := filled(t, knowledge.New(forVectors(t, open()), &llmtest.Embedder{Synonyms: synonyms}))
		// These outnumber the shortlist, so the signs have to choose.
		var others []string
		for i := range 600 {
			others = append(others, fmt.Sprintf("Shelf %c%c holds crates of kind %c.", 'a'+i%26, 'a'+i/26, 'a'+i%7))
		}
		must(t, x.Put(t.Context(), handbook, "crates.pdf", "1", pages(others...), nil))
		if !findsByMeaning(t, x) || findsByMeaning(t, knowledge.New(open(), nil)) {
			t.Error("want the passage found with the model, and only with it")
		}
	})
}

func TestAnotherModelEmbedsAgain(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, open storetest.Opener) {
		s := forVectors(t, open())
		previous := filled(t, knowledge.New(s, nil))
		for _, model := range []*llmtest.Embedder{
			{Model: "first"}, {Model: "renamed"}, {Model: "renamed", Seed: 1}, {Model: "renamed", Seed: 1, Dimensions: 250},
		} {
			model.Synonyms = synonyms
			x := knowledge.New(open(), model)
			stale, err := x.Outdated(t.Context())
			must(t, err)
			meanwhile := search(t, x, reader, "copper valve")
			byWords := search(t, knowledge.New(s, nil), reader, "copper valve")
			if !slices.Equal(stale, []knowledge.Source{handbook}) || !meanwhile.Reindexing ||
				!reflect.DeepEqual(meanwhile.Hits, byWords.Hits) {
				t.Fatalf("%s: %v is outdated, and a search gives %+v", model.Model, stale, meanwhile)
			}
			filled(t, filled(t, x))
			if passages := count(t, s, "passages"); model.Passages.Load() != int64(passages) ||
				count(t, s, "passage_vectors") != passages {
				t.Errorf("%s embedded %d of %d passages", model.Model, model.Passages.Load(), passages)
			}
			if !findsByMeaning(t, x) || findsByMeaning(t, previous) {
				t.Errorf("want %s to use its vectors, and the previous model not to", model.Model)
			}
			previous = x
		}
	})
}

func TestAServerThatIsDownIsAnError(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, open storetest.Opener) {
		model := &llmtest.Embedder{}
		x := filled(t, knowledge.New(forVectors(t, open()), model))
		model.Err = llm.ErrUnreachable
		_, searchErr := x.Search(t.Context(), reader, "copper valve", 5)
		putErr := x.Put(t.Context(), handbook, "travel.md", "2", pages("Zeppelins."), nil)
		if !errors.Is(searchErr, llm.ErrUnreachable) || !errors.Is(putErr, llm.ErrUnreachable) {
			t.Errorf("searching gives %v, and indexing %v", searchErr, putErr)
		}
		model.Err = nil
		if !search(t, x, reader, "flights").Says || search(t, x, reader, "zeppelins").Says {
			t.Error("the failed change was kept in part")
		}
	})
}

func TestVectorsFromSQLiteAreAdopted(t *testing.T) {
	t.Parallel()
	home, to := t.TempDir(), forVectors(t, storetest.Postgres(t)())
	from := store.InHome(home)
	filled(t, knowledge.New(from, &llmtest.Embedder{Synonyms: synonyms}))
	must(t, from.Close())
	move, err := store.BeginMove(t.Context(), home, to)
	must(t, err)
	defer move.Close()
	_, err = move.Commit(t.Context(), func(store.Querier, *sql.Tx) error { return nil })
	must(t, err)
	model := &llmtest.Embedder{Synonyms: synonyms}
	if x := filled(t, knowledge.New(to, model)); !findsByMeaning(t, x) || model.Passages.Load() > 0 {
		t.Errorf("after a move %d passages were embedded again, or their vectors are not used", model.Passages.Load())
	}
	if left := count(t, to, "passage_vectors WHERE floats IS NOT NULL OR embedding IS NULL"); left > 0 {
		t.Errorf("%d vectors are not in pgvector", left)
	}
}

func TestPostgresWithoutPgvectorSaysSo(t *testing.T) {
	t.Parallel()
	s := storetest.Postgres(t)()
	if hasPgvector(t, s) {
		t.Skip("this Postgres has pgvector")
	}
	filled(t, knowledge.New(s, nil))
	_, err := knowledge.New(s, &llmtest.Embedder{}).Search(t.Context(), reader, "flights", 5)
	if err == nil || !strings.Contains(problem.From(err).Remediation, "CREATE EXTENSION vector") {
		t.Errorf("got %v", err)
	}
}
