package verify_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"assay/internal/answer/verify"
)

// Phrases in any order, over tables with holes, reach states that neither the frames nor byte fuzzing do.
func TestShuffledPhrasesNeverShowAnInventedFigure(t *testing.T) {
	t.Parallel()
	frames := slices.Concat(readFrames(t, "testdata/frames/first.txt"), readFrames(t, "testdata/frames/second.txt"))
	random := rand.New(rand.NewPCG(5, 6))
	for range 3000 {
		f := pick(random, frames)
		w := newWorld(f.shape, f.language, random)
		var phrases []string
		for range 1 + random.IntN(4) {
			other := pick(random, frames)
			for random.IntN(8) > 0 && other.shape != f.shape {
				other = pick(random, frames)
			}
			text, _ := w.write(other, "")
			words := strings.Fields(text)
			start := random.IntN(len(words) + 1)
			phrases = append(phrases, words[start:min(len(words), start+1+random.IntN(7))]...)
		}
		switch main := &w.Tables[0]; random.IntN(8) {
		case 0:
			main.Rows = main.Rows[:random.IntN(len(main.Rows))]
		case 1:
			pick(random, main.Rows)[random.IntN(len(main.Columns))] = nil
		}
		invented := random.IntN(4) == 0
		if invented {
			phrases = slices.Insert(phrases, random.IntN(len(phrases)+1), "987,654,321,987")
		}
		if got, err := verify.Prose(strings.Join(phrases, " "), w.Evidence); err == nil && invented {
			t.Fatalf("passed: %s", got.Text)
		}
	}
}
