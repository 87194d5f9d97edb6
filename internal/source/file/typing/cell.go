// Package typing decides what each column of a file holds, and converts its cells.
package typing

import (
	"strings"
	"time"

	"assay/internal/source/file/vocabulary"
	"assay/internal/source/grid"
)

// blanks are trimmed from both ends of text.
const blanks = " \t\r\n\u00a0"

// Kind is what one cell looks like, taken alone.
type Kind uint8

// The kinds of cell.
const (
	Blank   Kind = iota
	Missing      // a placeholder, such as N/A
	Word
	Number
	Time
	Boolean
)

// IsValue reports whether the kind is a number, a time or a boolean.
func (k Kind) IsValue() bool { return k >= Number }

// KindOf tells what a cell looks like.
func KindOf(cell grid.Cell) Kind {
	switch cell.Kind {
	case grid.Number:
		return Number
	case grid.Date, grid.Timestamp:
		return Time
	case grid.Failure:
		return Missing
	}
	text := Text(cell)
	if text == "" {
		return Blank
	}
	if _, ok := parseNumber(text); ok {
		return Number
	}
	if _, ok := parseDate(text); ok {
		return Time
	}
	return kindOfWord(text)
}

func kindOfWord(text string) Kind {
	const longestPlaceholder = 12
	switch {
	case strings.EqualFold(text, "true") || strings.EqualFold(text, "false"):
		return Boolean
	case len(text) > longestPlaceholder:
		return Word
	case strings.Trim(text, "*-.?–—…") == "" || vocabulary.Words().Missing.Has(strings.ToLower(text)):
		return Missing
	case strings.HasSuffix(text, "-") && vocabulary.Currency(strings.Trim(text, blanks+"-")) != "":
		return Missing // accounting formats write "$ -" for nothing
	}
	return Word
}

// Text returns a cell as trimmed text.
func Text(cell grid.Cell) string {
	switch cell.Kind {
	case grid.Empty:
		return ""
	case grid.Date:
		return cell.Time.Format(time.DateOnly)
	case grid.Timestamp:
		return cell.Time.Format(time.DateTime)
	}
	text := cell.Text
	if text != "" && isVisibleASCII(text[0]) && isVisibleASCII(text[len(text)-1]) {
		return text
	}
	return strings.Trim(text, blanks)
}

// IsBlank reports whether a cell holds nothing but spaces.
func IsBlank(cell grid.Cell) bool {
	return cell.Kind == grid.Empty || cell.Kind == grid.Text && Text(cell) == ""
}

// Quote shortens a value and quotes it for a message.
func Quote(text string) string {
	const longest = 40
	text = strings.Join(strings.Fields(text), " ")
	if runes := []rune(text); len(runes) > longest {
		text = string(runes[:longest]) + "…"
	}
	return `"` + text + `"`
}

func isVisibleASCII(b byte) bool { return b > ' ' && b < 0x7f }

func isDigit(b byte) bool { return b >= '0' && b <= '9' }

// leadingDigits counts the digits at the start of text.
func leadingDigits(text string) int {
	n := 0
	for n < len(text) && isDigit(text[n]) {
		n++
	}
	return n
}

func allDigits(text string) bool { return leadingDigits(text) == len(text) }
