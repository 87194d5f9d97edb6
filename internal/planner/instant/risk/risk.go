// Package risk estimates how likely a reading is to answer another question than the one asked. It is a logistic
// regression, fitted to the question sets as docs/questions.md describes.
package risk

import (
	_ "embed"
	"math"
	"strconv"
	"strings"
	"sync"
)

// Signs holds how much a reading shows of each sign. Most are 1, or absent.
type Signs map[string]float64

// Base is the sign that every reading has.
const Base = "any reading"

// Note sets the sign that some words name.
func (s Signs) Note(name ...string) { s[strings.Join(name, " ")] = 1 }

// NoteIf sets a sign when it holds.
func (s Signs) NoteIf(holds bool, name ...string) {
	if holds {
		s.Note(name...)
	}
}

// Weights holds what each sign adds to the log odds of a wrong answer. A sign that is not listed adds nothing.
type Weights map[string]float64

//go:embed weights.txt
var weightsFile string

// Fitted returns the weights that Assay ships with.
var Fitted = sync.OnceValue(func() Weights {
	w := Weights{}
	for line := range strings.Lines(weightsFile) {
		number, name, _ := strings.Cut(strings.TrimSpace(line), " ")
		if weight, err := strconv.ParseFloat(number, 64); err == nil {
			w[name] = weight
		}
	}
	return w
})

// Of returns the chance that a reading with some signs is wrong.
func (w Weights) Of(s Signs) float64 {
	// Whole numbers add up alike in any order, so that a reading at the limit is not asked about only at times.
	const scale = 1e6
	sum := math.Round(w[Base] * scale)
	for name, size := range s {
		sum += math.Round(w[name] * size * scale)
	}
	return 1 / (1 + math.Exp(-sum/scale))
}
