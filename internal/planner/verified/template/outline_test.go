package template

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"assay/internal/locale"
)

func TestAnOutlineTurnsAwayNoPhrasingThatMatches(t *testing.T) {
	t.Parallel()
	phrased := rapid.SampledFrom(strings.Fields("( ) [ ] [ ] | top sales {period} {number} {thing}"))
	typed := rapid.SampledFrom(strings.Fields("please show the top sales in 5 2024 last year"))
	rapid.Check(t, func(t *rapid.T) {
		w := Read(strings.Join(rapid.SliceOfN(typed, 0, 5).Draw(t, "question"), " "))
		r := &Reader{Wording: w, Language: locale.English, fillings: map[slotAt][]Said{}}
		for from := range w.words {
			for to := from + 1; to <= len(w.words); to++ {
				key := slotAt{"{thing}", from, r.Language}
				r.fillings[key] = append(r.fillings[key], Said{at: span{from, to}})
			}
		}
		for _, tokens := range rapid.SliceOfN(rapid.SliceOfN(phrased, 0, 7), 50, 50).Draw(t, "phrasings") {
			p := ParsePhrasing(strings.Join(tokens, " "))
			r.match(p, 0, nil, func(at int, _ Slots) {
				if !slices.Contains(w.idle[at:], false) && !w.outline().fits(p) {
					t.Fatalf("%q was turned away from %q", tokens, w.text)
				}
			})
		}
	})
}
