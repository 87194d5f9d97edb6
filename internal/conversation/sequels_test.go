package conversation_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"assay/internal/api/apitest"
	"assay/internal/conversation/parts"
	"assay/internal/insight"
	"assay/internal/llm/llmtest"
)

func TestAnAnalysisKeepsItsMethodWhenAPartChanges(t *testing.T) {
	t.Parallel()
	d := open(t, apitest.Options{})
	rows := "region,product,amount,units,order_date\n"
	for i := range 36 * 4 {
		rows += fmt.Sprintf("%s,%s,%d,2,%d-%02d-%d\n", []string{"North", "South"}[i%2], []string{"Chair", "Desk"}[i/2%2], 200-i,
			2022+i/48, i/4%12+1, 10+i%4*6)
	}
	d.replace(rows, "18504")
	d.changeEachPartOf("why did amount fall last quarter in North?")
	d.changeEachPartOf("why did amount fall in North in Q4 2024 vs Q3 2024?")
}

func (d *desk) changeEachPartOf(question string) {
	t, a := d.t, d.ask(question, "")
	offered := items[parts.Part](d.Member.Get("/answers/" + a.ID + "/parts"))
	for to, want := range map[string][]string{"units": {"units", "North"}, "South": {"South", "Q4 2024", "Q3 2024"},
		"in 2023": {"2023", "2022"}} {
		var change string
		for _, part := range offered {
			if at := slices.IndexFunc(part.Alternatives, func(c parts.Change) bool { return strings.HasSuffix(c.Text, to) }); at >= 0 {
				change = part.Alternatives[at].ID
			}
			same(t, "the "+string(part.Kind)+" can go", part.Remove != "", part.Kind == "filter")
		}
		if change == "" {
			t.Fatalf("%s offers no change to %s: %+v", a.ReadAs, to, offered)
		}
		edited := d.post(body{"edit": body{"answer_id": a.ID, "change": change}})
		if len(edited.Method) == 0 || slices.ContainsFunc(want, func(word string) bool { return !strings.Contains(edited.ReadAs, word) }) {
			t.Errorf("with %s it was read as %q, and said %s", to, edited.ReadAs, edited.Text)
		}
	}
}

func TestTheBoardKeepsTheKindThatAChartWasSwitchedTo(t *testing.T) {
	apitest.OnEach(t, func(t *testing.T, o apitest.Options) {
		d := open(t, o)
		a := d.ask("amount by region", "")
		kind := func() string { return string(items[insight.Insight](d.Member.Post("/insights/refresh", nil))[0].Kind) }
		d.Member.Post("/insights", body{"answer_id": a.ID, "chart": 0, "kind": "pie"}).Want(http.StatusCreated)
		same(t, "kind", kind(), "pie")
		same(t, "a misfit", d.Member.Post("/insights", body{"answer_id": a.ID, "chart": 0, "kind": "scatter"}).Problem().Problem,
			"The chart cannot be drawn.")
		d.replace(strings.Replace(sales, ",100,", ",-100,", 1), "110")
		same(t, "kind with a slice below zero", kind(), "")
	})
}

func TestTheBoardTakesAChartThatStandsWithoutItsRows(t *testing.T) {
	t.Parallel()
	d := open(t, apitest.Options{})
	a := d.ask("why did amount rise in 2024?", "")
	same(t, "the chart's rows only back it", a.Tables[a.Charts[0].Table].Supporting, true)
	d.Member.Post("/insights", body{"answer_id": a.ID, "chart": 0}).Want(http.StatusCreated)
	saved := items[insight.Insight](d.Member.Post("/insights/refresh", nil))[0]
	same(t, "table", saved.Table, a.Charts[0].Table)
	same(t, "chart", *saved.Chart, 0)
}

func TestAModelsSentencesFollowTheTables(t *testing.T) {
	t.Parallel()
	looks := llmtest.Call("plan", `{"intent":"data","question":"The meaning of it","language":"en","look":true,
		"steps":[{"query":{"measures":[{"agg":"sum","field":"amount"}]}}]}`)
	d := open(t, apitest.Options{Model: llmtest.New(looks, llmtest.Say("Here it is. It is what the data holds."))})
	var names []string
	events := d.Member.With("Accept", "text/event-stream").Post("/ask", body{"question": hard}).Events()
	for _, e := range events {
		names = append(names, e.Name)
	}
	same(t, "events", strings.Join(slices.Compact(names), " "), "thread status table text done")
	same(t, "the model's words", events[len(events)-2].Field("text"), "Here it is. It is what the data holds.")
}
