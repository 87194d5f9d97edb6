package words

import (
	"slices"
	"strings"
	"sync"
)

// sense is one English meaning of a word of some language.
type sense struct{ language, english string }

// loadSenses reads the dictionaries and data/senses, which holds everyday words and second meanings. Those never
// change how a name is read by default, since "air" is water only in Indonesian.
var loadSenses = sync.OnceValue(func() map[string][]sense {
	senses := map[string][]sense{}
	for _, folder := range []string{"data", "data/senses"} {
		eachEntry(folder, func(language, english string, others []string) {
			for _, other := range others {
				senses[other] = append(senses[other], sense{language, english})
			}
		})
	}
	return senses
})

// Senses returns every English meaning that a folded phrase has in some languages, likeliest first.
func Senses(phrase string, languages ...string) []string {
	all := loadSenses()
	found := all[phrase]
	for _, root := range roots(phrase) {
		found = append(slices.Clip(found), all[root+"-"]...)
	}
	var meanings []string
	for _, s := range found {
		if slices.Contains(languages, s.language) && !slices.Contains(meanings, s.english) {
			meanings = append(meanings, s.english)
		}
	}
	return meanings
}

// The affixes of Indonesian verbs, formal and spoken. A prefix may have swallowed the root's first letter.
var (
	verbPrefixes = [][2]string{{"", ""}, {"di", ""}, {"ter", ""}, {"ber", ""}, {"ke", ""}, {"me", ""}, {"mem", ""}, {"men", ""},
		{"meng", ""}, {"nge", ""}, {"ng", ""}, {"diper", ""}, {"memper", ""}, {"mem", "p"}, {"men", "t"}, {"meng", "k"},
		{"meny", "s"}, {"m", "p"}, {"n", "t"}, {"ng", "k"}, {"ny", "s"}}
	verbSuffixes = []string{"", "kan", "in", "i"}
)

// roots returns what is left of a word without each pair of affixes: "dibatalin" gives batal, among others.
func roots(word string) (found []string) {
	for _, prefix := range verbPrefixes {
		rest, ok := strings.CutPrefix(word, prefix[0])
		for _, suffix := range verbSuffixes {
			if root, ends := strings.CutSuffix(rest, suffix); ok && ends {
				found = append(found, prefix[1]+root)
			}
		}
	}
	return found
}
