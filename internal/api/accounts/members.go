package accounts

import (
	"context"
	"net/http"

	"assay/internal/api/route"
	"assay/internal/app"
	"assay/internal/auth"
	"assay/internal/paging"
)

type memberChange struct {
	ID   string `path:"id"`
	Body auth.MemberChange
}

// Invitation is a new one.
type Invitation struct {
	auth.Link
	URL string `json:"url" doc:"For the admin to pass on. It is not shown again."`
}

func mountMembers(r *route.Router, accounts *auth.Accounts) {
	route.Add(r, route.Op{ID: "list-people", Method: http.MethodGet, Path: "/people", Role: auth.Viewer,
		Summary: "List the members' names, for sharing and assigning"}, listing(accounts.People))
	route.Add(r, route.Op{ID: "list-members", Method: http.MethodGet, Path: "/members", Role: auth.Admin,
		Summary: "List the members with their roles"}, listing(accounts.Members))
	route.Add(r, route.Op{ID: "change-member", Method: http.MethodPatch, Path: "/members/{id}", Role: auth.Admin,
		Summary: "Change a member's role, deactivate them or reactivate them"},
		func(ctx context.Context, caller auth.Caller, in *memberChange) (*route.Body[auth.Account], error) {
			return route.Reply(accounts.ChangeMember(ctx, caller, in.ID, in.Body))
		})
}

type belongings struct {
	ID     string `path:"id"`
	Shared bool   `query:"shared" doc:"Also delete the sources that they shared by name with members who are active."`
}

func mountBelongings(r *route.Router, s *app.Server) {
	route.Add(r, route.Op{ID: "delete-belongings", Method: http.MethodDelete, Path: "/members/{id}/belongings", Role: auth.Admin,
		Summary: "Delete a deactivated member's private sources and their monitors"},
		func(ctx context.Context, caller auth.Caller, in *belongings) (*route.Body[app.Deleted], error) {
			return route.Reply(s.DeleteBelongings(ctx, caller, in.ID, in.Shared))
		})
}

func mountInvitations(r *route.Router, accounts *auth.Accounts) {
	route.Add(r, route.Op{ID: "list-invitations", Method: http.MethodGet, Path: "/invitations", Role: auth.Admin,
		Summary: "List the open invitations"}, listing(accounts.Invitations))
	// A token's holder could invite themselves, and stay after the token is revoked.
	route.Add(r, route.Op{ID: "create-invitation", Method: http.MethodPost, Path: "/invitations", Role: auth.Admin,
		BrowserOnly: true, Status: http.StatusCreated, Summary: "Make a link by which someone joins"},
		func(ctx context.Context, caller auth.Caller, in *route.Body[auth.Invitee]) (*route.Body[Invitation], error) {
			link, err := accounts.Invite(ctx, caller, in.Body)
			return route.Reply(Invitation{link, route.Origin(ctx) + link.Path}, err)
		})
	route.Add(r, route.Op{ID: "revoke-invitation", Method: http.MethodDelete, Path: "/invitations/{id}", Role: auth.Admin,
		Summary: "Revoke an invitation"}, revoking(accounts.RevokeInvitation))
}

func mountTokens(r *route.Router, accounts *auth.Accounts) {
	route.Add(r, route.Op{ID: "list-tokens", Method: http.MethodGet, Path: "/tokens", Role: auth.Viewer,
		Summary: "List the caller's API tokens, or for an admin everyone's"}, listing(accounts.Tokens))
	route.Add(r, route.Op{ID: "create-token", Method: http.MethodPost, Path: "/tokens", Role: auth.Viewer,
		Status: http.StatusCreated, Summary: "Make an API token, whose secret is shown once"},
		func(ctx context.Context, caller auth.Caller, in *route.Body[auth.TokenRequest]) (*route.Body[auth.Token], error) {
			return route.Reply(accounts.CreateToken(ctx, caller, in.Body))
		})
	route.Add(r, route.Op{ID: "revoke-token", Method: http.MethodDelete, Path: "/tokens/{id}", Role: auth.Viewer,
		Summary: "Revoke an API token"}, revoking(accounts.RevokeToken))
}

func listing[T any](list func(context.Context, auth.Caller, paging.Request) (paging.Page[T], error),
) func(context.Context, auth.Caller, *paging.Request) (*route.Body[paging.Page[T]], error) {
	return func(ctx context.Context, caller auth.Caller, page *paging.Request) (*route.Body[paging.Page[T]], error) {
		return route.Reply(list(ctx, caller, *page))
	}
}

func revoking(revoke func(context.Context, auth.Caller, string) error) func(context.Context, auth.Caller, *route.ByID) (*none, error) {
	return func(ctx context.Context, caller auth.Caller, in *route.ByID) (*none, error) {
		return nil, revoke(ctx, caller, in.ID)
	}
}
