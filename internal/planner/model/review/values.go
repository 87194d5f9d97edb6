// Package review looks for what would make a model's plan give a wrong answer without failing.
package review

import (
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/query"
	"assay/internal/table"
	"assay/internal/values"
	"assay/internal/words"
)

// Spelling is what the index says of a value that a filter must equal.
type Spelling struct {
	// Stored is the value to use: as the column spells it, or else as it was typed.
	Stored string
	// Guessed is set when Stored differs by more than letter case and accents, which the user should be told.
	Guessed bool
	// Absent is set when the column surely does not hold the value. Similar then lists what may have been meant.
	Absent  bool
	Similar []values.Match
}

// Spell finds how a column spells a value. It changes the value only when one stored value fits.
func Spell(c *catalog.Catalog, index *values.Index, f query.Field, typed string) Spelling {
	column, phrase := c.Table(f.Table).Column(f.Column), words.OfText(typed)
	if column == nil || column.Type != table.Text || column.Role == catalog.Flag && isBoolean(typed) || len(phrase) == 0 {
		return Spelling{Stored: typed}
	}
	matches := index.Find(phrase)
	own := wholeIn(f, typed, matches)
	if slices.Contains(own, typed) {
		return Spelling{Stored: typed}
	}
	// Without all of a column's values, the one that was typed may be among the rest.
	complete := index.Complete(f.Table, f.Column)
	if len(own) == 0 && complete && !slices.ContainsFunc(matches, func(m values.Match) bool { return m.Whole || isIn(f, m) }) {
		matches = append(matches, respelled(index, phrase)...)
		own = wholeIn(f, typed, matches)
	}
	if len(own) == 1 {
		if same := words.Fold(own[0]) == words.Fold(typed); same || complete {
			return Spelling{Stored: own[0], Guessed: !same}
		}
	}
	return Spelling{Stored: typed, Absent: complete, Similar: slices.DeleteFunc(matches, func(m values.Match) bool { return !m.Whole && !isIn(f, m) })}
}

func isBoolean(text string) bool { return text == "true" || text == "false" }

func isIn(f query.Field, m values.Match) bool { return m.Table == f.Table && m.Column == f.Column }

// wholeIn returns the column's values among the whole matches. The index ignores signs, but A+ is not A-.
func wholeIn(f query.Field, typed string, matches []values.Match) []string {
	var found []string
	for _, m := range matches {
		if m.Whole && isIn(f, m) && signs(m.Value) == signs(typed) && !slices.Contains(found, m.Value) {
			found = append(found, m.Value)
		}
	}
	return found
}

func signs(text string) string {
	kept := strings.Map(func(r rune) rune {
		if strings.ContainsRune("+#<>=%", r) {
			return r
		}
		return -1
	}, text)
	if text = strings.TrimSpace(text); strings.HasPrefix(text, "-") || strings.HasSuffix(text, "-") {
		return kept + "-"
	}
	return kept
}

// respelled finds the values that a phrase names once one of its words is corrected.
func respelled(index *values.Index, phrase []string) []values.Match {
	const mostWords, mostSpellings = 12, 5
	var matches []values.Match
	for i, word := range phrase[:min(len(phrase), mostWords)] {
		near := index.Near(word)
		for _, spelling := range near[:min(len(near), mostSpellings)] {
			matches = append(matches, index.Find(slices.Concat(phrase[:i], []string{spelling}, phrase[i+1:]))...)
		}
	}
	return matches
}

// Search finds the values that a phrase names, or would name with a word corrected.
func Search(index *values.Index, text string) []values.Match {
	if matches := index.Find([]string{text}); len(matches) > 0 {
		return matches
	}
	return respelled(index, words.OfText(text))
}
