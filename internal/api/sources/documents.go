package sources

import (
	"context"
	"io"
	"net/http"
	"path"

	"assay/internal/api/route"
	"assay/internal/auth"
	"assay/internal/registry"
)

// NamedDocument is a request about one document of a source.
type NamedDocument struct {
	route.ByID
	Path string `query:"path" required:"true" maxLength:"4096" doc:"As a citation or the list of documents gives it."`
}

type pageRequest struct {
	NamedDocument
	Page int `query:"page" minimum:"1" default:"1"`
}

func mountDocuments(r *route.Router, sources *registry.Registry) {
	get(r, route.Op{ID: "list-documents", Method: http.MethodGet, Path: "/sources/{id}/documents", Role: auth.Viewer,
		Summary: "List a source's documents, and say which could not be read"}, sources.Documents)
	route.Add(r, route.Op{ID: "get-document-page", Method: http.MethodGet, Path: "/sources/{id}/documents/page",
		Role:    auth.Viewer,
		Summary: "Read a page of a document"},
		func(ctx context.Context, caller auth.Caller, in *pageRequest) (*route.Body[registry.Page], error) {
			return route.Reply(sources.Page(ctx, caller, in.ID, in.Path, in.Page))
		})
	// A browser must never show an uploaded page as one of Assay's own.
	const opaque = "application/octet-stream"
	route.Add(r, route.Op{ID: "download-document", Method: http.MethodGet, Path: "/sources/{id}/documents/file",
		Role:    auth.Viewer,
		Summary: "Download a document's file", Produces: map[string]any{opaque: nil}},
		func(ctx context.Context, caller auth.Caller, in *NamedDocument) (*route.Stream, error) {
			file, err := sources.Original(ctx, caller, in.ID, in.Path)
			if err != nil {
				return nil, err
			}
			return route.Download(path.Base(in.Path), opaque, func(w io.Writer) error {
				defer file.Close()
				_, err := io.Copy(w, file)
				return err
			}), nil
		})
}
