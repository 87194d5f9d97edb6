package conversations

import (
	"context"
	"net/http"

	"assay/internal/answer"
	"assay/internal/api/route"
	"assay/internal/auth"
	"assay/internal/conversation"
)

type askInput struct {
	Key  string `header:"Idempotency-Key" maxLength:"200" doc:"A repeat with the same key and body gets the first request's turn."`
	Body conversation.Request
}

func mountAsk(r *route.Router, s *conversation.Service) {
	route.Add(r, route.Op{ID: "ask", Method: http.MethodPost, Path: "/ask", Role: auth.Viewer, Rate: route.Ask,
		WhileViewing: true,
		Summary:      "Answer a question, SQL or a typed query, as a turn of a thread",
		Produces:     map[string]any{"application/json": answer.Answer{}, "text/event-stream": nil}},
		func(ctx context.Context, caller auth.Caller, in *askInput) (*route.Stream, error) {
			in.Body.Key = in.Key
			follow, err := s.Start(ctx, caller, in.Body)
			if err != nil {
				return nil, err
			}
			if route.WantsEvents(ctx) {
				return streamed(ctx, follow), nil
			}
			a, err := follow(ctx, nil)
			status := http.StatusOK
			if a.Error != nil {
				shown := route.Of(ctx).Shown(a.Error)
				status, a.Text = route.StatusOf(a.Error), shown.Problem+" "+shown.Cause
			}
			return route.JSON(status, a), err
		})

	route.Add(r, route.Op{ID: "get-turn", Method: http.MethodGet, Path: "/turns/{id}", Role: auth.Viewer,
		Summary: "Fetch a turn, with its answer once it has one"},
		func(ctx context.Context, caller auth.Caller, in *route.ByID) (*route.Body[conversation.Turn], error) {
			return route.Reply(s.Turn(ctx, caller, in.ID))
		})

	route.Add(r, route.Op{ID: "stop-turn", Method: http.MethodPost, Path: "/turns/{id}/stop", Role: auth.Viewer,
		WhileViewing: true, Summary: "Stop a running turn"},
		func(ctx context.Context, caller auth.Caller, in *route.ByID) (*struct{}, error) {
			return nil, s.Stop(ctx, caller, in.ID)
		})
}

func streamed(ctx context.Context, follow conversation.Follow) *route.Stream {
	return route.Events(func(send func(string, any) error) error {
		a, err := follow(ctx, send)
		switch {
		case err != nil:
			return err
		case a.Error != nil:
			return send("error", a.Error)
		}
		return send("done", a)
	})
}
