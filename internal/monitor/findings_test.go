package monitor_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"assay/internal/api/apitest"
	"assay/internal/monitor"
)

func TestFindingsAreNewThenContinuingThenResolved(t *testing.T) {
	apitest.OnEach(t, func(t *testing.T, o apitest.Options) {
		d := open(t, o, sales("North,150 South,120 West,10 West,5"))
		path := d.watch(d.Member, "total amount by region", body{"condition": above(100)})
		d.wantMarks(path, "North:new South:new")
		d.wantIn(d.wantNotices(d.Member, 1), "2 new in total amount by region", "Amount is above 100", "North: amount 150")
		first, north := d.Member.Get(path).Field("last_run.id"), d.findings(d.Member, path)["North"].ID
		d.Member.Do("PATCH", "/findings/"+north, body{"acknowledged": true}).OK()

		// The monitor has its own copy of the plan.
		d.Member.Do("DELETE", "/threads/"+d.Member.Get("/threads").Field("items.0.id"), nil).OK()
		d.run(d.Member, path)
		d.wantMarks(path, "North:continuing South:continuing")
		d.wantNotices(d.Member, 1)

		d.replace("region,total\nNorth,1\nNorth,2\n")
		if run := d.run(d.Member, path); run.State != monitor.Failed || run.Counts != nil {
			t.Errorf("a run without its column gave %+v", run)
		}
		d.Member.Get("/monitor-runs/" + d.run(d.Member, path).ID + "/findings").Want(409)
		d.wantIn(d.wantNotices(d.Member, 2), "Failed: total amount by region", "not a clean result")

		d.replace(sales("West,500.5 North,160 South,20 South,1"))
		d.run(d.Member, path)
		d.wantMarks(path, "North:continuing South:resolved West:new")
		d.wantIn(d.wantNotices(d.Member, 3), "1 new in", "West")
		now := d.findings(d.Member, path)
		if now["North"].ID != north || now["North"].AcknowledgedBy != "Member" || now["South"].Cells[1] != 120.0 {
			t.Errorf("the findings are %+v", now)
		}
		d.wantIn(d.Member.Get("/monitor-runs/"+first+"/findings?limit=1&after=1").Text, `"South",120`, `"mark":"new"`)
		d.run(d.Member, path)
		d.wantMarks(path, "North:continuing West:continuing")

		thread := d.Member.Post("/findings/"+north+"/thread", nil).OK().Field("thread_id")
		d.Member.Do("DELETE", path, nil).OK()
		d.Member.Get("/findings/" + north).Want(404)
		d.Member.Get("/threads/" + thread).Want(404)
	})
}

func TestEachChangeIsNewsUnlessSnoozed(t *testing.T) {
	apitest.OnEach(t, func(t *testing.T, o apitest.Options) {
		d := open(t, o, sales("North,1 North,1 South,5"))
		path := d.watch(d.Member, "total amount by region", body{"condition": body{"kind": "change", "column": "amount"}})
		if run := d.settled(d.Member, path).LastRun; run.Counts != nil || !strings.Contains(run.Summary, "Not judged") {
			t.Errorf("the first run gave %+v", run)
		}
		for i, notices := range []int{1, 2, 2} {
			d.replace(sales(fmt.Sprintf("North,1 North,%d South,5", i+2)))
			d.run(d.Member, path)
			d.wantMarks(path, "North:new")
			d.wantIn(d.wantNotices(d.Member, notices), "North: amount", "amount before")
			d.Member.Do("PATCH", "/findings/"+d.findings(d.Member, path)["North"].ID, body{"snooze_days": i}).OK()
		}
	})
}

func TestAFindingThatOutlastsItsSnoozeIsNewAgain(t *testing.T) {
	t.Parallel()
	d := open(t, apitest.Options{}, sales("North,150 North,1 South,120"))
	path := d.watch(d.Member, "total amount by region", body{"condition": above(100)})
	d.Member.Post(path+"/pause", nil).OK()
	d.Member.Do("PATCH", "/findings/"+d.findings(d.Member, path)["North"].ID, body{"snooze_days": 1, "acknowledged": true}).OK()
	for _, want := range []string{"North:continuing", "North:new", "North:continuing"} {
		d.skipped.Add(int64(13 * time.Hour))
		d.run(d.Member, path)
		d.wantMarks(path, want+" South:continuing")
	}
	d.wantNotices(d.Member, 2)
	if f := d.findings(d.Member, path)["North"]; f.AcknowledgedBy != "" || !f.SnoozedUntil.IsZero() {
		t.Errorf("the finding is %+v", f)
	}
}

func TestAllRowsAreJudgedAndThoseBeyondTheLimitCounted(t *testing.T) {
	t.Parallel()
	var rows []string
	for i := range monitor.MaxFindings + 100 {
		rows = append(rows, fmt.Sprintf("R%d,%d R%d,0", i, i, i))
	}
	d := open(t, apitest.Options{}, sales(strings.Join(rows, " ")))
	lowest := d.watch(d.Member, "total amount by region",
		body{"condition": body{"kind": "threshold", "column": "amount", "direction": "below", "value": 1}})
	d.wantMarks(lowest, "R0:new")
	all := d.watch(d.Member, "total amount by region", body{"condition": body{"kind": "rows"}})
	if got, want := *d.run(d.Member, all).Counts, (monitor.Counts{Continuing: monitor.MaxFindings, Unlisted: 100}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestAFindingsThreadStartsFromItsFacts(t *testing.T) {
	t.Parallel()
	d := open(t, apitest.Options{}, "region,amount,day\nNorth,150,2024-01-05\nNorth,7,2024-02-05\nSouth,20,2024-02-06\n")
	d.share(d.Viewer, d.Admin)
	path := d.watch(d.Member, "total amount by region", body{"condition": above(100), "members": []string{d.Viewer.Caller.ID}})
	discuss := "/findings/" + d.findings(d.Viewer, path)["North"].ID + "/thread"
	id := d.Viewer.Post(discuss, nil).OK().Field("thread_id")
	if again := d.Member.Post(discuss, nil).OK().Field("thread_id"); again != id {
		t.Errorf("the finding has the threads %s and %s", id, again)
	}
	d.Admin.Post(discuss, nil).Want(404)
	d.Admin.Get("/threads/" + id).Want(404)
	thread := d.Member.Get("/threads/" + id).OK()
	d.wantIn(thread.Field("turns.0.answer.text"), "North was newly flagged. Amount: 157.")
	next := d.Viewer.Post("/ask", body{"thread_id": id, "question": thread.Field("turns.0.answer.options.0")}).OK()
	d.wantIn(next.Text, `[["2024-01-01",150],["2024-02-01",7]]`)
}
