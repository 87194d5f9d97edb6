// Package terms turns English and Indonesian text into the stems that an index keeps.
package terms

import (
	"embed"
	"regexp"
	"strings"
	"sync"

	"github.com/tebeka/snowball"

	"assay/internal/words"
)

// Language picks a stemmer and a list of words that say nothing.
type Language int

// The languages.
const (
	English Language = iota
	Indonesian
)

// longestWord leaves out encoded data, which nobody searches for.
const longestWord = 48

//go:embed data
var dataFiles embed.FS

func wordList(name string) map[string]bool {
	text, _ := dataFiles.ReadFile("data/" + name + ".txt")
	list := map[string]bool{}
	for line := range strings.Lines(string(text)) {
		line, _, _ = strings.Cut(line, "#")
		for word := range strings.FieldsSeq(line) {
			list[word] = true
		}
	}
	return list
}

var grammar = sync.OnceValue(func() [2]map[string]bool {
	return [2]map[string]bool{wordList("grammar_en"), wordList("grammar_id")}
})

var (
	possessive = strings.NewReplacer("'s ", " ", "’s ", " ")
	// A number is one word however its digits are grouped, so that 2,500 finds 2500 and 2.500.
	groupedDigits = regexp.MustCompile(`\d{1,3}(?:[.,]\d{3})+\b`)
	ungroup       = strings.NewReplacer(",", "", ".", "")
)

// Split returns the folded words of a text.
func Split(text string) []string {
	if strings.ContainsAny(text, "0123456789") {
		text = groupedDigits.ReplaceAllStringFunc(text, ungroup.Replace)
	}
	return words.OfText(possessive.Replace(text))
}

// Leaning is how many more of a text's words are of Indonesian grammar than of English.
func Leaning(split []string) int {
	lists, leaning := grammar(), 0
	for _, word := range split {
		if lists[Indonesian][word] {
			leaning++
		}
		if lists[English][word] {
			leaning--
		}
	}
	return leaning
}

// LanguageOf returns usual for a text that leans neither way.
func LanguageOf(leaning int, usual Language) Language {
	switch {
	case leaning > 0:
		return Indonesian
	case leaning < 0:
		return English
	}
	return usual
}

// Stemmer remembers the words that it has seen. It is for one goroutine.
type Stemmer struct {
	snowball [2]*snowball.Stemmer
	seen     [2]map[string]string
}

// NewStemmer returns a stemmer for both languages.
func NewStemmer() *Stemmer {
	s := &Stemmer{seen: [2]map[string]string{{}, {}}}
	for language, name := range []string{"english", "indonesian"} {
		s.snowball[language], _ = snowball.New(name) // fails only for a language that it lacks
	}
	return s
}

// Terms returns the stems of the words that say something, in order.
func (s *Stemmer) Terms(split []string, language Language) []string {
	stems := make([]string, 0, len(split))
	for _, word := range split {
		if !grammar()[language][word] && len(word) <= longestWord {
			stems = append(stems, s.stem(word, language))
		}
	}
	return stems
}

func (s *Stemmer) stem(word string, language Language) string {
	stem, ok := s.seen[language][word]
	if !ok {
		stem = s.snowball[language].Stem(word)
		if language == Indonesian {
			stem = "~" + restoreRoot(word, stem) // the mark keeps the two languages' stems apart
		}
		s.seen[language][word] = stem
	}
	return stem
}

var (
	swallowedT = regexp.MustCompile(`^[mp]en[aeiou]`)
	leadingK   = regexp.MustCompile(`^k[aeiou]...`)
)

// restoreRoot undoes what Snowball leaves: the prefixes men- and meng- swallow a root's t or k, so that
// "menerima" would miss "diterima", and "pengiriman" "dikirim". After meng- a lost k cannot be told
// from none, so every root loses it.
func restoreRoot(word, stem string) string {
	switch {
	case swallowedT.MatchString(word) && strings.HasPrefix(word[3:], stem):
		return "t" + stem
	case leadingK.MatchString(stem):
		return stem[1:]
	}
	return stem
}
