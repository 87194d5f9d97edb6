package lex

import (
	"slices"
	"strings"

	"assay/internal/planner/instant/schema"
	"assay/internal/words"
)

// Sense is what a user says that a phrase means: a thing, a value of that column, or with neither, nothing.
type Sense struct {
	Phrase string
	Thing  *schema.Thing
	Value  string
}

// Knowing returns a lexer that also reads phrases in these senses.
func (l *Lexer) Knowing(senses []Sense) *Lexer {
	knowing := *l
	knowing.senses = senses
	return &knowing
}

// Stems is a text as taught phrases are matched: folded, in the singular, and without the Indonesian "-nya".
func Stems(text string) []string {
	var stems []string
	for _, t := range tokenize(text) {
		stems = append(stems, stemOf(t.word))
	}
	return stems
}

func stemOf(word string) string {
	const shortest = 3
	if bare := strings.TrimSuffix(word, "nya"); len(bare) >= shortest {
		word = bare
	}
	return words.Singular(word)
}

func (q *Question) addTaught(from int) {
	for _, sense := range q.senses {
		stems := Stems(sense.Phrase)
		to := from + len(stems)
		if to == from || to > len(q.tokens) ||
			!slices.EqualFunc(q.tokens[from:to], stems, func(t token, stem string) bool {
				return stemOf(t.word) == stem || stemOf(fold(q.text[t.start:t.end])) == stem
			}) {
			continue
		}
		switch said := q.words(from, to); {
		case sense.Thing == nil:
			q.add(from, to, costMark, Term{Class: mark})
		case sense.Value != "":
			q.add(from, to, costTerm, Term{Class: Value, Thing: sense.Thing, Values: []string{sense.Value}})
		default:
			term := q.termFor(phrase{english: said}, said[len(said)-1])
			term.Thing, term.Vague = sense.Thing, false
			q.add(from, to, costTerm, term)
		}
	}
}
