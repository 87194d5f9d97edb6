package app

import (
	"context"

	"assay/internal/slack"
)

type slackParts struct {
	Slack *slack.Service
}

func (s *Server) wireSlack(context.Context) error {
	s.Slack = slack.New(slack.Config{Store: s.store, Jobs: s.Jobs, Secrets: s.Secrets, People: s.Accounts, Workspaces: s.Workspaces,
		Conversations: s.Conversations, HTTP: s.Egress.Client(), URL: s.Serving.URL, API: s.Serving.SlackAPI, Now: s.now})
	return nil
}
