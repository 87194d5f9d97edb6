package template

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"assay/internal/words"
)

// A token is an e-mail address, digits with the signs between them, a word, or any other sign.
var tokenPattern = regexp.MustCompile(`[\pL\pN._+-]+@[\pL\pN.-]*[\pL\pN]|\d+(?:[.,:/-]\d+)+\pL*|[\pL\pN\pM]+(?:['’]\pL+)*|!=|\S`)

var spellings = strings.NewReplacer("'", "", "’", "", "–", "-", "−", "-", "&", "and")

// Wording is a question cut into folded words, numbers, and the signs that carry meaning.
type Wording struct {
	text             string
	words, singulars []string
	// places holds each word's offsets in text.
	places [][]int
	// idle marks the words that a rewording may add or leave out.
	idle    []bool
	outline func() outline
	// lexed keeps what the lexer made of each span, since many templates may try the same ones.
	lexed sync.Map
}

// span is the words from one position up to, but not including, another.
type span struct{ from, to int }

func (s span) overlaps(other span) bool { return s.from < other.to && other.from < s.to }

// Read cuts a question into its words.
func Read(text string) *Wording {
	w := &Wording{text: text}
	w.outline = sync.OnceValue(func() outline { return outlineOf(w) })
	calculates := strings.ContainsAny(text, "+*/")
	for _, place := range tokenPattern.FindAllStringIndex(text, -1) {
		word := spellings.Replace(words.Fold(text[place[0]:place[1]]))
		before, _ := utf8.DecodeLastRuneInString(text[:place[0]])
		after, _ := utf8.DecodeRuneInString(text[place[1]:])
		if isWord(word) || isMeaningfulSign(word, before, after) || calculates && (word == "(" || word == ")") {
			w.words, w.places = append(w.words, strings.ReplaceAll(word, " ", "")), append(w.places, place)
		}
	}
	w.idle = make([]bool, len(w.words))
	opening := 0
	for at, word := range w.words {
		w.singulars = append(w.singulars, words.Singular(word))
		pads := lists().Padding.lengthAt(w, at) > 0
		if at == opening {
			if opening += lists().Opening.lengthAt(w, at); pads {
				opening = at + 1
			}
		}
		w.idle[at] = pads || at < opening
	}
	return w
}

// isMeaningfulSign tells "> 5", "-5", ".5" and "A-" from mere punctuation.
func isMeaningfulSign(sign string, before, after rune) bool {
	startsNumber := !isAlphanumeric(before) && unicode.IsDigit(after)
	switch sign {
	case "-":
		return startsNumber || unicode.IsLetter(before) && !isAlphanumeric(after)
	case ".":
		return startsNumber
	}
	return strings.ContainsAny(sign, "%#/*^") || strings.ContainsFunc(sign, func(r rune) bool { return unicode.In(r, unicode.Sm, unicode.Sc) })
}

// Key is equal for two questions that differ only in case, accents, punctuation or spacing.
func (w *Wording) Key() string { return glue(w.words) }

// IsTooLong reports whether the question has more than MaxWords.
func (w *Wording) IsTooLong() bool { return len(w.words) > MaxWords }

// LeansOnEarlierTurn reports whether the question reads like a follow-up.
func (w *Wording) LeansOnEarlierTurn() bool {
	return lists().LeaningStart.lengthAt(w, 0) > 0 || lists().Leaning.areIn(w)
}

// typed returns a span as it was typed.
func (w *Wording) typed(s span) string { return w.text[w.places[s.from][0]:w.places[s.to-1][1]] }

func (w *Wording) phrase(s span) string { return strings.Join(w.words[s.from:s.to], " ") }

// with returns the text with some spans replaced.
func (w *Wording) with(replacements map[span]string) string {
	starts := map[int]span{}
	for s := range replacements {
		starts[s.from] = s
	}
	var text strings.Builder
	copied := 0
	for at, place := range w.places {
		if s, ok := starts[at]; ok {
			text.WriteString(w.text[copied:place[0]] + replacements[s])
			copied = w.places[s.to-1][1]
		}
	}
	return text.String() + w.text[copied:]
}

// glue joins words with no spaces, except that "1 2" stays apart from "12".
func glue(parts []string) string {
	var glued strings.Builder
	var last rune
	for _, part := range parts {
		if first, _ := utf8.DecodeRuneInString(part); unicode.IsDigit(last) && unicode.IsDigit(first) {
			glued.WriteByte(' ')
		}
		glued.WriteString(part)
		last, _ = utf8.DecodeLastRuneInString(part)
	}
	return glued.String()
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func isWord(token string) bool { return strings.ContainsFunc(token, isAlphanumeric) }

func hasDigit(word string) bool { return strings.ContainsFunc(word, unicode.IsDigit) }
