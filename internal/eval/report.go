package eval

import (
	"fmt"
	"slices"
)

// Report is what a run found. Its JSON form is described in docs/eval.md.
type Report struct {
	Setup  string             `json:"setup"`
	WallMS int64              `json:"wall_ms"`
	Total  Figures            `json:"total"`
	Kinds  map[string]Figures `json:"kinds"`
	Sets   []SetReport        `json:"sets"`
	// Results are in the order of the sets and their cases.
	Results  []Result `json:"results"`
	Warnings []string `json:"warnings,omitempty"`
}

// SetReport is one set's part of a report. Since is nil on its first run.
type SetReport struct {
	Name string `json:"name"`
	Figures
	Since *Comparison `json:"since"`
}

// Figures sum up some results.
type Figures struct {
	Questions int             `json:"questions"`
	Outcomes  map[Outcome]int `json:"outcomes"`
	// Precision is the share of the answers given that were right, and Coverage that of the answerable
	// questions. Refused is the share of the others that were declined. A share of nothing is nil.
	Precision *float64 `json:"precision"`
	Coverage  *float64 `json:"coverage"`
	Refused   *float64 `json:"refused"`
	Cost
	MedianCalls float64 `json:"median_model_calls"`
	MedianMS    float64 `json:"median_elapsed_ms"`
}

func figuresOf(results []Result) Figures {
	f := Figures{Questions: len(results), Outcomes: map[Outcome]int{}}
	for _, outcome := range Outcomes {
		f.Outcomes[outcome] = 0
	}
	answerable := 0
	var calls, times []float64
	for _, r := range results {
		f.Outcomes[r.Outcome]++
		f.add(r.Cost)
		calls, times = append(calls, float64(r.Calls)), append(times, float64(r.ElapsedMS))
		if r.Answerable {
			answerable++
		}
	}
	right := f.Outcomes[Right]
	f.Precision, f.Coverage = share(right, right+f.Outcomes[Wrong]), share(right, answerable)
	f.Refused = share(f.Outcomes[Refused], len(results)-answerable)
	f.MedianCalls, f.MedianMS = median(calls), median(times)
	return f
}

func figuresByKind(results []Result) map[string]Figures {
	byKind := map[string][]Result{}
	for _, r := range results {
		byKind[r.Kind] = append(byKind[r.Kind], r)
	}
	figures := map[string]Figures{}
	for kind, own := range byKind {
		figures[kind] = figuresOf(own)
	}
	return figures
}

func share(part, whole int) *float64 {
	if whole == 0 {
		return nil
	}
	return new(float64(part) / float64(whole))
}

func median(values []float64) float64 {
	if len(values) == 0 {
		return 0
	}
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}

// Minimums are the least shares that a run must reach.
type Minimums struct{ Precision, Coverage, Refused float64 }

// Shortfalls says, a sentence each, why a run does not pass. A failed question always counts.
func (f Figures) Shortfalls(least Minimums) []string {
	var reasons []string
	// A run that answers nothing has shown no precision, but one with nothing to refuse has missed none.
	require := func(name string, got *float64, ofNothing, want float64) {
		if got == nil {
			got = &ofNothing
		}
		if *got < want {
			reasons = append(reasons, fmt.Sprintf("%s is %.1f%%, under the minimum of %.1f%%.", name, 100**got, 100*want))
		}
	}
	require("Precision", f.Precision, 0, least.Precision)
	require("Coverage", f.Coverage, 0, least.Coverage)
	require("The share refused", f.Refused, 1, least.Refused)
	if failed := f.Outcomes[Failed]; failed > 0 {
		reasons = append(reasons, fmt.Sprintf("%d of %d failed; --show failed says why.", failed, f.Questions))
	}
	return reasons
}
