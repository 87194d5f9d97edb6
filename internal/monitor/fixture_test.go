package monitor_test

import (
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"assay/internal/api/apitest"
	"assay/internal/monitor"
)

func TestMain(m *testing.M) { apitest.Main(m) }

type body = map[string]any

// desk is a server whose member has uploaded some sales, and whose clock can be moved on.
type desk struct {
	*apitest.Server
	t       *testing.T
	source  string
	skipped *atomic.Int64
}

func sales(rows string) string { return "region,amount\n" + strings.ReplaceAll(rows, " ", "\n") + "\n" }

func open(t *testing.T, o apitest.Options, content string) *desk {
	t.Helper()
	d := &desk{t: t, skipped: &atomic.Int64{}}
	o.Serving.Now = func() time.Time { return time.Now().Add(time.Duration(d.skipped.Load())) }
	o.Site.AsksPerMinute = 100_000
	d.Server = apitest.Start(t, o)
	d.source = d.Member.Post("/sources", apitest.Files{"sales.csv": content}).OK().Field("id")
	d.awaitImport()
	return d
}

func (d *desk) awaitImport() {
	apitest.Eventually(d.t, "the import", func() bool { return d.Member.Get("/sources/"+d.source).Field("state") == "ready" })
}

func (d *desk) replace(content string) {
	d.Member.Post("/sources/"+d.source+"/files", apitest.Files{"sales.csv": content}).OK()
	d.awaitImport()
}

func (d *desk) share(members ...*apitest.Client) {
	ids := []string{}
	for _, m := range members {
		ids = append(ids, m.Caller.ID)
	}
	d.Member.Do("PUT", "/sources/"+d.source+"/sharing", body{"everyone": false, "members": ids}).OK()
}

// daily is next due in 12 hours.
func daily() body {
	return body{"every": "day", "at": time.Now().UTC().Add(12 * time.Hour).Format("15:04"), "zone": "UTC"}
}

func above(value float64) body {
	return body{"kind": "threshold", "column": "amount", "direction": "above", "value": value}
}

func (d *desk) draft(owner *apitest.Client, question string, settings body) body {
	settings["answer_id"], settings["schedule"] = owner.Post("/ask", body{"question": question}).OK().Field("id"), daily()
	return settings
}

// watch returns a monitor's path once its first run has ended.
func (d *desk) watch(owner *apitest.Client, question string, settings body) string {
	path := "/monitors/" + owner.Post("/monitors", d.draft(owner, question, settings)).OK().Field("id")
	d.settled(owner, path)
	return path
}

func (d *desk) settled(owner *apitest.Client, path string) (m monitor.Monitor) {
	apitest.Eventually(d.t, "the run", func() bool {
		m = monitor.Monitor{}
		owner.Get(path).OK().Into(&m)
		return !m.Running
	})
	return m
}

func (d *desk) run(owner *apitest.Client, path string) monitor.Run {
	owner.Post(path+"/runs", nil).Want(202)
	return *d.settled(owner, path).LastRun
}

func (d *desk) findings(reader *apitest.Client, path string) map[string]monitor.Finding {
	var page monitor.Findings
	reader.Get("/monitor-runs/" + reader.Get(path).Field("last_run.id") + "/findings").OK().Into(&page)
	byLabel := map[string]monitor.Finding{}
	for _, f := range page.Items {
		byLabel[f.Label] = f
	}
	return byLabel
}

func (d *desk) wantMarks(path, want string) {
	d.t.Helper()
	marks := map[string]monitor.Mark{}
	for label, f := range d.findings(d.Member, path) {
		marks[label] = f.Mark
	}
	if got := fmt.Sprint(marks); got != "map["+want+"]" {
		d.t.Errorf("the marks are %s, want %s", got, want)
	}
}

// wantNotices returns the latest notice's title and body.
func (d *desk) wantNotices(reader *apitest.Client, want int) string {
	d.t.Helper()
	var page struct {
		Items []struct{ Title, Body string }
	}
	if reader.Get("/notices").OK().Into(&page); len(page.Items) != want {
		d.t.Fatalf("%s has the notices %+v, want %d", reader.Caller.Name, page.Items, want)
	}
	if want == 0 {
		return ""
	}
	return page.Items[0].Title + "\n" + page.Items[0].Body
}

func (d *desk) wantIn(got string, want ...string) {
	d.t.Helper()
	for _, part := range want {
		if !strings.Contains(got, part) {
			d.t.Errorf("%q is not in: %s", part, got)
		}
	}
}
