// Package oversight serves an admin the audit log, the models' budget, and the deletion of their organization.
package oversight

import (
	"context"
	"net/http"

	"assay/internal/api/route"
	"assay/internal/app"
	"assay/internal/auth"
	"assay/internal/budget"
)

type monthInput struct {
	Month string `query:"month" maxLength:"7" doc:"As YYYY-MM. By default, this one."`
}

// Mount adds the routes.
func Mount(r *route.Router, s *app.Server) {
	mountAuditLog(r, s.AuditLog)
	route.Add(r, route.Op{ID: "get-model-usage", Method: http.MethodGet, Path: "/model/usage", Role: auth.Admin,
		Summary: "Show the tokens that models used in a month, and the limits"},
		func(ctx context.Context, caller auth.Caller, in *monthInput) (*route.Body[budget.Usage], error) {
			return route.Reply(s.Budgets.Usage(ctx, caller, in.Month))
		})
	route.Add(r, route.Op{ID: "set-model-budget", Method: http.MethodPut, Path: "/model/budget", Role: auth.Admin,
		Summary: "Limit the tokens that models may use in a month"},
		func(ctx context.Context, caller auth.Caller, in *route.Body[budget.Limit]) (*route.Body[budget.Usage], error) {
			if err := s.Budgets.SetBudget(ctx, caller, in.Body); err != nil {
				return nil, err
			}
			return route.Reply(s.Budgets.Usage(ctx, caller, ""))
		})
	route.Add(r, route.Op{ID: "delete-organization", Method: http.MethodPost, Path: "/organization/delete", Role: auth.Admin,
		BrowserOnly: true, Rate: route.SignIn, Summary: "Delete the organization and all that it holds, for good"},
		func(ctx context.Context, caller auth.Caller, in *route.Body[auth.Deletion]) (*struct{}, error) {
			if err := s.DeleteOwnOrganization(ctx, caller, route.Cookie(ctx, route.SessionCookie), in.Body); err != nil {
				return nil, err
			}
			route.SetCookie(ctx, route.SessionCookie, "", 0)
			return nil, nil
		})
}
