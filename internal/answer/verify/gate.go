package verify

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A few sentences make an answer. The limits are in bytes.
const maxText, maxSentence = 16 << 10, 2 << 10

// Gate checks a text as it streams, and releases only whole sentences that have passed. How the
// text is cut into pieces changes nothing.
type Gate struct {
	checker *checker
	pending string
	size    int
	checked Checked
	err     error
}

// NewGate returns a gate for one text.
func NewGate(e Evidence) *Gate { return &Gate{checker: newChecker(e)} }

// Write takes the next piece of the text and returns what may now be shown, often nothing. After an
// error the gate releases nothing more.
func (g *Gate) Write(piece string) (string, error) {
	shown := len(g.checked.Text)
	if g.err == nil {
		g.pending += piece
	}
	for g.err == nil {
		n := g.checker.sentenceEnd(g.pending)
		if n == 0 && len(g.pending) <= 2*maxSentence {
			break
		}
		g.release(cmp.Or(n, len(g.pending)))
	}
	return g.checked.Text[shown:], g.err
}

// Close ends the text and returns the rest of it.
func (g *Gate) Close() (string, error) {
	shown := len(g.checked.Text)
	if g.err == nil && g.pending != "" {
		g.release(len(g.pending))
	}
	return g.checked.Text[shown:], g.err
}

// Checked returns all that has been released.
func (g *Gate) Checked() Checked { return g.checked }

func (g *Gate) pass(text string) (Checked, error) {
	_, _ = g.Write(text) // Close returns the same error
	if _, err := g.Close(); err != nil {
		return Checked{}, err
	}
	return g.checked, nil
}

// release checks the next n bytes as a sentence.
func (g *Gate) release(n int) {
	text := g.pending[:n]
	g.pending, g.size = g.pending[n:], g.size+n
	if n > maxSentence || g.size > maxText {
		g.err = &Error{text, fmt.Sprintf("a sentence may hold %d bytes and a text %d", maxSentence, maxText)}
		return
	}
	var passed Checked
	if passed, g.err = g.checker.check(text); g.err == nil {
		g.checked.Text += passed.Text
		g.checked.Figures = append(g.checked.Figures, passed.Figures...)
	}
}

// sentenceEnd returns the length of the first sentence with the space after it, or 0 until the start
// of the next one shows that it has ended.
func (c *checker) sentenceEnd(text string) int {
	inReference := false
	for i, r := range text {
		switch {
		case r == '{' || r == '}':
			inReference = r == '{'
		case r == '\n' || !inReference && strings.ContainsRune(".!?", r):
			rest := strings.TrimLeftFunc(text[i+1:], unicode.IsSpace)
			if !utf8.FullRuneInString(rest) {
				return 0
			}
			end := len(text) - len(rest)
			next, _ := utf8.DecodeRuneInString(rest)
			if strings.Contains(text[i:end], "\n") || end > i+1 && !unicode.IsLower(next) && next != '(' && !c.isAbbreviated(text[:i]) {
				return end
			}
		}
	}
	return 0
}

// isAbbreviated reports whether a full stop after the text would belong to a list's number, a short
// form, or a name such as "St. Louis".
func (c *checker) isAbbreviated(text string) bool {
	tokens := scan(text[max(len(text)-64, 0):])
	last := tokenAt(tokens, len(tokens)-1)
	if len(tokens) == 1 && last.kind == digitsToken {
		return true
	}
	return last.kind == wordToken && (c.lexicon[last.folded].is(abbreviation) || c.dotted[last.folded])
}
