package lex

import (
	"slices"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"assay/internal/locale"
	"assay/internal/planner/instant/schema"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/values"
)

// Every term costs 1, so that the longest match wins. These are added to it, or stand in its place.
const (
	costTerm    = 1.0
	costMark    = 0.5  // a small word, in place of costTerm
	costPadding = 0.9  // a longer phrase of small words, so that it loses to a term of the same length only narrowly
	costForeign = 0.2  // an English grammar word in another language's question
	costNext    = 0.7  // each later meaning of an idiom
	costVerb    = 0.55 // a verb that names nothing in the data
)

// Lexer reads questions about one source. It is safe for concurrent use.
type Lexer struct {
	schema    *schema.Schema
	index     *values.Index
	spellings func() []string
	senses    []Sense
	glossary  func() glossary
	// known keeps what phrases name, since most runs of words in one question were in another.
	known *lru.Cache[spoken, naming]
}

// New returns a lexer over a schema and the values that its caller may see.
func New(s *schema.Schema, index *values.Index) *Lexer {
	const mostPhrases = 2048
	known, _ := lru.New[spoken, naming](mostPhrases) // it fails only on a size below one
	return &Lexer{schema: s, index: index, known: known, spellings: sync.OnceValue(func() []string { return spellings(s) }),
		glossary: sync.OnceValue(func() glossary { return glossaryOf(s, index) })}
}

// Question is a question with every meaning of its words found.
type Question struct {
	Language locale.Language

	*Lexer
	text   string
	tokens []token
	// edges holds, for each token, the meanings of the phrases that start at it.
	edges [][]edge
	// plain is set for an idiom's meaning, which holds only grammar words, names and, in quotes, statuses.
	plain bool
	// continues is set when there is an earlier turn to lean on.
	continues  bool
	refersBack bool
}

// edge is one meaning of the tokens up to end.
type edge struct {
	end   int
	cost  float64
	terms []Term
}

// Scan finds the meanings of a question's words. Fallback is its language when the words do not tell, and
// continues tells that there is an earlier turn.
func (l *Lexer) Scan(text string, fallback locale.Language, continues bool) *Question {
	q := &Question{Lexer: l, text: text, tokens: tokenize(text), continues: continues}
	q.Language = languageOf(q.tokens, fallback)
	q.respell()
	q.findEdges()
	if q.correctTypos() {
		q.findEdges()
	}
	return q
}

func (q *Question) findEdges() {
	q.edges = make([][]edge, len(q.tokens))
	for i := range q.tokens {
		q.addSigns(i)
		q.addKeywords(i, vocabulary.Of, anywhere)
		q.addNumber(i)
		q.addPeriods(i)
		q.addThings(i)
		if !q.plain {
			q.addSpelled(i)
			q.addDeeds(i)
		}
	}
	// Values and literals come last, since some count only beside a column or a grammar word.
	for i, t := range q.tokens {
		if !q.plain {
			q.addTaught(i)
			q.addValues(i)
			q.addLiteral(i)
		} else if t.quote > 0 {
			q.addStatus(i)
		}
	}
	if !q.plain {
		q.addLoose()
	}
	q.doubtFillers()
	q.preferVerbs()
	q.preferNouns()
	q.preferLastTurn()
	q.preferStoredParts()
	q.preferWholePhrases()
	q.preferSetPhrases()
	q.preferNamedTables()
	q.preferNearTables()

}

func (q *Question) add(from, to int, cost float64, terms ...Term) {
	for i := range terms {
		terms[i].Text = q.typed(from, to)
	}
	for _, t := range q.tokens[from:to] {
		if t.typo != "" {
			terms[0].Corrected = [2]string{t.typo, t.word}
		}
	}
	q.edges[from] = append(q.edges[from], edge{end: to, cost: cost, terms: terms})
}

func (q *Question) typed(from, to int) string { return q.text[q.tokens[from].start:q.tokens[to-1].end] }

func (q *Question) words(from, to int) []string {
	all := make([]string, 0, to-from)
	for _, t := range q.tokens[from:to] {
		all = append(all, t.word)
	}
	return all
}

// languages lists the vocabularies that apply, the question's own first.
func (q *Question) languages() []locale.Language {
	return slices.Compact([]locale.Language{q.Language, locale.English})
}
