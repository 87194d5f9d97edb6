package model

import (
	"context"
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"assay/internal/answer"
	"assay/internal/llm"
	"assay/internal/llm/llmtest"
	"assay/internal/plan"
	"assay/internal/plan/plantest"
	"assay/internal/planner"
	"assay/internal/planner/instant"
	"assay/internal/problem"
)

func TestABreakdownCostsOneCall(t *testing.T) {
	t.Parallel()
	arguments := `{"intent":"data","question":"Sales by customer",` + typed(salesByCustomer) + `}`
	d := shop(t).deskWith(Config{Examples: func(context.Context, string) []Example {
		return []Example{{"takings", plan.OfQuery(plantest.Query(t, totalSales))}}
	}}, llmtest.Send(llm.Reply{
		Message: llm.Message{Calls: []llm.ToolCall{{Name: "plan", Arguments: json.RawMessage(arguments)}}},
		Usage:   llm.Usage{Input: 900, CachedInput: 700, Output: 40},
	}))
	a := d.ask(t, "who buys what from germany?")
	want(t, a, answer.Answered, 1, "Acme 1500")
	contains(t, a.Text, "Acme leads with")
	contains(t, d.Sent(), "Today is Wednesday, 2025-03-12", "order_date date 2023-01-01 to 2025-03-10", `customers.country "Germany"`,
		`question: "takings"`, "metric sales = sum(quantity * unit_price)")
	if a.Trace.Planner != "model" || a.Trace.Restated != "Sales by customer" || a.Trace.Tokens != (answer.Tokens{Input: 900, Cached: 700, Output: 40}) {
		t.Errorf("the trace is %+v", a.Trace)
	}
	var sent struct {
		System   []string
		Messages []struct{ Text string }
	}
	request := d.Requests()[0]
	if err := json.Unmarshal(a.Trace.Calls[0].Sent, &sent); err != nil ||
		sent.System[0] != request.System[0].Text || sent.System[1] != request.System[1].Text || sent.Messages[0].Text != request.Messages[0].Text {
		t.Errorf("the trace does not hold what was sent: %v", err)
	}
	contains(t, string(a.Trace.Calls[0].Received), `Sales by customer`)
	if !request.System[0].Cache || !request.System[1].Cache {
		t.Error("the instructions and a whole catalog must be marked for caching")
	}
}

func TestRepliesWithoutSteps(t *testing.T) {
	t.Parallel()
	w := shop(t)
	for arguments, c := range map[string]struct {
		status answer.Status
		text   string
	}{
		`{"intent":"chat","say":"Glad to help."}`:       {answer.Answered, "Glad to help."},
		`{"intent":"chat","say":"Sales hit 98765!"}`:    {answer.Answered, "Ask in plain words"},
		`{"intent":"help"}`:                             {answer.Answered, "Ask in plain words"},
		`{"intent":"inventory"}`:                        {answer.Answered, "The data holds"},
		`{"intent":"documents"}`:                        {answer.CannotAnswer, "no documents are loaded"},
		`{"intent":"documents","language":"id"}`:        {answer.CannotAnswer, "belum ada dokumen"},
		`{"intent":"out_of_scope"}`:                     {answer.CannotAnswer, "not a question that this data"},
		`{"cannot_answer":"The orders end in 2025."}`:   {answer.CannotAnswer, "The orders end in 2025."},
		`{"cannot_answer":"Only sales, 98765, exist."}`: {answer.CannotAnswer, "does not hold what the question needs"},
		`{"clarify":"Which one?","question":"Is it 98765?","options":["Sales","Sales over 98765"]}`: {answer.Clarify, "Which one?  [Sales]"},
		`{"clarify":"Do you mean the 98765 in sales?"}`:                                             {answer.Clarify, "more than one way"},
	} {
		a := w.desk(llmtest.Call("plan", arguments)).ask(t, "anything")
		if a.Status != c.status {
			t.Errorf("%s: got %s", arguments, a.Status)
		}
		contains(t, shown(a), c.text)
		lacks(t, shown(a), "98765")
	}
}

func TestAnswersFromSQL(t *testing.T) {
	t.Parallel()
	w := shop(t)
	const rate = `"steps":[{"sql":"SELECT avg(disputed::INT) AS rate FROM orders","units":{"rate":"fraction"},"title":`

	a := w.desk(planned(rate+`"Share of orders in dispute"}],"say":"The rate is {t0.r0.rate}."`)).ask(t, "dispute rate")
	want(t, a, answer.Answered, 1, "0.25")
	if a.Text != "The rate is 25%." || a.ReadAs != "Share of orders in dispute" || len(a.Figures) != 1 {
		t.Errorf("got %q, read as %q, with %v", a.Text, a.ReadAs, a.Figures)
	}
	contains(t, strings.Join(a.Trace.DataUsed, "\n"), "disputed")

	a = w.desk(planned(rate+`"98765 disputes"}],"say":"It is {t0.r0.rate} of 98765.","assumed":"98765 is a lot"`)).ask(t, "dispute rate")
	contains(t, shown(a), "The result is 25%.", "Worked out in SQL from orders (disputed)")
	lacks(t, shown(a), "98765")
}

func TestAChainOfStepsEndsInTheMainTable(t *testing.T) {
	t.Parallel()
	a := shop(t).desk(planned(`"steps":[{"id":"each","query":`+salesByCustomer+`},{"sql":"SELECT max(sales) - min(sales) AS gap FROM \"each\""}]`)).ask(t, "the gap")
	want(t, a, answer.Answered, 1, "1450")
}

func TestAProviderFailureIsAFailure(t *testing.T) {
	t.Parallel()
	refusal := problem.New("The key was rejected.", "It has expired.", "Set another.")
	a := shop(t).desk(planned(look+typed(totalSales)), llmtest.Fail(refusal)).ask(t, "sales")
	want(t, a, answer.Failed, 2, "")
	if a.Error.Remediation != "Set another." || a.Trace.Planner != "model" || a.Trace.Calls[1].Error != refusal.Problem {
		t.Errorf("got %+v from %s", a.Error, a.Trace.Planner)
	}
}

func TestTheSameTurnSendsTheSameRequests(t *testing.T) {
	t.Parallel()
	w := clinic(t)
	var runs [][]llm.Request
	for range 3 {
		d := w.desk(llmtest.Call("search", `{"phrases":["zqmail","fee"]}`),
			planned(look+typed(`{"measures":[{"metric":"fees"}],"dimensions":[{"entity":"patient"}]}`)), llmtest.Say("Done."))
		want(t, d.ask(t, "Did Bozq Zqunt of York pay most?"), answer.Answered, 3, "Zqara O'Zqill 400")
		runs = append(runs, d.Requests())
	}
	if !reflect.DeepEqual(runs[0], runs[1]) || !reflect.DeepEqual(runs[0], runs[2]) {
		t.Error("the requests differ")
	}
}

func TestFollowUpsPassBetweenPlanners(t *testing.T) {
	t.Parallel()
	w := shop(t)
	d := w.desk(planned(sql("SELECT count(*) AS n FROM orders WHERE freight > 45")), planned(typed(totalSales)))
	d.before = []planner.Planner{instant.New(w.runner.Scope.Catalog, w.index)}

	want(t, d.ask(t, "sales by customer"), answer.Answered, 0, "Acme 1500")
	a := d.ask(t, "and how many shipments were hefty?")
	want(t, a, answer.Answered, 1, "4")
	contains(t, d.told(0), `question: "sales by customer"`, `"metric":"sales"`, `r0 ["Acme",1500]`)

	// The instant planner cannot edit SQL, and must not answer this as if it stood alone.
	a = d.ask(t, "by segment")
	want(t, a, answer.Answered, 1, "2650")
	contains(t, d.told(1), "freight > 45")
	if len(a.Options) == 0 {
		t.Error("next questions are offered, with no call spent on trying them")
	}
	want(t, d.ask(t, "how many orders are there?"), answer.Answered, 0, "8")
}
