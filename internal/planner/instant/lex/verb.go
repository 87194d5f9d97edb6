package lex

import (
	"slices"
	"strings"

	"assay/internal/planner/instant/schema"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/words"
)

// verbForms returns a verb as it was typed, what it means in English, and the words that names use for those.
func (q *Question) verbForms(from, to int) []string {
	said := q.words(from, to)
	phrase := strings.Join(said, " ")
	forms := slices.Concat([]string{phrase}, q.meanings(phrase))
	if len(said) > 1 && (said[0] == "we" || said[0] == "weve") {
		forms = append(forms, said[1:]...)
	}
	for _, form := range forms {
		forms = append(slices.Clip(forms), vocabulary.OfBusiness().Synonyms(form)...)
	}
	return forms
}

// followsWe reports whether a word stands where the verb of "we" does.
func (q *Question) followsWe(at int) bool {
	if at > 1 && (strings.HasSuffix(q.tokens[at-1].word, "ly") || q.tokens[at-1].word == "ever") {
		at--
	}
	return at > 0 && q.tokens[at-1].word == "we"
}

// followsFigure reports whether a word closes the name of a figure, as in "miles driven", and no "by" names its doer.
func (q *Question) followsFigure(at int) bool {
	return at > 0 && (at+1 == len(q.tokens) || q.tokens[at+1].word != "by") && q.namesFigure(at-1)
}

func (q *Question) namesFigure(at int) bool {
	return slices.ContainsFunc(q.edges[at], func(e edge) bool { return e.end == at+1 && e.terms[0].Class == Thing && e.terms[0].Thing.IsMeasure() })
}

// isVerb reports whether one word is a verb, by its form or its place.
func (q *Question) isVerb(from, to int) bool {
	return to == from+1 && (vocabulary.IsParticiple(q.tokens[from].word) || q.followsWe(from))
}

// addDeeds lets a verb say which figure is meant, wherever it stands: "how many kilos did we pick".
func (q *Question) addDeeds(from int) {
	const costDeed = 0.1
	word := q.tokens[from].word
	if !q.schema.HasDeeds() || !q.isBare(from) || q.schema.IsNoun(words.Singular(word)) && !vocabulary.IsParticiple(word) {
		return
	}
	forms := append([]string{word}, q.meanings(word)...)
	if slices.ContainsFunc(forms, func(form string) bool { return vocabulary.OfBusiness().Is(form, vocabulary.Paying) }) {
		forms = append(forms, "paid")
	}

	var seen []*schema.Thing
	for rank, form := range forms {
		for _, figure := range q.schema.Deeds(form) {
			if !slices.Contains(seen, figure) {
				seen = append(seen, figure)
				q.add(from, from+1, costTerm+costDeed+costNextSynonym*float64(min(rank, 1)), Term{Class: Deed, Thing: figure})
			}
		}
	}
}
