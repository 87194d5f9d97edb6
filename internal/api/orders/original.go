package orders

import (
	"context"
	"io"
	"net/http"

	"assay/internal/api/route"
	"assay/internal/auth"
	"assay/internal/orderdesk/orders"
	"assay/internal/orderdesk/po"
	"assay/internal/paging"
)

// anyFile is a type that no browser shows, whatever a sender put in the file.
const anyFile = "application/octet-stream"

func mountOriginals(r *route.Router, s *orders.Service) {
	route.Add(r, route.Op{ID: "paste-orders", Method: http.MethodPost, Path: "/orders/paste", Role: auth.Member,
		MaxBytes: po.MaxBytes, Summary: "Take in the orders of a text"},
		func(ctx context.Context, caller auth.Caller, in *route.Body[orders.Pasted]) (*route.Body[paging.Page[orders.Receipt]], error) {
			return list(s.Paste(ctx, caller, in.Body))
		})
	route.Add(r, route.Op{ID: "get-order-original", Method: http.MethodGet, Path: "/orders/{id}/original", Role: auth.Viewer,
		Summary: "Get the text that an order was read from, with its values marked"},
		func(ctx context.Context, caller auth.Caller, in *route.ByID) (*route.Body[orders.Original], error) {
			return route.Reply(s.Original(ctx, caller, in.ID))
		})
	route.Add(r, route.Op{ID: "download-order-original", Method: http.MethodGet, Path: "/orders/{id}/original/file",
		Role: auth.Viewer, Summary: "Download the file that an order came in", Produces: map[string]any{anyFile: nil}},
		func(ctx context.Context, caller auth.Caller, in *route.ByID) (*route.Stream, error) {
			name, file, err := s.OriginalFile(ctx, caller, in.ID)
			if err != nil {
				return nil, err
			}
			return route.Download(name, anyFile, func(w io.Writer) error {
				defer file.Close()
				_, err := io.Copy(w, file)
				return err
			}), nil
		})
}
