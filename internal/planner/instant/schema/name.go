package schema

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hbollon/go-edlib"
	"github.com/kljensen/snowball/english"

	"assay/internal/catalog"
	"assay/internal/locale"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/words"
)

// What it costs to call a thing by less, or more, than its name.
const (
	costOtherName    = 0.05  // a synonym from the catalog, or an entity's table name
	costSmallWord    = 0.1   // leaving out "of", or the table's own noun
	costOtherForm    = 0.15  // "shipping" for "shipped"
	costOtherSense   = 0.2   // a second meaning of a word in the name
	costMinorWord    = 0.25  // leaving out "id" or "amount"
	costImplied      = 0.325 // leaving out "monthly", which is still less than a synonym costs
	costModifier     = 0.6   // leaving out "ship" of "ship country"
	costAddedWord    = 0.65  // adding "type" to "contract"
	costHead         = 0.9   // leaving out "service" of "internet service"
	mostCostOfAMatch = 1.3
)

// Word is one word of a phrase, in English.
type Word struct {
	Text, Stem string
	Plural     bool
}

// WordOf prepares an English word for matching.
func WordOf(text string) Word {
	singular := words.Singular(text)
	word := Word{Text: singular, Stem: singular, Plural: singular != text}
	// A harvester is no form of a harvest.
	if !vocabulary.OfBusiness().Is(singular, vocabulary.Unstemmed) && !isDoer(vocabulary.OfBusiness().Family(singular)) {
		word.Stem = english.Stem(vocabulary.OfBusiness().Family(singular), true)
	}
	return word
}

func isDoer(word string) bool {
	return strings.HasSuffix(word, "ator") ||
		strings.HasSuffix(word, "er") && english.Stem(word, true) == english.Stem(strings.TrimSuffix(word, "er")+"ed", true)
}

// Match is a thing that a phrase may name.
type Match struct {
	Thing *Thing
	Cost  float64
	// Exact is set when the phrase is the whole name, word for word.
	Exact bool
	// Loose is set when much of the name was left out.
	Loose bool
}

// name is one way to call a thing.
type name struct {
	thing *Thing
	words []Word
	head  int
	// owner holds the words of the table's own noun, which a phrase may add: "customer city".
	owner []Word
	cost  float64
	// whole is set when no word may be left out.
	whole bool
}

func (s *Schema) add(t *Thing, called string, synonyms []string) *Thing {
	s.Things = append(s.Things, t)
	if t.Column != nil && t.Column.Unit.IsDuration() && t.Column.Averaged && !slices.Contains(words.Concepts(called), "late") {
		s.index(&name{thing: t, cost: costAddedWord / 2}, []string{"duration"})
	}
	var owner []Word
	if row := s.RowEntity(t.Table.Name); row != nil && t.Entity == nil {
		for _, concept := range words.Concepts(row.Name) {
			owner = append(owner, WordOf(concept))
		}
	}
	for i, text := range append([]string{called}, synonyms...) {
		concepts := words.Concepts(text)
		if len(concepts) == 0 {
			continue
		}
		n := &name{thing: t, owner: owner, head: headOf(text, concepts), cost: costOtherName * float64(min(i, 1))}
		if t.Span != nil {
			n.cost += costMinorWord
		}
		if t.head == "" {
			t.head = concepts[n.head]
		}
		s.index(n, concepts)
		if full := s.spelledOut(concepts); t.Column != nil && !slices.Equal(full, concepts) {
			s.index(&name{thing: t, owner: owner, head: n.head, cost: costOtherName}, full)
		}
		if i == 0 && t.Span == nil && t.Metric == nil && !t.Has(catalog.Key) {
			s.addSenses(t, owner, text)
		}
	}
	return t
}

// addSenses indexes a name under the other meanings of each word: "jumlah" is an amount as well as a quantity.
func (s *Schema) addSenses(t *Thing, owner []Word, text string) {
	written, keywords := strings.Fields(words.Fold(words.Plain(text))), vocabulary.Of(locale.English).Keywords
	isTrade := func(e vocabulary.Entry) bool { return e.Class == "trade" } // "sold" is more than the name of a date
	for i, word := range written {
		for _, sense := range words.Senses(word, s.languages...) {
			if usual, _ := words.English([]string{word}); sense != usual && !slices.ContainsFunc(keywords[sense], isTrade) {
				concepts := words.Concepts(strings.Join(slices.Replace(slices.Clone(written), i, i+1, sense), " "))
				s.index(&name{thing: t, owner: owner, head: headOf(text, concepts), cost: costOtherSense}, concepts)
			}
		}
	}
}

// spelledOut reads a word that no dictionary knows as short for the one entity that it fits: "apt" for apartment.
func (s *Schema) spelledOut(concepts []string) []string {
	full := slices.Clone(concepts)
	for i, short := range concepts {
		if len(short) < 3 || vocabulary.OfBusiness().Knows(short) || s.nouns[short] {
			continue
		}
		var fitting []string
		for noun := range s.nouns {
			if noun[0] == short[0] && edlib.LCS(short, noun) == len(short) {
				fitting = append(fitting, noun)
			}
		}
		if len(fitting) == 1 {
			full[i] = fitting[0]
		}
	}
	return full
}

func (s *Schema) index(n *name, concepts []string) {
	for _, concept := range concepts {
		word := WordOf(concept)
		n.words = append(n.words, word)
		if !slices.Contains(s.names[word.Stem], n) {
			s.names[word.Stem] = append(s.names[word.Stem], n)
		}
	}
}

// headOf finds the main noun: the last that is not minor in English, and the first in Indonesian.
func headOf(text string, concepts []string) int {
	headFirst := slices.ContainsFunc(words.OfName(text), func(w string) bool { return words.LanguageOf(w) == "id" })
	head := -1
	for i, concept := range concepts {
		if !vocabulary.OfBusiness().Is(concept, vocabulary.Minor, vocabulary.Joiner) && (head < 0 || !headFirst && !vocabulary.IsParticiple(concept)) {
			head = i
		}
	}
	if head < 0 {
		return len(concepts) - 1
	}
	return head
}

// Named returns the things that a phrase may name, best first. Word order is free.
func (s *Schema) Named(phrase []Word) []Match {
	var matches []Match
	seen := map[*name]bool{}
	for _, word := range phrase {
		for _, n := range s.names[word.Stem] {
			if seen[n] {
				continue
			}
			seen[n] = true
			if cost, ok := n.match(phrase); ok && cost <= mostCostOfAMatch {
				exact := cost == 0 && n.cost < costSmallWord
				matches = append(matches, Match{Thing: n.thing, Cost: cost + n.cost, Exact: exact, Loose: cost >= costHead})
			}
		}
	}
	slices.SortStableFunc(matches, func(a, b Match) int { return cmp.Compare(a.Cost, b.Cost) })
	return matches
}

// Called returns the things whose name is an English phrase, or that with minor words added.
func (s *Schema) Called(phrase string) []Match {
	var parts []Word
	for _, concept := range words.Concepts(phrase) {
		parts = append(parts, WordOf(concept))
	}
	return slices.DeleteFunc(s.Named(parts), func(m Match) bool { return m.Cost >= costModifier })
}

// HasWord reports whether a word is part of any name.
func (s *Schema) HasWord(word string) bool { return len(s.names[WordOf(word).Stem]) > 0 }

// Words returns every word of every name.
func (s *Schema) Words() []string {
	var all []string
	for stem, names := range s.names {
		for _, n := range names {
			all = append(all, n.words[slices.IndexFunc(n.words, func(w Word) bool { return w.Stem == stem })].Text)
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}
