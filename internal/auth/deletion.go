package auth

import (
	"context"
	"fmt"
	"time"

	"assay/internal/problem"
	"assay/internal/store"
)

// freshSignIn is how recently an admin with no password must have come through the identity provider.
const freshSignIn = 10 * time.Minute

const notDeleted = "The organization was not deleted."

// Deletion is what an admin types to delete their organization.
type Deletion struct {
	Name     string `json:"name" doc:"The organization's name, exactly."`
	Password string `json:"password,omitempty" doc:"The admin's own. One who has none must have signed in within ten minutes."`
}

// ConfirmName returns an error unless a name is exactly that of an organization.
func (a *Accounts) ConfirmName(ctx context.Context, organization, name string) error {
	known, err := a.Organization(ctx, store.Text(organization))
	if err == nil && known.Name != name {
		return refused(problem.Usage, notDeleted, "The name that was given is not its name.", "Type its name exactly.")
	}
	return err
}

// ConfirmDeletion returns an error unless an admin has named their organization, and has just proved who they are.
// Session is the secret of their sign-in.
func (a *Accounts) ConfirmDeletion(ctx context.Context, caller Caller, session string, form Deletion) error {
	if err := caller.Require(Admin); err != nil {
		return err
	}
	if err := a.ConfirmName(ctx, caller.Organization, form.Name); err != nil {
		return err
	}
	account, err := a.account(ctx, caller.Organization, caller.ID)
	if err != nil {
		return err
	}
	if account.HasPassword {
		return a.recheck(ctx, account, form.Password, notDeleted)
	}
	fresh, err := store.Rows(ctx, a.store, func(member *string) []any { return []any{member} },
		"SELECT member FROM sessions WHERE digest = $1 AND member = $2 AND expires_at > $3",
		digest(session), caller.ID, a.now().Add(SessionLife-freshSignIn))
	_, err = first(fresh, err, refused(problem.Conflict, notDeleted,
		fmt.Sprintf("You have no password, and signed in over %.0f minutes ago.", freshSignIn.Minutes()),
		"Sign out and in again, and then delete it."))
	return err
}
