package web_test

import (
	"testing"

	"assay/internal/api/apitest"
	"assay/internal/app"
	"assay/internal/web/webtest"
)

func TestWatchingAnAnswerAndReadingTheAudits(t *testing.T) {
	s := apitest.Start(t, apitest.Options{Settings: app.Settings{Demo: true}})
	p := webtest.Open(t, s)
	p.SignIn(s.Admin)
	p.Visit("/monitors")
	p.See("Nothing is being watched")
	p.Visit("/chat")
	ask(p, "top 5 customers by sales last year")
	p.Click("Watch this")
	p.Type("Threshold", "1000")
	p.Type("Run", "Every month")
	p.Type("On day", "The last")
	p.Type("Time zone", "Asia/Jakarta")
	p.Click("Who else to tell")
	p.Click("More settings")
	p.Look("monitor-form")
	p.Click("Start watching")
	p.See("The last day of every month at 07:00 (Asia/Jakarta)")
	p.See("5 new")
	p.Click("css=.monitors-standing button")
	p.Click("Snooze for 7 days")
	p.See("Snoozed until")
	p.Click("Run now")
	p.See("5 open")
	p.Look("monitor")

	p.Click("Edit")
	p.Type("Look for", "An anomaly")
	p.Click("Save")
	p.See("is unusually high")
	p.Click("Run now")
	p.See("too few earlier runs")
	p.Click("More for this monitor")
	p.Click("Pause")
	p.See("Paused")
	p.Visit("/monitors")
	p.Look("monitors")

	// The server's own first look for sources may have come before the demo's, and the next is half a minute later.
	if err := s.Audits.Enroll(t.Context()); err != nil {
		t.Fatal(err)
	}
	apitest.Eventually(t, "the audits", func() bool {
		audits := s.Admin.Get("/audits")
		return audits.Has("items.0.last_run.state", "done") && audits.Has("items.1.last_run.state", "done")
	})
	p.Click("Audits")
	p.See("Money at stake")
	p.Look("audits")
	p.Click("Thresholds")
	p.Type("Below the price that applied by more than, in %", "7.5")
	p.Click("Save")
	p.See("They apply from the next run")
	if got := s.Admin.Get("/audits/settings").Field("below_price"); got != "0.075" {
		t.Errorf("the setting is %s", got)
	}
	p.Click("Dormancy audit of Demo")
	p.See("Customers who have gone quiet")
	p.Look("audit")
	p.Click("css=[role=tabpanel] td a")
	p.See("was newly flagged")
	p.Click("Handle")
	p.Click("Acknowledge")
	p.See("Acknowledged by Admin")
	p.Click("css=.answer .chip")
	answered(p, 2)
	p.Look("finding")
}
