package orders

import (
	"context"
	"net/http"

	"assay/internal/answer"
	"assay/internal/api/route"
	"assay/internal/auth"
	"assay/internal/orderdesk/finder"
	"assay/internal/orderdesk/orders"
	"assay/internal/paging"
)

type checksRequest struct {
	route.ByID
	Only []string `query:"only" enum:"past_prices,our_pricing,stock,credit" maxItems:"4" doc:"By default, all four."`
}

type checkRequest struct {
	route.ByID
	Check string `path:"check" enum:"past_prices,our_pricing,stock,credit"`
}

type searchRequest struct {
	route.ByID
	Text string `query:"q" maxLength:"200"`
}

type historyRequest struct {
	route.ByID
	paging.Request
}

func mountReview(r *route.Router, s *orders.Service) {
	reads := func(id, path, summary string) route.Op {
		return route.Op{ID: id, Method: http.MethodGet, Path: "/orders/{id}" + path, Role: auth.Viewer, Summary: summary}
	}
	route.Add(r, route.Op{ID: "edit-order", Method: http.MethodPatch, Path: "/orders/{id}", Role: auth.Member,
		Summary: "Match an order's customer and items, correct its lines, and confirm it"},
		func(ctx context.Context, caller auth.Caller, in *route.WithBody[orders.Edit]) (*order, error) {
			return route.Reply(s.Edit(ctx, caller, in.ID, in.Body))
		})
	route.Add(r, reads("run-order-checks", "/checks", "Run an order's checks at once"),
		func(ctx context.Context, caller auth.Caller, in *checksRequest) (*route.Body[orders.Checks], error) {
			return route.Reply(s.Checks(ctx, caller, in.ID, in.Only))
		})
	route.Add(r, reads("run-order-check", "/checks/{check}", "Run one check, and get its whole answer"),
		func(ctx context.Context, caller auth.Caller, in *checkRequest) (*route.Body[answer.Answer], error) {
			a, err := s.Check(ctx, caller, in.ID, in.Check)
			if err == nil && a.Error != nil {
				return nil, a.Error
			}
			return route.Reply(a, err)
		})
	route.Add(r, reads("suggest-order-matches", "/suggestions", "Suggest matches for what is unmatched"),
		func(ctx context.Context, caller auth.Caller, in *route.ByID) (*route.Body[orders.Suggestions], error) {
			return route.Reply(s.Suggest(ctx, caller, in.ID))
		})
	route.Add(r, reads("find-order-customers", "/customers", "Search the customers of an order's source"),
		func(ctx context.Context, caller auth.Caller, in *searchRequest) (*route.Body[paging.Page[finder.Entry]], error) {
			return list(s.FindCustomers(ctx, caller, in.ID, in.Text))
		})
	route.Add(r, reads("find-order-items", "/items", "Search the items of an order's source"),
		func(ctx context.Context, caller auth.Caller, in *searchRequest) (*route.Body[paging.Page[finder.Entry]], error) {
			return list(s.FindItems(ctx, caller, in.ID, in.Text))
		})
	route.Add(r, reads("list-order-events", "/events", "List what was done to an order"),
		func(ctx context.Context, caller auth.Caller, in *historyRequest) (*route.Body[paging.Page[orders.Event]], error) {
			return route.Reply(s.History(ctx, caller, in.ID, in.Request))
		})
}
