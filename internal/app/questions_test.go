package app

import (
	"path/filepath"
	"testing"

	"assay/internal/eval"
)

func TestQuestionSetsWithNoModel(t *testing.T) {
	t.Parallel()
	checkSets(t, "../../testdata/questions", 0.99, 0.85, 0)
}

// The planner has been mended on these only in part, and the floors keep it from getting worse.
func TestLaterQuestionSetsWithNoModel(t *testing.T) {
	t.Parallel()
	checkSets(t, "../../testdata/questions/later", 0.955, 0.67, 20)
}

func readSets(t *testing.T, folder string) []eval.Set {
	paths, err := filepath.Glob(folder + "/*.jsonl")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no question sets: %v", err)
	}
	sets := make([]eval.Set, len(paths))
	for i, path := range paths {
		if sets[i], err = eval.ReadSet(path, folder+"/data"); err != nil {
			t.Fatal(err)
		}
	}
	return sets
}

func bareInstant(t *testing.T) *App {
	a, err := NewBare(Settings{Home: t.TempDir(), Planner: "instant", MaxRows: eval.MaxRows})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(a.Close)
	return a
}

func checkSets(t *testing.T, folder string, leastPrecision, leastCoverage float64, mostUnrefused int) {
	report, err := bareInstant(t).Evaluate(t.Context(), readSets(t, folder), 2)
	if err != nil {
		t.Fatal(err)
	}
	counts, answerable := map[eval.Outcome]float64{}, 0.0
	for _, r := range report.Results {
		if counts[r.Outcome]++; r.Answerable {
			answerable++
		}
		switch {
		case r.Outcome == eval.Wrong && !r.Answerable && mostUnrefused > 0:
			mostUnrefused--
		case r.Outcome == eval.Failed, r.Outcome == eval.Wrong && !r.Answerable:
			t.Errorf("%s %s %q: %s %s", r.Outcome, r.ID, r.Ask, r.ReadAs, r.Text)
		case r.Outcome == eval.Wrong:
			t.Logf("wrong %s %q: %s", r.ID, r.Ask, r.ReadAs)
		}
	}
	precision, coverage := counts[eval.Right]/(counts[eval.Right]+counts[eval.Wrong]), counts[eval.Right]/answerable
	if precision < leastPrecision || coverage < leastCoverage {
		t.Errorf("precision is %.3f and coverage %.3f, want at least %v and %v", precision, coverage, leastPrecision, leastCoverage)
	}
}
