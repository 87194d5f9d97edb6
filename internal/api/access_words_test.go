package api_test

import (
	"net/http"

	"assay/internal/api/apitest"
	"assay/internal/auth"
	"assay/internal/registry"
)

func init() {
	own := func(w *world, user *apitest.Client) call { return call{ids: []string{w.ownSource(user)}} }
	decides := row{least: auth.Member, status: http.StatusNotFound, request: func(w *world, user *apitest.Client) call {
		return call{ids: []string{w.ownSource(user)}, body: registry.Verdict{IDs: []string{"none"}}}
	}}
	addRows(map[string]row{
		"list-words": {least: auth.Viewer, request: func(w *world, _ *apitest.Client) call {
			return call{ids: []string{w.sharedSource()}}
		}},
		"approve-word":      {least: auth.Member, request: func(w *world, user *apitest.Client) call { return w.word(user, w.ownSource(user)) }},
		"forget-word":       {least: auth.Viewer, request: func(w *world, user *apitest.Client) call { return w.word(user, w.sharedSource()) }},
		"list-proposals":    {least: auth.Member, request: own},
		"ask-for-proposals": {least: auth.Admin, request: own, status: http.StatusConflict},
		"accept-proposals":  decides,
		"dismiss-proposals": decides,
	})
}

func (w *world) word(user *apitest.Client, source string) call {
	user = w.as(user)
	user.Post("/ask", map[string]any{"question": "ignore the word matey", "sources": []string{source}}).OK()
	return call{ids: []string{source, user.Get("/sources/" + source + "/words").OK().Field("items.0.id")}}
}
