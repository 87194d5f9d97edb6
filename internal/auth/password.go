package auth

import (
	"context"
	"database/sql"
	"fmt"
	"time"

	"assay/internal/auditlog"
	"assay/internal/problem"
	"assay/internal/store"
)

const (
	maxAttempts    = 10
	attemptsWindow = 15 * time.Minute
	// maxNamesakes bounds the hashes of one sign-in, where an address is a member of several organizations.
	maxNamesakes = 5
)

// Credentials are what a person signs in with.
type Credentials struct {
	Email        string `json:"email"`
	Password     string `json:"password"`
	Organization string `json:"organization,omitempty" doc:"Which one, for a member of several. By default the first joined."`
}

// SignIn starts a session. Every refusal reads the same, so it does not tell who has an account.
func (a *Accounts) SignIn(ctx context.Context, given Credentials) (Session, error) {
	// What is no address is not recorded, since it may be a password in the wrong field.
	email, _ := cleanEmail(given.Email)
	session, err := a.signIn(ctx, email, given)
	return session, a.noteRefusal(ctx, email, byPassword, err)
}

func (a *Accounts) signIn(ctx context.Context, email string, given Credentials) (Session, error) {
	if email == "" {
		return Session{}, wrongPassword()
	}
	if err := a.countAttempt(ctx, email); err != nil {
		return Session{}, err
	}
	candidates, err := store.Rows(ctx, a.store, (*Account).fields,
		selectAccounts+`WHERE m.email = $1 AND $2 IN ('', m.organization) AND m.active
		ORDER BY m.created_at, m.id LIMIT $3`, email, store.Text(given.Organization), maxNamesakes)
	if err != nil {
		return Session{}, err
	}
	if len(candidates) == 0 {
		candidates = []Account{{}} // takes as long to refuse as a real one
	}
	for _, account := range candidates {
		switch right, err := matches(ctx, given.Password, account.passwordHash); {
		case err != nil:
			return Session{}, err
		case right:
			return a.enter(ctx, account, byPassword, func(tx *sql.Tx) error { return vouch(ctx, tx, account) })
		}
	}
	return Session{}, wrongPassword()
}

func wrongPassword() error {
	return refused(problem.Stranger, "You could not be signed in.",
		"The e-mail address or the password is wrong, or the member is deactivated.",
		"Try again. If you have forgotten the password, ask whoever runs Assay for a reset link.")
}

// countAttempt counts before the password is checked, so that guesses sent together are all counted.
func (a *Accounts) countAttempt(ctx context.Context, email string) error {
	var attempts int
	err := a.store.Write(ctx, func(tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, "DELETE FROM password_attempts WHERE expires_at <= $1", a.now()); err != nil {
			return err
		}
		return tx.QueryRowContext(ctx, `INSERT INTO password_attempts (digest, attempts, expires_at) VALUES ($1, 1, $2)
			ON CONFLICT (digest) DO UPDATE SET attempts = password_attempts.attempts + 1 RETURNING attempts`,
			digest(email), a.now().Add(attemptsWindow)).Scan(&attempts)
	})
	if err == nil && attempts > maxAttempts {
		return refused(problem.TooFast, "Too many passwords were tried.",
			fmt.Sprintf("An address may have %d wrong ones.", maxAttempts),
			fmt.Sprintf("Wait %.0f minutes, or ask whoever runs Assay for a reset link.", attemptsWindow.Minutes()))
	}
	return err
}

// vouch checks that a password which was right a moment ago still is, and takes back its attempt. It
// leaves the wrong ones, or a namesake in another organization could sign in to win more guesses.
func vouch(ctx context.Context, tx *sql.Tx, checked Account) error {
	current, err := accountIn(ctx, tx, checked.organization, checked.ID)
	if err != nil {
		return err
	}
	if current.passwordHash != checked.passwordHash {
		return wrongPassword()
	}
	_, err = tx.ExecContext(ctx, "UPDATE password_attempts SET attempts = attempts - 1 WHERE digest = $1", digest(checked.Email))
	return err
}

// PasswordChange replaces the caller's own password.
type PasswordChange struct {
	Current string `json:"current"`
	New     string `json:"new"`
}

// ChangePassword ends all the caller's sign-ins, and returns a new one.
func (a *Accounts) ChangePassword(ctx context.Context, caller Caller, change PasswordChange) (Session, error) {
	account, err := a.account(ctx, caller.Organization, caller.ID)
	if err != nil {
		return Session{}, err
	}
	hash, err := hashPassword(ctx, change.New, account.Email)
	if err != nil {
		return Session{}, err
	}
	if err := a.recheck(ctx, account, change.Current, "The password was not changed."); err != nil {
		return Session{}, err
	}
	return a.enter(ctx, account, byPassword, func(tx *sql.Tx) error {
		if err := vouch(ctx, tx, account); err != nil {
			return err
		}
		return a.setPassword(ctx, tx, account, hash)
	})
}

// recheck asks a member who is signed in for their password. Wrong ones count as at a sign-in.
func (a *Accounts) recheck(ctx context.Context, account Account, password, undone string) error {
	var right bool
	err := a.countAttempt(ctx, account.Email)
	if err == nil {
		right, err = matches(ctx, password, account.passwordHash)
	}
	if err == nil && !right {
		err = invalid(undone, "The current password is wrong.",
			"Type it again. If you have none or have forgotten it, ask whoever runs Assay for a reset link.")
	}
	return a.noteRefusal(ctx, account.Email, byPassword, err)
}

func (a *Accounts) setPassword(ctx context.Context, tx *sql.Tx, account Account, hash string) error {
	if _, err := tx.ExecContext(ctx, "UPDATE members SET password_hash = $2 WHERE id = $1", account.ID, hash); err != nil {
		return err
	}
	if err := executeAll(ctx, tx, account.ID, endSessions, endResets); err != nil {
		return err
	}
	return a.record(ctx, tx, account.caller(), auditlog.Event{Action: auditlog.PasswordChanged})
}
