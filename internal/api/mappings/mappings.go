// Package mappings serves the mapping of a source onto the order desk's tables.
package mappings

import (
	"cmp"
	"context"
	"net/http"

	"assay/internal/api/route"
	"assay/internal/app"
	"assay/internal/auth"
	"assay/internal/catalog"
	"assay/internal/locale"
	"assay/internal/orderdesk/mapping"
	"assay/internal/registry"
	"assay/internal/workspace"
)

type start struct {
	mapping.Draft
	Version int64 `json:"version" doc:"The catalog's. Send it back to save."`
}

type trial struct {
	Mapping []catalog.Mapping `json:"mapping" maxItems:"12"`
}

// Mount adds the routes.
func Mount(r *route.Router, s *app.Server) {
	route.Add(r, route.Op{ID: "get-mapping", Method: http.MethodGet, Path: "/sources/{id}/mapping", Role: auth.Member,
		Summary: "Read a source's mapping, and the one that Assay proposes"},
		func(ctx context.Context, caller auth.Caller, in *route.ByID) (*route.Body[start], error) {
			var out start
			err := s.Sources.Examine(ctx, caller, in.ID, func(h workspace.Handle, version int64) (err error) {
				out.Version = version
				out.Draft, err = mapping.Start(ctx, h)
				return err
			})
			return route.Reply(out, err)
		})
	route.Add(r, route.Op{ID: "review-mapping", Method: http.MethodPost, Path: "/sources/{id}/mapping/review", Role: auth.Member,
		Summary: "Check and preview a mapping without saving it", Rate: route.Ask},
		func(ctx context.Context, caller auth.Caller, in *route.WithBody[trial]) (*route.Body[mapping.Review], error) {
			var out mapping.Review
			err := s.Sources.Examine(ctx, caller, in.ID, func(h workspace.Handle, _ int64) (err error) {
				out, err = mapping.Check(ctx, h, in.Body.Mapping, cmp.Or(caller.Language, locale.English))
				return err
			})
			return route.Reply(out, err)
		})
	route.Add(r, route.Op{ID: "set-mapping", Method: http.MethodPut, Path: "/sources/{id}/mapping", Role: auth.Member,
		Summary: "Replace a source's mapping"},
		func(ctx context.Context, caller auth.Caller, in *route.WithBody[registry.Mapping],
		) (*route.Body[registry.Catalog], error) {
			return route.Reply(s.Sources.SetMapping(ctx, caller, in.ID, in.Body))
		})
}
