package mask

import (
	_ "embed" // for the ordinary words
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"assay/internal/catalog"
	"assay/internal/values"
	"assay/internal/words"
)

//go:embed ordinary.txt
var ordinaryWords string

// ordinary tells, of each listed word, whether it is ordinary even with a capital.
var ordinary = sync.OnceValue(func() map[string]bool {
	listed := map[string]bool{}
	for line := range strings.Lines(ordinaryWords) {
		if !strings.HasPrefix(line, "#") {
			for word := range strings.FieldsSeq(line) {
				listed[strings.ToLower(word)] = word != strings.ToLower(word)
			}
		}
	}
	return listed
})

// phrase is a run of words, with the values that hold it.
type phrase struct {
	text    string
	words   []string
	matches []values.Match
	// capital is set when it has a capital that no sentence start explains.
	capital bool
	private bool
}

// longest returns the longest phrase at the first span that names values.
func (v *Vault) longest(text string, spans [][]int, settle func(phrase) phrase) (best phrase, found bool) {
	start := spans[0][0]
	first, _ := utf8.DecodeRuneInString(text[start:])
	before := strings.TrimRight(text[:start], " ")
	p := phrase{capital: unicode.IsUpper(first) && before != "" && !strings.ContainsAny(before[len(before)-1:], ".?!\n")}
	for _, span := range spans {
		word := text[span[0]:span[1]]
		if HasReference(word) {
			break
		}
		p.text, p.words = text[start:span[1]], append(p.words, words.Fold(word))
		if len(p.words) == 1 && !v.mayName(p) {
			continue
		}
		if p.matches = v.index.Find([]string{p.text}); len(p.matches) == 0 {
			break
		}
		if settled := settle(p); len(settled.matches) > 0 {
			best, found = settled, true
		}
	}
	return best, found
}

// mayName reports whether a single word can be taken for a value.
func (v *Vault) mayName(p phrase) bool {
	word := p.words[0]
	return v.isDistinctive(p) || p.capital && len(word) > 1 && !ordinary()[word] && !v.names[words.Singular(word)]
}

// isDistinctive reports whether a phrase holds more than ordinary words and short numbers.
func (v *Vault) isDistinctive(p phrase) bool {
	const idDigits = 5
	digits := 0
	for _, word := range p.words {
		_, isListed := ordinary()[word]
		_, isPlural := ordinary()[words.Singular(word)]
		switch {
		case !strings.ContainsFunc(word, unicode.IsLetter):
			digits += len(word)
		case len(word) > 1 && !isListed && !isPlural && !words.IsKnown(word) && !v.names[words.Singular(word)]:
			return true
		}
	}
	return digits >= idDigits
}

// settle keeps the matches that a phrase most likely means: whole values before parts of them. One word
// that a public column matches as well, such as Austin, is not private.
func (v *Vault) settle(p phrase) phrase {
	isWhole := func(m values.Match) bool { return m.Whole }
	if slices.ContainsFunc(p.matches, isWhole) {
		p.matches = slices.DeleteFunc(p.matches, func(m values.Match) bool { return !m.Whole })
	} else {
		distinctive := v.isDistinctive(p)
		p.matches = slices.DeleteFunc(p.matches, func(m values.Match) bool { return !distinctive && !p.capital || !v.mayBePart(p, m) })
	}
	p.private = !slices.ContainsFunc(p.matches, func(m values.Match) bool { return !v.isPrivate(m) }) ||
		len(p.words) > 1 && slices.ContainsFunc(p.matches, func(m values.Match) bool { return m.Whole && v.isPrivate(m) })
	return p
}

// mayBePart reports whether a phrase can be taken for part of a value. One plain word is part of many a
// street, so among private values it counts only in the name of an entity.
func (v *Vault) mayBePart(p phrase, m values.Match) bool {
	return len(p.words) > 1 || p.capital || !v.isPrivate(m) || strings.ContainsFunc(p.text, unicode.IsDigit) ||
		slices.ContainsFunc(v.catalog.Entities, func(e catalog.Entity) bool { return e.Table == m.Table && slices.Contains(e.Label, m.Column) })
}
