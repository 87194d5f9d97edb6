// Package sources serves uploads, sources and their catalogs.
package sources

import (
	"context"
	"net/http"

	"assay/internal/api/route"
	"assay/internal/app"
	"assay/internal/auth"
	"assay/internal/paging"
	"assay/internal/registry"
)

// Mount adds the routes.
func Mount(r *route.Router, s *app.Server) {
	mountSources(r, s.Sources)
	mountFiles(r, s.Sources)
	mountDatabases(r, s.Sources)
	mountDocuments(r, s.Sources)
	mountCatalog(r, s.Sources)
	mountVerified(r, s.Sources)
}

type detail = route.Body[registry.Detail]

type newName struct {
	Name string `json:"name" maxLength:"100"`
}

type previewRequest struct {
	route.ByID
	registry.PreviewRequest
}

// get adds a route that takes only a source's id.
func get[O any](r *route.Router, op route.Op, call func(context.Context, auth.Caller, string) (O, error)) {
	route.Add(r, op, func(ctx context.Context, caller auth.Caller, in *route.ByID) (*route.Body[O], error) {
		return route.Reply(call(ctx, caller, in.ID))
	})
}

// send adds a route that takes a source's id and a body.
func send[I, O any](r *route.Router, op route.Op, call func(context.Context, auth.Caller, string, I) (O, error)) {
	route.Add(r, op, func(ctx context.Context, caller auth.Caller, in *route.WithBody[I]) (*route.Body[O], error) {
		return route.Reply(call(ctx, caller, in.ID, in.Body))
	})
}

func mountSources(r *route.Router, sources *registry.Registry) {
	route.Add(r, route.Op{ID: "list-sources", Method: http.MethodGet, Path: "/sources", Role: auth.Viewer,
		Summary: "List the sources that you may use, newest first"},
		func(ctx context.Context, caller auth.Caller, in *paging.Request) (*route.Body[paging.Page[registry.Source]], error) {
			return route.Reply(sources.List(ctx, caller, *in))
		})
	route.Add(r, route.Op{ID: "add-demo", Method: http.MethodPost, Path: "/sources/demo", Role: auth.Member,
		Summary: "Add the demo as a source, or find the one that you have"},
		func(ctx context.Context, caller auth.Caller, _ *struct{}) (*detail, error) {
			return route.Reply(sources.AddDemo(ctx, caller))
		})
	get(r, route.Op{ID: "get-source", Method: http.MethodGet, Path: "/sources/{id}", Role: auth.Viewer,
		Summary: "Read a source: its state, its files and what their import decided"}, sources.Get)
	send(r, route.Op{ID: "rename-source", Method: http.MethodPatch, Path: "/sources/{id}", Role: auth.Member,
		Summary: "Rename a source"},
		func(ctx context.Context, caller auth.Caller, id string, in newName) (registry.Detail, error) {
			return sources.Rename(ctx, caller, id, in.Name)
		})
	route.Add(r, route.Op{ID: "delete-source", Method: http.MethodDelete, Path: "/sources/{id}", Role: auth.Member,
		Summary: "Delete a source, with its files and verified questions"},
		func(ctx context.Context, caller auth.Caller, in *route.ByID) (*struct{}, error) {
			return nil, sources.Delete(ctx, caller, in.ID)
		})
	route.Add(r, route.Op{ID: "share-source", Method: http.MethodPut, Path: "/sources/{id}/sharing", Role: auth.Member,
		Summary: "Set who may use a source"},
		func(ctx context.Context, caller auth.Caller, in *route.WithBody[registry.Sharing]) (*struct{}, error) {
			return nil, sources.Share(ctx, caller, in.ID, in.Body)
		})
	route.Add(r, route.Op{ID: "preview-source", Method: http.MethodGet, Path: "/sources/{id}/preview", Role: auth.Viewer,
		Summary: "Read some rows of a table"},
		func(ctx context.Context, caller auth.Caller, in *previewRequest) (*route.Body[registry.Preview], error) {
			return route.Reply(sources.Preview(ctx, caller, in.ID, in.PreviewRequest))
		})
}
