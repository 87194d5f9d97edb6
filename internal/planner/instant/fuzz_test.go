package instant_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"assay/internal/locale"
	"assay/internal/planner"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/problem"
	"assay/internal/query"
	"assay/internal/words"
)

// checkSound fails when the planner makes a query that is malformed, or a reason that has no wording.
func (f fixture) checkSound(t testing.TB, turns ...string) planner.Intent {
	t.Helper()
	defer func() {
		if cause := recover(); cause != nil {
			t.Errorf("%q: panic: %v\n%s", turns, cause, debug.Stack())
		}
	}()
	d := f.ask(t, turns...)
	if key := d.Reason.Key; key != "" && d.Language.Template(key) == key {
		t.Errorf("%q: no message %s", turns, key)
	}
	if d.Intent == planner.Data {
		_, err := query.Compile(t.Context(), *d.Plan.Steps[0].Query, f.scope, query.DuckDB)
		if err != nil && problem.From(err).Kind != problem.Unanswerable && problem.From(err).Kind != problem.Ambiguous {
			t.Errorf("%q: %v", turns, err)
		}
	}
	return d.Intent
}

// phrases returns the grammar words by class, and the names and values of a source.
func (f fixture) phrases(l locale.Language) (grammar [][]string, data []string) {
	v := vocabulary.Of(l)
	byClass := map[string][]string{"idioms": slices.Sorted(maps.Keys(v.Idioms))}
	for _, phrase := range slices.Sorted(maps.Keys(v.Keywords)) {
		for _, entry := range v.Keywords[phrase] {
			byClass[entry.Class] = append(byClass[entry.Class], phrase)
		}
	}
	for _, class := range slices.Sorted(maps.Keys(byClass)) {
		grammar = append(grammar, byClass[class])
	}
	data = []string{"3", "2024", "50%", "$20", "1001", `"tea"`, ",", "and", "by", "of", "with", "days to ship"}
	for _, e := range f.scope.Catalog.Entities {
		data = append(data, e.Name, words.Plural(e.Name), words.Plural(e.Name))
	}
	for _, m := range f.scope.Catalog.Metrics {
		data = append(data, m.Name, m.Name)
	}
	for _, t := range f.scope.Catalog.Tables {
		for _, c := range t.Columns {
			data = append(append(data, words.Plain(c.Name)), c.Stats.Common[:min(1, len(c.Stats.Common))]...)
		}
	}
	return grammar, data
}

func TestAnyKnownWordsGiveASoundQueryOrAReason(t *testing.T) {
	t.Parallel()
	const questions = 1500
	for name, l := range map[string]locale.Language{"trade": locale.English, "sheet": locale.Indonesian} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f, random := open(t, name), rand.New(rand.NewPCG(1, 2))
			grammar, data := f.phrases(l)
			var last string
			planned := 0
			for range questions {
				parts := make([]string, 1+random.IntN(6))
				for i := range parts {
					from := data
					if random.IntN(2) == 0 {
						from = grammar[random.IntN(len(grammar))]
					}
					parts[i] = from[random.IntN(len(from))]
				}
				question := strings.Join(parts, " ")
				if f.checkSound(t, last, question); f.checkSound(t, question) == planner.Data {
					last, planned = question, planned+1
				}
			}
			if planned < questions/50 {
				t.Errorf("only %d questions were planned, so little was checked", planned)
			}
		})
	}
}

func FuzzDecide(f *testing.F) {
	source := open(f, "trade")
	for _, seed := range []string{"top 5 customers by sales last year", `phone of "Alder Foods"`, "6-10 dec 2024 vs Q1", "omzet di atas Rp1,5jt", "((("} {
		f.Add(seed, "and by month?")
	}
	f.Fuzz(func(t *testing.T, first, second string) { source.checkSound(t, first, second) })
}

// BenchmarkDecide reports the median and the worst time to plan a question, over a mix of them.
func BenchmarkDecide(b *testing.B) {
	var large strings.Builder
	for i := range 200 {
		fmt.Fprintf(&large, `CREATE TABLE t%c%c AS SELECT i AS id, 'k' || i %% 3 AS category, i / 3 AS amount,
			translate(hash(i + %d) %% 10000000000 || '', '0123456789', 'aeioubdklm') AS name FROM range(5000) r(i);`, 'a'+i/26, 'a'+i%26, i*5000)
	}
	questions := []string{"total sales", "which 3 customers in Germany bought the most beverages last year?", "sales by category",
		"names and cities of customers with more orders than average", "penjualan per negara tahun lalu", "salse by contry",
		"average days between order and shipment", "what is the footfall?", strings.Repeat("name and amount by category ", 16)}
	for name, setup := range map[string]string{"6 tables": "", "206 tables and a million values": large.String()} {
		b.Run(name, func(b *testing.B) {
			f := openSQL(b, setupOf(b, "trade")+setup)
			var times []time.Duration
			for b.Loop() {
				start := time.Now()
				f.ask(b, questions[len(times)%len(questions)])
				times = append(times, time.Since(start))
			}
			slices.Sort(times)
			b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
			b.ReportMetric(times[len(times)-1].Seconds()*1000, "worst-ms")
		})
	}
}
