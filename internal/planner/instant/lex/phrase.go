package lex

import (
	"math"
	"slices"

	"assay/internal/locale"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/query"
)

// Phrase is a run of words that has a role in some methods of analysis.
type Phrase struct {
	vocabulary.Entry
	Language locale.Language
	// Start and End are its place in the question's text.
	Start, End int
	// Number and Grain are what stood for N and G.
	Number int
	Grain  query.Grain
	// Opens is set when only small words come before it, and Names when it is also a name, a value or part of a period.
	Opens, Names bool
}

// MethodPhrases finds every such phrase, in any language. They may overlap.
func (q *Question) MethodPhrases() (found []Phrase) {
	for _, l := range locale.Languages {
		for from := range q.tokens {
			found = append(found, q.methodPhrasesAt(from, l)...)
		}
	}
	return found
}

func (q *Question) methodPhrasesAt(from int, l locale.Language) (found []Phrase) {
	v, p := vocabulary.OfMethods(l), Phrase{Language: l, Start: q.tokens[from].start}
	literal, shaped := "", ""
	for at := from; at < len(q.tokens) && q.tokens[at].quote == 0; at++ {
		t := q.tokens[at]
		if at > from && !t.isWord() && t.word != "%" {
			continue
		}
		// The lexer may have corrected the word, or taken its end for a suffix.
		word := fold(q.typed(at, at+1))
		if !v.Words[word] && t.typo == "" {
			word = t.word
		}
		shape := word
		if n, ok := q.wholeNumber(at); ok {
			shape, p.Number = "N", n
		} else if grain := grainOf(word, l); grain != "" {
			shape, p.Grain = "G", grain
		} else if !v.Words[word] {
			break
		}
		literal, shaped, p.End = literal+" "+word, shaped+" "+shape, t.end
		for _, phrase := range slices.Compact([]string{literal[1:], shaped[1:]}) {
			for _, p.Entry = range v.Keywords[phrase] {
				p.Opens, p.Names = q.isPadding(0, from), q.names(from, at+1)
				found = append(found, p)
			}
		}
	}
	return found
}

func (q *Question) wholeNumber(at int) (int, bool) {
	const most = 1000
	for _, e := range q.edges[at] {
		if n := e.terms[0].Number; e.end == at+1 && e.terms[0].Class == Number && n == math.Trunc(n) && n > 0 && n <= most {
			return int(n), true
		}
	}
	return 0, false
}

func grainOf(word string, l locale.Language) query.Grain {
	for _, entry := range vocabulary.Of(l).Keywords[word] {
		if Class(entry.Class) == Grain {
			return query.Grain(entry.Arg)
		}
	}
	return ""
}

// names reports whether some tokens lie within a whole name or value, or are a part of a period, as "this" may be.
func (q *Question) names(from, to int) bool {
	for start, edges := range q.edges[:from+1] {
		for _, e := range edges {
			t := e.terms[0]
			isName := len(e.terms) == 1 && t.Thing != nil && !t.Partial && !t.Loose && t.Corrected[0] == ""
			if e.end >= to && (isName || t.Class == Period && e.end-start > to-from) {
				return true
			}
		}
	}
	return false
}

// IsBlank reports whether the words name nothing, and at most point to the last answer.
func (q *Question) IsBlank() bool {
	const mostReadings = 8
	return slices.ContainsFunc(q.Readings(mostReadings), func(r Reading) bool {
		return !slices.ContainsFunc(r.Terms, func(t Term) bool { return !slices.Contains([]Class{Which, List, Again, Them, Only}, t.Class) })
	})
}
