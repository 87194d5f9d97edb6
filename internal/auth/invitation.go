package auth

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"

	"assay/internal/auditlog"
	"assay/internal/paging"
	"assay/internal/problem"
	"assay/internal/store"
)

const maxInvitations = 5000

// Invitee is someone whom an admin asks to join.
type Invitee struct {
	Email string `json:"email"`
	Role  Role   `json:"role" enum:"viewer,member,admin"`
}

// Invite makes a link for the admin to pass on. It replaces an earlier one for the same address.
func (a *Accounts) Invite(ctx context.Context, caller Caller, who Invitee) (made Link, err error) {
	email, err := cleanEmail(who.Email)
	if err := cmp.Or(caller.Require(Admin), err, checkRole(who.Role)); err != nil {
		return Link{}, err
	}
	err = a.changeAs(ctx, caller, Admin, func(tx *sql.Tx) error {
		if err := makeRoom(ctx, tx, caller.Organization, email); err != nil {
			return err
		}
		made, err = a.issue(ctx, tx, Link{Purpose: ToJoin, Email: email, Role: who.Role, organization: caller.Organization,
			member: caller.ID})
		if err != nil {
			return err
		}
		return a.record(ctx, tx, caller, auditlog.Event{Action: auditlog.MemberInvited, Target: made.ID, Subject: email,
			Details: auditlog.Details{"role": string(who.Role)}})
	})
	return made, err
}

func makeRoom(ctx context.Context, tx *sql.Tx, organization, email string) error {
	members, err := count(ctx, tx, "members WHERE organization = $1 AND email = $2", organization, email)
	if err != nil || members > 0 {
		return cmp.Or(err, alreadyMember())
	}
	if _, err := tx.ExecContext(ctx, "DELETE FROM links WHERE organization = $1 AND email = $2", organization, email); err != nil {
		return err
	}
	open, err := count(ctx, tx, "links WHERE organization = $1 AND purpose = $2", organization, ToJoin)
	if open >= maxInvitations {
		return refused(problem.Conflict, "No more people can be invited.", fmt.Sprintf("%d invitations are open.", open),
			"Revoke some first.")
	}
	return err
}

// Invitations lists those that can still be accepted, for an admin.
func (a *Accounts) Invitations(ctx context.Context, caller Caller, page paging.Request) (paging.Page[Link], error) {
	if err := caller.Require(Admin); err != nil {
		return paging.Page[Link]{}, err
	}
	found, err := store.Rows(ctx, a.store, (*Link).fields,
		selectLinks+`WHERE organization = $1 AND purpose = $2 AND expires_at > $3 AND id > $4
		ORDER BY id LIMIT $5`, caller.Organization, ToJoin, a.now(), store.Text(page.After), page.Size()+1)
	return paging.Of(page, found, func(l Link) string { return l.ID }), err
}

// RevokeInvitation lets an admin end one.
func (a *Accounts) RevokeInvitation(ctx context.Context, caller Caller, id string) error {
	return a.changeAs(ctx, caller, Admin, func(tx *sql.Tx) error {
		return a.revoke(ctx, tx, caller, auditlog.InvitationRevoked, problem.Missing("invitation"),
			"DELETE FROM links WHERE organization = $1 AND purpose = $2 AND id = $3 RETURNING id, email",
			caller.Organization, ToJoin, store.Text(id))
	})
}
