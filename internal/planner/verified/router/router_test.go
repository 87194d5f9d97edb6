package router_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"assay/internal/llm"
	"assay/internal/llm/llmtest"
	"assay/internal/locale"
	"assay/internal/planner"
	"assay/internal/planner/verified"
	"assay/internal/planner/verified/router"
	"assay/internal/planner/verified/verifiedtest"
	"assay/internal/problem"
	"assay/internal/store/storetest"
)

const (
	sure  = `{"pick": "q1", "confidence": 1, "read_only": 1, "ambiguity": 0}`
	loose = "how much money did Jane O'Hara bring us last year?"
)

func shop(t *testing.T) *verified.Planner {
	t.Helper()
	p := verified.New(verifiedtest.Library(storetest.SQLite(t)(), "ann"), verifiedtest.Data(t))
	for question, plan := range map[string]string{
		"sales to Acme in 2023": `{measures: [{metric: sales}],
			filters: [{field: customers.name, op: is, values: [Acme]}, {field: order_date, period: {from: "2023-01-01", to: "2024-01-01"}}]}`,
		"top 5 customers by sales": "{measures: [{metric: sales}], dimensions: [{entity: customer}], limit: 5}",
		"sales in Spain against France": `{measures: [{metric: sales}], filters: [{field: customers.country, op: is, values: [Spain]}],
			compare: {against: [{field: customers.country, op: is, values: [France]}]}}`,
		"disputed freight": "SELECT sum(freight) FROM orders WHERE disputed",
	} {
		verifiedtest.Confirm(t, p, question, plan)
	}
	return p
}

func decide(t *testing.T, p *verified.Planner, j router.Judge, question string) planner.Decision {
	t.Helper()
	d, err := router.New(p, j).Decide(t.Context(), planner.Request{Question: question, Today: verifiedtest.Today})
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestCodeFillsThePickAndTheJudgeSeesNoValue(t *testing.T) {
	t.Parallel()
	model := llmtest.New(llmtest.Send(llm.Reply{Message: llm.Message{Text: "```json\n" + sure + "\n```"}, Usage: llm.Usage{Input: 200, Output: 30}}))
	d := decide(t, shop(t), router.ModelJudge(model), loose)
	plan, _ := json.Marshal(d.Plan)
	if d.Intent != planner.Data || !strings.Contains(string(plan), `["Jane O'Hara"]`) || !strings.Contains(string(plan), `{"grain":"year","offset":-1}`) {
		t.Fatalf("got %+v with %s", d, plan)
	}
	const want = `{"question":"how much money did [value 1] bring us [period 2]?","stored_questions":{"q1":"sales to [value 1] in [period 2]"}}`
	if got := model.Requests()[0].Messages[0].Text; got != want {
		t.Errorf("sent %s, want %s", got, want)
	}
	if len(d.Calls) != 1 || d.Calls[0].Tokens.Input != 200 || !strings.Contains(string(d.Calls[0].Sent), "[value 1] bring") ||
		len(d.Assumptions) != 1 || strings.Contains(model.Sent(), "%!") {
		t.Errorf("got %+v after %s", d, model.Sent())
	}
}

func TestThresholds(t *testing.T) {
	t.Parallel()
	p := shop(t)
	for _, c := range []struct {
		pick                            string
		confidence, readOnly, ambiguity float64
		want                            planner.Intent
	}{
		{"q1", 0.85, 0.70, 1.99, planner.Data},
		{"q1", 0.849, 1, 0, planner.Declined},
		{"q1", 1, 0.699, 0, planner.Declined},
		{"q1", 1, 1, 2, planner.Declined},
		{"none", 1, 1, 0, planner.Declined},
	} {
		reply := fmt.Sprintf(`{"pick": %q, "confidence": %v, "read_only": %v, "ambiguity": %v}`, c.pick, c.confidence, c.readOnly, c.ambiguity)
		if d := decide(t, p, router.ModelJudge(llmtest.New(llmtest.Say(reply))), loose); d.Intent != c.want || len(d.Calls) != 1 || len(d.Warnings) > 0 {
			t.Errorf("%s gave %+v", reply, d)
		}
	}
}

// The judge here would pick anything, so only code stands between these and a wrong figure.
func TestWhatNoPickAccountsForIsDeclinedUnasked(t *testing.T) {
	t.Parallel()
	p := shop(t)
	for _, question := range []string{
		"revenue from Bolt",
		"revenue from Bolt and Cedar in 2024",
		"revenue from Bolt in Germany in 2024",
		"revenue from Kite in 2024",
		"revenue from Jane in 2024",
		"revenue from jane in 2024",
		"revenue from Zorblax in 2024",
		"revenue from jo@example.com in 2024",
		"revenue from Bolt in 2024 above 500",
		"revenue from Bolt in March",
		"revenue from Bolt since 2024",
		"revenue from everyone except Bolt in 2024",
		"revenue that didn't come from Bolt in 2024",
		"our 3 worst customers",
		"our best 10% of customers",
		"our best customers in 2024",
		"our 3 best customers for toys",
		"how does Germany stack up to France",
		"freight under dispute",
	} {
		model := llmtest.New(llmtest.Say(sure))
		if d := decide(t, p, router.ModelJudge(model), question); d.Intent != planner.Declined || len(model.Requests()) > 0 {
			t.Errorf("%q gave %+v after %s", question, d.Plan, model.Requests()[0].Messages[0].Text)
		}
	}
	d := decide(t, p, router.ModelJudge(llmtest.New(llmtest.Say(sure))), "siapa tiga pelanggan terbaik kita?")
	if d.Intent != planner.Data || d.Plan.Steps[0].Query.Limit != 3 || d.Language != locale.Indonesian {
		t.Errorf("got %+v", d)
	}
}

func TestTrialsAndFollowUpsCallNoJudge(t *testing.T) {
	t.Parallel()
	model := llmtest.New(llmtest.Say(sure))
	r := router.New(shop(t), router.ModelJudge(model))
	for _, request := range []planner.Request{
		{Question: loose, Trial: true},
		{Question: "and Bolt in 2024?", Previous: &planner.Decision{Language: locale.English}},
	} {
		request.Today = verifiedtest.Today
		if d, err := r.Decide(t.Context(), request); err != nil || d.Intent != planner.Declined || len(model.Requests()) > 0 {
			t.Errorf("%q gave %+v, %v", request.Question, d, err)
		}
	}
}

func TestAFailureDeclinesWithAWarning(t *testing.T) {
	t.Parallel()
	p := shop(t)
	for name, turn := range map[string]llmtest.Turn{
		"an error":        llmtest.Fail(problem.New("It broke.", "The server is down.", "Start it.")),
		"prose":           llmtest.Say("The first one."),
		"cut JSON":        llmtest.Say(`{"pick": "q1", "confidence": }`),
		"no such pick":    llmtest.Say(strings.Replace(sure, "q1", "q7", 1)),
		"a missing score": llmtest.Say(`{"pick": "q1", "confidence": 1, "read_only": 1}`),
		"a percentage":    llmtest.Say(`{"pick": "q1", "confidence": 60, "read_only": 1, "ambiguity": 0}`),
	} {
		d := decide(t, p, router.ModelJudge(llmtest.New(turn)), loose)
		if d.Intent != planner.Declined || len(d.Warnings) != 1 || len(d.Calls) != 1 || d.Calls[0].Error == "" {
			t.Errorf("%s gave %+v", name, d)
		}
	}
}

func TestCancellingIsNoFailureOfTheJudge(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	model := llmtest.New(func(ctx context.Context, _ llm.Request) (llm.Reply, error) {
		cancel()
		return llm.Reply{}, ctx.Err()
	})
	d, err := router.New(shop(t), router.ModelJudge(model)).Decide(ctx, planner.Request{Question: loose, Today: verifiedtest.Today})
	if !errors.Is(err, context.Canceled) || len(d.Calls) != 1 {
		t.Errorf("got %+v, %v", d, err)
	}
}
