package audits_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"assay/internal/answer"
	"assay/internal/api/apitest"
	"assay/internal/app"
	"assay/internal/demo"
	"assay/internal/monitor"
	"assay/internal/orderdesk/audit"
	"assay/internal/paging"
	"assay/internal/query"
)

func TestMain(m *testing.M) { apitest.Main(m) }

type body = map[string]any

var today = time.Date(2025, time.January, 15, 0, 0, 0, 0, time.UTC)

// settled waits for a number of audits to have run, and returns them by title.
func settled(t *testing.T, user *apitest.Client, count int) []monitor.Monitor {
	t.Helper()
	var page paging.Page[monitor.Monitor]
	apitest.Eventually(t, "the audits", func() bool {
		page.Items = nil
		user.Get("/audits").OK().Into(&page)
		return len(page.Items) == count && !slices.ContainsFunc(page.Items, func(m monitor.Monitor) bool { return m.Running })
	})
	slices.SortFunc(page.Items, func(a, b monitor.Monitor) int { return strings.Compare(a.Title, b.Title) })
	return page.Items
}

func TestTheDemoIsAuditedWhenItStarts(t *testing.T) {
	t.Parallel()
	s := apitest.Start(t, apitest.Options{Settings: app.Settings{Demo: true, Today: query.DateOf(today)}})
	stories, err := demo.StoriesOf(demo.Options{Today: today})
	if err != nil {
		t.Fatal(err)
	}
	for i, m := range settled(t, s.Viewer, 2) {
		var asked answer.Answer
		s.Viewer.Post("/ask", body{"question": []string{"run the dormancy audit", "run the price leakage audit"}[i]}).OK().Into(&asked)
		totals, run := asked.Tables[len(asked.Tables)-1].Rows[0], m.LastRun
		if run.State != monitor.Done || int64(run.Counts.New) != totals[0] || math.Abs(*run.Money-totals[2].(float64)) > 0.005 {
			t.Fatalf("%s gave %+v, and asking gave %v", m.Title, run, totals)
		}
		findings := s.Viewer.Get("/monitor-runs/" + run.ID + "/findings").OK()
		wanted := []string{stories.Underpricing.Rep}
		if i == 0 {
			wanted = nil
			for _, quiet := range stories.Quiet {
				wanted = append(wanted, `"`+quiet.ID+`"`)
			}
		}
		if slices.ContainsFunc(wanted, func(name string) bool { return !strings.Contains(findings.Text, name) }) {
			t.Errorf("%s lacks one of %v", m.Title, wanted)
		}
		checkThread(t, s.Viewer, findings.Field("items.0.id"), strings.Split(findings.Field("items.0.label"), " · "))
	}
}

// checkThread wants questions about each thing that a finding names, and asks them.
func checkThread(t *testing.T, user *apitest.Client, finding string, names []string) {
	t.Helper()
	id := user.Post("/findings/"+finding+"/thread", nil).OK().Field("thread_id")
	var thread struct {
		Turns []struct{ Answer answer.Answer }
	}
	user.Get("/threads/" + id).OK().Into(&thread)
	options := thread.Turns[0].Answer.Options
	for _, name := range names {
		about := slices.DeleteFunc(slices.Clone(options), func(q string) bool { return !strings.HasSuffix(q, name) })
		for _, question := range about {
			if a := user.Post("/ask", body{"thread_id": id, "question": question}).OK(); a.Field("status") != "answered" ||
				!strings.Contains(a.Field("read_as"), name) {
				t.Errorf("%q was read as %q: %s", question, a.Field("read_as"), a.Field("text"))
			}
		}
		if len(about) == 0 {
			t.Errorf("none of %q is about %s", options, name)
		}
	}
}

// lines has Q, who ordered weekly until 100 days before the last order, and B, whose last line is below cost.
func lines(lastOrder time.Time) string {
	text := "order_id,line_no,customer_id,item_id,order_date,quantity,unit_price,unit_cost\n"
	for i, daysAgo := range []int{114, 107, 100, 20, 0} {
		customer, cost := string("QQQBB"[i]), []int{5, 5, 5, 5, 13}[i]
		text += fmt.Sprintf("O%d,1,%s,I1,%s,2,10,%d\n", i, customer, lastOrder.AddDate(0, 0, -daysAgo).Format(time.DateOnly), cost)
	}
	return text
}

func upload(t *testing.T, s *apitest.Server, user *apitest.Client, files apitest.Files) string {
	t.Helper()
	id := user.Post("/sources", files).OK().Field("id")
	apitest.Eventually(t, "the import", func() bool { return user.Get("/sources/"+id).Field("state") == "ready" })
	if err := s.Audits.Enroll(t.Context()); err != nil {
		t.Fatal(err)
	}
	return id
}

func TestEachSourceIsAuditedAloneAndForThoseWhoMayUseIt(t *testing.T) {
	apitest.OnEach(t, func(t *testing.T, o apitest.Options) {
		s := apitest.Start(t, apitest.Options{Postgres: o.Postgres, Settings: app.Settings{Today: query.DateOf(today)}})
		upload(t, s, s.Outsider, apitest.Files{"fact_order_lines.csv": lines(today.AddDate(-1, 0, 0))})
		upload(t, s, s.Member, apitest.Files{"notes.csv": "a,b\n1,2\n"})
		source := upload(t, s, s.Member, apitest.Files{"fact_order_lines.csv": lines(today)})
		own, stale := settled(t, s.Member, 2), settled(t, s.Outsider, 2)
		got := fmt.Sprintln(*own[0].LastRun.Money, *own[1].LastRun.Money, stale[0].LastRun.State, stale[1].LastRun.State)
		if got != "60 6 failed failed\n" {
			t.Errorf("got %s", got)
		}
		dormancy := "/monitors/" + own[0].ID
		settled(t, s.Admin, 0)
		s.Admin.Get(dormancy).Want(404)
		if told := s.Admin.Get("/notices").Text + s.Admin.Get("/audits/runs").OK().Text; strings.Contains(told, "audit") {
			t.Errorf("an admin who may not use the source is shown %s", told)
		}
		s.Member.Post(dormancy+"/runs", nil).Want(403)
		s.Member.Do("PUT", "/sources/"+source+"/sharing", body{"everyone": true, "members": []string{}}).OK()
		s.Admin.Do("DELETE", dormancy, nil).Want(409)

		patient := audit.DefaultSettings
		patient.SilentDays = 100
		s.Admin.Do("PUT", "/audits/settings", patient).OK()
		s.Admin.Post(dormancy+"/runs", nil).OK()
		if run := settled(t, s.Viewer, 2)[0].LastRun; *run.Counts != (monitor.Counts{Resolved: 1}) ||
			s.Viewer.Get("/audits/runs").Field("items.0.id") != run.ID {
			t.Errorf("the new settings gave %+v", run)
		}
		text := s.Viewer.Post("/ask", body{"question": "run the dormancy audit"}).Field("text")
		if !strings.HasPrefix(text, "No customer") {
			t.Errorf("asking gave %s", text)
		}
		s.Member.Do("PATCH", "/sources/"+source, body{"name": "ERP"}).OK()
		apitest.Eventually(t, "the new name", func() bool {
			return s.Audits.Enroll(t.Context()) == nil && s.Viewer.Get(dormancy).Field("title") == "Dormancy audit of ERP"
		})
		s.Member.Do("DELETE", "/sources/"+source, nil).OK()
		settled(t, s.Member, 0)
	})
}

func TestNoAuditRunsOrShowsWhileTheSwitchIsOff(t *testing.T) {
	t.Parallel()
	var skipped atomic.Int64
	s := apitest.Start(t, apitest.Options{Settings: app.Settings{Today: query.DateOf(today)},
		Serving: app.Serving{Now: func() time.Time { return time.Now().Add(time.Duration(skipped.Load())) }}})
	for _, user := range []*apitest.Client{s.Admin, s.Outsider} {
		upload(t, s, user, apitest.Files{"fact_order_lines.csv": lines(today)})
		settled(t, user, 2)
	}
	first := settled(t, s.Admin, 2)[0]
	s.Admin.Do("PUT", "/switches", body{"name": "audits", "on": false}).OK()
	for _, path := range []string{"/audits", "/audits/runs", "/audits/settings", "/monitor-runs/" + first.LastRun.ID + "/findings"} {
		s.Admin.Get(path).Want(403)
	}
	skipped.Add(int64(25 * time.Hour))
	if err := s.Monitors.StartDue(t.Context()); err != nil {
		t.Fatal(err)
	}
	// The other organization's audits are behind these in the queue.
	if run := settled(t, s.Outsider, 2)[0].LastRun; run.Counts.Continuing != 1 {
		t.Errorf("the other organization's audit gave %+v", run)
	}
	s.Admin.Do("PUT", "/switches", body{"name": "audits", "on": true}).OK()
	if now := settled(t, s.Admin, 2)[0]; now.LastRun.ID != first.LastRun.ID {
		t.Errorf("it ran while it was off: %+v", now.LastRun)
	}
}
