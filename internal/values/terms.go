package values

import (
	"slices"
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
func (t terms) wholeKeys() (keys []string) {
	t.eachWholeKey(nil, func(key []byte) { keys = append(keys, string(key)) })
	return keys
}

// phraseKeys are keys that every value containing these terms is filed under.
func (t terms) phraseKeys() (keys []string) {
	if len(t.singular) == 1 {
		return t.singular
	}
	t.eachPair(nil, func(key []byte) { keys = append(keys, string(key)) })
	return keys
}

// eachKey gives all that a value is filed under. Each is written over the last in scratch, as there are millions.
func (t terms) eachKey(scratch []byte, use func(key []byte)) {
	t.eachWholeKey(scratch, use)
	for _, word := range t.singular {
		use(append(scratch[:0], word...))
	}
	t.eachPair(scratch, use)
}

func (t terms) eachWholeKey(scratch []byte, use func(key []byte)) {
	key := appendGlued(append(scratch[:0], '='), t.singular)
	use(key)
	if other := words.Singular(string(appendGlued(key[len(key):], t.written))); other != string(key[1:]) {
		use(append(key[:1], other...))
	}
}

func (t terms) eachPair(scratch []byte, use func(key []byte)) {
	for i := 1; i < len(t.singular); i++ {
		use(append(append(append(scratch[:0], t.singular[i-1]...), ' '), t.singular[i]...))
	}
}

func (t terms) isWithin(other terms) bool {
	for start := 0; start+len(t.singular) <= len(other.singular); start++ {
		if slices.Equal(other.singular[start:start+len(t.singular)], t.singular) {
			return true
		}
	}
	return false
}

// appendGlued joins words, but keeps numbers apart: "1-2" is not "12".
func appendGlued(glued []byte, parts []string) []byte {
	for i, part := range parts {
		if i > 0 {
			before, _ := utf8.DecodeLastRuneInString(parts[i-1])
			after, _ := utf8.DecodeRuneInString(part)
			if unicode.IsDigit(before) && unicode.IsDigit(after) {
				glued = append(glued, ' ')
			}
		}
		glued = append(glued, part...)
	}
	return glued
}
