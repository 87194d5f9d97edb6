package sources_test

import (
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"assay/internal/api/apitest"
	"assay/internal/app"
	"assay/internal/llm/llmtest"
	"assay/internal/registry"
)

func TestAWordServesEveryoneOnceApproved(t *testing.T) {
	t.Parallel()
	eachStore(t, func(t *testing.T, s *apitest.Server) {
		source := "/sources/" + upload(t, s, s.Member, apitest.Files{"orders.csv": ordersCSV}).ID
		s.Member.Do(http.MethodPut, source+"/sharing", map[string]bool{"everyone": true}).OK()
		expect := func(user *apitest.Client, question, status string) *apitest.Response {
			t.Helper()
			a := user.Post("/ask", map[string]string{"question": question}).OK()
			if a.Field("status") != status {
				t.Fatalf("%s: %s", question, a.Text)
			}
			return a
		}
		choice := expect(s.Viewer, "amount by patch", "clarify").Field("options.0")
		if total := expect(s.Viewer, choice, "answered").Field("tables.0.rows.0.1"); total != "1030.5" {
			t.Errorf("the first patch has %s", total)
		}
		expect(s.Member, "amount by patch", "clarify")
		s.Viewer.Post(source+"/words/"+s.Viewer.Get(source+"/words").OK().Field("items.0.id")+"/approve", nil).Want(http.StatusForbidden)
		s.Member.Post(source+"/words/"+s.Member.Get(source+"/words").OK().Field("items.0.id")+"/approve", nil).OK()
		expect(s.Admin, "amount by patch", "answered")
		if yaml := s.Viewer.Get(source + "/catalog/yaml").OK().Field("yaml"); !strings.Contains(yaml, "synonyms: [patch]") {
			t.Errorf("the catalog is %s", yaml)
		}

		expect(s.Admin, "upcountry means North", "answered")
		word := source + "/words/" + s.Admin.Get(source+"/words").OK().Field("items.0.id")
		s.Viewer.Do(http.MethodDelete, word, nil).Want(http.StatusNotFound)
		s.Admin.Post(word+"/approve", nil).OK()
		expect(s.Viewer, "upcountry amount", "answered")
		s.Viewer.Do(http.MethodDelete, word, nil).Want(http.StatusForbidden)
		s.Member.Do(http.MethodDelete, source, nil).OK()
	})
}

func TestAModelProposesOnceAndNothingServesUnaccepted(t *testing.T) {
	t.Parallel()
	reply := llmtest.Call("propose", `{"synonyms": [{"kind": "column", "table": "orders", "name": "region", "text": "patch"},
		{"kind": "column", "table": "orders", "name": "region", "text": "turf"}],
		"metrics": [{"name": "peak ticket", "table": "orders", "expression": "max(amount)"}]}`)
	model := llmtest.New(reply, llmtest.Say("Sure!"), reply)
	var later atomic.Int64
	s := apitest.Start(t, apitest.Options{Model: model,
		Serving: app.Serving{Now: func() time.Time { return time.Now().Add(time.Duration(later.Load())) }}})
	id := upload(t, s, s.Admin, apitest.Files{"orders.csv": ordersCSV}).ID
	source := "/sources/" + id
	sweep := func() (p registry.Proposals) {
		if err := s.Sources.FindUnproposed(t.Context()); err != nil {
			t.Fatal(err)
		}
		apitest.Eventually(t, "the proposals", func() bool {
			now, err := s.Sources.Proposals(t.Context(), s.Admin.Caller, id)
			p = now
			return err != nil || p.State != "asking"
		})
		return p
	}
	if p := sweep(); p.State != "unasked" {
		t.Fatalf("a source that just changed is %s", p.State)
	}
	later.Store(int64(10 * time.Minute))
	sweep()
	p := sweep()
	if len(p.Items) != 3 || p.Items[0].Value != "1,000.5" && p.Items[0].Value != "1,000.50" || len(model.Requests()) != 1 {
		t.Fatalf("%d calls gave %+v", len(model.Requests()), p)
	}
	if catalog := s.Admin.Get(source + "/catalog").OK().Text; strings.Contains(catalog, "patch") || strings.Contains(catalog, "peak") {
		t.Errorf("the catalog is %s", catalog)
	}
	s.Admin.Post(source+"/proposals/dismiss", registry.Verdict{IDs: []string{p.Items[2].ID}}).OK()
	s.Admin.Post(source+"/proposals/accept", registry.Verdict{IDs: []string{p.Items[2].ID}}).Want(http.StatusNotFound)
	s.Admin.Post(source+"/proposals", nil).OK()
	if failed := sweep(); failed.State != "failed" || failed.Problem == nil || len(failed.Items) != 2 {
		t.Errorf("rubbish gave %+v", failed)
	}
	s.Admin.Post(source+"/proposals/accept", registry.Verdict{IDs: []string{p.Items[0].ID, p.Items[1].ID}}).OK()
	if a := ask(t, s, s.Admin, "peak ticket by patch"); len(a.Tables) == 0 || a.Tables[0].Rows[0][1] != 1000.5 {
		t.Errorf("got %s", a.Text)
	}
	s.Admin.Post(source+"/proposals", nil).OK()
	if again := sweep(); again.State != "done" || len(again.Items) > 0 {
		t.Errorf("asking again gave %+v", again)
	}
}
