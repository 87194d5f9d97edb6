package template

import (
	"slices"
	"sync"

	"assay/internal/catalog"
	"assay/internal/locale"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/values"
	"assay/internal/words"
)

// longestValue is the most words in a value.
const longestValue = 14

// Source is the data that questions are read against. It is safe for concurrent use.
type Source struct {
	catalog *catalog.Catalog
	index   *values.Index
	// names holds the singular words of the catalog's names.
	names func() map[string]bool
}

// NewSource returns a source with the values that one caller may see.
func NewSource(c *catalog.Catalog, index *values.Index) *Source {
	return &Source{catalog: c, index: index, names: sync.OnceValue(func() map[string]bool { return namesOf(c) })}
}

func namesOf(c *catalog.Catalog) map[string]bool {
	names := map[string]bool{}
	for _, name := range c.Names() {
		for _, word := range words.OfName(name) {
			names[words.Singular(words.Fold(word))] = true
		}
	}
	return names
}

// isStructural reports whether a word is one of grammar, or of the catalog's names.
func (s *Source) isStructural(word string) bool {
	return isGrammar(word) || s.names()[words.Singular(word)]
}

// isOrdinary reports whether a word is known as something other than a name.
func (s *Source) isOrdinary(word string) bool {
	return s.isStructural(word) || vocabulary.OfBusiness().Knows(word) || words.IsKnown(word)
}

func isGrammar(word string) bool {
	return slices.ContainsFunc(locale.Languages, func(l locale.Language) bool { return vocabulary.Of(l).Words[word] })
}

// wholeValues returns the stored values that a span spells out.
func (s *Source) wholeValues(w *Wording, at span) []values.Match {
	return slices.DeleteFunc(s.index.Find(words.OfText(w.typed(at))), func(m values.Match) bool {
		return !m.Whole || valueKey(Read(m.Value).words) != valueKey(w.words[at.from:at.to])
	})
}

// valueKey is equal for spellings of one value. Unlike the index, it tells "A+" from "A-".
func valueKey(value []string) string {
	singular := make([]string, len(value))
	for i, word := range value {
		singular[i] = words.Singular(word)
	}
	return glue(singular)
}

// isShared reports whether a value may be the name of several things, which a filter on it would add up.
func (s *Source) isShared(m values.Match) bool {
	return m.Rows > 1 && slices.ContainsFunc(s.catalog.Entities, func(e catalog.Entity) bool {
		return e.LabelRepeats && e.Table == m.Table && slices.Contains(e.Label, m.Column)
	})
}
