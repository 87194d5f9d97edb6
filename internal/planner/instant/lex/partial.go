package lex

import (
	"cmp"
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/locale"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/words"
)

// fitsCompany reports whether one word can stand for a company: "Summit" can for Summit Bikes, and "bike" cannot.
func (q *Question) fitsCompany(from, to int, term Term) bool {
	owner := cmp.Or(q.schema.EntityOf(term.Thing), term.Thing)
	if to-from > 1 || !owner.IsParty() || term.Thing.Column.Personal || owner.Is(vocabulary.Staff) || q.isCapitalised(from) {
		return true
	}
	word := q.tokens[from].word
	return slices.ContainsFunc(term.Values, func(v string) bool {
		parts := words.OfText(v)
		return slices.Contains(parts[:len(parts)-1], word)
	}) || len(term.Values) > 1 && slices.Contains(words.OfText(term.Values[0]), word)
}

// opens reports whether several words are how every one of the values starts.
func opens(said, values []string) bool {
	return len(said) > 1 && !slices.ContainsFunc(values, func(v string) bool {
		return !strings.HasPrefix(strings.Join(words.OfText(v), " "), strings.Join(said, " "))
	})
}

// canBePart reports whether words can stand for the longer values that hold them, as "cakestand" can and "stock" cannot.
func (q *Question) canBePart(from, to int, term Term, ordinary bool) bool {
	column := term.Thing
	first, last, category := q.tokens[from], q.tokens[to-1], hasFewValues(column)
	// An email address holds its owner's name, and is not what the name means.
	contact := strings.Contains(term.Values[0], "@") && first.quote == 0
	if column.Has(catalog.Key, catalog.Flag) || contact || len(q.typed(from, to)) < 3 {
		return false
	}
	if first.quote > 0 {
		return true
	}
	single := to-from == 1
	if q.marksOf(from, from+1) != 0 || q.marksOf(to-1, to) != 0 || single && (q.isGrammar(first.word) || q.schema.HasWord(first.word)) {
		return false
	}
	// "Fish" is not just Oily Fish, where there is Whitefish too.
	if slices.ContainsFunc(column.Column.Stats.Common, func(v string) bool {
		return single && !slices.Contains(term.Values, v) && strings.HasSuffix(words.Fold(v), first.word)
	}) {
		return false
	}
	if category && !column.Has(catalog.Label) {
		// "Won" can stand for the stage Closed Won.
		return !single || column.IsStatus() || !namesSomethingElse(first.word) && !q.namesRows(first.word)
	}
	// Of free text, only the names of things are searched by their parts.
	named := q.schema.EntityOf(column) != nil || column.IsParty() || q.schema.IsGoods(column)
	verb := single && (strings.HasSuffix(last.word, "ed") || strings.HasSuffix(last.word, "ing")) && !q.isCapitalised(from)
	return named && !ordinary && !verb || category && !ordinary && (!verb || column.Column.Personal || column.IsParty())
}

// namesRows reports whether a word of another language means the people or the documents that the data is about.
func (q *Question) namesRows(word string) bool {
	return q.Language != locale.English && slices.ContainsFunc(q.meanings(word), func(english string) bool {
		return vocabulary.OfBusiness().Is(english, vocabulary.Event, vocabulary.Everyday)
	})
}

// namesSomethingElse reports whether a word is more likely a figure that the data lacks, such as "target", than part of a value.
func namesSomethingElse(word string) bool {
	business := vocabulary.OfBusiness()
	return business.Is(words.Singular(word), vocabulary.Everyday) || len(business.Synonyms(word)) > 0
}
