package instant_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/cockroachdb/datadriven"

	"assay/internal/answer"
	"assay/internal/chart"
	"assay/internal/plan"
	"assay/internal/planner"
)

// TestCharts runs threads from testdata/charts, and shows each one's last reading, chart and warnings about it.
func TestCharts(t *testing.T) {
	t.Parallel()
	sources := map[string]fixture{"trade": open(t, "trade"), "cafe": openSQL(t, `CREATE TABLE sales AS FROM (VALUES
		('North', 'Food', 'Pie', 5.0), ('South', 'Food', 'Bar', 3.0), ('South', 'Drink', 'Tea', 2.0), ('North', 'Food', 'Bar', 4.0)
		) t(area, line, product, amount)`)}
	datadriven.RunTest(t, "testdata/charts", func(t *testing.T, c *datadriven.TestData) string {
		f := sources[c.Cmd]
		var out strings.Builder
		for line := range strings.Lines(c.Input) {
			r := planner.Request{Today: today, Runner: plan.Runner{Session: f.session, Scope: f.scope, MaxRows: 500}}
			for r.Question = range strings.SplitSeq(strings.TrimSpace(line), " // ") {
				r.Previous = new(must(f.planner.Decide(t.Context(), r))(t))
			}
			d := r.Previous
			if d.Intent != planner.Data {
				fmt.Fprintln(&out, d.Language.Say(d.Reason))
				continue
			}
			a := answer.Narrator{Language: d.Language, Scope: f.scope}.Result(r.Runner.Run(t.Context(), d.Plan), nil)
			fmt.Fprint(&out, a.Status, " ", f.reading(t, *d))
			for i, spec := range a.Charts {
				for _, kind := range spec.Kinds {
					must(a.Draw(i, kind, chart.Options{}))(t)
				}
				fmt.Fprintf(&out, " => %s of %v by %q", spec.Kind, spec.Y, strings.TrimSpace(spec.X+" "+spec.Series))
			}
			for _, warning := range a.Warnings {
				if strings.Contains(warning, "not fit") || strings.Contains(warning, "tidak cocok") {
					fmt.Fprint(&out, " ! ", warning)
				}
			}
			fmt.Fprintln(&out)
		}
		return out.String()
	})
}

func TestSayingYesToAGuessKeepsTheChart(t *testing.T) {
	t.Parallel()
	f := openSQL(t, `CREATE TABLE jobs AS SELECT i AS job_id, ['Helix Pharma', 'Orion Mills'][1 + i % 2] AS client, ['Van', 'Bike', 'Car'][1 + i % 3] AS mode,
		DATE '2024-01-01' + i::INTEGER AS job_date, 10.5 * i AS client_fee_eur, 4.5 * i AS driver_pay FROM range(8) r(i)`)
	d := f.ask(t, "pie chart of fees from helix by mode")
	if !d.Guessed {
		t.Fatalf("got %+v, want a guess", d)
	}
	if d = f.ask(t, d.Options[0]); d.Intent != planner.Data || d.Plan.Steps[0].Chart != chart.Pie {
		t.Errorf("got %+v, want a pie", d)
	}
}
