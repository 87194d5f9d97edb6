package api_test

import (
	"net/http"
	"strings"

	"assay/internal/api/apitest"
	"assay/internal/auth"
)

const knownPassword = "four unrelated words"

func init() {
	type body = map[string]any
	sending := func(sent body) func(*world, *apitest.Client) call {
		return func(*world, *apitest.Client) call { return call{body: sent} }
	}
	invitee := func(w *world) body { return body{"email": w.unique("guest") + "@example.com", "role": "member"} }
	invite := func(w *world, admin *apitest.Client) (id, secret string) {
		made := admin.Post("/invitations", invitee(w)).OK()
		_, secret, _ = strings.Cut(made.Field("url"), "#")
		return w.own(made.Field("id")), secret
	}
	addRows(map[string]row{
		"get-sign-in-options":     {},
		"begin-provider-sign-in":  {request: sending(body{}), status: http.StatusConflict},
		"finish-provider-sign-in": {status: http.StatusConflict},
		"sign-in": {request: func(w *world, admin *apitest.Client) call {
			_, secret := invite(w, admin)
			email := admin.Post("/links/describe", body{"secret": secret}).Field("email")
			admin.Post("/links/redeem", body{"secret": secret, "name": "Guest", "password": knownPassword}).OK()
			return call{body: body{"email": email, "password": knownPassword}}
		}},
		"describe-link": {request: func(w *world, admin *apitest.Client) call {
			_, secret := invite(w, admin)
			return call{body: body{"secret": secret}}
		}},
		"redeem-link": {request: func(w *world, admin *apitest.Client) call {
			_, secret := invite(w, admin)
			return call{body: body{"secret": secret, "name": "Guest", "password": knownPassword}}
		}},
		"sign-out":  {least: auth.Viewer, browserOnly: true},
		"get-me":    {least: auth.Viewer},
		"change-me": {least: auth.Viewer, request: sending(body{"language": "en"})},
		// These members have no password to give, and a change would end the sessions of the other rows.
		"change-password": {least: auth.Viewer, browserOnly: true, status: http.StatusBadRequest,
			request: sending(body{"current": "none", "new": knownPassword})},
		"rename-organization": {least: auth.Admin, request: sending(body{"name": "Renamed"})},

		"list-people":  {least: auth.Viewer},
		"list-members": {least: auth.Admin},
		"change-member": {least: auth.Admin, request: func(w *world, _ *apitest.Client) call {
			member := w.Join(auth.FirstOrganization, w.unique("colleague"), auth.Viewer)
			return call{ids: []string{w.own(member.Caller.ID)}, body: body{"role": "member"}}
		}},
		"delete-belongings": {least: auth.Admin, request: func(w *world, _ *apitest.Client) call {
			id := w.own(w.Join(auth.FirstOrganization, w.unique("leaver"), auth.Member).Caller.ID)
			w.as(w.Admin).Do(http.MethodPatch, "/members/"+id, body{"active": false}).OK()
			return call{ids: []string{id}}
		}},
		"list-invitations": {least: auth.Admin},
		"create-invitation": {least: auth.Admin, browserOnly: true,
			request: func(w *world, _ *apitest.Client) call { return call{body: invitee(w)} }},
		"revoke-invitation": {least: auth.Admin, request: func(w *world, admin *apitest.Client) call {
			id, _ := invite(w, admin)
			return call{ids: []string{id}}
		}},
		"list-tokens":  {least: auth.Viewer},
		"create-token": {least: auth.Viewer, request: sending(body{"name": "script"})},
		"revoke-token": {least: auth.Viewer, request: func(_ *world, user *apitest.Client) call {
			return call{ids: []string{user.Post("/tokens", body{"name": "script"}).OK().Field("id")}}
		}},
		"get-model":    {least: auth.Admin},
		"choose-model": {least: auth.Admin, request: sending(body{"provider": ""})},
		"test-model":   {least: auth.Admin, request: sending(body{"provider": ""})},
	})
}
