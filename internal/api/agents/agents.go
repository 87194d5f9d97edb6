// Package agents serves the Model Context Protocol.
package agents

import (
	"context"
	"net/http"

	"assay/internal/api/route"
	"assay/internal/app"
	"assay/internal/auth"
	"assay/internal/mcp"
	"assay/internal/orderdesk/po"
)

// Mount adds the one route.
func Mount(r *route.Router, s *app.Server) {
	route.Add(r, route.Op{ID: "mcp", Method: http.MethodPost, Path: "/mcp", Role: auth.Viewer, Rate: route.Ask,
		Summary: "Take a message of the Model Context Protocol", Upload: "application/json", MaxBytes: po.MaxBytes,
		Produces: map[string]any{"application/json": map[string]any{}}},
		func(ctx context.Context, caller auth.Caller, _ *struct{}) (*route.Stream, error) {
			x := route.Of(ctx)
			return route.Handled(mcp.Handler(s, caller, x.Client.String(), x.Reported)), nil
		})
}
