package delimited

import (
	"bytes"
	"errors"
	"strings"
	"unicode/utf8"
)

// Decode returns text that is held whole as UTF-8, choosing its encoding as for a file of rows.
func Decode(content []byte) (_ string, err error) {
	from := markedEncoding(content)
	// The start of a file may end within a character.
	if from == nil && !utf8.Valid(content) && (len(content) < utf8.UTFMax || !utf8.Valid(withoutLastRune(content))) {
		from, _, err = guessEncoding(content)
	}
	if from != nil {
		content, err = from.NewDecoder().Bytes(content)
	}
	if err == nil && bytes.IndexByte(content, 0) >= 0 {
		err = errors.New("the content is not text")
	}
	return strings.TrimPrefix(string(content), "\ufeff"), err
}
