// Package orders serves purchase orders, their checks and their submission.
package orders

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"

	"assay/internal/api/route"
	"assay/internal/app"
	"assay/internal/auth"
	"assay/internal/orderdesk/orders"
	"assay/internal/orderdesk/po"
	"assay/internal/orderdesk/po/intake"
	"assay/internal/paging"
	"assay/internal/problem"
)

// formBytes is room for a form's own headers and boundaries.
const formBytes = 64 << 10

type arrivalRequest struct {
	Key  string `header:"Idempotency-Key" maxLength:"200" doc:"Stands in for external_id."`
	Body orders.Arrival
}

type uploadRequest struct {
	Source string `query:"source" maxLength:"200" doc:"By default, the caller's one source with a distributor's tables."`
}

type order = route.Body[orders.Order]

// Mount adds the routes.
func Mount(r *route.Router, s *app.Server) {
	mountOrders(r, s.Orders)
	mountOriginals(r, s.Orders)
	mountReview(r, s.Orders)
	mountSubmission(r, s.Orders)
	mountSettings(r, s.Orders)
}

func mountOrders(r *route.Router, s *orders.Service) {
	route.Add(r, route.Op{ID: "list-orders", Method: http.MethodGet, Path: "/orders", Role: auth.Viewer, Summary: "List orders"},
		func(ctx context.Context, caller auth.Caller, in *orders.Filter) (*route.Body[paging.Page[orders.Summary]], error) {
			return route.Reply(s.List(ctx, caller, *in))
		})
	route.Add(r, route.Op{ID: "receive-order", Method: http.MethodPost, Path: "/orders", Role: auth.Member, MaxBytes: po.MaxBytes,
		Summary: "Create an order, or find or update the one that it repeats"},
		func(ctx context.Context, caller auth.Caller, in *arrivalRequest) (*route.Body[orders.Receipt], error) {
			in.Body.ExternalID = cmp.Or(in.Body.ExternalID, in.Key)
			return route.Reply(s.Receive(ctx, caller, in.Body))
		})
	route.Add(r, route.Op{ID: "upload-orders", Method: http.MethodPost, Path: "/orders/upload", Role: auth.Member,
		Upload: "multipart/form-data", MaxBytes: intake.MaxBytes + formBytes,
		Summary: "Take in the orders of one file: a PDF, a mail, a document, text, a sheet or JSON"},
		func(ctx context.Context, caller auth.Caller, in *uploadRequest) (*route.Body[paging.Page[orders.Receipt]], error) {
			name, file, err := onlyFile(route.Request(ctx))
			if err != nil {
				return nil, err
			}
			return list(s.Upload(ctx, caller, in.Source, name, file))
		})
	route.Add(r, route.Op{ID: "get-order", Method: http.MethodGet, Path: "/orders/{id}", Role: auth.Viewer, Summary: "Get an order"},
		func(ctx context.Context, caller auth.Caller, in *route.ByID) (*order, error) {
			return route.Reply(s.Get(ctx, caller, in.ID))
		})
	route.Add(r, route.Op{ID: "delete-order", Method: http.MethodDelete, Path: "/orders/{id}", Role: auth.Member,
		Summary: "Delete an order that has not been submitted"},
		func(ctx context.Context, caller auth.Caller, in *route.ByID) (*struct{}, error) {
			return nil, s.Delete(ctx, caller, in.ID)
		})
}

func list[T any](items []T, err error) (*route.Body[paging.Page[T]], error) {
	return route.Reply(paging.Page[T]{Items: append([]T{}, items...)}, err)
}

// onlyFile refuses a second file, whose orders would otherwise be lost unnoticed.
func onlyFile(r *http.Request) (name string, file io.Reader, err error) {
	// The route's limit keeps the whole form in memory.
	if err = r.ParseMultipartForm(2 * intake.MaxBytes); err == nil {
		count := 0
		for _, files := range r.MultipartForm.File {
			count, name = count+len(files), files[0].Filename
			file, err = files[0].Open()
		}
		if count != 1 {
			err = errors.New("not one file")
		}
	}
	if err != nil {
		return "", nil, problem.New("The upload could not be read.", "It is not a multipart/form-data form with exactly one file.",
			"Send one file at a time, as `curl -F file=@order.csv` does.").OfKind(problem.Usage).See("docs/orders.md").Because(err)
	}
	return name, file, nil
}
