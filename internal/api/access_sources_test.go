package api_test

import (
	"net/http"

	"assay/internal/answer"
	"assay/internal/api/apitest"
	"assay/internal/auth"
	"assay/internal/plan"
	"assay/internal/query"
	"assay/internal/source/lake/laketest"
)

var orders = apitest.Files{"orders.csv": "region,amount,order_date\n" +
	"North,10,2024-01-15\nSouth,20,2024-02-15\nNorth,30,2024-03-15\n"}

// sharedSource is orders.csv, ready and shared with everyone. Rows only read it.
func (w *world) sharedSource() string {
	return w.once("source", func() string {
		admin := w.as(w.Admin)
		id := w.ready(admin, w.upload(admin))
		admin.Do(http.MethodPut, "/sources/"+id+"/sharing", map[string]bool{"everyone": true}).OK()
		return id
	})
}

// upload makes a source that is private to the user.
func (w *world) upload(user *apitest.Client) string {
	return w.own(user.Post("/sources?name="+w.unique("orders"), orders).OK().Field("id"))
}

func (w *world) ready(user *apitest.Client, id string) string {
	apitest.Eventually(w.t, "the import", func() bool {
		source, err := w.Sources.Get(w.t.Context(), user.Caller, id)
		return err != nil || source.Answering || source.Problem != nil
	})
	return id
}

// ownSource is a source that the user's rows may change, so long as it keeps answering.
func (w *world) ownSource(user *apitest.Client) string {
	return w.once("source of "+user.Caller.ID, func() string { return w.ready(user, w.upload(user)) })
}

func (w *world) verifiedQuestion(user *apitest.Client) call {
	id := w.sharedSource()
	opened, err := w.Workspaces.Open(w.t.Context(), user.Caller, []string{id})
	if err != nil {
		w.t.Fatal(err)
	}
	defer opened.Release()
	counted := answer.Answer{Status: answer.Answered, Language: "en", Access: opened.Runner.Scope.Access,
		Plan: plan.OfQuery(query.Query{Measures: []query.Measure{{Metric: opened.Runner.Scope.Catalog.Metrics[0].Name}}})}
	q, err := opened.Verified.Confirm(w.t.Context(), "the usual figure", counted, opened.Runner.Scope.Today)
	if err != nil {
		w.t.Fatal(err)
	}
	return call{ids: []string{id, q.ID}}
}

func (w *world) lake(*apitest.Client) call {
	return call{ids: []string{w.once("lake", func() string {
		lake := laketest.Sale("acme", "first", 1).Into(w.t, w.Home+"/lake") // It outlasts the row that made it.
		id, err := w.BindLake(w.t.Context(), auth.FirstOrganization, lake, "acme", false)
		if err != nil {
			w.t.Fatal(err)
		}
		return id
	})}}
}

func init() {
	reads := row{least: auth.Viewer,
		request: func(w *world, _ *apitest.Client) call { return call{ids: []string{w.sharedSource()}} }}
	changes := func(body any) row {
		return row{least: auth.Member, request: func(w *world, user *apitest.Client) call {
			return call{ids: []string{w.ownSource(user)}, body: body}
		}}
	}
	changesFile := func(body any) row {
		return row{least: auth.Member, request: func(w *world, user *apitest.Client) call {
			id := w.ownSource(user)
			return call{ids: []string{id, user.Get("/sources/" + id).Field("files.0.id")}, body: body}
		}}
	}
	edits := func(field string, value any) row {
		return row{least: auth.Member, request: func(w *world, user *apitest.Client) call {
			var now struct{ Version int }
			id := w.ownSource(user)
			user.Get("/sources/" + id + "/catalog").OK().Into(&now)
			return call{ids: []string{id}, body: map[string]any{"version": now.Version, field: value}}
		}}
	}
	addRows(map[string]row{
		"list-sources": {least: auth.Viewer}, "add-demo": {least: auth.Member},
		"upload-source": {least: auth.Member, request: func(*world, *apitest.Client) call { return call{body: orders} }},
		"delete-source": {least: auth.Member,
			request: func(w *world, user *apitest.Client) call { return call{ids: []string{w.upload(user)}} }},
		"remove-file": {least: auth.Member, request: func(w *world, user *apitest.Client) call {
			id := w.ownSource(user)
			return call{ids: []string{id, user.Post("/sources/"+id+"/files", apitest.Files{"more.csv": "a,b\n1,2\n"}).Field("files.1.id")}}
		}},
		"get-source": reads, "preview-source": reads, "get-catalog": reads, "get-catalog-yaml": reads, "list-verified": reads,
		"rename-source": changes(map[string]string{"name": "Renamed"}), "share-source": changes(map[string]bool{"everyone": false}),
		"add-files": changes(orders), "retry-import": changes(nil), "revert-source": changes(nil),
		"replace-file": changesFile(orders), "correct-file": changesFile(map[string]string{"decimal": "point"}),
		"edit-catalog": edits("changes", map[string]string{"time_zone": "Asia/Jakarta"}), "set-catalog-yaml": edits("yaml", ""),
		"teach-word":            changes(map[string]string{"kind": "table", "name": "orders", "word": "bookings"}),
		"teach-metric":          changes(map[string]string{"name": "largest", "table": "orders", "expression": "max(amount)"}),
		"import-semantic-model": changes(map[string]string{"text": "semantic_model: [{datasets: [{name: bookings, source: orders}]}]"}),
		"sync-source":           {least: auth.Member, request: (*world).lake},
		"approve-verified":      {least: auth.Admin, request: (*world).verifiedQuestion},
		"remove-verified":       {least: auth.Viewer, request: (*world).verifiedQuestion},
	})
}
