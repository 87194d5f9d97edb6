package auth

import (
	"context"
	"crypto/rand"
	"database/sql"
	"time"

	"assay/internal/auditlog"
	"assay/internal/problem"
	"assay/internal/store"
)

// SessionLife is how long a sign-in lasts.
const SessionLife = 14 * 24 * time.Hour

// Session is one browser's sign-in.
type Session struct {
	Secret string
	Member Caller
}

// BySession returns who holds a session's secret, or a Stranger error.
func (a *Accounts) BySession(ctx context.Context, secret string) (Caller, error) {
	var viewed string
	found, err := store.Rows(ctx, a.store, func(m *Account) []any { return append(m.fields(), &viewed) },
		"SELECT "+accountColumns+`, s.viewing FROM members m JOIN sessions s ON s.member = m.id
		WHERE s.digest = $1 AND s.expires_at > $2 AND m.active`, digest(secret), a.now())
	account, err := first(found, err, signedOut())
	if err != nil {
		return Caller{}, err
	}
	return a.viewing(ctx, account.caller(), viewed)
}

func signedOut() error {
	return refused(problem.Stranger, "You are not signed in.", "Your sign-in has expired or was ended.", "Sign in again.")
}

// StartSession signs a member in with no proof.
func (a *Accounts) StartSession(ctx context.Context, member Caller) (Session, error) {
	return a.enter(ctx, Account{Person: Person{ID: member.ID}, organization: member.Organization}, byOperator,
		func(*sql.Tx) error { return nil })
}

// enter runs the last step of a proof and starts a session in one transaction, so that a member who is
// deactivated meanwhile is left with none.
func (a *Accounts) enter(ctx context.Context, member Account, method string,
	prove func(*sql.Tx) error) (session Session, err error) {
	err = a.change(ctx, member.organization, func(tx *sql.Tx) error {
		if err := prove(tx); err != nil {
			return err
		}
		current, err := standing(accountIn(ctx, tx, member.organization, member.ID))
		if err == nil {
			session, err = a.startSession(ctx, tx, current)
		}
		if err != nil {
			return err
		}
		return a.record(ctx, tx, current, auditlog.Event{Action: auditlog.SignedIn, Details: auditlog.Details{"method": method}})
	})
	return session, err
}

func (a *Accounts) startSession(ctx context.Context, tx *sql.Tx, member Caller) (Session, error) {
	session, now := Session{rand.Text(), member}, a.now()
	if _, err := tx.ExecContext(ctx, "DELETE FROM sessions WHERE member = $1 AND expires_at <= $2", member.ID, now); err != nil {
		return Session{}, err
	}
	if _, err := tx.ExecContext(ctx, "UPDATE members SET signed_in_at = $2 WHERE id = $1", member.ID, now); err != nil {
		return Session{}, err
	}
	_, err := tx.ExecContext(ctx, "INSERT INTO sessions (digest, organization, member, expires_at) VALUES ($1, $2, $3, $4)",
		digest(session.Secret), member.Organization, member.ID, now.Add(SessionLife))
	return session, err
}

// SignOut ends the session that has a secret, if there is one.
func (a *Accounts) SignOut(ctx context.Context, secret string) error {
	return a.store.Write(ctx, func(tx *sql.Tx) error {
		holders, err := store.Collect(ctx, tx, (*Account).fields,
			selectAccounts+"JOIN sessions s ON s.member = m.id WHERE s.digest = $1", digest(secret))
		if err != nil || len(holders) == 0 {
			return err
		}
		if _, err := tx.ExecContext(ctx, "DELETE FROM sessions WHERE digest = $1", digest(secret)); err != nil {
			return err
		}
		return a.record(ctx, tx, holders[0].caller(), auditlog.Event{Action: auditlog.SignedOut})
	})
}
