package api_test

import (
	"assay/internal/api/apitest"
	"assay/internal/auth"
)

// terms are about a source of their own, since a policy takes a source from those that it does not name.
func (w *world) terms() map[string]any {
	source := w.once("governed source", func() string {
		return w.as(w.Admin).Upload(apitest.Files{"pay.csv": "team,pay\nA,1\nB,2\n"})
	})
	return map[string]any{"name": w.unique("policy"), "source_id": source, "groups": []string{"auditors"}}
}

func init() {
	policy := func(w *world, admin *apitest.Client) []string {
		return []string{w.own(admin.Post("/policies", w.terms()).OK().Field("id"))}
	}
	ofMember := func(body any) func(*world, *apitest.Client) call {
		return func(w *world, _ *apitest.Client) call { return call{ids: []string{w.Member.Caller.ID}, body: body} }
	}
	addRows(map[string]row{
		"list-policies": {least: auth.Admin},
		"create-policy": {least: auth.Admin, request: func(w *world,
			_ *apitest.Client) call {
			return call{body: w.terms(), namesIDs: true}
		}},
		"change-policy": {least: auth.Admin, request: func(w *world, admin *apitest.Client) call {
			change := w.terms()
			change["version"] = 1
			return call{ids: policy(w, admin), body: change}
		}},
		"delete-policy": {least: auth.Admin, request: func(w *world,
			admin *apitest.Client) call {
			return call{ids: policy(w, admin)}
		}},
		"get-member-access":     {least: auth.Admin, request: ofMember(nil)},
		"set-member-attributes": {least: auth.Admin, request: ofMember(`{"attributes": {"region": ["West"]}}`)},
		"view-as-member":        {least: auth.Admin, browserOnly: true, request: ofMember(nil)},
		"end-view":              {least: auth.Viewer, browserOnly: true},
	})
}
