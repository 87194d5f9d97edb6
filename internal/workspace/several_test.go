package workspace_test

import (
	"slices"
	"strings"
	"testing"

	"assay/internal/answer"
	"assay/internal/catalog"
	"assay/internal/llm/llmtest"
	"assay/internal/plan"
	"assay/internal/query"
	"assay/internal/thread"
	"assay/internal/workspace"
)

func shops(t testing.TB) (bakery, garage workspace.Source) {
	return written(t, "Bakery", "orders.csv",
			"order_date,flavour,region,sales\n2024-01-05,Rye,North,10\n2024-02-05,Spelt,South,20\n2023-02-05,Rye,South,40\n"),
		written(t, "Garage", "orders.csv",
			"order_date,mechanic,region,sales\n2024-01-05,Ola,North,100\n2024-02-05,Ola,East,200\n2024-02-06,Kim,East,400\n")
}

func TestQuestionsOverTwoSourcesWithSales(t *testing.T) {
	t.Parallel()
	pool := newPool(t)
	bakery, garage := shops(t)
	const which = "clarify: That fits more than one source. Do you mean “Bakery” or “Garage”?<nil>"
	for name, turns := range map[string][][2]string{
		"fits both":     {{"total sales", which}, {"Garage: total sales", "[[700]]"}},
		"fits one":      {{"sales by flavour", "[[Rye 50] [Spelt 20]]"}, {"sales by mechanic", "[[Kim 400] [Ola 300]]"}},
		"a value tells": {{"sales in the East", "[[600]]"}},
		"follow-ups stay": {{"bakery: total sales", "[[70]]"}, {"and by region?", "[[South 60] [North 10]]"},
			{"only 2024", "[[South 20] [North 10]]"}},
		"a new one is open": {{"sales by flavour", "[[Rye 50] [Spelt 20]]"}, {"what were total sales in 2024", which}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d := open(t, pool, bakery, garage)
			for _, turn := range turns {
				expect(t, d.ask(turn[0]), turn[1])
			}
		})
	}
}

func TestOfferedQuestionsAreAnswered(t *testing.T) {
	t.Parallel()
	pool := newPool(t)
	bakery, garage := shops(t)
	for _, question := range []string{"total sales", "sales by flavour"} {
		options := open(t, pool, bakery, garage).ask(question).Options
		if len(options) == 0 {
			t.Errorf("%q offers nothing", question)
		}
		for _, option := range options {
			d := open(t, pool, bakery, garage)
			d.ask(question)
			if got := d.ask(option); got.Status != answer.Answered || len(got.Access.Sources) != 1 {
				t.Errorf("after %q, %q gave %s", question, option, gist(got))
			}
		}
	}
}

func TestAVerifiedQuestionServesAmongOthers(t *testing.T) {
	t.Parallel()
	pool := newPool(t)
	bakery, garage := shops(t)
	alone := open(t, pool, garage)
	if _, err := alone.Verified.Confirm(t.Context(), "the usual", alone.ask("total sales"),
		alone.Workspace.Runner.Scope.Today); err != nil {
		t.Fatal(err)
	}
	got := open(t, pool, bakery, garage).ask("the usual")
	if expect(t, got, "[[700]]"); got.Trace.Planner != "verified" || !strings.Contains(got.ReadAs, "Garage") {
		t.Errorf("%s read it as %q", got.Trace.Planner, got.ReadAs)
	}
}

func TestSameNamesStayApartWithTheirEdits(t *testing.T) {
	t.Parallel()
	pool := newPool(t)
	bakery, garage := shops(t)
	bakery.Edits = "metrics: [{name: levy, table: orders, expression: sum(orders.sales) * 2}]"
	garage.Edits = "metrics: [{name: levy, table: orders, expression: 'sum(\"orders\".sales) * 3'}]"
	d := open(t, pool, bakery, garage)
	both := query.Query{Measures: []query.Measure{{Metric: "bakery_levy"}, {Metric: "garage_levy"}}}
	expect(t, d.analyst().Run(t.Context(), plan.OfQuery(both)), "[[140 2100]]")
	expect(t, d.analyst().Run(t.Context(),
		plan.OfSQL("SELECT (SELECT count(*) FROM bakery_orders), max(sales) FROM garage_orders")), "[[3 400]]")
	if links := d.Workspace.Runner.Scope.Catalog.Links; len(links) > 0 {
		t.Errorf("unrelated sources are linked: %v", links)
	}
}

func TestFiguresMeetOverALink(t *testing.T) {
	t.Parallel()
	d := open(t, newPool(t),
		written(t, "Ledger", "expenses.csv", "department,spend\nLegal,5\nLegal,6\nStores,7\nFleet,8\nFleet,1\n"),
		written(t, "Plan", "departments.csv", "department,budget\nLegal,10\nStores,20\nFleet,30\n"))
	got := d.ask("Yes: spend and budget by department")
	if expect(t, got, "[[Legal 11 10] [Fleet 9 30] [Stores 7 20]]"); !slices.Equal(got.Access.Sources, []string{"Ledger", "Plan"}) {
		t.Errorf("it ran under %v", got.Access)
	}
	// The plan alone would take spend for another word for its budget.
	const both = "departments with spend over 8 and budget over 15"
	if got = d.ask(both); len(got.Tables) > 0 {
		expect(t, got, "[[Fleet 30 9]]")
	}
	expect(t, d.ask("Yes: "+both), "[[Fleet 30 9]]")
	expect(t, d.ask("total budget"), "[[60]]")
}

func TestActualsMeetABudgetThroughAModel(t *testing.T) {
	t.Parallel()
	pool := newPool(t)
	sources := []workspace.Source{
		written(t, "Ledger", "actuals.csv", "department,month,amount\nLegal,2024-01-01,5\nLegal,2024-02-01,6\nFleet,2024-01-01,8\n"),
		written(t, "Plan", "budget.csv", "department,month,amount\nLegal,2024-01-01,50\nLegal,2024-02-01,60\nFleet,2024-01-01,80\n")}
	const question = "spend and budget by department"
	if got := open(t, pool, sources...).ask(question); got.Status != answer.CannotAnswer {
		t.Errorf("with no model it gave %s, read as %s", gist(got), got.ReadAs)
	}
	model := llmtest.New(llmtest.Call("plan",
		`{"intent":"data","language":"en","question":"Spend and budget by department","steps":[{"id":"main",
		"sql":"SELECT department, a.spend, b.budget FROM (SELECT department, sum(amount) AS spend FROM actuals GROUP BY 1) a `+
			`JOIN (SELECT department, sum(amount) AS budget FROM budget GROUP BY 1) b USING (department) ORDER BY 1"}]}`))
	w, err := pool.Open(t.Context(),
		workspace.Request{Caller: caller, Sources: sources, Models: workspace.Models{Planner: model, Revision: "1"}})
	if err != nil {
		t.Fatal(err)
	}
	defer w.Release()
	got := desk{w, thread.New(), t}.ask(question)
	if expect(t, got, "[[Fleet 8 80] [Legal 11 110]]"); !strings.Contains(string(got.Trace.Calls[0].Sent), "separate source") {
		t.Errorf("the model was not told of the sources: %s", got.Trace.Calls[0].Sent)
	}
}

func TestIdsThatMatchByChanceAreNoLink(t *testing.T) {
	t.Parallel()
	d := open(t, newPool(t),
		written(t, "Gym", "visits.csv", "customer_id,minutes\n1,5\n2,6\n3,7\n3,8\n"),
		written(t, "Bank", "customers.csv", "customer_id,name\n1,Ana\n2,Bo\n3,Cy\n"))
	if links := d.Workspace.Runner.Scope.Catalog.Links; len(links) > 0 {
		t.Errorf("got the links %v", links)
	}
}

func TestEditsSinceGiveTheSameCatalog(t *testing.T) {
	t.Parallel()
	base := open(t, newPool(t), at("shop", "../../testdata/questions/data/spokewright_cycles.sqlite")).Workspace.Runner.Scope.Catalog
	edited := base.Clone()
	edited.TimeZone, edited.Links = "Asia/Jakarta", edited.Links[1:]
	edited.Tables[0].Key, edited.Tables[0].Columns[1].Personal = nil, true
	if err := edited.Rename(catalog.Thing{Kind: "metric", Name: base.Metrics[0].Name}, "takings"); err != nil {
		t.Fatal(err)
	}
	edits, err := edited.EditsSince(base)
	if err != nil {
		t.Fatal(err)
	}
	again, err := base.Overlay(edits)
	if err != nil {
		t.Fatal(err)
	}
	if left, err := again.EditsSince(edited); err != nil || len(left) > 0 || len(edits) > 1000 {
		t.Errorf("the edits\n%s\nleave\n%s\n%v", edits, left, err)
	}
}
