package auth

import (
	"context"
	"database/sql"

	"assay/internal/auditlog"
	"assay/internal/problem"
	"assay/internal/store"
)

// ResetLink returns the path of a link that sets a member's password, and ends their earlier ones.
// The organization may be empty unless the address is a member of several.
func (a *Accounts) ResetLink(ctx context.Context, organization, email string) (string, error) {
	account, err := a.byEmail(ctx, organization, email)
	if err != nil {
		return "", err
	}
	var made Link
	err = a.changeAs(ctx, account.caller(), Viewer, func(tx *sql.Tx) error {
		if err := executeAll(ctx, tx, account.ID, endResets); err != nil {
			return err
		}
		made, err = a.issue(ctx, tx, Link{Purpose: ToReset, Email: account.Email, Role: account.Role,
			organization: account.organization, member: account.ID})
		if err != nil {
			return err
		}
		return a.record(ctx, tx, Caller{Organization: account.organization},
			auditlog.Event{Action: auditlog.ResetLinkMade, Target: account.ID, Subject: account.Email})
	})
	return made.Path, err
}

// reset also forgets who the identity provider said they are, which is the way back in when that changed.
func (a *Accounts) reset(ctx context.Context, link Link, password string) (Session, error) {
	account, err := a.account(ctx, link.organization, link.member)
	if err != nil {
		return Session{}, err
	}
	hash, err := hashPassword(ctx, password, account.Email)
	if err != nil {
		return Session{}, err
	}
	return a.enter(ctx, account, byLink, func(tx *sql.Tx) error {
		if err := spend(ctx, tx, link); err != nil {
			return err
		}
		if _, err := tx.ExecContext(ctx, "DELETE FROM password_attempts WHERE digest = $1", digest(account.Email)); err != nil {
			return err
		}
		if err := bind(ctx, tx, account, Identity{}); err != nil {
			return err
		}
		return a.setPassword(ctx, tx, account, hash)
	})
}

// byEmail is for the operator, who may know which addresses are members.
func (a *Accounts) byEmail(ctx context.Context, organization, email string) (Account, error) {
	email, err := cleanEmail(email)
	if err != nil {
		return Account{}, err
	}
	found, err := store.Rows(ctx, a.store, (*Account).fields, selectAccounts+"WHERE m.email = $1 AND $2 IN ('', m.organization)",
		email, organization)
	if len(found) > 1 {
		return Account{}, refused(problem.Usage, "The member is not clear.", "The address is a member of several organizations.",
			"Add --organization with an id from `assay organization list`.")
	}
	return first(found, err, refused(problem.NotFound, "The member was not found.", "No member has that e-mail address.",
		"Check the address, and that ASSAY_HOME is the server's."))
}
