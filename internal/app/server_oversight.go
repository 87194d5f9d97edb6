package app

import (
	"cmp"
	"context"
	"time"

	"assay/internal/auditlog"
	"assay/internal/auth"
	"assay/internal/budget"
)

type oversightParts struct {
	AuditLog auditlog.Log
	Budgets  *budget.Budgets
}

func (s *Server) wireOversight(context.Context) error {
	s.AuditLog = auditlog.Log{Store: s.store, Now: s.now, Days: cmp.Or(s.Serving.AuditDays, auditlog.DefaultDays)}
	s.Jobs.Every("expire the audit log", time.Hour, s.AuditLog.Expire)
	s.Budgets = &budget.Budgets{Store: s.store, Now: s.now, Log: s.log, Allowance: s.Serving.ModelAllowance}
	return nil
}

// Record adds to the audit log what changes nothing in the store.
func (s *Server) Record(ctx context.Context, who auditlog.Actor, e auditlog.Event) error {
	return auditlog.Note(ctx, s.store, s.now(), who, e)
}

// DeleteOwnOrganization lets an admin who has confirmed it delete all of theirs. Session is the secret of their sign-in.
func (s *Server) DeleteOwnOrganization(ctx context.Context, caller auth.Caller, session string, form auth.Deletion) error {
	if err := s.Accounts.ConfirmDeletion(ctx, caller, session, form); err != nil {
		return err
	}
	return s.deleteOrganization(ctx, caller.Organization, caller.ID)
}

// DeleteOrganization is for the operator, who confirms it by its name.
func (s *Server) DeleteOrganization(ctx context.Context, id, name string) error {
	if err := s.Accounts.ConfirmName(ctx, id, name); err != nil {
		return err
	}
	return s.deleteOrganization(ctx, id, auth.CommandLineMember)
}

// deleteOrganization tells the server's log, since the audit log goes too.
func (s *Server) deleteOrganization(ctx context.Context, id, by string) error {
	err := s.Sources.DeleteOrganization(ctx, id)
	if err == nil {
		s.log.WarnContext(ctx, "An organization was deleted.", "organization", id, "member", by)
	}
	return err
}
