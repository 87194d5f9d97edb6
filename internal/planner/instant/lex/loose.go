package lex

import (
	"slices"
	"strings"

	"assay/internal/locale"
	"assay/internal/planner/instant/schema"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/values"
	"assay/internal/words"
)

const (
	longestLoose      = 4
	longestVerb       = 2 // "took out"
	costRestatedValue = 0.15
	mostOmitted       = 0.58 // less than a modifier costs
	costRestated      = 0.3  // another meaning of a word, or a word that means the same
	costBroader       = 0.5
)

// addLoose gives a second chance to the words that nothing has claimed: first through their other meanings and the
// thesaurus, then through broader names, and last as spare grammar words.
func (q *Question) addLoose() {
	unclaimed := q.unclaimed()
	holdsUnclaimed := func(from, to int) bool { return slices.Contains(unclaimed[from:to], true) }
	// A set phrase is surer than any one of its words.
	for from := range q.tokens {
		q.addKeywords(from, vocabulary.Spare, func(from, to int) bool { return to-from > longestVerb && holdsUnclaimed(from, to) })
	}
	for _, add := range []func(from, to int){q.addRestated, q.addBroader} {
		unclaimed = q.unclaimed()
		for from := range q.tokens {
			for to := from + 1; to <= min(len(q.tokens), from+longestLoose) && q.isBare(to-1) && !q.isJoiner(from); to++ {
				if holdsUnclaimed(from, to) || q.isTradeTerm(from, to) {
					add(from, to)
				}
			}
		}
	}
	unclaimed = q.unclaimed()
	for from, t := range q.tokens {
		unclaimed[from] = unclaimed[from] || (q.followsWe(from) || q.followsFigure(from)) &&
			!slices.ContainsFunc(q.edges[from], func(e edge) bool { return !e.terms[0].Agent })
		q.addKeywords(from, vocabulary.Spare, func(from, to int) bool { return to-from <= longestVerb && holdsUnclaimed(from, to) })

		if rest, denied := strings.CutPrefix(t.word, "un"); denied && unclaimed[from] && vocabulary.IsParticiple(rest) {
			q.addIdiom(from, from+1, []string{"not " + rest, `not "` + rest + `"`}, costRestated)
		}
	}
}

func (q *Question) isBare(at int) bool { return q.tokens[at].isWord() && q.tokens[at].quote == 0 }

// isTradeTerm reports whether several words that have no meaning together yet are one term of some trade: "service job".
func (q *Question) isTradeTerm(from, to int) bool {
	return to-from > 1 && vocabulary.OfTrades().Has(strings.Join(q.words(from, to), " ")) &&
		!slices.ContainsFunc(q.edges[from], func(e edge) bool { return e.end == to })
}

// unclaimed marks the tokens that no reading can cover, or only as a bare verb or a part of a company's name.
func (q *Question) unclaimed() []bool {
	unclaimed := slices.Repeat([]bool{true}, len(q.tokens))
	for from, edges := range q.edges {
		for _, e := range edges {
			if t := e.terms[0]; t.Class != Verb && t.Class != Deed && (!t.Partial || !t.Thing.IsParty() || q.isCapitalised(from)) {
				clear(unclaimed[from:e.end])
			}
		}
	}
	for _, gap := range q.gaps() {
		unclaimed[gap] = true
	}
	return unclaimed
}

// meanings returns the English meanings of a phrase in the question's languages.
func (q *Question) meanings(phrase string) []string {
	return words.Senses(phrase, string(q.Language), string(locale.English))
}

// widened returns a phrase's meanings, and what a thesaurus gives for it and for each of them, as far as names hold them.
func (q *Question) widened(phrase string, thesaurus func(string) []string) []string {
	all := q.meanings(phrase)
	for _, meaning := range append([]string{phrase}, all...) {
		all = append(all, thesaurus(meaning)...)
	}
	return slices.DeleteFunc(all, func(other string) bool { return other == phrase || !every(strings.Fields(other), q.schema.HasWord) })
}

func (q *Question) addRestated(from, to int) {
	said, alike := q.words(from, to), vocabulary.OfTrades().Values
	q.addRenamed(from, to, costRestated, vocabulary.OfTrades().Names)
	if q.followsWe(from) && q.isSpareVerb(said[0]) && !vocabulary.IsParticiple(said[0]) {
		return // "did we host" names no host
	}
	var found []values.Match
	for _, english := range restate(said, q.meanings) {
		phrase := strings.Join(english, " ")
		if phrase != strings.Join(said, " ") {
			found = append(found, q.index.Find(english)...)
		}
		found = append(found, q.glossary().find(english)...)
		for _, other := range slices.Concat(alike(phrase), vocabulary.OfBusiness().Aliases(phrase)) {
			found = append(found, slices.DeleteFunc(q.glossary().find(strings.Fields(other)), func(m values.Match) bool {
				return !m.Whole || len(other) == 1 && q.schema.ColumnThing(m.Table, m.Column).Column.Stats.Distinct > 3
			})...)
		}
	}
	if slices.ContainsFunc(found, func(m values.Match) bool { return m.Whole }) {
		found = slices.DeleteFunc(found, func(m values.Match) bool { return !m.Whole })
	}
	q.addMatches(from, to, found, costRestatedValue)
}

func (q *Question) addBroader(from, to int) {
	q.addRenamed(from, to, costBroader, vocabulary.OfTrades().Broader)
	// "Users" and "people" are the learners, where nobody else is listed.
	said := q.words(from, to)
	if english := inEnglish(said); len(english) == 1 && vocabulary.OfBusiness().Is(words.Singular(english[0]), vocabulary.Anyone) {
		people := slices.DeleteFunc(slices.Clone(q.schema.Things), func(t *schema.Thing) bool {
			return t.Entity == nil || len(t.Via) > 0 || !t.Is(vocabulary.Customer, vocabulary.Staff)
		})
		if len(people) == 1 && people[0].Is(vocabulary.Customer) {
			q.addMatched(phrase{from, to, english}, said, []schema.Match{{Thing: people[0], Cost: costBroader}})
		}
	}
}

// addRenamed adds what some words name once they are restated. The restated words must be nearly the whole name.
func (q *Question) addRenamed(from, to int, extra float64, thesaurus func(string) []string) {
	said := q.words(from, to)
	// Consignments may be called packages, and are not the number of packages in each.
	isHappening := len(said) == 1 && slices.ContainsFunc(words.Concepts(said[0]), func(w string) bool {
		return vocabulary.OfBusiness().Is(w, vocabulary.Event) && !vocabulary.OfBusiness().Is(w, vocabulary.Sum)
	})
	var seen []*schema.Thing
	for _, english := range restate(said, func(phrase string) []string { return q.widened(phrase, thesaurus) })[1:] {
		matches := q.schema.Named(wordsOf(english))
		if len(english) == 1 {
			matches = q.namedBy(gloss{words: wordsOf(english)})
		}
		matches = q.sift(english, slices.DeleteFunc(matches, func(m schema.Match) bool {
			return m.Cost > mostOmitted || m.Thing.IsMeasure() && !m.Thing.Unit().IsMoney() && isHappening || m.Thing.Span != nil
		}))
		matches = slices.DeleteFunc(matches, func(m schema.Match) bool { return slices.ContainsFunc(seen, m.Thing.Same) })
		for i, m := range matches {
			matches[i].Cost, seen = m.Cost+extra, append(seen, m.Thing)
		}
		q.addMatched(phrase{from, to, english}, said, matches)
	}
}

func (q *Question) isSpareVerb(word string) bool {
	return slices.Contains(vocabulary.Spare(q.Language).Keywords[word], vocabulary.Entry{Class: string(mark), Arg: "verb"})
}
