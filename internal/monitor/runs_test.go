package monitor_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"assay/internal/api/apitest"
	"assay/internal/app"
	"assay/internal/monitor"
	"assay/internal/paging"
	"assay/internal/query"
	"assay/internal/store"
	"assay/internal/store/storetest"
)

func (d *desk) runs(path string) []monitor.Run {
	var page paging.Page[monitor.Run]
	d.Member.Get(path + "/runs?limit=200").OK().Into(&page)
	return page.Items
}

// pass moves the clock on, and has several callers look for what is due at once, as processes would.
func (d *desk) pass(span time.Duration, path string, wantRuns int) monitor.Monitor {
	d.t.Helper()
	d.skipped.Add(int64(span))
	var all sync.WaitGroup
	for range 4 {
		all.Go(func() {
			if err := d.Monitors.StartDue(d.t.Context()); err != nil {
				d.t.Error(err)
			}
		})
	}
	all.Wait()
	m := d.settled(d.Member, path)
	if got := len(d.runs(path)); got != wantRuns {
		d.t.Errorf("there are %d runs, want %d", got, wantRuns)
	}
	return m
}

func TestMissedSlotsRunOnce(t *testing.T) {
	apitest.OnEach(t, func(t *testing.T, o apitest.Options) {
		const day = 24 * time.Hour
		d := open(t, o, sales("North,150 North,1"))
		path := d.watch(d.Member, "total amount", body{"condition": above(100)})
		first := d.pass(11*time.Hour, path, 1).NextRun
		if next := d.pass(3*day, path, 2).NextRun; next.Sub(first) != 3*day {
			t.Errorf("the slot after %v is %v", first, next)
		}
		d.Member.Post(path+"/pause", nil).OK()
		edited := body{"schedule": body{"every": "hour", "at": "00:30", "zone": "UTC"}, "condition": above(200)}
		d.Member.Do("PUT", path+"/settings", edited).OK()
		d.pass(day, path, 2)
		d.Member.Post(path+"/resume", nil).OK()
		d.pass(0, path, 2)
		d.pass(time.Hour, path, 3)
		d.wantMarks(path, "total amount:resolved")
	})
}

func TestMissingAndStaleDataAreFailures(t *testing.T) {
	t.Parallel()
	today := query.DateOf(time.Now().UTC().AddDate(0, 0, 20))
	ago := func(days int) string { return today.AddDate(0, 0, -days).Format(time.DateOnly) }
	d := open(t, apitest.Options{Settings: app.Settings{Today: today}},
		"region,amount,day\nNorth,1,"+ago(200)+"\nNorth,2,"+ago(40)+"\n")
	for _, c := range []struct {
		question string
		hours    any
		want     string
	}{
		{"total amount", nil, "Nothing was flagged."}, {"total amount", 96, "The data is stale."},
		{"total amount", 30 * 24, "Nothing was flagged."},
		{"total amount in the last 60 days", 30 * 24, "The data does not cover the period."},
		{"total amount in the last 60 days", 0, "Nothing was flagged."},
	} {
		settings := body{"condition": above(100)}
		if c.hours != nil {
			settings["stale_after_hours"] = c.hours
		}
		path := d.watch(d.Member, c.question, settings)
		d.wantIn(d.Member.Get(path).Field("last_run.summary"), c.want)
		if c.hours == nil {
			d.wantIn(d.Member.Get(path).Text, "No newer file has come")
			d.replace("region,amount,day\nNorth,1," + ago(200) + "\nNorth,3," + ago(40) + "\n")
			d.wantIn(d.run(d.Member, path).Summary, "The data is stale.")
		}
		if c.hours == 0 {
			d.replace("region,amount,day\nNorth,1," + ago(200) + "\nNorth,2," + ago(100) + "\n")
			d.wantIn(d.run(d.Member, path).Summary, "The data does not cover the period.")
		}
	}
	d.wantNotices(d.Member, 4)
}

func TestAQuoteGoesWithItsDocument(t *testing.T) {
	storetest.Each(t, func(t *testing.T, openStore storetest.Opener) {
		db := openStore()
		d := open(t, apitest.Options{Serving: app.Serving{Store: db}}, sales("North,150 South,1"))
		agree := func(text string) {
			d.Member.Post("/sources/"+d.source+"/files", apitest.Files{"agreement.md": "# Agreement\n\n" + text + "\n"}).OK()
			d.awaitImport()
		}
		agree("The order limit is $25 for each quaint order. It is signed.")
		path := d.watch(d.Member, "regions with amount over the order limit in our agreement",
			body{"condition": body{"kind": "rows"}})
		stored := func() string {
			targets, err := store.Rows(t.Context(), db, func(text *string) []any { return []any{text} },
				"SELECT target FROM monitors")
			return fmt.Sprint(targets, err)
		}
		agree("The order limit is $25 for each quaint order. It is sealed.")
		d.wantIn(d.run(d.Member, path).Summary, "1 continuing")
		d.wantIn(stored(), "quaint")

		agree("The order limit is $500 for each order.")
		d.wantIn(d.run(d.Member, path).Summary, "A document has changed.")
		if strings.Contains(stored(), "quaint") {
			t.Errorf("the quote stays: %s", stored())
		}
	})
}

func TestARunHasItsOwnersPresentAccess(t *testing.T) {
	apitest.OnEach(t, func(t *testing.T, o apitest.Options) {
		d := open(t, o, sales("North,150 North,1"))
		d.share(d.Admin)
		settings := body{"condition": above(100), "members": []string{d.Viewer.Caller.ID}}
		d.Admin.Post("/monitors", d.draft(d.Admin, "total amount by region", settings)).Want(409)
		d.share(d.Admin, d.Viewer)
		path := d.watch(d.Admin, "total amount by region", settings)
		good, finding := d.Viewer.Get(path).Field("last_run.id"), d.findings(d.Viewer, path)["North"].ID
		d.wantNotices(d.Viewer, 1)
		d.Member.Get(path).Want(404)

		d.share()
		d.wantIn(d.run(d.Admin, path).Summary, "cannot reach its data")
		d.wantIn(d.wantNotices(d.Admin, 2), "cannot reach its data")
		d.wantIn(d.wantNotices(d.Viewer, 1), "closed to you")
		for _, closed := range []string{"/monitor-runs/" + good + "/findings", "/findings/" + finding} {
			d.Admin.Get(closed).Want(403)
			d.Viewer.Get(closed).Want(404)
		}
		if shown := d.Admin.Get(path+"/runs").OK().Text + d.Viewer.Get("/monitors").OK().Text; strings.Contains(shown, "North") ||
			strings.Contains(shown, "last_run") {
			t.Errorf("those who lost the source are shown %s", shown)
		}

		d.share(d.Admin)
		if run := d.run(d.Admin, path); run.Counts.Continuing != 1 {
			t.Errorf("with its access back it gave %+v", run)
		}
		d.Member.Do("DELETE", "/sources/"+d.source, nil).OK()
		d.Admin.Get("/findings/" + finding).Want(404)
		if err := d.Monitors.StartDue(t.Context()); err != nil || d.settled(d.Admin, path).LastRun.State != monitor.Failed {
			t.Errorf("the deleted source gave no failure: %v", err)
		}
		d.wantIn(d.wantNotices(d.Admin, 3), "was deleted")
	})
}

func TestLimits(t *testing.T) {
	t.Parallel()
	d := open(t, apitest.Options{}, sales("North,150 North,1"))
	path := d.watch(d.Member, "total amount by region", body{"condition": above(100)})
	finding := d.findings(d.Member, path)["North"].ID
	d.replace("region,total\nNorth,1\nNorth,2\n")
	for range monitor.MaxRuns + 2 {
		d.run(d.Member, path)
	}
	if runs := d.runs(path); len(runs) != monitor.MaxRuns+1 || runs[monitor.MaxRuns].State != monitor.Done {
		t.Errorf("%d runs are kept", len(runs))
	}
	d.Member.Get("/findings/" + finding).OK()

	draft := d.draft(d.Member, "how many rows", body{"condition": above(1)})
	d.wantIn(d.Member.Post("/monitors", draft).Want(400).Text, "no column of numbers")
	draft["condition"] = body{"kind": "rows"}
	for range monitor.MaxMonitors - 1 {
		d.Member.Post("/monitors", draft).OK()
	}
	d.Member.Post("/monitors", draft).Want(409)
	d.wantIn(d.Member.Get("/monitors?after="+d.Member.Get("/monitors?limit=99").Field("next")).Field("items.0.title"), "by region")
}

func TestAScheduledReportGetsAVersionForEachSlot(t *testing.T) {
	t.Parallel()
	d := open(t, apitest.Options{}, "region,amount,units\nNorth,1,1\nNorth,2,2\nSouth,4,1\n")
	id := d.Member.Post("/analyses", body{"title": "Weekly", "objective": "Follow sales",
		"questions": []string{"total amount by region"}, "sources": []string{d.source}}).OK().Field("id")
	draft := body{"analysis_id": id, "schedule": daily()}
	d.Member.Post("/monitors", draft).Want(409)
	for _, question := range []string{"total amount by region", "total units"} {
		d.Member.Post("/ask", body{"question": question, "subject": body{"kind": "analysis", "id": id}}).OK()
	}
	d.Member.Post("/analyses/"+id+"/reports", nil).OK()
	path := "/monitors/" + d.Member.Post("/monitors", draft).OK().Field("id")
	d.wantIn(d.pass(48*time.Hour, path, 1).LastRun.ReportPath, id+"/reports/2")
	d.wantIn(d.wantNotices(d.Member, 1), "New report: Weekly", "Version 2")

	d.replace(sales("North,1 North,5 South,1"))
	if run := d.run(d.Member, path); run.State != monitor.Failed || !strings.HasSuffix(run.ReportPath, "/3") {
		t.Errorf("a report that lost a column gave %+v", run)
	}
	d.wantIn(d.wantNotices(d.Member, 2), "Failed: Weekly", "incomplete")
}

func TestRelativePeriodsMoveAcrossARestart(t *testing.T) {
	t.Parallel()
	d := open(t, apitest.Options{}, "region,amount,day\nNorth,1,2024-11-01\nNorth,150,2024-12-31\nSouth,170,2025-01-31\n")
	path := d.watch(d.Member, "total amount by region last month", body{"condition": above(100)})
	d.wantMarks(path, "North:new")
	d.Stop()
	later := apitest.Start(t, apitest.Options{Empty: true,
		Settings: app.Settings{Home: d.Home, Today: query.DateOf(time.Date(2025, time.February, 1, 0, 0, 0, 0, time.UTC))}})
	d.Member = later.SignIn(d.Member.Caller)
	d.wantIn(d.run(d.Member, path).ReadAs, "January 2025")
	d.wantMarks(path, "North:resolved South:new")
}

func TestAnAnalysisOfAnomaliesHasRowsOnlyWhenItFindsOne(t *testing.T) {
	t.Parallel()
	days := func(spike int) string {
		text := "day,amount\n"
		for i := 1; i <= 31; i++ {
			text += fmt.Sprintf("2024-12-%02d,%d\n", i, 100+i*i%7+map[int]int{20: spike}[i])
		}
		return text
	}
	d := open(t, apitest.Options{}, days(0))
	path := d.watch(d.Member, "anomalies in amount by day", body{"condition": body{"kind": "rows"}})
	d.wantMarks(path, "")
	d.replace(days(900))
	d.run(d.Member, path)
	d.wantIn(d.wantNotices(d.Member, 1), "1 new", "20 December 2024:")
}
