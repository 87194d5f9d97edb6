package app

import (
	"context"

	"assay/internal/auth"
	"assay/internal/conversation"
	"assay/internal/insight"
	"assay/internal/registry"
)

type conversationParts struct {
	Conversations *conversation.Service
	Insights      *insight.Boards
}

func (s *Server) wireConversations(context.Context) error {
	s.Conversations = conversation.New(conversation.Config{Store: s.store, Workspaces: s.Workspaces, People: s.Accounts,
		Trace: s.tracer.Turn, Log: s.log, Now: s.now,
		ShareSource: func(ctx context.Context, caller auth.Caller, source string, with conversation.Audience) error {
			return s.Sources.ShareAlso(ctx, caller, source, registry.Sharing{Everyone: with.Organization, Members: with.Members})
		}})
	s.Sources.OnDelete(conversation.ForgetSource)
	s.Sources.OnDocumentGone(conversation.ForgetQuotes)
	s.onStop(s.Conversations.Close)
	s.Insights = &insight.Boards{Store: s.store, Conversations: s.Conversations}
	return nil
}
