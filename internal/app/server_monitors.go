package app

import (
	"context"

	"assay/internal/auth"
	"assay/internal/monitor"
	"assay/internal/orderdesk/audits"
	"assay/internal/plan"
	"assay/internal/workspace"
)

type monitorParts struct {
	Monitors *monitor.Service
	Audits   *audits.Service
}

func (s *Server) wireMonitors(context.Context) error {
	s.Monitors = monitor.New(monitor.Config{Store: s.store, Jobs: s.Jobs, Workspaces: s.Workspaces, Conversations: s.Conversations,
		People: s.Accounts, Notify: s.Notify, Analyses: s.Analyses, Log: s.log, Now: s.now, IsUploadBefore: s.Sources.IsUploadBefore})
	s.Sources.OnDelete(s.Monitors.ForgetSource)
	s.Sources.OnDocumentGone(monitor.ForgetQuotes)
	s.Audits = audits.New(audits.Config{Store: s.store, Jobs: s.Jobs, Sources: s.Sources, Monitors: s.Monitors,
		Switches: s.Switches})
	s.addDeskTools(func(caller auth.Caller, _ workspace.Part) map[string]plan.Tool {
		return s.Audits.Tools(caller.Organization)
	})
	return nil
}
