package analysis_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"assay/internal/analysis"
	"assay/internal/api/apitest"
	"assay/internal/llm/llmtest"
)

func TestVersionsDoNotCollide(t *testing.T) {
	apitest.OnEach(t, func(t *testing.T, o apitest.Options) {
		d := open(t, o)
		d.ask("total sales")
		versions := make([]int, 8)
		var makers sync.WaitGroup
		for i := range versions {
			makers.Go(func() {
				doc, err := d.Analyses.CreateReport(t.Context(), d.Member.Caller, d.id, []string{"", "once"}[i%2])
				same(t, "error", err, nil)
				versions[i] = doc.Version
			})
		}
		makers.Wait()
		same(t, "the keyed ones", [3]int{versions[3], versions[5], versions[7]}, [3]int{versions[1], versions[1], versions[1]})
		slices.Sort(versions)
		same(t, "versions", fmt.Sprint(slices.Compact(versions)), "[1 2 3 4 5]")
	})
}

func TestChoicesCarryToLaterVersions(t *testing.T) {
	t.Parallel()
	d := open(t, apitest.Options{}, "Where do we do best?")
	best, unwanted := d.ask("sales by region").ID, d.ask("total profit").ID
	d.create()
	first := d.Member.Get(d.path + "/reports/1").Text
	change := body{"version": 1,
		"answers": []body{{"answer_id": best, "included": true, "answers": "Where do we do best?"}, {"answer_id": unwanted,
			"included": false}},
		"sections": []body{{"id": "method", "commentary": "Seen by finance."}, {"id": "summary"}}}
	d.Member.Do(http.MethodPut, d.path+"/outline", change).OK()
	d.Member.Do(http.MethodPut, d.path+"/outline", change).Want(http.StatusConflict)
	same(t, "changed", d.Member.Get(d.path+"/readiness").Field("changed"), "true")

	d.ask("total profit")
	doc := d.create()
	same(t, "first section", doc.Sections[0].ID, "method")
	holds(t, section(doc, "Where do we do best?"), "South")
	holds(t, section(doc, "left_out"), "by choice: total profit")
	holds(t, section(doc, "findings"), "!480")
	holds(t, section(doc, "method"), `"label":"Commentary"`, "Seen by finance.")
	holds(t, section(d.refresh(nil), "method"), "Commentary written for version 2")
	same(t, "the first version", d.Member.Get(d.path+"/reports/1").Text, first)
}

func TestAReportIsInOneLanguage(t *testing.T) {
	t.Parallel()
	d := open(t, apitest.Options{})
	holds(t, d.ask("total penjualan per bulan").Text, "Desember")
	d.ask("sales by region")
	holds(t, fmt.Sprint(section(d.create(), "findings")), "December", "!Desember", "South has the highest")
	d.Member.Do(http.MethodPatch, d.path, body{"version": 1, "language": "id"}).OK()
	holds(t, section(d.create(), "Temuan lain"), "Desember", "!December", "!highest", "2.400")
}

func TestRefreshShowsWhatChanged(t *testing.T) {
	t.Parallel()
	model := llmtest.New()
	d := open(t, apitest.Options{Model: model}, "sales by month", "sales in October 2024", "total profit")
	for _, question := range []string{"sales by month", "sales in October 2024", "total profit"} {
		d.ask(question)
	}
	d.create()
	holds(t, section(d.refresh(nil), "changes"), "No figure changed")

	late := sales() + "2024-10-20,West,cy@example.com,40,0\n2025-01-05,West,cy@example.com,7,0\n"
	d.replace(late, "total sales", "4,325")
	doc := d.refresh(nil)
	holds(t, section(doc, "summary"), "already ended: 2")
	holds(t, section(doc, "changes"), `["October 2024","Sales","360`, `"400`, "New or changed", "January 2025", "all unchanged: 1")
	holds(t, section(d.create(), "sales in October 2024"), "400")

	d.replace(strings.Replace(late, "40,0", "45,0", 1), "total sales", "4,330")
	doc = d.refresh(body{"period": body{"from": "2024-11-01", "to": "2024-12-01"}})
	holds(t, doc.Byline, "November 2024")
	holds(t, section(doc, "sales in October 2024"), "361", "Worked out for November 2024")
	holds(t, section(doc, "total profit"), "40", "!480")
	holds(t, section(doc, "sales by month"), "January 2024", `!["December`)
	holds(t, section(doc, "changes"), "Restated", `"405`)

	d.replace(strings.NewReplacer("profit", "parcels", "40,0", "46,0").Replace(late), "total sales", "4,331")
	doc, err := d.Analyses.Refresh(t.Context(), d.Member.Caller, d.id, analysis.Refresh{})
	same(t, "error", err, nil)
	same(t, "failed", fmt.Sprint(doc.Failed), "[total profit]")
	holds(t, section(doc, "total profit"), "Failed")
	holds(t, section(doc, "sales in October 2024"), "361")

	d.Member.Post(d.path+"/reports/1/refresh", body{"period": body{"from": "2030-01-01",
		"to": "2029-01-01"}}).Want(http.StatusBadRequest)
	same(t, "calls, one for each summary", len(model.Requests()), doc.Version)
}
