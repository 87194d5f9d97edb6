// Package vocabulary holds the word lists that reading files depends on.
package vocabulary

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
)

//go:embed words.yaml
var text []byte

// List is a short list of words. All but currencies are in lower case.
type List []string

// Has reports whether any of the words is in the list.
func (l List) Has(words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(l, word) })
}

// Starts reports whether text starts with an entry of the list.
func (l List) Starts(text string) bool {
	return slices.ContainsFunc(l, func(entry string) bool { return strings.HasPrefix(text, entry) })
}

// Lists are described in words.yaml.
type Lists struct {
	Missing, Codes, Centless, Pointed                              List
	Totals, Summaries, Remarks                                     List
	Periods, Versions, Snapshots, Balances, Flows, Keys, Papers    List
	Years, Quarters, Calendar, Breakdowns, Fillers, Sides, Results List
	Months, Currencies                                             []List
	Weekdays                                                       List
}

// Words returns the lists.
var Words = sync.OnceValue(func() *Lists {
	lists := &Lists{}
	if err := yaml.Unmarshal(text, lists); err != nil {
		panic(err)
	}
	return lists
})

// Month returns the number of the month that a word in lower case names, or 0.
func Month(word string) int {
	return 1 + slices.IndexFunc(Words().Months, func(names List) bool { return names.Has(word) })
}

// Currency returns the one spelling that stands for a currency's sign or code, or "" for other text.
func Currency(spelling string) string { return currencies()[spelling] }

var currencies = sync.OnceValue(func() map[string]string {
	first := map[string]string{}
	for _, spellings := range Words().Currencies {
		for _, spelling := range spellings {
			first[spelling] = spellings[0]
		}
	}
	return first
})
