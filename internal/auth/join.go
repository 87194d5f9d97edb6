package auth

import (
	"context"
	"database/sql"

	"assay/internal/auditlog"
	"assay/internal/locale"
	"assay/internal/problem"
)

// Welcome is what the holder of a link is shown before they use it.
type Welcome struct {
	Link
	Organization string `json:"organization" doc:"Its name."`
}

// Welcome describes a link, and leaves it unused.
func (a *Accounts) Welcome(ctx context.Context, secret string) (Welcome, error) {
	link, err := a.link(ctx, secret)
	if err != nil {
		return Welcome{}, err
	}
	organization, err := a.Organization(ctx, link.organization)
	return Welcome{link, organization.Name}, err
}

// Redemption is what the holder of a link fills in.
type Redemption struct {
	Secret       string          `json:"secret" doc:"What follows # in the link."`
	Password     string          `json:"password"`
	Name         string          `json:"name,omitempty" doc:"For a set-up or an invitation."`
	Language     locale.Language `json:"language,omitempty" doc:"For a set-up or an invitation."`
	Email        string          `json:"email,omitempty" doc:"For a set-up."`
	Organization string          `json:"organization,omitempty" doc:"For a set-up: its name."`
}

// Redeem uses a link for its purpose, and signs its holder in. A refused form leaves the link unused.
func (a *Accounts) Redeem(ctx context.Context, form Redemption) (Session, error) {
	link, err := a.link(ctx, form.Secret)
	switch {
	case err != nil:
		return Session{}, err
	case link.Purpose == ToReset:
		return a.reset(ctx, link, form.Password)
	case form.Password == "":
		return Session{}, checkPassword("", "")
	case link.Purpose == ToJoin:
		form.Email, form.Organization = link.Email, ""
	}
	account, err := a.prepare(ctx, link.organization,
		Newcomer{Name: form.Name, Email: form.Email, Password: form.Password, Role: link.Role, Language: form.Language})
	if err != nil {
		return Session{}, err
	}
	return a.enter(ctx, account, byLink, func(tx *sql.Tx) error {
		if form.Organization != "" {
			if err := rename(ctx, tx, link.organization, form.Organization); err != nil {
				return err
			}
		}
		return join(ctx, tx, link, account)
	})
}

func join(ctx context.Context, tx *sql.Tx, link Link, account Account) error {
	if err := spend(ctx, tx, link); err != nil {
		return err
	}
	return admit(ctx, tx, account)
}

// admit adds a member, and ends the links that they make needless.
func admit(ctx context.Context, tx *sql.Tx, account Account) error {
	if err := execute(ctx, tx, alreadyMember(), insertAccount, account.values()...); err != nil {
		return err
	}
	_, err := tx.ExecContext(ctx, "DELETE FROM links WHERE organization = $1 AND (email = $2 OR purpose = $3 AND $4)",
		account.organization, account.Email, ToSetUp, account.Role == Admin)
	if err != nil {
		return err
	}
	return auditlog.Record(ctx, tx, account.CreatedAt, account.caller().Actor(), auditlog.Event{Action: auditlog.MemberJoined,
		Target: account.ID, Subject: account.Email, Details: auditlog.Details{"role": string(account.Role)}})
}

func alreadyMember() error {
	return refused(problem.Conflict, "That person is already a member.", "The organization has a member with this e-mail address.",
		"They can sign in with it. If they are deactivated, an admin can reactivate them under Settings.")
}
