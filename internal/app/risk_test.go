package app

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"maps"
	"math"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"assay/internal/answer"
	"assay/internal/eval"
	"assay/internal/planner"
	"assay/internal/planner/instant/risk"
	"assay/internal/query"
)

var refit = flag.Bool("refit", false, "fit the instant planner's risk weights to the question sets, and write them")

// example is a reading, and whether its answer was wrong.
type example struct {
	signs risk.Signs
	wrong bool
}

func TestFitFindsTheSignThatGoesWithWrongAnswers(t *testing.T) {
	t.Parallel()
	var examples []example
	for i := range 2000 {
		e := example{signs: risk.Signs{"idle": float64(i % 3 / 2)}, wrong: i%50 == 1}
		if i%4 == 0 {
			e.signs["telling"], e.wrong = 1, i%8 == 0
		}
		examples = append(examples, e)
	}
	w := fit(examples)
	if with, without := w.Of(risk.Signs{"telling": 1}), w.Of(risk.Signs{"idle": 1}); math.Abs(with-0.5) > 0.05 || without > 0.05 {
		t.Errorf("the risk is %.2f with the sign and %.2f without, want about 0.5 and 0.03", with, without)
	}
}

func TestRefitRisk(t *testing.T) {
	if !*refit {
		t.Skip("it rewrites weights.txt, and runs only with -refit")
	}
	w := fit(examplesOf(t, slices.Concat(readSets(t, "../../testdata/questions"), readSets(t, "../../testdata/questions/later"))))
	lines := []string{"// What each sign adds to the log odds of a wrong answer. Written by `go test ./internal/app -run RefitRisk -refit`.\n"}
	for _, name := range slices.SortedFunc(maps.Keys(w), func(a, b string) int { return cmp.Or(cmp.Compare(w[b], w[a]), cmp.Compare(a, b)) }) {
		if math.Abs(w[name]) >= 0.005 {
			lines = append(lines, fmt.Sprintf("%+.2f %s\n", w[name], name))
		}
	}
	if err := os.WriteFile("../planner/instant/risk/weights.txt", []byte(strings.Join(lines, "")), 0o644); err != nil {
		t.Fatal(err)
	}
}

// examplesOf asks every question as confirmed, so that the weights in use hold back no answer.
func examplesOf(t *testing.T, sets []eval.Set) (examples []example) {
	a := bareInstant(t)
	var signs sync.Map
	for _, set := range sets {
		for i, c := range set.Cases {
			set.Cases[i].Ask = append([]string{c.ID}, c.Ask...)
		}
	}
	report, err := eval.Runner{Jobs: 2, History: eval.History(t.TempDir()), Progress: func(int64, int64) {}, Now: time.Now,
		Open: func(ctx context.Context, data string) (eval.Subject, error) {
			subject, err := a.pin(ctx, a.settings, data)
			return confirming{subject, &signs}, err
		}}.Run(t.Context(), sets)
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range report.Results {
		if s, _ := signs.Load(r.ID); s != nil && len(s.(risk.Signs)) > 0 && (r.Outcome == eval.Right || r.Outcome == eval.Wrong) {
			examples = append(examples, example{s.(risk.Signs), r.Outcome == eval.Wrong})
		}
	}
	return examples
}

// confirming takes a case's first turn for its id, and files the signs of the last turn under it.
type confirming struct {
	eval.Subject
	signs *sync.Map
}

func (c confirming) Converse(ctx context.Context, today query.Date, turns []string) []answer.Answer {
	p := c.Subject.(pinned)
	p.planners = slices.Clone(p.planners)
	for i, inner := range p.planners {
		p.planners[i] = confirmed{inner, func(d planner.Decision) { c.signs.Store(turns[0], risk.Signs(d.Signs)) }}
	}
	return p.Converse(ctx, today, turns[1:])
}

type confirmed struct {
	planner.Planner
	saw func(planner.Decision)
}

func (c confirmed) Decide(ctx context.Context, r planner.Request) (planner.Decision, error) {
	d, err := c.Planner.Decide(ctx, r)
	if d.Guessed && !r.Trial {
		r.Question = d.Options[0]
		d, err = c.Planner.Decide(ctx, r)
	}
	if !r.Trial && c.Name() == planner.Instant {
		c.saw(d)
	}
	return d, err
}

// fit is logistic regression by gradient descent. Weights are pulled towards zero, and a rare sign gets none.
func fit(examples []example) risk.Weights {
	const passes, fewest, pull, step = 400, 8, 3.0, 0.5
	seen, w, squares := map[string]int{}, risk.Weights{}, map[string]float64{}
	for _, e := range examples {
		for name := range e.signs {
			seen[name]++
		}
	}
	for range passes {
		slopes := map[string]float64{}
		for _, e := range examples {
			miss := w.Of(e.signs)
			if e.wrong {
				miss--
			}
			slopes[risk.Base] += miss
			for name, size := range e.signs {
				if seen[name] >= fewest {
					slopes[name] += miss * size
				}
			}
		}
		for name, slope := range slopes {
			if name != risk.Base {
				slope += pull * w[name]
			}
			if squares[name] += slope * slope; slope != 0 {
				w[name] -= step * slope / math.Sqrt(squares[name])
			}
		}
	}
	return w
}
