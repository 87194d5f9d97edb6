package auth

import (
	"cmp"
	"context"
	"database/sql"
	"slices"

	"assay/internal/auditlog"
	"assay/internal/store"
)

// Viewed is the member as whom an admin views Assay. The admin stays themselves, with that member's role and data.
type Viewed struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

// Reader is the id of the member whose access to data the caller has.
func (c Caller) Reader() string { return cmp.Or(c.Viewing.ID, c.ID) }

// View makes an admin's session view Assay as a member, until EndView.
func (a *Accounts) View(ctx context.Context, caller Caller, secret, member string) error {
	return a.changeAs(ctx, caller, Admin, func(tx *sql.Tx) error {
		viewed, err := standing(accountIn(ctx, tx, caller.Organization, member))
		if err != nil {
			return err
		}
		return a.setView(ctx, tx, caller, secret, viewed.ID,
			auditlog.Event{Action: auditlog.ViewAsBegan, Target: viewed.ID, Subject: viewed.Name})
	})
}

// EndView does nothing for a session that views as nobody.
func (a *Accounts) EndView(ctx context.Context, caller Caller, secret string) error {
	if caller.Viewing.ID == "" {
		return nil
	}
	return a.store.Write(ctx, func(tx *sql.Tx) error {
		return a.setView(ctx, tx, caller, secret, "",
			auditlog.Event{Action: auditlog.ViewAsEnded, Target: caller.Viewing.ID, Subject: caller.Viewing.Name})
	})
}

func (a *Accounts) setView(ctx context.Context, tx *sql.Tx, caller Caller, secret, member string, e auditlog.Event) error {
	err := execute(ctx, tx, signedOut(), "UPDATE sessions SET viewing = $3 WHERE digest = $1 AND member = $2", digest(secret),
		caller.ID,
		member)
	if err != nil {
		return err
	}
	return a.record(ctx, tx, caller, e)
}

// viewing leaves as they are one who is no longer an admin.
func (a *Accounts) viewing(ctx context.Context, caller Caller, member string) (Caller, error) {
	if member == "" || !caller.Is(Admin) {
		return caller, nil
	}
	viewed, err := a.account(ctx, caller.Organization, member)
	if err != nil {
		return Caller{}, err
	}
	caller.Role, caller.Viewing = viewed.Role, Viewed{viewed.ID, viewed.Name}
	return caller, nil
}

// setGroups replaces a member's with those that their identity provider now gives.
func setGroups(ctx context.Context, tx *sql.Tx, account Account, groups []string) error {
	err := executeAll(ctx, tx, account.ID, "DELETE FROM member_groups WHERE member = $1")
	for _, name := range slices.Compact(slices.Sorted(slices.Values(groups))) {
		if err == nil && name != "" && name == store.Text(name) {
			_, err = tx.ExecContext(ctx, "INSERT INTO member_groups (organization, member, name) VALUES ($1, $2, $3)",
				account.organization, account.ID, name)
		}
	}
	return err
}
