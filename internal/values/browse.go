package values

import (
	"cmp"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"assay/internal/words"
)

// Holds reports whether a column has just this value.
func (x *Index) Holds(table, column, value string) bool {
	return slices.ContainsFunc(x.Find(words.OfText(value)), func(m Match) bool {
		return m.Table == table && m.Column == column && m.Value == value
	})
}

// Commonest returns up to most values of a column, those in the most rows first.
func (x *Index) Commonest(table, column string, most int) []string {
	if x == nil {
		return nil
	}
	var found []string
	var start uint32
	for _, c := range x.Columns {
		for id := start; c.Table == table && c.Name == column && id < c.End && len(found) < most; id++ {
			found = append(found, x.value(id).text)
		}
		start = c.End
	}
	return found
}

// Starting returns up to most indexed words that start with some letters: the word itself if it is one,
// then those in the most rows.
func (x *Index) Starting(letters string, most int) []string {
	// mostRead bounds the words of each length that a keystroke reads.
	const mostRead = 200
	if letters = words.Fold(letters); x == nil || letters == "" {
		return nil
	}
	var found []value
	for length := utf8.RuneCountInString(letters); length <= longestWord; length++ {
		from, to := x.WordsUpTo[length-1], x.WordsUpTo[length]
		from += sort.Search(to-from, func(i int) bool { return x.record(x.Words, from+i).text >= letters })
		for i := from; i < min(to, from+mostRead); i++ {
			word := x.record(x.Words, i)
			if !strings.HasPrefix(word.text, letters) {
				break
			}
			found = append(found, word)
		}
	}
	rest := found
	if len(found) > 0 && found[0].text == letters {
		rest = found[1:]
	}
	slices.SortStableFunc(rest, func(a, b value) int { return cmp.Compare(b.rows, a.rows) })
	texts := make([]string, min(len(found), most))
	for i := range texts {
		texts[i] = found[i].text
	}
	return texts
}
