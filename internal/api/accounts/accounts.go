// Package accounts serves sign-in, members, tokens and the choice of a model.
package accounts

import (
	"assay/internal/api/route"
	"assay/internal/app"
)

// Mount adds the routes.
func Mount(r *route.Router, s *app.Server) {
	mountSignIn(r, s)
	mountProvider(r, s)
	mountProfile(r, s)
	mountMembers(r, s.Accounts)
	mountBelongings(r, s)
	mountInvitations(r, s.Accounts)
	mountTokens(r, s.Accounts)
	mountModel(r, s.ModelChoices)
}

type none = struct{}
