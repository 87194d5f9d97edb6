package accounts

import (
	"cmp"
	"context"
	"net/http"

	"assay/internal/api/route"
	"assay/internal/app"
	"assay/internal/auth"
)

// LinkSecret travels in a body, where no log holds it.
type LinkSecret struct {
	Secret string `json:"secret" doc:"What follows # in the link."`
}

func mountSignIn(r *route.Router, s *app.Server) {
	route.Add(r, route.Op{ID: "sign-in", Method: http.MethodPost, Path: "/sign-in", Public: true, Rate: route.SignIn,
		Summary: "Sign in with a password"},
		func(ctx context.Context, _ auth.Caller, in *route.Body[auth.Credentials]) (*none, error) {
			session, err := s.Accounts.SignIn(ctx, in.Body)
			return nil, keep(ctx, session, err)
		})
	route.Add(r, route.Op{ID: "sign-out", Method: http.MethodPost, Path: "/sign-out", Role: auth.Viewer, BrowserOnly: true,
		WhileViewing: true, Summary: "End this browser's sign-in"},
		func(ctx context.Context, _ auth.Caller, _ *none) (*none, error) {
			if err := s.Accounts.SignOut(ctx, route.Cookie(ctx, route.SessionCookie)); err != nil {
				return nil, err
			}
			route.SetCookie(ctx, route.SessionCookie, "", 0)
			return nil, nil
		})
	route.Add(r, route.Op{ID: "describe-link", Method: http.MethodPost, Path: "/links/describe", Public: true, Rate: route.SignIn,
		Summary: "Say what a one-time link is for, and leave it unused"},
		func(ctx context.Context, _ auth.Caller, in *route.Body[LinkSecret]) (*route.Body[auth.Welcome], error) {
			return route.Reply(s.Accounts.Welcome(ctx, in.Body.Secret))
		})
	route.Add(r, route.Op{ID: "redeem-link", Method: http.MethodPost, Path: "/links/redeem", Public: true, Rate: route.SignIn,
		Summary: "Set up an organization, accept an invitation or reset a password, and sign in"},
		func(ctx context.Context, stranger auth.Caller, in *route.Body[auth.Redemption]) (*none, error) {
			in.Body.Language = cmp.Or(in.Body.Language, stranger.Language)
			session, err := s.Accounts.Redeem(ctx, in.Body)
			return nil, keep(ctx, session, err)
		})
}

// keep hands a new session to the browser, or passes on why there is none.
func keep(ctx context.Context, session auth.Session, err error) error {
	if err == nil {
		route.Of(ctx).Caller = session.Member // the request's log entry says who signed in
		route.SetCookie(ctx, route.SessionCookie, session.Secret, auth.SessionLife)
	}
	return err
}
