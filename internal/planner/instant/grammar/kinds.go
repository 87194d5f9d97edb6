package grammar

import (
	"slices"
	"strings"

	"assay/internal/locale"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/words"
)

// hasKind reports whether any of some English words is of any of the kinds.
func hasKind(english []string, kinds ...vocabulary.Kind) bool {
	return slices.ContainsFunc(english, func(word string) bool { return vocabulary.OfBusiness().Is(word, kinds...) })
}

// says reports whether a name or a phrase, in any language, has a word of any of the kinds.
func says(text string, kinds ...vocabulary.Kind) bool { return hasKind(words.Concepts(text), kinds...) }

// holds reports whether a name or a phrase, in any language, has an English word.
func holds(text, word string) bool { return slices.Contains(words.Concepts(text), word) }

// isOfKind reports whether a whole phrase or value is listed under any of the kinds.
func isOfKind(text string, kinds ...vocabulary.Kind) bool {
	return vocabulary.OfBusiness().Is(words.Fold(text), kinds...)
}

// sensesOf returns every English meaning of each of some words.
func sensesOf(text string) []string {
	senses := words.Concepts(text)
	for _, word := range words.OfText(text) {
		senses = append(senses, words.Senses(word, string(locale.Indonesian))...)
	}
	return senses
}

// formsOf returns the words of a verb, and those that names use for it: "paid" for "pay".
func formsOf(verb string) []string {
	forms := words.Concepts(verb)
	for _, word := range forms {
		forms = append(slices.Clip(forms), vocabulary.OfBusiness().Synonyms(word)...)
	}
	return forms
}

// namesPaper reports whether words name a document, such as a receipt, and not what it comes to.
func namesPaper(text string) bool {
	said := words.Concepts(text)
	if senses := words.Senses(strings.ToLower(text), string(locale.Indonesian)); hasKind(senses, vocabulary.Event) {
		said = senses
	} else if len(said) != 1 {
		return false
	}
	return hasKind(said, vocabulary.Event) && !hasKind(said, vocabulary.Sum)
}

// saysOnly reports whether every word of a name or a phrase is of one of the kinds.
func saysOnly(text string, kinds ...vocabulary.Kind) bool {
	return !slices.ContainsFunc(words.Concepts(text), func(word string) bool { return !vocabulary.OfBusiness().Is(word, kinds...) })
}

// isGeneric reports whether words name a figure only by its unit, or as an amount.
func isGeneric(text string) bool { return saysOnly(text, vocabulary.Generic, vocabulary.Unit) }

// unitIn returns the first unit, such as kg, that some words name, or "".
func unitIn(text string) string {
	for _, word := range words.Concepts(text) {
		if vocabulary.OfBusiness().Is(word, vocabulary.Unit) {
			return word
		}
	}
	return ""
}
