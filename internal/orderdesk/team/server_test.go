package team_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"assay/internal/answer"
	"assay/internal/api/apitest"
	"assay/internal/app"
	"assay/internal/auth"
	"assay/internal/llm/llmtest"
	"assay/internal/orderdesk/activity"
	"assay/internal/orderdesk/team"
)

func TestMain(m *testing.M) { apitest.Main(m) }

type body = map[string]any

// In Beirut this date began at 01:00, which was 22:00 UTC of the day before.
var now = time.Date(2024, 3, 31, 12, 0, 0, 0, time.UTC)

func start(t *testing.T, o apitest.Options) *apitest.Server {
	t.Helper()
	o.Serving = app.Serving{Now: func() time.Time { return now }}
	return apitest.Start(t, o)
}

func onEach(t *testing.T, test func(*testing.T, *apitest.Server)) {
	t.Helper()
	apitest.OnEach(t, func(t *testing.T, o apitest.Options) {
		test(t, start(t, o))
	})
}

func ask(c *apitest.Client, question string) (a answer.Answer) {
	c.Post("/ask", body{"question": question, "subject": team.Subject}).OK().Into(&a)
	return a
}

func contains(t *testing.T, got any, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(fmt.Sprint(got), part) {
			t.Errorf("%q is not in %v", part, got)
		}
	}
}

func TestPostedEventsAreCountedInTheViewersZone(t *testing.T) {
	onEach(t, func(t *testing.T, s *apitest.Server) {
		contains(t, ask(s.Admin, "team activity").Warnings, "No activity has ever been recorded")
		ann, dawn := s.Join(s.Admin.Caller.Organization, "Ann", auth.Member).Caller.ID, now.Add(-14*time.Hour)
		events := []activity.Event{
			{Kind: activity.OrderSubmitted, Actor: ann, Target: "PO-1", At: dawn},
			{Kind: activity.OrderSubmitted, Actor: ann, Target: "PO-1", At: now},
			{Kind: activity.OrderSubmitted, Actor: ann, Target: "PO-2", At: dawn.Add(-time.Millisecond)},
			{Kind: activity.InboxAction, Actor: ann, Target: "item", At: now},
			{Kind: activity.InboxAction, Actor: ann, Target: "item", At: now},
			{Kind: activity.InboxAction, Actor: ann, At: now.Add(time.Minute)},
			{Kind: activity.ManualOverride, Actor: "someone@example.org", At: now},
			{Kind: activity.ManualOverride, Actor: "system", ActorKind: auth.Automation, At: now},
		}
		for i := range events {
			events[i].ID = fmt.Sprint(i)
		}
		s.ByToken(s.Admin).Post("/activity/events", body{"events": events}).OK()
		beirut := s.Admin.With("Assay-Time-Zone", "Asia/Beirut")
		a := ask(beirut, "who submitted the most orders today?")
		contains(t, a.Tables[0].Rows, "[Ann 1 2 0]", "["+s.Viewer.Caller.Name+" 0 0 0]", "[Account not found 1 0 0 1]]")
		contains(t, a.Text, "the largest count is 1, for Ann; today (Asia/Beirut).")
		contains(t, beirut.Get("/team/answers/"+a.ID+"/tables/0").OK().Text, "from 2024-03-31 01:00 to 2024-03-31 15:00",
			"Inbox actions: the largest count is 2, for Ann")
		contains(t, ask(s.Admin, "team activity today").Tables[0].Rows, "[Ann 1 2 0]")
		contains(t, ask(s.Admin, "aktivitas tim 7 hari terakhir").Tables[0], "Aktivitas tim, 7 hari terakhir (UTC)", "[Ann 2 2 0]")
		contains(t, ask(s.Outsider, "team activity").Tables[0].Rows, "[["+s.Outsider.Caller.Name+" 0 0 0]]")

		for question, note := range map[string]string{"who is the laziest?": "I don't rank",
			"total of everything per person": "I don't add"} {
			if a := ask(s.Admin, question); !strings.HasPrefix(a.Text, note) || strings.Contains(a.Text, "Ann") || len(a.Charts) > 0 ||
				len(a.Tables[0].Columns) != 4 || !a.Tables[1].Supporting {
				t.Errorf("%q got %+v", question, a)
			}
		}
		_, err := s.Activity.Store.Change(t.Context(), "DROP TABLE activity_events")
		if got := s.Admin.Post("/ask", body{"question": "team activity", "subject": team.Subject}); err != nil ||
			got.Field("status") != "failed" {
			t.Errorf("with no record to read, got %s, %v", got.Text, err)
		}
	})
}

func TestThreadsAreTheirCreatorsAloneAndOnlyInABrowserAsAnAdmin(t *testing.T) {
	t.Parallel()
	s := start(t, apitest.Options{})
	owner := s.Join(s.Admin.Caller.Organization, "Owner", auth.Admin)
	a := ask(owner, "team activity")
	owner.Post("/insights", body{"answer_id": a.ID}).Want(http.StatusCreated)
	wantOpen := func(c *apitest.Client, isOpen bool) {
		t.Helper()
		status := map[bool]int{true: http.StatusOK, false: http.StatusNotFound}[isOpen]
		for _, path := range []string{"/threads/" + a.ThreadID, "/answers/" + a.ID, "/answers/" + a.ID + "/download"} {
			c.Get(path).Want(status)
		}
		c.Post("/ask", body{"rerun": body{"answer_id": a.ID}}).Want(status)
		for _, path := range []string{"/insights?board=team", "/threads?subject_kind=team&subject_id=team"} {
			if got := c.Get(path).Text; strings.Contains(got, a.ThreadID) != isOpen {
				t.Errorf("%s gives %s", path, got)
			}
		}
		if got := c.Get("/threads").Text + c.Get("/insights").Text; strings.Contains(got, a.ThreadID) {
			t.Errorf("it is among the chats: %s", got)
		}
	}
	wantOpen(owner, true)
	for _, other := range []*apitest.Client{s.Admin, s.Member, s.Outsider, s.ByToken(owner)} {
		wantOpen(other, false)
	}
	for _, other := range []*apitest.Client{s.Member, s.ByToken(owner)} {
		other.Post("/ask", body{"question": "team activity", "subject": team.Subject}).Want(http.StatusForbidden)
	}
	if got := owner.Post("/ask", body{"question": "team activity today"}).Text; strings.Contains(got, "Orders submitted") {
		t.Errorf("a chat has the tool: %s", got)
	}
	contains(t, owner.Post("/ask", body{"sql": "SELECT 1", "subject": team.Subject}).Text, "no source is open")

	for _, on := range []bool{false, true} {
		s.Admin.Do(http.MethodPut, "/switches", body{"name": "team_view", "member": owner.Caller.ID, "on": on}).OK()
		contains(t, owner.Get("/me").Field("switches.team_view"), fmt.Sprint(on))
		wantOpen(owner, on)
	}
	s.Admin.Do(http.MethodPatch, "/members/"+owner.Caller.ID, body{"role": "member"}).OK()
	wantOpen(owner, false)
}

func TestTheStatementCoversWholeMonthsWithEachEventsRate(t *testing.T) {
	onEach(t, func(t *testing.T, s *apitest.Server) {
		february, host := time.Date(2024, 2, 29, 23, 59, 59, 0, time.UTC), s.ByToken(s.Admin)
		events := []activity.Usage{
			{ID: "=a", At: february, Lines: 3, PeriodStart: "2024-02-01", Rate: new(0.1), Currency: "USD"},
			{ID: "b", At: now, Lines: 3, PeriodStart: "2024-02-29", Rate: new(0.125), Currency: "USD"},
			{ID: "c", At: now, Lines: 5, PeriodStart: "2024-02-29"},
			{ID: "d", At: february, Lines: 7},
			{ID: "e", At: february.Add(time.Second), Lines: 7},
		}
		for i := range 600 {
			events = append(events, activity.Usage{ID: fmt.Sprint(i), At: february, Lines: 1, PeriodStart: "2024-03-01"})
		}
		for i := range events {
			events[i].Source = "email"
		}
		host.Post("/usage/events", body{"events": events}).OK()
		want := "Period start,Intake source,Lines,Rate per line,Amount,Currency,Time (UTC),Event\n" +
			"2024-02-01,email,3,0.1,0.3,USD,2024-02-29T23:59:59,'=a\n2024-02-29,email,3,0.125,0.375,USD,2024-03-31T12:00:00,b\n" +
			"2024-02-29,email,5,,,,2024-03-31T12:00:00,c\n"
		if got := host.Get("/usage/statement?from=2024-02-10&to=2024-02-11").OK().Text; got != want {
			t.Errorf("got\n%swant\n%s", got, want)
		}
		a := ask(s.Admin, "usage statement for last month")
		contains(t, a.Text, "February 2024", "Events: 3. Lines: 11.", "without an amount: 1.", "no billing period: 1.")
		contains(t, a.Tables[1].Rows, "[[2024-02 USD 2 6 0 0.675] [2024-02 <nil> 1 5 1 <nil>]]")
		contains(t, s.Admin.Get("/answers/"+a.ID+"/tables/0").Field("rows.1.texts.3"), "0.125")
		contains(t, s.Outsider.Get("/usage/statement?format=json&from=2024").Field("text"), "Events: 0.")
		if got := strings.Count(s.Admin.Get("/answers/"+ask(s.Admin, "usage").ID+"/download").OK().Text, "\n"); got != 601 {
			t.Errorf("this month's file has %d lines, want 601", got)
		}

		s.Admin.Do(http.MethodPut, "/switches", body{"name": "usage_reports", "on": false}).OK()
		host.Get("/usage/statement").Want(http.StatusForbidden)
		host.Get("/usage/volume").Want(http.StatusForbidden)
		contains(t, s.Admin.Post("/ask", body{"question": "usage", "subject": team.Subject}).Text, "switched off")
		if got := s.Admin.Get("/team/questions").OK().Text; strings.Contains(got, "Volume") {
			t.Errorf("reports are offered: %s", got)
		}
	})
}

func TestTheVolumeReportNeverPicksAmongSources(t *testing.T) {
	t.Parallel()
	s := start(t, apitest.Options{})
	contains(t, ask(s.Admin, "volume report").Text, "None of your sources")
	var id string
	for _, customer := range []string{"A1", "B2"} {
		id = s.Admin.Post("/sources", apitest.Files{"fact_order_lines.csv": "" +
			"order_id,customer_id,item_id,order_date,quantity,unit_price\n" +
			"SO-1," + customer + ",X,2024-01-02,3,9.5\n"}).OK().Field("id")
		apitest.Eventually(t, "the import", func() bool { return s.Admin.Get("/sources/"+id).Field("answering") == "true" })
		if customer == "A1" {
			contains(t, ask(s.Admin, "volume report").Tables[0].Rows, "[[A1 <nil> 1 1 3]]")
		}
	}
	a := ask(s.Admin, "volume report")
	_, advice, _ := strings.Cut(a.Text, "as in: ")
	if a.Status != answer.Clarify || ask(s.Admin, advice).Status != answer.Answered {
		t.Errorf("with two sources, got %s", a.Text)
	}
	contains(t, s.Admin.Get("/usage/volume?source="+id).OK().Text, "Customer id,Customer,Orders,Lines,Quantity\nB2,,1,1,3\n")
	s.Outsider.Get("/usage/volume?source=" + id).Want(http.StatusNotFound)
}

func TestAModelOnlyChoosesTheTool(t *testing.T) {
	t.Parallel()
	planned := func(fields string) llmtest.Turn {
		return llmtest.Call("plan", `{"intent":"data","question":"Who is the laziest?","language":"en",`+fields+`}`)
	}
	model := llmtest.New(
		planned(`"steps":[{"tool":{"name":"team_activity","arguments":{"range":"30d"}}}],"say":"{t0.r0.c0} is the laziest."`),
		planned(`"cannot_answer":"Ask who is the laziest.","options":["Who is the laziest?"]`),
		planned(`"steps":[{"id":"a","tool":{"name":"team_activity"}},{"id":"b","tool":{"name":"usage_statement"}}]`))
	s := start(t, apitest.Options{Model: model})
	s.Join(s.Admin.Caller.Organization, "Zebulon", auth.Member)
	first := ask(s.Admin, "who has nothing recorded?")
	var a answer.Answer
	s.Admin.Post("/ask", body{"question": "give me a feel for the desk lately", "thread_id": first.ThreadID}).OK().Into(&a)
	if a.Trace.Planner != "model" || !strings.HasPrefix(a.Text, "The table shows what is recorded for each person, last 30 days") {
		t.Errorf("got %s from %s", a.Text, a.Trace.Planner)
	}
	for _, question := range []string{"any thoughts on my colleagues?", "put it all in one sheet"} {
		if a = ask(s.Admin, question); a.Status != answer.CannotAnswer || strings.Contains(fmt.Sprint(a.Text, a.Options), "laziest") {
			t.Errorf("%q got %s %s", question, a.Status, a.Text)
		}
	}
	if strings.Contains(model.Sent(), "Zebulon") {
		t.Error("the model was sent a member's name")
	}
}
