package verify

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"assay/internal/words"
)

type tokenKind int

const (
	markToken tokenKind = iota
	wordToken
	digitsToken
	referenceToken
)

// token is a word, a run of digits, a reference or one other character.
type token struct {
	kind       tokenKind
	text       string
	folded     string
	start, end int
	// glued is set when no space parts the token from the one before it.
	glued bool
}

var tokenPattern = regexp.MustCompile(`\{[^{}\n]*\}|[0-9]+(?:[.,][0-9]+)*|\pL[\pL\pM]*|['’](?:s|t)\b|[^\s\pZ]`)

var sameMarks = strings.NewReplacer("’", "'", "−", "-", "‑", "-", "‐", "-", "–", "-")

// scan cuts text into tokens. It drops the marks of emphasis, and a hyphen that joins a word to what follows.
func scan(text string) []token {
	var tokens []token
	last := -1
	for _, span := range tokenPattern.FindAllStringIndex(text, -1) {
		t := token{text: text[span[0]:span[1]], start: span[0], end: span[1], glued: span[0] == last}
		t.folded, last = sameMarks.Replace(words.Fold(t.text)), t.end
		first, _ := utf8.DecodeRuneInString(t.text)
		next, _ := utf8.DecodeRuneInString(text[t.end:])
		switch {
		case first == '{' && len(t.text) > 1:
			t.kind = referenceToken
		case '0' <= first && first <= '9':
			t.kind = digitsToken
		case unicode.IsLetter(first):
			t.kind = wordToken
		case strings.ContainsRune("*_`\"“”", first), t.text == "-" && t.glued && unicode.IsLetter(next):
			continue
		}
		tokens = append(tokens, t)
	}
	return tokens
}

// keyOf spells tokens so that case, accents and spacing do not matter.
func keyOf(tokens []token) string {
	if len(tokens) == 1 {
		return tokens[0].folded
	}
	folded := make([]string, len(tokens))
	for i, t := range tokens {
		folded[i] = t.folded
	}
	return strings.Join(folded, " ")
}

func (t token) isCapital() bool {
	first, _ := utf8.DecodeRuneInString(t.text)
	return unicode.IsUpper(first)
}

// tokenAt returns an empty token past either end.
func tokenAt(tokens []token, i int) token {
	if i < 0 || i >= len(tokens) {
		return token{}
	}
	return tokens[i]
}

// isUnreadable reports a character that could show a figure that scan does not see, or hide a part of one.
func isUnreadable(r rune) bool {
	return r == utf8.RuneError || r > unicode.MaxASCII && unicode.IsNumber(r) ||
		unicode.In(r, unicode.Cc, unicode.Cf) && !unicode.IsSpace(r)
}
