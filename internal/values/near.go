package values

import (
	"cmp"
	"encoding/binary"
	"math/bits"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hbollon/go-edlib"

	"assay/internal/words"
)

// Word lengths, in letters. Below shortestTypo, one edit too often makes another real word.
const (
	shortestTypo = 4
	twoTyposFrom = 8
	longestWord  = 40
)

// Near returns the indexed words within one edit of a word, or two edits of a word of 8 letters or more:
// closest first, then those in the most rows. Swapping two neighbouring letters is one edit. A word with
// a digit or under 4 letters has none.
func (x *Index) Near(word string) []string {
	word = words.Fold(word)
	length := utf8.RuneCountInString(word)
	if x == nil || length < shortestTypo || !isSpellable(word) {
		return nil
	}
	edits := 1
	if length >= twoTyposFrom {
		edits = 2
	}
	type neighbour struct {
		value
		distance int
	}
	var near []neighbour
	from, to := x.WordsUpTo[length-edits-1], x.WordsUpTo[min(length+edits, longestWord)]
	masks, mask := x.read(x.Masks, 4*from, 4*(to-from)), letterMask(word)
	for i := range len(masks) / 4 {
		// One edit adds at most one letter to the set and removes at most one.
		if bits.OnesCount32(binary.LittleEndian.Uint32(masks[4*i:])^mask) > 2*edits {
			continue
		}
		candidate := x.record(x.Words, from+i)
		if distance := edlib.OSADamerauLevenshteinDistance(word, candidate.text); distance <= edits {
			near = append(near, neighbour{candidate, distance})
		}
	}
	slices.SortStableFunc(near, func(a, b neighbour) int {
		return cmp.Or(cmp.Compare(a.distance, b.distance), cmp.Compare(b.rows, a.rows))
	})
	var found []string
	for _, n := range near {
		found = append(found, n.text)
	}
	return found
}

func isSpellable(word string) bool {
	length := utf8.RuneCountInString(word)
	return length >= shortestTypo-1 && length <= longestWord && !strings.ContainsFunc(word, unicode.IsDigit)
}

func letterMask(word string) (mask uint32) {
	for _, letter := range word {
		mask |= 1 << (letter % 32)
	}
	return mask
}
