// Package policies serves the access policies, members' attributes, and viewing Assay as a member.
package policies

import (
	"context"
	"net/http"

	"assay/internal/api/route"
	"assay/internal/app"
	"assay/internal/auth"
	"assay/internal/paging"
	"assay/internal/policy"
)

func admin(id, method, path, summary string) route.Op {
	return route.Op{ID: id, Method: method, Path: path, Summary: summary, Role: auth.Admin}
}

// Mount adds the routes.
func Mount(r *route.Router, s *app.Server) {
	route.Add(r, admin("list-policies", http.MethodGet, "/policies", "List the access policies, each checked against its source"),
		func(ctx context.Context, caller auth.Caller, page *paging.Request) (*route.Body[paging.Page[policy.Policy]], error) {
			return route.Reply(s.Policies.List(ctx, caller, *page))
		})
	create := admin("create-policy", http.MethodPost, "/policies", "Give a source, or part of it, to roles, groups or members")
	create.Status = http.StatusCreated
	route.Add(r, create, func(ctx context.Context, caller auth.Caller,
		in *route.Body[policy.Terms]) (*route.Body[policy.Policy], error) {
		return route.Reply(s.Policies.Create(ctx, caller, in.Body))
	})
	route.Add(r, admin("change-policy", http.MethodPut, "/policies/{id}", "Replace a policy's terms"),
		func(ctx context.Context, caller auth.Caller, in *route.WithBody[policy.Change]) (*route.Body[policy.Policy], error) {
			return route.Reply(s.Policies.Update(ctx, caller, in.ID, in.Body))
		})
	route.Add(r, admin("delete-policy", http.MethodDelete, "/policies/{id}", "Delete a policy"),
		func(ctx context.Context, caller auth.Caller, in *route.ByID) (*struct{}, error) {
			return nil, s.Policies.Delete(ctx, caller, in.ID)
		})

	route.Add(r, admin("get-member-access", http.MethodGet, "/members/{id}/access",
		"Read a member's groups, attributes and policies"),
		func(ctx context.Context, caller auth.Caller, in *route.ByID) (*route.Body[policy.Standing], error) {
			return route.Reply(s.Policies.Standing(ctx, caller, in.ID))
		})
	route.Add(r, admin("set-member-attributes", http.MethodPut, "/members/{id}/attributes", "Replace a member's attributes"),
		func(ctx context.Context, caller auth.Caller, in *route.WithBody[policy.Attributes]) (*route.Body[policy.Standing],
			error) {
			return route.Reply(s.Policies.SetAttributes(ctx, caller, in.ID, in.Body))
		})
	mountViewing(r, s.Accounts)
}

func mountViewing(r *route.Router, accounts *auth.Accounts) {
	begin := admin("view-as-member", http.MethodPost, "/members/{id}/view",
		"View Assay with a member's role and data, in this browser")
	begin.BrowserOnly = true
	route.Add(r, begin, func(ctx context.Context, caller auth.Caller, in *route.ByID) (*struct{}, error) {
		secret := route.Cookie(ctx, route.SessionCookie)
		// The demo's visitor has no session to keep the view in.
		if _, err := accounts.BySession(ctx, secret); err != nil {
			session, err := accounts.StartSession(ctx, caller)
			if err != nil {
				return nil, err
			}
			secret = session.Secret
			route.SetCookie(ctx, route.SessionCookie, secret, auth.SessionLife)
		}
		return nil, accounts.View(ctx, caller, secret, in.ID)
	})
	route.Add(r, route.Op{ID: "end-view", Method: http.MethodDelete, Path: "/me/view", Role: auth.Viewer, BrowserOnly: true,
		WhileViewing: true, Summary: "Stop viewing Assay as a member"},
		func(ctx context.Context, caller auth.Caller, _ *struct{}) (*struct{}, error) {
			return nil, accounts.EndView(ctx, caller, route.Cookie(ctx, route.SessionCookie))
		})
}
