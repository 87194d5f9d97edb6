package words

import (
	"slices"
	"strings"

	lru "github.com/hashicorp/golang-lru/v2"
)

// These bound what is remembered to about two megabytes.
const (
	mostRecent    = 8192
	longestRecent = 48
)

// recentConcepts holds what short names say. Planners ask that of the same few for every question.
var recentConcepts, _ = lru.New[string, []string](mostRecent) // fails only for no size

// Concepts returns what a table or column name says, as singular English words: "cust_no" gives
// customer, number; "UNITPRICE" gives unit, price; and "tgl_pesanan" gives date, order.
func Concepts(name string) []string {
	if len(name) > longestRecent {
		return readConcepts(name)
	}
	concepts, isKnown := recentConcepts.Get(name)
	if !isKnown {
		concepts = readConcepts(name)
		recentConcepts.Add(strings.Clone(name), concepts) // or it would hold all the text that it was cut from
	}
	return slices.Clone(concepts)
}

func readConcepts(name string) []string {
	var parts []string
	for _, word := range OfName(name) {
		parts = append(parts, unglue(Fold(word))...)
	}
	var concepts []string
	for len(parts) > 0 {
		english, used := English(parts)
		for word := range strings.FieldsSeq(english) {
			concepts = append(concepts, Singular(word))
		}
		parts = parts[used:]
	}
	return concepts
}
