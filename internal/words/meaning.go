package words

import (
	"embed"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"
)

//go:embed data
var dataFiles embed.FS

// dictionary holds the files in data/, whose lines read "english: other, spellings".
type dictionary struct {
	english map[string]string    // an abbreviation or foreign phrase, to English
	foreign map[[2]string]string // a language and English, to its first listed translation
	origin  map[string]string    // a foreign phrase, to its language
	known   map[string]bool      // every single word on either side
}

var loadDictionary = sync.OnceValue(func() *dictionary {
	d := &dictionary{map[string]string{}, map[[2]string]string{}, map[string]string{}, map[string]bool{}}
	eachEntry("data", d.add)
	return d
})

// eachEntry reads a folder with one file a language. Semicolons part the entries of a line.
func eachEntry(folder string, visit func(language, english string, others []string)) {
	files, _ := fs.Glob(dataFiles, folder+"/*.txt")
	for _, file := range files {
		text, _ := fs.ReadFile(dataFiles, file)
		language := strings.TrimSuffix(path.Base(file), ".txt")
		for line := range strings.Lines(string(text)) {
			line, _, _ = strings.Cut(line, "#")
			for entry := range strings.SplitSeq(line, ";") {
				if english, others, _ := strings.Cut(strings.TrimSpace(entry), ":"); english != "" {
					visit(language, english, slices.DeleteFunc(strings.Split(strings.TrimSpace(others), ", "), isEmpty))
				}
			}
		}
	}
}

func isEmpty(text string) bool { return text == "" }

func (d *dictionary) add(language, english string, others []string) {
	for word := range strings.FieldsSeq(english) {
		d.known[word] = true
	}
	for _, other := range others {
		if _, taken := d.english[other]; !taken {
			d.english[other], d.origin[other], d.known[other] = english, language, true
		}
		if key := [2]string{language, english}; d.foreign[key] == "" && language != "en" {
			d.foreign[key] = other
		}
	}
}

// English reads the longest known phrase at the start of folded words, and tells how many it used.
// An unknown word comes back as it is.
func English(folded []string) (english string, used int) {
	d := loadDictionary()
	for used = min(3, len(folded)); used > 0; used-- {
		if english, ok := d.english[strings.Join(folded[:used], " ")]; ok {
			return english, used
		}
	}
	if english, ok := d.english[Singular(folded[0])]; ok && !d.known[folded[0]] {
		return english, 1
	}
	return folded[0], 1
}

// LanguageOf returns the language whose dictionary lists the folded word, or "".
func LanguageOf(word string) string { return loadDictionary().origin[word] }

// IsKnown reports whether any dictionary holds the folded word.
func IsKnown(word string) bool {
	d := loadDictionary()
	return d.known[word] || d.known[Singular(word)]
}

// Known returns every word and phrase of the dictionaries, in no order.
func Known() []string { return slices.Collect(maps.Keys(loadDictionary().known)) }

// Translate returns an English noun phrase in another language when that language's dictionary holds
// the whole phrase, and otherwise unchanged, so that people still recognise their own column names.
func Translate(phrase, language string) string {
	for _, form := range []string{phrase, Singular(phrase)} {
		if translated, ok := loadDictionary().foreign[[2]string{language, form}]; ok {
			return translated
		}
	}
	return phrase
}

// unglue splits a word such as "orderdate" when it is wholly made of known words.
func unglue(word string) []string {
	const shortestHead, longestGlued = 3, 30
	if IsKnown(word) || len(word) > longestGlued {
		return []string{word}
	}
	for cut := len(word) - 2; cut >= shortestHead; cut-- {
		if IsKnown(word[:cut]) {
			if rest := unglue(word[cut:]); IsKnown(rest[0]) && (len(rest[0]) > 2 || rest[0] == "id" || rest[0] == "no") {
				return append([]string{word[:cut]}, rest...)
			}
		}
	}
	return []string{word}
}
