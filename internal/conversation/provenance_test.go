package conversation_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"assay/internal/answer"
	"assay/internal/api/apitest"
	"assay/internal/conversation"
	"assay/internal/llm/llmtest"
	"assay/internal/plan"
)

const payroll = "employee,salary\nAda,900\nBo,700\n"

func TestAnAnswerRestsOnlyOnTheSourcesThatItRead(t *testing.T) {
	apitest.OnEach(t, func(t *testing.T, o apitest.Options) {
		o.Model = llmtest.New(plansTotal, plans(`{"query":{"measures":[{"agg":"sum","field":"salary"}]}}`))
		d := open(t, o)
		private := d.upload("payroll.csv", payroll)
		d.shareSource(true)
		total := d.ask(hard, "")
		d.post(body{"sql": "SELECT sum(units) FROM sales", "thread_id": total.ThreadID})
		same(t, "the prompt names the payroll", strings.Contains(string(total.Trace.Calls[0].Sent), "salary"), true)

		var sharing conversation.Sharing
		d.Member.Do(http.MethodPut, "/threads/"+total.ThreadID+"/sharing", body{"organization": true}).OK().Into(&sharing)
		same(t, "readers who lack a source", len(sharing.Lacking), 0)
		same(t, "a reader's rows", rowsOf(*d.turns(d.Admin, total.ThreadID)[0].Answer), "310")
		var seen any
		d.Admin.Get("/threads/" + total.ThreadID).OK().Into(&seen)
		same(t, "a reader learns of the payroll", strings.Contains(fmt.Sprint(seen), "salary"), false)
		d.Admin.Get("/answers/" + total.ID + "/parts").OK()

		d.ask(hard, total.ThreadID)
		same(t, "the salaries are locked", d.turns(d.Admin, total.ThreadID)[2].Locked, true)

		d.Member.Do(http.MethodDelete, "/sources/"+private, nil).OK()
		turns := d.turns(d.Member, total.ThreadID)
		same(t, "locked after the deletion", fmt.Sprint(turns[0].Locked, turns[1].Locked, turns[2].Locked), "false false true")
		same(t, "kept rows", rowsOf(*turns[0].Answer), "310")
		same(t, "run again", rowsOf(d.post(body{"rerun": body{"answer_id": total.ID}})), "310")
		same(t, "stored words of the payroll", strings.Contains(d.Conversations.Holds(t.Context(), total.ID), "salary"), false)
	})
}

func TestAdminsSeeADeclineUnlessItConcernsOnlyAPrivateSource(t *testing.T) {
	t.Parallel()
	d := open(t, apitest.Options{})
	private := d.upload("payroll.csv", payroll)
	d.shareSource(true)
	declined := d.ask("churn by region", "")
	same(t, "status", declined.Status, answer.CannotAnswer)
	d.ask("churn by employee", "")
	check := func() {
		t.Helper()
		reviews := items[conversation.Review](d.Admin.Get("/reviews"))
		if len(reviews) != 1 || reviews[0].ID != declined.ID || fmt.Sprint(reviews[0].Sources) != "["+d.source+"]" ||
			!strings.Contains(reviews[0].Reason, "churn") || strings.Contains(reviews[0].Reason, "salary") {
			t.Errorf("the reviews are %+v", reviews)
		}
	}
	check()
	d.Member.Do(http.MethodDelete, "/sources/"+private, nil).OK()
	check()
	same(t, "stored words of the payroll", strings.Contains(d.Conversations.Holds(t.Context(), declined.ID), "salary"), false)
}

func TestAToolOrAProfileRestsOnlyOnWhatItRead(t *testing.T) {
	t.Parallel()
	d := open(t, apitest.Options{})
	private := d.upload("payroll.csv", payroll)
	d.Member.Post("/work-items", body{"title": "Call back"}).OK()
	run := func(step body) string {
		step["id"] = "main"
		var p plan.Plan
		text, _ := json.Marshal(body{"steps": []body{step}})
		same(t, "the plan's error", json.Unmarshal(text, &p), nil)
		a, err := d.Conversations.Ask(t.Context(), d.Member.Caller, conversation.Request{Question: "Look", Plan: &p})
		same(t, "the outcome", fmt.Sprint(a.Status, err, len(a.Access.Sources)), "answered<nil> 2")
		return a.ThreadID
	}
	profile := func(table string) string {
		return run(body{"query": body{"table": table}, "analysis": body{"method": "profile"}})
	}
	threads := []string{profile("sales"), run(body{"tool": body{"name": "inbox_queues"}}), profile("payroll"), profile("")}
	d.Member.Do(http.MethodDelete, "/sources/"+private, nil).OK()
	var erased []bool
	for _, thread := range threads {
		turn := d.turns(d.Member, thread)[0]
		erased = append(erased, turn.Locked)
		same(t, "stored words of the payroll", strings.Contains(d.Conversations.Holds(t.Context(), turn.ID), "salary"), false)
	}
	same(t, "erased", fmt.Sprint(erased), "[false false true true]")
}
