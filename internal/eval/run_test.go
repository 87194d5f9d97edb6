package eval

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"assay/internal/answer"
	"assay/internal/problem"
	"assay/internal/query"
	"assay/internal/table"
)

// parrot answers a number with that number, and takes any other question for a status.
type parrot struct{ opened, closed atomic.Int64 }

func (p *parrot) Converse(_ context.Context, _ query.Date, turns []string) []answer.Answer {
	var answers []answer.Answer
	for _, turn := range turns {
		a := answer.Answer{Status: answer.Status(turn), Trace: answer.Trace{ModelCalls: 1, ElapsedMS: 10, Tokens: answer.Tokens{Input: 100, Output: 5}}}
		if n, err := strconv.ParseInt(turn, 10, 64); err == nil {
			a.Status, a.Tables = answer.Answered, []table.Table{{Columns: []table.Column{{Type: table.Integer}}, Rows: [][]any{{n}}}}
		} else if a.Status == answer.Failed {
			a.Error = problem.New("It broke.", "", "")
		}
		answers = append(answers, a)
	}
	return answers
}

func (p *parrot) Close() { p.closed.Add(1) }

func (p *parrot) runner(t *testing.T) Runner {
	return Runner{Jobs: 3, History: History(t.TempDir()), Now: time.Now, Progress: func(_, _ int64) {},
		Open: func(_ context.Context, data string) (Subject, error) {
			if data == "missing" {
				return nil, problem.New("It is missing.", "", "")
			}
			p.opened.Add(1)
			return p, nil
		}}
}

var one = []Reading{{Rows: [][]any{{1}}}}

func run(t *testing.T, r Runner, cases ...Case) Report {
	t.Helper()
	report, err := r.Run(t.Context(), []Set{{Name: "set", Key: "key", Cases: cases}})
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestOutcomesAndFigures(t *testing.T) {
	t.Parallel()
	var subject parrot
	report := run(t, subject.runner(t),
		Case{ID: "right", Kind: "a", Data: "y", Ask: []string{"2", "1"}, Readings: one},
		Case{ID: "wrong", Kind: "a", Data: "x", Ask: []string{"2"}, Readings: one},
		Case{ID: "declined", Kind: "a", Data: "y", Ask: []string{"clarify"}, Readings: one},
		Case{ID: "refused", Kind: "b", Data: "x", Ask: []string{"cannot_answer"}},
		Case{ID: "wrong to answer", Kind: "b", Data: "y", Ask: []string{"1"}},
		Case{ID: "failed", Kind: "b", Data: "x", Ask: []string{"failed"}},
		Case{ID: "failed to open", Kind: "c", Data: "missing", Ask: []string{"1"}, Readings: one},
		Case{ID: "failed unasked", Kind: "c", Data: "x", Ask: []string{"1"}, Unjudged: "Its plan did not run."})
	for _, r := range report.Results {
		if !strings.HasPrefix(r.ID, string(r.Outcome)) {
			t.Errorf("%q is %s", r.ID, r.Outcome)
		}
	}
	total := report.Total
	if *total.Precision != 1.0/3 || *total.Coverage != 1.0/5 || *total.Refused != 1.0/3 || total.MedianCalls != 1 ||
		total.Cost != (Cost{7, answer.Tokens{Input: 700, Output: 35}, 70}) {
		t.Errorf("got %+v", total)
	}
	if kinds := slices.Sorted(maps.Keys(report.Kinds)); len(kinds) != 3 || *report.Kinds["a"].Precision != 0.5 || report.Kinds["c"].Precision != nil {
		t.Errorf("got %+v", report.Kinds)
	}
	if subject.opened.Load() != 2 || subject.closed.Load() != 2 {
		t.Errorf("two sources were opened %d times and closed %d times", subject.opened.Load(), subject.closed.Load())
	}
	want := []string{"Coverage is 20.0%, under the minimum of 50.0%.", "3 of 8 failed; --show failed says why."}
	if got := total.Shortfalls(Minimums{Precision: 0.3, Coverage: 0.5}); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestAnsweringNothingShowsNoPrecision(t *testing.T) {
	t.Parallel()
	total := run(t, new(parrot).runner(t), Case{ID: "a", Ask: []string{"clarify"}, Readings: one}).Total
	if got := total.Shortfalls(Minimums{Precision: 0.1, Refused: 1}); len(got) != 1 || !strings.HasPrefix(got[0], "Precision") {
		t.Errorf("got %q", got)
	}
}

func TestChangesSinceTheLastRun(t *testing.T) {
	t.Parallel()
	r := new(parrot).runner(t)
	ask := func(id, question string) Case { return Case{ID: id, Ask: []string{question}, Readings: one} }
	if since := run(t, r, ask("same", "1"), ask("worse", "1"), ask("gone", "1")).Sets[0].Since; since != nil {
		t.Errorf("a first run has %+v", since)
	}

	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := r.Run(cancelled, []Set{{Key: "key", Cases: []Case{ask("same", "2")}}}); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled run gave %v", err)
	}

	since := run(t, r, ask("same", "1"), ask("worse", "2"), ask("new", "1"), ask("newer", "1")).Sets[0].Since
	if !reflect.DeepEqual(since.Changes, []Change{{"worse", []string{"2"}, Right, Wrong}}) || since.Added != 2 || since.Removed != 1 || *since.Figures.Precision != 1 {
		t.Errorf("got %+v", since)
	}

	kept, _ := filepath.Glob(filepath.Join(string(r.History), "*"))
	if err := os.WriteFile(kept[0], []byte("{cut"), 0o600); err != nil {
		t.Fatal(err)
	}
	if report := run(t, r, ask("same", "1")); len(report.Warnings) != 1 || report.Sets[0].Since != nil {
		t.Errorf("a damaged record gave %+v", report)
	}
}
