package auth

import (
	"context"
	"database/sql"
	"errors"

	"assay/internal/auditlog"
	"assay/internal/problem"
	"assay/internal/store"
)

// Actor is the caller as the audit log names them.
func (c Caller) Actor() auditlog.Actor {
	return auditlog.Actor{Organization: c.Organization, ID: c.ID, Name: c.Name, Token: c.token, As: c.Viewing.Name}
}

func (a *Accounts) record(ctx context.Context, tx *sql.Tx, who Caller, e auditlog.Event) error {
	return auditlog.Record(ctx, tx, a.now(), who.Actor(), e)
}

// The ways to prove who one is, as the audit log names them.
const (
	byPassword = "password"
	byProvider = "provider"
	byLink     = "link"
	byOperator = "operator"
)

// noteRefusal records a failed sign-in wherever its address is a member's, and passes on the error. Any other address goes to
// the first organization, and is named only if there is no second, since it may be a slip of another's member.
func (a *Accounts) noteRefusal(ctx context.Context, email, method string, failure error) error {
	p, isWorded := errors.AsType[*problem.Error](failure)
	if !isWorded || p.Kind == problem.Failed {
		return failure
	}
	ctx = context.WithoutCancel(ctx) // A guess counts even if its sender does not wait.
	err := a.store.Write(ctx, func(tx *sql.Tx) error {
		event := auditlog.Event{Action: auditlog.SignInFailed, Subject: email, Details: auditlog.Details{"method": method}}
		if p.Kind == problem.TooFast {
			event.Details["locked"] = "true"
		}
		named, err := store.Collect(ctx, tx, (*Account).fields, selectAccounts+"WHERE m.email = $1 AND m.email <> ''", email)
		if err == nil && len(named) == 0 {
			var others int
			if others, err = count(ctx, tx, "organizations WHERE id <> $1", FirstOrganization); others > 0 {
				event.Subject = ""
			}
			named = []Account{{organization: FirstOrganization}}
		}
		for i := 0; err == nil && i < len(named); i++ {
			event.Target = named[i].ID
			err = a.record(ctx, tx, Caller{Organization: named[i].organization}, event)
		}
		return err
	})
	if err != nil {
		a.log.ErrorContext(ctx, "A failed sign-in was not recorded.", "cause", err)
	}
	return failure
}

// revoke runs a statement that deletes one thing and returns its id and name, and records that.
func (a *Accounts) revoke(ctx context.Context, tx *sql.Tx, caller Caller, action auditlog.Action, absent error,
	statement string, args ...any) error {
	found, err := store.Collect(ctx, tx, func(e *auditlog.Event) []any { return []any{&e.Target, &e.Subject} }, statement, args...)
	event, err := first(found, err, absent)
	if event.Action = action; err != nil {
		return err
	}
	return a.record(ctx, tx, caller, event)
}
