package template

import (
	"slices"
	"strings"
	"sync"

	"assay/internal/catalog"
	"assay/internal/locale"
	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/schema"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/values"
	"assay/internal/words"
)

// The most words in a period or a number, and in a value.
const (
	longestQuantity = 8
	longestValue    = 14
)

// lexer knows no catalog, so that what it makes of a period or a number does not depend on the data.
var lexer = sync.OnceValue(func() *lex.Lexer { return lex.New(schema.New(&catalog.Catalog{}), nil) })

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
	add := func(name string, synonyms []string) {
		for _, word := range words.OfName(name + " " + strings.Join(synonyms, " ")) {
			names[words.Singular(words.Fold(word))] = true
		}
	}
	for _, t := range c.Tables {
		add(t.Name, t.Synonyms)
		for _, column := range t.Columns {
			add(column.Name, column.Synonyms)
		}
	}
	for _, m := range c.Metrics {
		add(m.Name, m.Synonyms)
	}
	for _, e := range c.Entities {
		add(e.Name, e.Synonyms)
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

// terms returns the meanings of a span as one term of the instant planner's lexer.
func (w *Wording) terms(at span, l locale.Language) []lex.Term {
	const mostReadings = 16
	if at.to-at.from > longestQuantity || slices.ContainsFunc(w.words[at.from:at.to], func(word string) bool {
		return word != "-" && !hasDigit(word) && !isGrammar(word)
	}) {
		return nil
	}
	var terms []lex.Term
	for _, r := range lexer().Scan(w.typed(at), l, false).Readings(mostReadings) {
		if len(r.Terms) == 1 && r.Terms[0].Text == w.typed(at) && r.Terms[0].Corrected[0] == "" {
			terms = append(terms, r.Terms[0])
		}
	}
	return terms
}

// quantity is a span that reads as a period or a number. A bare year is both.
type quantity struct {
	span
	period, number *lex.Term
	// earlier is set for words such as "the year before", which may count from another period.
	earlier bool
}

// quantityAt leaves a currency or a percent sign out of a number, so that a rewording must keep it.
func (w *Wording) quantityAt(at span, l locale.Language) quantity {
	q := quantity{span: at}
	for _, term := range slices.Backward(w.terms(at, l)) {
		switch {
		case term.Class == lex.Period:
			q.period = &term
		case term.Class == lex.Number && !term.Money && !term.Percent:
			q.number = &term
		case term.Class == lex.Earlier:
			q.earlier = true
		}
	}
	return q
}

// quantities finds the periods and numbers outside the taken spans, each as long as it can be.
func (w *Wording) quantities(l locale.Language, taken []span) []quantity {
	var found []quantity
	for from := 0; from < len(w.words); from++ {
		for to := min(len(w.words), from+longestQuantity); to > from && !w.idle[from]; to-- {
			at := span{from, to}
			if slices.ContainsFunc(taken, at.overlaps) {
				continue
			}
			if q := w.quantityAt(at, l); q.period != nil || q.number != nil || q.earlier {
				found, from = append(found, q), to-1
				break
			}
		}
	}
	return found
}

// isPercent reports whether a percent sign, or the word, follows a number.
func (w *Wording) isPercent(number span, l locale.Language) bool {
	return number.to < len(w.words) &&
		slices.ContainsFunc(w.terms(span{number.from, number.to + 1}, l), func(t lex.Term) bool { return t.Percent })
}
