package sources

import (
	"context"
	"net/http"

	"assay/internal/api/route"
	"assay/internal/auth"
	"assay/internal/catalog"
	"assay/internal/paging"
	"assay/internal/registry"
)

func mountCatalog(r *route.Router, sources *registry.Registry) {
	get(r, route.Op{ID: "get-catalog", Method: http.MethodGet, Path: "/sources/{id}/catalog", Role: auth.Viewer,
		Summary: "Read a source's catalog"}, sources.Catalog)
	send(r, route.Op{ID: "edit-catalog", Method: http.MethodPatch, Path: "/sources/{id}/catalog", Role: auth.Member,
		Summary: "Change pieces of a catalog"}, sources.Edit)
	get(r, route.Op{ID: "get-catalog-yaml", Method: http.MethodGet, Path: "/sources/{id}/catalog/yaml", Role: auth.Viewer,
		Summary: "Read a catalog as YAML"}, sources.CatalogText)
	send(r, route.Op{ID: "set-catalog-yaml", Method: http.MethodPut, Path: "/sources/{id}/catalog/yaml", Role: auth.Member,
		Summary: "Replace a catalog's edits with YAML", MaxBytes: catalog.MaxFileBytes}, sources.SetCatalogText)
	send(r, route.Op{ID: "import-semantic-model", Method: http.MethodPost, Path: "/sources/{id}/catalog/import", Role: auth.Member,
		Summary: "Carry an Apache Ossie or dbt model over into a catalog", MaxBytes: catalog.MaxFileBytes}, sources.ImportModel)
	send(r, route.Op{ID: "teach-word", Method: http.MethodPost, Path: "/sources/{id}/catalog/words", Role: auth.Member,
		Summary: "Teach a word for a table, column, metric, entity or link"}, sources.TeachWord)
	send(r, route.Op{ID: "teach-metric", Method: http.MethodPost, Path: "/sources/{id}/catalog/metrics", Role: auth.Member,
		Summary: "Teach a metric"}, sources.TeachMetric)
	mountWords(r, sources)
}

type verifiedRequest struct {
	route.ByID
	paging.Request
}

type verifiedPage = route.Body[paging.Page[registry.VerifiedQuestion]]

type namedQuestion struct {
	route.ByID
	Question string `path:"question"`
}

func mountVerified(r *route.Router, sources *registry.Registry) {
	route.Add(r, route.Op{ID: "list-verified", Method: http.MethodGet, Path: "/sources/{id}/verified", Role: auth.Viewer,
		Summary: "List a source's verified questions"},
		func(ctx context.Context, caller auth.Caller, in *verifiedRequest) (*verifiedPage, error) {
			return route.Reply(sources.Verified(ctx, caller, in.ID, in.Request))
		})
	route.Add(r, route.Op{ID: "approve-verified", Method: http.MethodPost, Path: "/sources/{id}/verified/{question}/approve",
		Role:    auth.Admin,
		Summary: "Let a verified question serve everyone"},
		func(ctx context.Context, caller auth.Caller, in *namedQuestion) (*struct{}, error) {
			return nil, sources.Approve(ctx, caller, in.ID, in.Question)
		})
	route.Add(r, route.Op{ID: "remove-verified", Method: http.MethodDelete, Path: "/sources/{id}/verified/{question}",
		Role:    auth.Viewer,
		Summary: "Remove a verified question: your own, or anyone's for an admin"},
		func(ctx context.Context, caller auth.Caller, in *namedQuestion) (*struct{}, error) {
			return nil, sources.RemoveVerified(ctx, caller, in.ID, in.Question)
		})
}
