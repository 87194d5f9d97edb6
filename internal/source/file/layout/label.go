package layout

import (
	"strings"
	"unicode"

	"assay/internal/source/file/vocabulary"
	"assay/internal/source/grid"
)

// label is how strongly a row's words say that it sums up others.
type label uint8

const (
	unlabelled label = iota
	hinted           // "Average", "East total", but also "Total Wine"
	namedTotal       // "Total", "Grand total:"
)

// labelOf reads a row's first words, and returns the column that holds them.
func labelOf(l line) (label, int) {
	const furthest = 3
	tried := 0
	for column, cell := range l.Cells {
		if cell.Kind != grid.Text || !strings.ContainsFunc(cell.Text, unicode.IsLetter) {
			continue
		}
		// A single letter numbers the row, as in "B, Total payroll".
		if len(cell.Text) == 1 {
			continue
		}
		if label := labelOfText(cell.Text); label == namedTotal || label == hinted && tried == 0 {
			return label, column
		}
		if tried++; tried == furthest {
			break
		}
	}
	return unlabelled, -1
}

func labelOfText(text string) label {
	const longest = 80
	if len(text) > longest {
		return unlabelled
	}
	lists, parts := vocabulary.Words(), phraseOf(text)
	switch phrase := strings.Join(parts, " "); {
	case len(parts) == 0:
	case lists.Totals.Has(phrase) || len(parts[0]) == 1 && lists.Totals.Has(strings.Join(parts, "")): // "T O T A L"
		return namedTotal
	case lists.Summaries.Has(phrase, parts[0]) || lists.Totals.Has(parts[0], parts[len(parts)-1]),
		len(parts) > 2 && lists.Totals.Has(parts[0]+" "+parts[1]):
		return hinted
	}
	return unlabelled
}

// isSummary reports whether a label names a figure that is no sum, such as an average.
func isSummary(text string) bool {
	parts := phraseOf(text)
	return len(parts) > 0 && vocabulary.Words().Summaries.Has(strings.Join(parts, " "), parts[0])
}

func phraseOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
