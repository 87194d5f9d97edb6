package auth

import (
	"cmp"
	"context"
	"database/sql"

	"assay/internal/auditlog"
	"assay/internal/locale"
	"assay/internal/paging"
	"assay/internal/problem"
	"assay/internal/store"
)

// Each of these takes a member's id.
const (
	endSessions    = "DELETE FROM sessions WHERE member = $1"
	endTokens      = "DELETE FROM tokens WHERE member = $1"
	endResets      = "DELETE FROM links WHERE member = $1 AND purpose = '" + string(ToReset) + "'"
	endInvitations = "DELETE FROM links WHERE member = $1 AND purpose = '" + string(ToJoin) + "'"
)

// Profile is a member's view of themselves.
type Profile struct {
	Account
	Organization Organization `json:"organization"`
}

// Profile returns the caller's.
func (a *Accounts) Profile(ctx context.Context, caller Caller) (Profile, error) {
	account, err := a.account(ctx, caller.Organization, caller.ID)
	if err != nil {
		return Profile{}, err
	}
	organization, err := a.Organization(ctx, caller.Organization)
	return Profile{account, organization}, err
}

// ProfileChange leaves what it does not give as it is.
type ProfileChange struct {
	Name     *string         `json:"name,omitempty"`
	Language locale.Language `json:"language,omitempty"`
}

// ChangeProfile changes the caller's own name or language.
func (a *Accounts) ChangeProfile(ctx context.Context, caller Caller, change ProfileChange) (err error) {
	var name string
	if change.Name != nil {
		name, err = cleanName(*change.Name)
	}
	if err := cmp.Or(err, checkLanguage(cmp.Or(change.Language, locale.English))); err != nil {
		return err
	}
	return a.changeAs(ctx, caller, Viewer, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, `UPDATE members SET name = coalesce(nullif($2, ''), name),
			language = coalesce(nullif($3, ''), language) WHERE id = $1`, caller.ID, name, change.Language)
		return err
	})
}

// People lists the roster for any member, in the order of joining.
func (a *Accounts) People(ctx context.Context, caller Caller, page paging.Request) (paging.Page[Person], error) {
	if err := caller.Require(Viewer); err != nil {
		return paging.Page[Person]{}, err
	}
	found, err := store.Rows(ctx, a.store, (*Person).fields, selectPeople+"WHERE organization = $1 AND id > $2 ORDER BY id LIMIT $3",
		caller.Organization, store.Text(page.After), page.Size()+1)
	return paging.Of(page, found, func(p Person) string { return p.ID }), err
}

// Members lists those who can sign in or once could, for an admin, in the order of joining.
func (a *Accounts) Members(ctx context.Context, caller Caller, page paging.Request) (paging.Page[Account], error) {
	if err := caller.Require(Admin); err != nil {
		return paging.Page[Account]{}, err
	}
	found, err := store.Rows(ctx, a.store, (*Account).fields,
		selectAccounts+`WHERE m.organization = $1 AND m.kind <> $2 AND m.id > $3
		ORDER BY m.id LIMIT $4`, caller.Organization, Automation, store.Text(page.After), page.Size()+1)
	return paging.Of(page, found, func(m Account) string { return m.ID }), err
}

// MemberChange leaves what it does not give as it is.
type MemberChange struct {
	Role   Role  `json:"role,omitempty" enum:"viewer,member,admin"`
	Active *bool `json:"active,omitempty" doc:"False ends the member's sign-ins and tokens at once."`
}

// ChangeMember lets an admin change a role, deactivate a member or reactivate one.
func (a *Accounts) ChangeMember(ctx context.Context, caller Caller, id string, change MemberChange) (account Account, err error) {
	err = a.changeAs(ctx, caller, Admin, func(tx *sql.Tx) error {
		if account, err = accountIn(ctx, tx, caller.Organization, id); err != nil {
			return err
		}
		if account.Kind == Automation {
			return refused(problem.Conflict, "This member cannot be changed.", "It stands for the command line.",
				"Revoke its tokens instead.")
		}
		wasAdmin, was := account.isAdmin(), account.standing()
		account.Role, account.Active = cmp.Or(change.Role, account.Role), *cmp.Or(change.Active, &account.Active)
		if err := cmp.Or(checkRole(account.Role), saveStanding(ctx, tx, account)); err != nil {
			return err
		}
		if err := a.record(ctx, tx, caller, auditlog.Event{Action: auditlog.MemberChanged, Target: account.ID, Subject: account.Email,
			Details: auditlog.Details{"from": was, "to": account.standing()}}); err != nil || !wasAdmin {
			return err
		}
		if admins, err := countAdmins(ctx, tx, caller.Organization); err != nil || admins > 0 {
			return err
		}
		return refused(problem.Conflict, "The last admin must stay one.", "Nobody else could manage the organization.",
			"Make another member an admin first.")
	})
	return account, err
}

// RequireDeparted returns an error unless the caller is an admin, and the member is deactivated.
func (a *Accounts) RequireDeparted(ctx context.Context, caller Caller, id string) error {
	if err := caller.Require(Admin); err != nil {
		return err
	}
	account, err := a.account(ctx, caller.Organization, store.Text(id))
	if err == nil && account.Active {
		return refused(problem.Conflict, "This member is active.", "What a member keeps private is theirs while they can sign in.",
			"Ask them to delete it, or deactivate them first.")
	}
	return err
}

func (m *Account) isAdmin() bool { return m.Active && m.Role == Admin }

// standing is a member's role, as far as they may use it.
func (m *Account) standing() string {
	if !m.Active {
		return "deactivated"
	}
	return string(m.Role)
}

// saveStanding ends what a member may no longer hold. An admin has seen the links that they made, and
// could come back in by one.
func saveStanding(ctx context.Context, tx *sql.Tx, account Account) error {
	_, err := tx.ExecContext(ctx, "UPDATE members SET role = $2, active = $3 WHERE id = $1",
		account.ID, account.Role, account.Active)
	switch {
	case err != nil || account.isAdmin():
		return err
	case account.Active:
		return executeAll(ctx, tx, account.ID, endInvitations)
	}
	return executeAll(ctx, tx, account.ID, endInvitations, endResets, endSessions, endTokens)
}

// Mark says whether a person is Staff or Human. Only the operator may, so that nobody hides from a count.
func (a *Accounts) Mark(ctx context.Context, organization, email string, kind Kind) error {
	account, err := a.byEmail(ctx, organization, email)
	if err != nil {
		return err
	}
	_, err = a.store.Change(ctx, "UPDATE members SET kind = $2 WHERE id = $1", account.ID, kind)
	return err
}
