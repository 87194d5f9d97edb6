package teach

import (
	"slices"
	"strings"
	"unicode"

	"github.com/hbollon/go-edlib"

	"assay/internal/planner/instant/schema"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/planner/model/review"
	"assay/internal/words"
)

// PassesOff reports whether a word asks for a measure, such as profit or tax, that a thing or its value plainly is not.
func PassesOff(word string, t *schema.Thing, value string) bool {
	names := []string{value}
	if t != nil {
		if value == "" && (isCryptic(t.Name()) || resembles(word, t)) {
			return false
		}
		names = append(names, t.Name(), descriptionOf(t))
	}
	_, lacks := review.Unsupported(nil, word, nil, names)
	return lacks
}

func descriptionOf(t *schema.Thing) string {
	switch {
	case t.Metric != nil:
		return t.Metric.Description
	case t.Column != nil:
		return t.Column.Description
	case t.IsRow():
		return t.Table.Description
	}
	return ""
}

// resembles reports whether a phrase is in a thing's description, or it and the name shorten or misspell each other.
func resembles(phrase string, t *schema.Thing) bool {
	const longWord, mostSlips = 7, 2
	said, name := words.OfText(phrase), words.OfText(t.Name())
	if strings.Contains(" "+keyOf(descriptionOf(t))+" ", " "+keyOf(phrase)+" ") || isAcronym(said, name) || isAcronym(name, said) {
		return true
	}
	return len(said) == 1 && slices.ContainsFunc(name, func(own string) bool {
		word := words.Singular(said[0])
		isMisspelt := len(word) >= longWord && word[0] == own[0] && !vocabulary.OfBusiness().Knows(word) &&
			edlib.OSADamerauLevenshteinDistance(word, own) <= mostSlips
		return !vocabulary.OfBusiness().Is(own, vocabulary.Minor) && (isMisspelt || shortens(word, own) || shortens(own, word))
	})
}

// resemblesValue allows no slips, since Austria is not Australia.
func resemblesValue(phrase, value string) bool {
	said, stored := words.OfText(phrase), words.OfText(value)
	if isAcronym(said, stored) || isAcronym(stored, said) {
		return true
	}
	if len(said) != 1 || len(stored) != 1 {
		return false
	}
	ending, extends := strings.CutPrefix(said[0], stored[0])
	return shortens(said[0], stored[0]) || shortens(stored[0], said[0]) ||
		extends && slices.Contains([]string{"ern", "erner", "er", "ish", "ese", "ian"}, words.Singular(ending))
}

func isAcronym(short, long []string) bool {
	var initials []rune
	for _, word := range long {
		if !vocabulary.OfBusiness().Is(word, vocabulary.Joiner) {
			initials = append(initials, []rune(word)[0])
		}
	}
	return len(short) == 1 && len(initials) > 1 && short[0] == string(initials)
}

// shortens reports whether a word that means nothing itself is the first letters of another, or some of its consonants.
func shortens(short, long string) bool {
	const shortest, longestStart = 3, 4
	if len(short) < shortest || len(long) < len(short)+2 || short[0] != long[0] || vocabulary.OfBusiness().Knows(short) {
		return false
	}
	return len(short) <= longestStart && strings.HasPrefix(long, short) || !hasVowel(short[1:]) && edlib.LCS(short, long) == len(short)
}

func hasVowel(word string) bool { return strings.ContainsAny(word, "aeiouy") }

// isCryptic reports whether a name says nothing of what it holds, as "amt2" and "netwr" do not. "MRR" is an acronym.
func isCryptic(name string) bool {
	const shortWord, longestRun = 3, 3
	hasCode := false
	for _, word := range words.Concepts(name) {
		runs := strings.FieldsFunc(word, func(r rune) bool { return hasVowel(string(r)) || r == 'h' || r == 's' })
		switch {
		case vocabulary.OfBusiness().Is(word, vocabulary.Minor, vocabulary.Joiner):
		case vocabulary.OfBusiness().Knows(word):
			return false
		case strings.ContainsFunc(word, unicode.IsDigit) ||
			len(word) > shortWord && len(runs) > 0 && max(len(runs[0]), len(runs[len(runs)-1])) >= longestRun:
			hasCode = true
		case len(word) > shortWord:
			return false
		}
	}
	return hasCode
}

// isKin reports whether a phrase and a thing are the same sort of person, as "cashier" and "agent" are.
func isKin(phrase string, t *schema.Thing) bool {
	concepts := words.Concepts(phrase)
	return len(concepts) == 1 && slices.ContainsFunc([]vocabulary.Kind{vocabulary.Customer, vocabulary.Staff, vocabulary.Supplier},
		func(k vocabulary.Kind) bool { return t.Is(k) && vocabulary.OfBusiness().Is(concepts[0], k) })
}
