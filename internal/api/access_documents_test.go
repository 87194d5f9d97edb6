package api_test

import (
	"net/http"

	"assay/internal/api/apitest"
	"assay/internal/auth"
)

func init() {
	reads := row{least: auth.Viewer, request: func(w *world, _ *apitest.Client) call {
		return call{query: "path=terms.md", ids: []string{w.once("documents", func() string {
			admin := w.as(w.Admin)
			id := w.ready(admin, w.own(admin.Post("/sources",
				apitest.Files{"terms.md": "Invoices are due in 30 days."}).OK().Field("id")))
			admin.Do(http.MethodPut, "/sources/"+id+"/sharing", map[string]bool{"everyone": true}).OK()
			return id
		})}}
	}}
	addRows(map[string]row{"list-documents": reads, "get-document-page": reads, "download-document": reads})
}
