package answer_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/cockroachdb/datadriven"

	"assay/internal/access"
	"assay/internal/answer"
	"assay/internal/catalog"
	"assay/internal/engine"
	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/plan/plantest"
	"assay/internal/problem"
	"assay/internal/table"
)

func TestMain(m *testing.M) {
	engine.ServeIfChild()
	os.Exit(m.Run())
}

// TestWording runs the files in testdata. Each case is a query, SQL or a request for guidance, and
// shows its answer in every language. Rewrite them with -rewrite.
func TestWording(t *testing.T) {
	t.Parallel()
	shop := plantest.Shop(t)
	shop.Scope.Catalog.Table("payments").Column("paid").Doubt = &catalog.Doubt{
		Looks: table.Date, Cause: "Day and month could be either way round.", Remedy: "Pass --date-order.",
	}
	datadriven.Walk(t, "testdata", func(t *testing.T, path string) {
		datadriven.RunTest(t, path, func(t *testing.T, d *datadriven.TestData) string {
			runner := shop
			d.MaybeScanArgs(t, "max-rows", &runner.MaxRows)
			var out strings.Builder
			ask := asker(t, d, runner)
			for _, l := range locale.Languages {
				a := ask(answer.Narrator{Language: l, Scope: shop.Scope})
				checkFigures(t, a)
				show(&out, d, a)
			}
			return out.String()
		})
	})
}

func asker(t *testing.T, d *datadriven.TestData, runner plan.Runner) func(answer.Narrator) answer.Answer {
	p := plan.OfSQL(d.Input)
	switch d.Cmd {
	case "help":
		return answer.Narrator.Help
	case "greeting":
		return answer.Narrator.Greeting
	case "inventory":
		return answer.Narrator.Inventory
	case "query":
		p = plan.OfQuery(plantest.Query(t, d.Input))
	}
	outcome := runner.Run(t.Context(), p)
	return func(n answer.Narrator) answer.Answer { return n.Result(outcome, nil) }
}

func show(out *strings.Builder, d *datadriven.TestData, a answer.Answer) {
	add := func(label string, lines ...string) {
		for _, line := range slices.DeleteFunc(lines, func(line string) bool { return line == "" }) {
			fmt.Fprintf(out, "%s %s: %s\n", a.Language, label, line)
		}
	}
	add("read", a.ReadAs)
	add(string(a.Status), a.Text)
	add("warning", a.Warnings...)
	if d.HasArg("used") {
		add("used", a.Trace.DataUsed...)
	}
	if d.HasArg("options") {
		add("option", a.Options...)
	}
	if d.HasArg("rows") && a.Language == locale.English {
		data, _ := json.Marshal(a.Tables)
		add("tables", string(data))
	}
}

func TestFailuresMapToStatuses(t *testing.T) {
	t.Parallel()
	n := answer.Narrator{Language: locale.English} // a source that did not open has no catalog
	for kind, want := range map[problem.Kind]answer.Status{
		problem.Failed: answer.Failed, problem.Usage: answer.Failed,
		problem.Unanswerable: answer.CannotAnswer, problem.Ambiguous: answer.Clarify,
	} {
		a := n.Result(plan.Outcome{Err: problem.New("What.", "Why.", "How.").OfKind(kind)}, nil)
		if a.Status != want || (a.Error != nil) != (want == answer.Failed) || !strings.HasPrefix(a.Text, "What. Why.") {
			t.Errorf("kind %d gave %+v", kind, a)
		}
		if data, _ := json.Marshal(a); strings.Contains(string(data), "null") {
			t.Errorf("a list is null in %s", data)
		}
	}
	if data, _ := json.Marshal(n.Failure(errors.New("secret"))); strings.Contains(string(data), "secret") {
		t.Errorf("an internal error shows in %s", data)
	}
}

func TestSeveralSteps(t *testing.T) {
	t.Parallel()
	shop := plantest.Shop(t)
	top := plantest.Query(t, `{measures: [{metric: sales}], dimensions: [{entity: customer}], limit: 2}`)
	outcome := shop.Run(t.Context(), plan.Plan{Steps: []plan.Step{
		{ID: "top", Query: &top},
		{ID: "broken", SQL: "FROM nowhere"},
		{ID: "after", SQL: "FROM broken", Needs: []string{"broken"}},
		{ID: "one", Title: "One", SQL: "SELECT 1"},
	}})
	a := answer.Narrator{Language: locale.English, Scope: shop.Scope}.Result(outcome, []locale.Message{locale.M("as typed")})
	checkFigures(t, a)
	if a.Status != answer.Answered || len(a.Tables) != 3 || a.Tables[1].Title != "One" || !a.Tables[2].Supporting {
		t.Fatalf("got %+v", a)
	}
	// Acme bought 100 + 1,200 + 200 of the 2,650 in all, and the two rows shown add up to less.
	if want := []any{1500.0 / 2650, 2650.0}; !slices.Equal(a.Tables[2].Rows[0], want) {
		t.Errorf("the share and total are %v, want %v", a.Tables[2].Rows[0], want)
	}
	if len(a.Warnings) != 2 || !strings.Contains(a.Warnings[0], "broken failed") || !strings.Contains(a.Warnings[1], "after was skipped") {
		t.Errorf("warnings: %q", a.Warnings)
	}
	if !strings.HasSuffix(a.ReadAs, "top 2 (as typed)") {
		t.Errorf("read as %q", a.ReadAs)
	}
}

func TestGuidanceKeepsToAccess(t *testing.T) {
	t.Parallel()
	n := answer.Narrator{Language: locale.English, Scope: plantest.Scope(t)}
	n.Scope.Access.Hidden = []access.Column{{Table: "customers", Name: "segment"}, {Table: "orders", Name: "order_date"}}
	n.Scope.Access.RowFilters = []access.RowFilter{{Table: "customers", Condition: "country = 'France'"}}
	inventory := n.Inventory()
	data, _ := json.Marshal([]answer.Answer{inventory, n.Help(), n.Thanks(), n.Decline(answer.CannotAnswer, locale.M("No."))})
	for _, hidden := range []string{"segment", "order_date", "order date", "2023"} {
		if strings.Contains(string(data), hidden) {
			t.Errorf("%q shows in %s", hidden, data)
		}
	}
	if rows := inventory.Tables[0].Rows[0][1]; rows != nil {
		t.Errorf("a caller with a row filter is told of %v rows", rows)
	}
}

func TestEmptyTablesAreNotSuggested(t *testing.T) {
	t.Parallel()
	n := answer.Narrator{Language: locale.English, Scope: plantest.Scope(t)}
	n.Scope.Catalog.Table("customers").Rows = 0
	if starters := strings.Join(n.Starters(), "; "); strings.Contains(starters, "customer") || !strings.Contains(starters, "product") {
		t.Errorf("got %s", starters)
	}
}
