package sources

import (
	"context"
	"net/http"

	"assay/internal/api/route"
	"assay/internal/auth"
	"assay/internal/paging"
	"assay/internal/planner/teach"
	"assay/internal/registry"
)

type wordsRequest struct {
	route.ByID
	paging.Request
}

type namedWord struct {
	route.ByID
	Word string `path:"word"`
}

func mountWords(r *route.Router, sources *registry.Registry) {
	route.Add(r, route.Op{ID: "list-words", Method: http.MethodGet, Path: "/sources/{id}/words", Role: auth.Viewer,
		Summary: "List the words that members taught a source"},
		func(ctx context.Context, caller auth.Caller, in *wordsRequest) (*route.Body[paging.Page[teach.Word]], error) {
			return route.Reply(sources.Words(ctx, caller, in.ID, in.Request))
		})
	route.Add(r, route.Op{ID: "approve-word", Method: http.MethodPost, Path: "/sources/{id}/words/{word}/approve", Role: auth.Member,
		Summary: "Let a taught word serve everyone"},
		func(ctx context.Context, caller auth.Caller, in *namedWord) (*struct{}, error) {
			return nil, sources.ApproveWord(ctx, caller, in.ID, in.Word)
		})
	route.Add(r, route.Op{ID: "forget-word", Method: http.MethodDelete, Path: "/sources/{id}/words/{word}", Role: auth.Viewer,
		Summary: "Forget a taught word: your own, or anyone's if you may edit the source"},
		func(ctx context.Context, caller auth.Caller, in *namedWord) (*struct{}, error) {
			return nil, sources.ForgetWord(ctx, caller, in.ID, in.Word)
		})

	get(r, route.Op{ID: "list-proposals", Method: http.MethodGet, Path: "/sources/{id}/proposals", Role: auth.Member,
		Summary: "Read what a model proposed for a catalog"}, sources.Proposals)
	get(r, route.Op{ID: "ask-for-proposals", Method: http.MethodPost, Path: "/sources/{id}/proposals", Role: auth.Admin,
		Summary: "Have the model propose synonyms, descriptions and metrics again"}, sources.Propose)
	send(r, route.Op{ID: "accept-proposals", Method: http.MethodPost, Path: "/sources/{id}/proposals/accept", Role: auth.Member,
		Summary: "Add proposals to the catalog"}, sources.AcceptProposals)
	send(r, route.Op{ID: "dismiss-proposals", Method: http.MethodPost, Path: "/sources/{id}/proposals/dismiss", Role: auth.Member,
		Summary: "Dismiss proposals"}, sources.DismissProposals)
}
