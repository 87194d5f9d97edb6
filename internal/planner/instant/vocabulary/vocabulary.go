// Package vocabulary loads the words that the instant planner knows, from one data file a language.
// The format is described in docs/questions.md.
package vocabulary

import (
	"embed"
	"strings"
	"sync"

	"assay/internal/locale"
)

// Entry is one meaning of a phrase: the section that lists it, as in "[compare gt]".
type Entry struct {
	Class string
	Arg   string
}

// Vocabulary is the grammar words and idioms of one language.
type Vocabulary struct {
	// Keywords maps a folded phrase to its meanings.
	Keywords map[string][]Entry
	// Idioms maps a folded phrase to plain English phrases that can stand for it, best first.
	Idioms map[string][]string
	// Spellings maps a word as it is typed in haste to the word itself.
	Spellings map[string]string
	// Words holds every word of those phrases.
	Words map[string]bool
	// Longest is the most words in a phrase.
	Longest int
}

//go:embed data
var files embed.FS

var byLanguage, methodsByLanguage, spareByLanguage = loaders(""), loaders("methods_"), loaders("spare_")

func loaders(prefix string) map[locale.Language]func() *Vocabulary {
	all := map[locale.Language]func() *Vocabulary{}
	for _, l := range locale.Languages {
		all[l] = sync.OnceValue(func() *Vocabulary { return load(prefix + string(l)) })
	}
	return all
}

// OfMethods returns a language's words for the methods of analysis. They mean nothing in a plain question.
func OfMethods(l locale.Language) *Vocabulary { return methodsByLanguage[l]() }

// Spare returns a language's grammar words and idioms that count only where nothing in the data claims them.
func Spare(l locale.Language) *Vocabulary { return spareByLanguage[l]() }

// Of returns a language's vocabulary.
func Of(l locale.Language) *Vocabulary { return byLanguage[l]() }

func load(file string) *Vocabulary {
	v := &Vocabulary{Keywords: map[string][]Entry{}, Idioms: map[string][]string{}, Spellings: map[string]string{},
		Words: map[string]bool{}}
	eachPhrase(file, func(section Entry, phrase string, meanings []string) {
		switch section.Class {
		case "idioms":
			v.Idioms[phrase] = append(v.Idioms[phrase], meanings...)
		case "borrowed":
			delete(v.Words, phrase)
			return
		case "spellings":
			v.Spellings[phrase] = meanings[0]
			return
		default:
			v.Keywords[phrase] = append(v.Keywords[phrase], section)
		}
		for word := range strings.FieldsSeq(phrase) {
			v.Words[word] = true
		}
		v.Longest = max(v.Longest, strings.Count(phrase, " ")+1)
	})
	return v
}

// eachPhrase reads lines of "phrase, phrase" or "phrase, phrase = meaning, meaning" under their section.
// Semicolons part the entries of a line. Under [alike], each phrase means all of its entry.
func eachPhrase(file string, visit func(section Entry, phrase string, meanings []string)) {
	text, _ := files.ReadFile("data/" + file + ".txt")
	var section Entry
	for line := range strings.Lines(string(text)) {
		line = strings.TrimSpace(line)
		if line == "" || strings.HasPrefix(line, "//") {
			continue
		}
		if strings.HasPrefix(line, "[") {
			var header string
			header, line, _ = strings.Cut(line[1:], "]")
			section.Class, section.Arg, _ = strings.Cut(header, " ")
		}
		for entry := range strings.SplitSeq(line, ";") {
			left, right, _ := strings.Cut(entry, " = ")
			phrases, meanings := list(left), list(right)
			if section.Class == "alike" {
				meanings = phrases
			}
			for _, phrase := range phrases {
				visit(section, phrase, meanings)
			}
		}
	}
}

func list(text string) []string {
	var phrases []string
	for part := range strings.SplitSeq(text, ",") {
		phrases = append(phrases, expand(part)...)
	}
	return phrases
}

// expand spells out choices: "{so|thus} far" gives two phrases, and "{the|} most" makes "the" optional.
func expand(pattern string) []string {
	head, rest, hasChoice := strings.Cut(pattern, "{")
	if !hasChoice {
		if phrase := strings.Join(strings.Fields(pattern), " "); phrase != "" {
			return []string{phrase}
		}
		return nil
	}
	choices, tail, _ := strings.Cut(rest, "}")
	var phrases []string
	for choice := range strings.SplitSeq(choices, "|") {
		phrases = append(phrases, expand(head+choice+tail)...)
	}
	return phrases
}
