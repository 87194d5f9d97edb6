package instant_test

import (
	"fmt"
	"slices"
	"testing"

	"assay/internal/answer"
	"assay/internal/planner"
	"assay/internal/query"
)

// Some of the names run into the words beside them, or are such words themselves.
const awkwardNames = `CREATE TABLE sales AS SELECT i AS sale_id, DATE '2023-01-01' + (3 * i)::INTEGER AS sale_date,
	['Pipe 12', 'Blade 10 in', 'Valve', 'May', 'Top 5', 'North', 'Hose for'][1 + i % 7] AS product,
	['North', 'South', 'West'][1 + i % 3] AS region, ['Open', 'Shipped', 'Shipped', 'Cancelled'][1 + i % 4] AS status,
	i % 11 - 1 AS quantity, 10.5 * (i % 11 - 1) AS amount FROM range(260) r(i)`

func TestFramesChangeNoOffer(t *testing.T) {
	t.Parallel()
	f := openSQL(t, awkwardNames)
	var questions []string
	for _, form := range []string{"amount for %s %s", "top 2 regions by quantity for %s %s", "monthly amount for %s %s"} {
		for _, value := range []string{"Valve", "South", "Pipe 12", "Blade 10 in", "May", "Top 5", "North", "Hose for", "West"} {
			for _, period := range []string{"", "in 2024", "in May 2024", "in June 2023", "in Q1 2024", "in 2024 vs 2023"} {
				questions = append(questions, fmt.Sprintf(form, value, period))
			}
		}
	}
	unread := 0
	for _, question := range questions {
		asked, forgetful := planner.Request{Question: question, Today: today}, f.planner.Knowing(nil)
		d := must(f.planner.Decide(t.Context(), asked))(t)
		if want := must(forgetful.Decide(t.Context(), asked))(t).Options; !slices.Equal(d.Options, want) {
			t.Errorf("%q offers %q, want %q", question, d.Options, want)
		}
		if d.Intent != planner.Data {
			continue
		}
		q := d.Plan.Steps[0].Query
		for _, next := range (answer.Narrator{Language: d.Language, Scope: f.scope}).NextQuestions(
			must(query.Resolve(t.Context(), *q, f.scope))(t)) {
			trial := planner.Request{Question: next, Today: today, Trial: true}
			want := must(forgetful.Decide(t.Context(), trial))(t).Intent
			trial.Follows, trial.Unread, trial.Runner.Language = q, true, d.Language
			got := must(f.planner.Decide(t.Context(), trial))(t).Intent
			if trial.Unread = false; got == planner.Data {
				unread++
			} else {
				got = must(f.planner.Decide(t.Context(), trial))(t).Intent
			}
			if got != want {
				t.Errorf("%q has the intent %d, want %d", next, got, want)
			}
		}
	}
	if unread < len(questions) {
		t.Errorf("only %d offers passed unread", unread)
	}
}
