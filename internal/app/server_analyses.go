package app

import (
	"context"

	"assay/internal/analysis"
)

type analysisParts struct {
	Analyses *analysis.Service
}

func (s *Server) wireAnalyses(context.Context) error {
	s.Analyses = analysis.New(analysis.Config{Store: s.store, Workspaces: s.Workspaces, Conversations: s.Conversations,
		People: s.Accounts, Jobs: s.Jobs, Log: s.log, Now: s.now})
	s.Sources.OnDelete(analysis.ForgetSource)
	s.Sources.OnDocumentGone(analysis.ForgetQuotes)
	return nil
}
