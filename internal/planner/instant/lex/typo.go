package lex

import (
	"maps"
	"slices"
	"strings"

	"github.com/hbollon/go-edlib"

	"assay/internal/locale"
	"assay/internal/planner/instant/schema"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/words"
)

// spellings lists the words that a typo may stand for: those of the catalog, then those of grammar and business.
func spellings(s *schema.Schema) []string {
	var all []string
	for _, word := range s.Words() {
		all = append(all, word, words.Plural(word))
	}
	for _, t := range s.Things {
		all = append(all, words.OfText(t.Name())...)
	}
	for _, l := range locale.Languages {
		all = append(all, slices.Sorted(maps.Keys(vocabulary.Of(l).Words))...)
	}
	return append(all, vocabulary.OfBusiness().Words()...)
}

// correctTypos replaces words that nothing accounts for with a known word one slip away, and reports
// whether it did. A real word is never corrected: "salary" does not become "sales".
func (q *Question) correctTypos() bool {
	const shortest, mostTypos = 4, 3
	gaps, corrected := q.gaps(), 0
	for _, i := range gaps {
		t := &q.tokens[i]
		if len(t.word) < shortest || t.hasDigit() || q.isGrammar(t.word) || q.isReal(t.word) || corrected == mostTypos {
			continue
		}
		if word := q.nearest(t.word); word != "" {
			t.typo, t.word = q.typed(i, i+1), word
			corrected++
		}
	}
	return corrected > 0
}

func (q *Question) isReal(word string) bool {
	return vocabulary.OfBusiness().Knows(word) || vocabulary.OfTrades().Has(word) || len(q.meanings(word)) > 0
}

func (q *Question) nearest(typo string) string {
	for _, word := range q.spellings() {
		if abs(len(word)-len(typo)) <= 1 && word != typo && isSlip(typo, word) {
			return word
		}
	}
	// A word that some value holds is no typo, even when that was not enough to pick the value.
	if len(q.index.Find([]string{typo})) > 0 {
		return ""
	}
	for _, word := range q.index.Near(typo) {
		if isSlip(typo, word) {
			return word
		}
	}
	return ""
}

// isSlip reports whether one word is a likely mistyping of another. Changing a letter makes another
// real word too easily, so it counts only in long words, or between letters that sound alike.
func isSlip(typo, word string) bool {
	const long, short = 8, 4
	if sound(typo) == sound(word) {
		return true
	}
	if typo[0] != word[0] || edlib.OSADamerauLevenshteinDistance(typo, word) != 1 {
		return false
	}
	if len(typo) == len(word) {
		swapped := slices.Equal(letters(typo), letters(word))
		return swapped || len(typo) >= long && typo[len(typo)-1] == word[len(word)-1]
	}
	// A letter more or less at the end is another form of the word, or another word: "planet", "plane".
	return len(typo) >= short && len(word) > short && !strings.HasPrefix(typo, word) && (!strings.HasPrefix(word, typo) || len(typo) >= 6)
}

func letters(word string) []rune { return slices.Sorted(slices.Values([]rune(word))) }

var soundsAlike = strings.NewReplacer("ph", "f", "ck", "k", "c", "k", "z", "s")

func sound(word string) string { return string(slices.Compact([]rune(soundsAlike.Replace(word)))) }

func abs(n int) int { return max(n, -n) }
