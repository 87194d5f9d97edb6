// Package knowledge keeps the passages of documents, and finds those that answer a question.
//
// The store holds the passages, and for each document the counts of its words. A process searches a
// copy of those counts in memory, so SQLite and Postgres rank alike, and only the sources that are
// searched have a say in a score.
package knowledge

import (
	"assay/internal/knowledge/passage"
	"assay/internal/llm"
	"assay/internal/problem"
	"assay/internal/store"
)

const docsPage = "docs/documents.md"

// Sure is the confidence from which a passage counts as an answer.
const Sure = 0.5

// Index is safe for concurrent use, and several processes may share its store.
type Index struct {
	store    *store.Store
	embedder llm.Embedder
	vectors  *vectorStore
	shelves  *shelves
}

// New touches nothing yet. With a nil embedder it searches by words alone, and sends nothing anywhere.
func New(s *store.Store, embedder llm.Embedder) *Index {
	return &Index{store: s, embedder: embedder, vectors: &vectorStore{store: s}, shelves: newShelves()}
}

// Metered returns the same index, with its calls to the embedding model counted. Those that the meter refuses are done
// without: a search goes by words, and a document waits for its vectors.
func (x *Index) Metered(m llm.Meter) *Index {
	metered := *x
	metered.embedder = m.Embedder(x.embedder)
	return &metered
}

// Source is a set of documents that belongs to one organization.
type Source struct{ Organization, ID string }

// Document describes a file of a source.
type Document struct {
	Source string `json:"source"`
	// Name is the file's path within its source.
	Name     string    `json:"name"`
	Title    string    `json:"title"`
	Pages    int       `json:"pages"`
	Passages int       `json:"passages"`
	Headings []Heading `json:"headings,omitempty"`
	// Scanned lists the pages that hold a picture and no text, which no search finds.
	Scanned []int `json:"scanned,omitempty"`
	// Problem says why the file could not be read. It then has no passages.
	Problem *problem.Error `json:"problem,omitempty"`
}

// Heading is a line of a document's outline.
type Heading struct {
	Text string `json:"text"`
	// Level starts at 1.
	Level int `json:"level"`
	Page  int `json:"page"`
}

// Passage is a piece of one page of a document.
type Passage struct {
	passage.Passage
	// Number is its place in the document, from 0.
	Number int `json:"number"`
}

// Hit is a passage that a search found.
type Hit struct {
	Passage
	Source   string `json:"source"`
	Document string `json:"document"`
	Title    string `json:"title"`
	// Score orders the hits of one search, and means nothing outside it.
	Score float64 `json:"score"`
	// Confidence, from 0 to 1, is that this passage speaks of what was asked.
	Confidence float64 `json:"confidence"`
	// Answering are the sentences or rows of Text() that bear most on the question, in order. There is at least one.
	Answering []passage.Span `json:"answering"`
}

// Result is what a search found.
type Result struct {
	// Hits come best first. They are only the nearest passages unless Says is set.
	Hits []Hit
	// Says is the judgement that the documents do speak of what was asked.
	Says bool
	// Confidence is the highest among the first five hits. Says is set from Sure, which the first hit then reaches.
	Confidence float64
	// Unknown are the question's words that no document has, folded.
	Unknown []string
	// Reindexing is set when words alone ranked the hits, because some vectors are not yet the model's.
	Reindexing bool
	// OverBudget is set when they did because the model might not be called.
	OverBudget bool
}
