package values

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"assay/internal/words"
)

// terms are the words of a value or of a typed phrase, as written and in the singular.
type terms struct{ written, singular []string }

func termsOf(text string) terms {
	t := terms{written: words.OfText(text)}
	t.singular = make([]string, len(t.written))
	for i, word := range t.written {
		t.singular[i] = words.Singular(word)
	}
	return t
}

// wholeKeys are shared by two texts that differ only in spaces and plurals.
func (t terms) wholeKeys() []string {
	return slices.Compact([]string{"=" + glue(t.singular), "=" + words.Singular(glue(t.written))})
}

// phraseKeys are keys that every value containing these terms is filed under.
func (t terms) phraseKeys() []string {
	if len(t.singular) == 1 {
		return t.singular
	}
	return t.pairs()
}

// keys are all that a value is filed under.
func (t terms) keys() []string { return slices.Concat(t.wholeKeys(), t.singular, t.pairs()) }

func (t terms) pairs() []string {
	var pairs []string
	for i := 1; i < len(t.singular); i++ {
		pairs = append(pairs, t.singular[i-1]+" "+t.singular[i])
	}
	return pairs
}

func (t terms) isWithin(other terms) bool {
	for start := 0; start+len(t.singular) <= len(other.singular); start++ {
		if slices.Equal(other.singular[start:start+len(t.singular)], t.singular) {
			return true
		}
	}
	return false
}

// glue joins words, but keeps numbers apart: "1-2" is not "12".
func glue(parts []string) string {
	var glued strings.Builder
	for i, part := range parts {
		if i > 0 {
			before, _ := utf8.DecodeLastRuneInString(parts[i-1])
			after, _ := utf8.DecodeRuneInString(part)
			if unicode.IsDigit(before) && unicode.IsDigit(after) {
				glued.WriteByte(' ')
			}
		}
		glued.WriteString(part)
	}
	return glued.String()
}
