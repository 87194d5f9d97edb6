package terms

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"assay/internal/words"
)

// Word is a word of a question that says something.
type Word struct {
	// Text is the folded word.
	Text string
	// Terms are what an index may hold it as.
	Terms []string
	// Framing marks a word that tells how to answer, such as "explain" or "details", which no passage needs to hold.
	Framing bool
	// Everyday marks a word such as "stay" or "money", for which a document may well have another.
	Everyday bool
	// Joined marks a word that stands right after the one before it, as in "late fee".
	Joined bool
	// Name marks a word that was capitalised inside a sentence, or has a digit.
	Name bool
}

var framing = sync.OnceValue(func() map[string]bool { return wordList("framing") })

// everyday holds terms, so that it covers every form of a word.
var everyday = sync.OnceValue(func() map[string]bool {
	stemmer, stems := NewStemmer(), map[string]bool{}
	for language, name := range []string{"everyday_en", "everyday_id"} {
		for word := range wordList(name) {
			stems[stemmer.stem(word, Language(language))] = true
		}
	}
	return stems
})

// Question returns the words of a question that say something, in order and each once.
func (s *Stemmer) Question(question string) []Word {
	split := Split(question)
	language, names := LanguageOf(Leaning(split), English), namesIn(question)
	var found []Word
	for i, text := range split {
		if grammar()[language][text] || len(text) > longestWord {
			continue
		}
		word := Word{Text: text, Terms: []string{s.stem(text, English), s.stem(text, Indonesian)}, Name: names[text]}
		word.Framing = framing()[text] && !word.Name
		word.Everyday = everyday()[word.Terms[language]] && !word.Name
		word.Joined = len(found) > 0 && found[len(found)-1].Text == split[i-1] && !found[len(found)-1].Framing && !word.Framing
		word.Terms = append(word.Terms, s.equals(text, language)...)
		if !slices.ContainsFunc(found, func(w Word) bool { return w.Terms[language] == word.Terms[language] }) {
			found = append(found, word)
		}
	}
	return found
}

// equals returns the terms for a word of business in the other language.
func (s *Stemmer) equals(word string, language Language) []string {
	other := words.Translate(word, "id")
	if language == Indonesian {
		other, _ = words.English([]string{word})
	}
	if other == word || strings.Contains(other, " ") {
		return nil
	}
	return []string{s.stem(other, 1-language)}
}

// namesIn finds none by their capitals where every word has one.
func namesIn(question string) map[string]bool {
	fields := strings.Fields(question)
	hasLower := slices.ContainsFunc(fields, func(f string) bool { return len(f) > 3 && f == strings.ToLower(f) })
	names := map[string]bool{}
	for i, field := range fields {
		opens := i == 0 || strings.ContainsAny(fields[i-1][len(fields[i-1])-1:], ".?!:")
		for part := range strings.SplitSeq(field, "-") {
			if strings.ContainsFunc(part, unicode.IsDigit) || hasLower && !opens && strings.ContainsFunc(part, unicode.IsUpper) {
				for _, word := range Split(part + " ") {
					names[word] = !grammar()[English][word] && !grammar()[Indonesian][word]
				}
			}
		}
	}
	return names
}
