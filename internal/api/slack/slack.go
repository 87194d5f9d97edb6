// Package slack serves the Slack app's settings, and takes its events.
package slack

import (
	"context"
	"io"
	"net/http"

	"assay/internal/api/route"
	"assay/internal/app"
	"assay/internal/auth"
	"assay/internal/slack"
)

type settings = route.Body[slack.Settings]

// Mount adds the routes.
func Mount(r *route.Router, s *app.Server) {
	admin := func(id, method, path, summary string) route.Op {
		return route.Op{ID: id, Method: method, Path: "/slack" + path, Summary: summary, Role: auth.Admin}
	}
	route.Add(r, admin("get-slack", http.MethodGet, "", "Read the Slack app's settings"),
		func(ctx context.Context, caller auth.Caller, _ *struct{}) (*settings, error) {
			return route.Reply(s.Slack.Settings(ctx, caller))
		})
	route.Add(r, admin("connect-slack", http.MethodPut, "", "Connect a Slack app"),
		func(ctx context.Context, caller auth.Caller, in *route.Body[slack.Credentials]) (*settings, error) {
			return route.Reply(s.Slack.Connect(ctx, caller, in.Body))
		})
	route.Add(r, admin("disconnect-slack", http.MethodDelete, "", "Disconnect the Slack app"),
		func(ctx context.Context, caller auth.Caller, _ *struct{}) (*settings, error) {
			return route.Reply(s.Slack.Disconnect(ctx, caller))
		})
	route.Add(r, admin("allow-slack-channels", http.MethodPut, "/channels", "Say which sources may be answered from in which channels"),
		func(ctx context.Context, caller auth.Caller, in *route.Body[slack.Channels]) (*settings, error) {
			return route.Reply(s.Slack.Allow(ctx, caller, in.Body))
		})
	route.Add(r, route.Op{ID: "receive-slack-event", Method: http.MethodPost, Path: "/slack/events/{id}", Public: true,
		Summary: "Take an event that Slack signed", Upload: "application/json", MaxBytes: 1 << 20},
		func(ctx context.Context, _ auth.Caller, in *route.ByID) (*route.Body[slack.Receipt], error) {
			request := route.Request(ctx)
			body, err := io.ReadAll(request.Body)
			if err != nil {
				return nil, err
			}
			return route.Reply(s.Slack.Receive(ctx, in.ID, request.Header, body))
		})
}
