package analysis_test

import (
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"assay/internal/answer"
	"assay/internal/api/apitest"
)

func TestATurnSeesOnlyTheBoundSources(t *testing.T) {
	t.Parallel()
	d := open(t, apitest.Options{})
	other := d.upload("stock.csv", "depot,pallets,sales\nA,3,1\nB,4,1\n")
	same(t, "a question about the other source", d.ask("total pallets").Status, answer.CannotAnswer)
	holds(t, d.ask("total sales").Text, "4,278")
	d.create()

	d.Member.Do(http.MethodDelete, "/sources/"+d.source, nil).OK()
	holds(t, d.ask("total sales").Text, "was deleted")
	holds(t, d.ask("help").Text, "Change the sources")
	d.Member.Post(d.path+"/run", nil).Want(http.StatusConflict)
	d.Member.Get(d.path + "/reports/1").Want(http.StatusForbidden)

	d.Member.Do(http.MethodPatch, d.path, body{"version": 1, "sources": []string{other}}).OK()
	holds(t, d.ask("total pallets").Text, "7")
	doc := d.create()
	same(t, "version", doc.Version, 2)
	holds(t, section(doc, "left_out"), "no longer part of this analysis: total sales")
	holds(t, section(doc, "summary"), "!4,278")
}

func TestBadSetupsAreRefused(t *testing.T) {
	t.Parallel()
	d := open(t, apitest.Options{})
	for name, c := range map[string]struct {
		change body
		status int
	}{
		"no source":          {body{"sources": []string{}}, http.StatusBadRequest},
		"an unknown source":  {body{"sources": []string{"nope"}}, http.StatusNotFound},
		"a blank objective":  {body{"objective": " "}, http.StatusBadRequest},
		"too many questions": {body{"questions": strings.Split(strings.Repeat("q", 31), "")}, http.StatusBadRequest},
	} {
		c.change["version"] = 1
		same(t, name, d.Member.Do(http.MethodPatch, d.path, c.change).Status, c.status)
	}
	d.Admin.Post("/analyses", body{"objective": "Look.", "sources": []string{d.source}}).Want(http.StatusNotFound)
}

func TestOnlyOneOfSeveralEditorsWins(t *testing.T) {
	apitest.OnEach(t, func(t *testing.T, o apitest.Options) {
		d := open(t, o, "total sales")
		var won, lost atomic.Int32
		var editors sync.WaitGroup
		for range 6 {
			editors.Go(func() {
				switch d.Member.Do(http.MethodPatch, d.path, body{"version": 1, "questions": []string{}}).Status {
				case http.StatusOK:
					won.Add(1)
				case http.StatusConflict:
					lost.Add(1)
				}
			})
		}
		editors.Wait()
		same(t, "won and lost", [2]int32{won.Load(), lost.Load()}, [2]int32{1, 5})
		holds(t, d.Member.Get(d.path).Text, `"version":2`, `"questions":[]`, `"title":"Raise profit"`)
	})
}

func TestSharingArchivingAndDeleting(t *testing.T) {
	apitest.OnEach(t, func(t *testing.T, o apitest.Options) {
		d := open(t, o, "total sales")
		thread := d.ask("total sales").ThreadID
		d.create()
		d.Admin.Get(d.path).Want(http.StatusNotFound)
		holds(t, d.Admin.Get("/analyses").Text, "!"+d.id)

		audience := body{"members": []string{d.Viewer.Caller.ID, d.Admin.Caller.ID}}
		d.Member.Do(http.MethodPut, d.path+"/sharing", audience).OK()
		for _, path := range []string{"/reports/1", "/outline", "/help", "/reports"} {
			holds(t, d.Viewer.Get(d.path+path).Text, "!4,278")
		}
		d.Viewer.Get(d.path + "/reports/1").Want(http.StatusForbidden)
		d.Admin.Post(d.path+"/reports/1/refresh", nil).Want(http.StatusConflict)

		audience["share_sources"] = true
		d.Member.Do(http.MethodPut, d.path+"/sharing", audience).OK()
		holds(t, d.Viewer.Get(d.path+"/reports/1").OK().Text, "4,278")
		d.Viewer.Post("/ask", d.question("total sales")).Want(http.StatusForbidden)
		d.Admin.Post("/ask", d.question("total profit")).OK()
		d.Admin.Post(d.path+"/archive", nil).Want(http.StatusForbidden)

		d.Member.Post(d.path+"/archive", nil).OK()
		d.Member.Post("/ask", d.question("total sales")).Want(http.StatusForbidden)
		d.Member.Post(d.path+"/reports", nil).Want(http.StatusConflict)
		holds(t, d.Member.Get("/analyses").Text, "!"+d.id)
		holds(t, d.Member.Get("/analyses?archived=true").Text, d.id)
		same(t, "help", d.help(d.Member), "restore read")
		d.Member.Post(d.path+"/restore", nil).OK()
		d.create()

		d.Member.Do(http.MethodDelete, d.path, nil).OK()
		d.Member.Get(d.path + "/reports/1").Want(http.StatusNotFound)
		d.Member.Get("/threads/" + thread).Want(http.StatusNotFound)
	})
}

func TestHelpAndReportsShareOneReadiness(t *testing.T) {
	t.Parallel()
	d := open(t, apitest.Options{}, "Sales by region?", "Is the moon full?")
	next := func(want string) {
		t.Helper()
		same(t, "next", d.help(d.Member), want)
	}
	next("run")
	holds(t, d.ask("what should I do next?").Text, "0 of 2", "Run this analysis")
	holds(t, d.ask("apa langkah selanjutnya").Text, "Jalankan analisis")
	holds(t, d.ask("what can you do?").Text, "Run this analysis")
	d.ask("hello")
	d.ask("is the moon full")
	d.Member.Post(d.path+"/reports", nil).Want(http.StatusConflict)

	d.ask("sales by region")
	next("report ask")
	holds(t, section(d.create(), "unresolved"), "moon", "!hello", "!next")
	next("read ask refresh")
	d.ask("profit by month")
	next("report read ask refresh")
	holds(t, d.Member.Get(d.path+"/readiness").Text, `"question":"profit by month"`, `"unanswered":["Is the moon full?"]`)
}
