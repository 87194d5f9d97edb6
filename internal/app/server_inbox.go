package app

import (
	"context"

	"assay/internal/notify"
	"assay/internal/orderdesk/inbox"
)

type inboxParts struct {
	Notify *notify.Service
	Inbox  *inbox.Service
}

// wireNotices comes before the features that send notices.
func (s *Server) wireNotices(context.Context) (err error) {
	s.Notify, err = notify.New(notify.Config{Store: s.store, Jobs: s.Jobs, Secrets: s.Secrets, Egress: s.Egress,
		Mail: s.Serving.Mail, URL: s.Serving.URL, Grants: s.Workspaces.Grants, Now: s.now})
	s.Sources.OnDelete(notify.ForgetSource)
	return err
}

func (s *Server) wireInbox(context.Context) error {
	s.Inbox = inbox.New(inbox.Config{Store: s.store, Jobs: s.Jobs, People: s.Accounts, Workspaces: s.Workspaces,
		Conversations: s.Conversations, Notify: s.Notify, Switches: s.Switches, Now: s.now})
	s.Sources.OnDelete(inbox.ForgetSource)
	return nil
}
