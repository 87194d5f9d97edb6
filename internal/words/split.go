// Package words cuts names and questions into comparable words, and knows what common ones mean.
package words

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Fold lowers the case of text and drops its accents.
func Fold(text string) string {
	if isASCII(text) {
		return strings.ToLower(text)
	}
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(text))
}

// OfText returns the folded runs of letters and digits in a value or a question. Apostrophes join
// ("O'Brien" is one word) and "&" is "and".
func OfText(text string) []string {
	if text = Fold(text); !isASCII(text) || strings.Contains(text, "'") || strings.Contains(text, "&") {
		text = joiners.Replace(text)
	}
	return strings.FieldsFunc(text, func(r rune) bool { return !isWordRune(r) })
}

// isASCII picks the texts that need no tables of Unicode, which are most of the millions in an index of values.
func isASCII(text string) bool {
	for i := range len(text) {
		if text[i] > unicode.MaxASCII {
			return false
		}
	}
	return true
}

var joiners = strings.NewReplacer("'", "", "’", "", "&", " and ")

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// OfName returns the words of a table or column name, in lower case: "ShipToID" gives ship, to, id.
func OfName(name string) []string {
	runes := []rune(name)
	var spaced strings.Builder
	for i, r := range runes {
		if i > 0 && startsWord(runes, i) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !isWordRune(r) && !unicode.IsMark(r) })
}

func startsWord(runes []rune, i int) bool {
	if !unicode.IsUpper(runes[i]) {
		return false
	}
	if unicode.IsLower(runes[i-1]) {
		return true
	}
	// In "SKUCode" the C starts a word; in "SKUs" the U does not.
	rest := runes[i+1:]
	return unicode.IsUpper(runes[i-1]) && len(rest) > 0 && unicode.IsLower(rest[0]) &&
		(rest[0] != 's' || len(rest) > 1 && unicode.IsLower(rest[1]))
}

// Plain returns a name as people say it: "UnitPrice" gives "unit price".
func Plain(name string) string {
	if plain := strings.Join(OfName(name), " "); plain != "" {
		return plain
	}
	return name
}

// Snake returns a name in snake case: "Sample - Superstore" gives "sample_superstore".
func Snake(name string) string { return strings.Join(OfName(name), "_") }
