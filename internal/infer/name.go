package infer

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"assay/internal/words"
)

// name is what a table or column name says, as singular English words with the head noun last.
type name []string

var (
	signs = strings.NewReplacer("%", " percent ", "#", " number ")
	// statedRate matches the end of "Tax 5%", which is an amount.
	statedRate = regexp.MustCompile(`\d ?%`)
)

// readName puts "id_pelanggan", "IdCustomer" and "cust_id" all as customer, id.
func readName(written string) name {
	written = signs.Replace(statedRate.ReplaceAllString(written, ""))
	var parts []string
	for _, word := range words.OfName(written) {
		parts = append(parts, splitDigits(words.Fold(word))...)
	}
	n := name(words.Concepts(strings.Join(headLast(parts), " ")))
	if len(n) < 2 {
		return n
	}
	for i, word := range n {
		n[i] = cmp.Or(hints().Short[word], word)
	}
	switch of := slices.Index(n, "of"); {
	case of > 0 && n[of-1] == "as":
		return name{"asof"}
	case of == 1 && (n[0] == "number" || n[0] == "no"):
		return append(n[2:], "count")
	case of > 0:
		return slices.Concat(n[of+1:], n[:of])
	case n[0] == "number" || n[0] == "no" && isPlural(written):
		return append(n[1:], "count")
	case n[0] == "id" || n[0] == "no", len(n) == 2 && n[0] == "name":
		return append(n[1:], n[0])
	}
	return n
}

// headLast reverses the phrases of an Indonesian name, which starts with its head noun.
func headLast(parts []string) []string {
	var reversed []string
	indonesian := false
	for rest := parts; len(rest) > 0; {
		english, used := words.English(rest)
		indonesian = indonesian || words.LanguageOf(strings.Join(rest[:used], " ")) == "id"
		reversed, rest = append([]string{english}, reversed...), rest[used:]
	}
	if indonesian {
		return reversed
	}
	return parts
}

// splitDigits parts "address2" into its word and its number.
func splitDigits(word string) []string {
	if stem := strings.TrimRightFunc(word, unicode.IsDigit); len(stem) > 2 && stem != word {
		return []string{stem, word[len(stem):]}
	}
	return []string{word}
}

func isPlural(written string) bool {
	parts := words.OfName(written)
	last := name(parts).head()
	return (len(last) > 3 || words.IsKnown(last)) && words.Singular(last) != last && words.LanguageOf(last) != "id"
}

func hasDigit(text string) bool { return strings.ContainsFunc(text, unicode.IsDigit) }

func (n name) String() string { return strings.Join(n, " ") }

func (n name) head() string {
	if len(n) == 0 {
		return ""
	}
	return n[len(n)-1]
}

// is reports whether the whole name is one of the phrases.
func (n name) is(list phrases) bool { return slices.Contains(list, n.String()) }

// has reports whether one of the phrases occurs in the name.
func (n name) has(list phrases) bool {
	padded := " " + n.String() + " "
	return slices.ContainsFunc(list, func(phrase string) bool { return strings.Contains(padded, " "+phrase+" ") })
}

// ends reports whether the name ends with one of the phrases.
func (n name) ends(list phrases) bool {
	text := n.String()
	return slices.ContainsFunc(list, func(phrase string) bool {
		rest, ok := strings.CutSuffix(text, phrase)
		return ok && phrase != "" && (rest == "" || rest[len(rest)-1] == ' ')
	})
}

func (n name) endsWith(other name) bool {
	return len(other) > 0 && len(n) >= len(other) && slices.Equal(n[len(n)-len(other):], other)
}

func (n name) without(list phrases) name {
	return slices.DeleteFunc(slices.Clone(n), func(word string) bool { return slices.Contains(list, word) })
}

// trimmed drops the words at the end that the test picks, but never the first word.
func (n name) trimmed(drop func(word string) bool) name {
	for len(n) > 1 && drop(n.head()) {
		n = n[:len(n)-1]
	}
	return n
}

// sharedPrefix counts the leading words that all the names have and that are mere tags.
func sharedPrefix(names []name, isTag func(word string) bool) int {
	const fewestNames = 3
	if len(names) < fewestNames {
		return 0
	}
	for i := 0; ; i++ {
		for _, n := range names {
			if len(n) <= i+1 || n[i] != names[0][i] || !isTag(n[i]) {
				return i
			}
		}
	}
}

// mayMean reports whether an Indonesian word of a name has one of some second meanings.
func mayMean(written string, english ...string) bool {
	return slices.ContainsFunc(words.OfName(written), func(word string) bool {
		return slices.ContainsFunc(words.Senses(word, "id"), func(sense string) bool { return slices.Contains(english, sense) })
	})
}

func isIndonesian(written string) bool {
	return slices.ContainsFunc(words.OfName(written), func(word string) bool { return words.LanguageOf(word) == "id" })
}
