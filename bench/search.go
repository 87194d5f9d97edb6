package main

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"assay/internal/access"
	"assay/internal/knowledge"
	"assay/internal/llm"
	"assay/internal/llm/llmtest"
	"assay/internal/source/document"
	"assay/internal/store"
)

var searchPassages = flag.Int("passages", 100_000, "passages that search indexes, in four steps")

const passagesOfDocument, wordsOfPassage, searchSteps, searchRuns = 250, 110, 4, 200

// eachIndex measures on SQLite, and on Postgres too under .ci/postgres: by words, and then with the model if there is one.
func (b bench) eachIndex(embedder llm.Embedder, measure func(name string, index *knowledge.Index) error) error {
	on := func(name string, s *store.Store) error {
		defer s.Close()
		if err := measure(name+", words", knowledge.New(s, nil)); err != nil || embedder == nil {
			return err
		}
		return measure(name+", hybrid", knowledge.New(s, embedder))
	}
	address := os.Getenv("ASSAY_TEST_POSTGRES_URL")
	if err := on("SQLite", store.InHome(filepath.Join(b.dir, "documents"))); err != nil || address == "" {
		return err
	}
	postgres, err := store.OnPostgres(address)
	if err != nil {
		return err
	}
	return on("Postgres", postgres)
}

// measureSearch runs in this process. Its embedding model is a stand-in of 384 dimensions, so a real one's time is not counted.
func (b bench) measureSearch() error {
	fmt.Printf("\n| %d passages | each quarter indexed in, s | first search ms | median ms | 95th percentile ms |\n",
		*searchPassages)
	fmt.Println("| --- | --: | --: | --: | --: |")
	return b.eachIndex(&llmtest.Embedder{}, timeSearch)
}

func timeSearch(name string, index *knowledge.Index) error {
	ctx, source, text := context.Background(), knowledge.Source{Organization: "bench", ID: "made-up"}, newProse()
	var took [searchSteps]time.Duration
	var sentences []string
	documents := max(*searchPassages/passagesOfDocument, searchSteps)
	for i := range documents {
		d := text.document()
		sentences = append(sentences, d.Blocks[1].Text)
		start := time.Now()
		if err := index.Put(ctx, source, strconv.Itoa(i)+".pdf", "1", d, nil); err != nil {
			return err
		}
		took[i*searchSteps/documents] += time.Since(start)
	}
	samples := make([]sample, 1+searchRuns)
	for i := range samples {
		from := i % documents
		question := strings.Join(strings.Fields(sentences[from])[i%50:][:12], " ")
		start := time.Now()
		found, err := index.Search(ctx, access.Full(source.Organization, source.ID), question, 5)
		if err != nil {
			return err
		}
		samples[i].elapsed = time.Since(start)
		if !slices.ContainsFunc(found.Hits, func(h knowledge.Hit) bool { return h.Document == strconv.Itoa(from)+".pdf" }) {
			return fmt.Errorf("%s: %q did not find the document that it was copied from", name, question)
		}
	}
	ms := func(d time.Duration) float64 { return d.Seconds() * 1000 }
	fmt.Printf("| %s | %.1f, %.1f, %.1f, %.1f | %.0f | %.1f | %.1f |\n", name,
		took[0].Seconds(), took[1].Seconds(), took[2].Seconds(), took[3].Seconds(),
		ms(samples[0].elapsed), ms(percentile(samples[1:], 0.5)), ms(percentile(samples[1:], 0.95)))
	return index.DeleteSource(ctx, source)
}

// prose draws from 50,000 made-up words by Zipf's law. None is a word of grammar, so the commonest are in every passage.
type prose struct{ *rand.Zipf }

func newProse() prose { return prose{rand.NewZipf(rand.New(rand.NewPCG(1, 2)), 1.05, 3, 50_000)} }

func (p prose) words(count int) string {
	const consonants, vowels = "bdfgklmnprstvz", "aeiou"
	var text strings.Builder
	for i := range count {
		for n := p.Uint64() + 70; n > 0; n /= 70 {
			text.WriteByte(consonants[n%14])
			text.WriteByte(vowels[n/14%5])
		}
		if i%20 == 19 {
			text.WriteByte('.')
		}
		text.WriteByte(' ')
	}
	return text.String()
}

func (p prose) document() *document.Document {
	d := &document.Document{Title: p.words(4)}
	for i := range passagesOfDocument {
		headings := []string{p.words(3)}
		d.Pages = i/4 + 1
		d.Blocks = append(d.Blocks,
			document.Block{Kind: document.Heading, Page: d.Pages, Headings: headings, Text: headings[0]},
			document.Block{Kind: document.Paragraph, Page: d.Pages, Headings: headings, Text: p.words(wordsOfPassage)})
	}
	return d
}
