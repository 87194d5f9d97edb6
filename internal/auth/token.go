package auth

import (
	"context"
	"crypto/rand"
	"database/sql"
	"fmt"
	"time"

	"assay/internal/auditlog"
	"assay/internal/paging"
	"assay/internal/problem"
	"assay/internal/store"
)

const (
	// tokenPrefix lets a scanner find a token that was committed by mistake.
	tokenPrefix  = "assay_"
	maxTokens    = 1000
	maxTokenDays = 3650
	// useGrain is how exactly a token's last use is kept. It spares most requests a write.
	useGrain = time.Minute
)

// Token lets a program act as its owner, with the role that the owner has at the time.
type Token struct {
	ID        string     `json:"id"`
	Name      string     `json:"name"`
	Ending    string     `json:"ending" doc:"The secret's last characters."`
	OwnerID   string     `json:"owner_id"`
	OwnerName string     `json:"owner_name"`
	CreatedAt time.Time  `json:"created_at"`
	ExpiresAt *time.Time `json:"expires_at,omitempty"`
	UsedAt    *time.Time `json:"used_at,omitempty" doc:"Its last use, to the minute."`
	Secret    string     `json:"secret,omitempty" doc:"Given once, when the token is made."`
}

// TokenRequest asks for a token.
type TokenRequest struct {
	Name string `json:"name"`
	Days int    `json:"days,omitempty" doc:"How long it lasts. Without it, until it is revoked."`
}

// ByToken returns who holds a token's secret, or a Stranger error.
func (a *Accounts) ByToken(ctx context.Context, secret string) (Caller, error) {
	type holder struct {
		Account
		token  string
		usedAt sql.NullTime
	}
	now := a.now()
	found, err := store.Rows(ctx, a.store, func(h *holder) []any { return append(h.fields(), &h.token, &h.usedAt) },
		"SELECT "+accountColumns+`, t.id, t.used_at FROM tokens t JOIN members m ON m.id = t.member
		WHERE t.digest = $1 AND (t.expires_at IS NULL OR t.expires_at > $2) AND m.active`, digest(secret), now)
	owner, err := first(found, err, deadToken())
	if err != nil {
		return Caller{}, err
	}
	if now.Sub(owner.usedAt.Time) >= useGrain {
		a.noteUse(ctx, secret)
	}
	caller := owner.caller()
	caller.ByToken, caller.token = true, owner.token
	return caller, nil
}

func (a *Accounts) noteUse(ctx context.Context, secret string) {
	if _, err := a.store.Change(ctx, "UPDATE tokens SET used_at = $2 WHERE digest = $1", digest(secret), a.now()); err != nil {
		a.log.WarnContext(ctx, "A token's use was not noted.", "cause", err)
	}
}

// CreateToken makes a token for the caller. One that is made with another token ends when that one does, at the latest.
func (a *Accounts) CreateToken(ctx context.Context, caller Caller, request TokenRequest) (Token, error) {
	name, err := cleanName(request.Name)
	if err != nil {
		return Token{}, err
	}
	if request.Days < 0 || request.Days > maxTokenDays {
		return Token{}, invalid("The token's life is not valid.", fmt.Sprintf("A token lasts 1 to %d days.", maxTokenDays),
			"Give a number in that range, or none for a token that lasts until it is revoked.")
	}
	secret := tokenPrefix + rand.Text() + rand.Text()[:6]
	token := Token{ID: a.newID(), Name: name, Secret: secret, Ending: secret[len(secret)-4:], OwnerID: caller.ID,
		OwnerName: caller.Name, CreatedAt: a.now()}
	if request.Days > 0 {
		token.ExpiresAt = new(token.CreatedAt.AddDate(0, 0, request.Days))
	}
	err = a.changeAs(ctx, caller, Viewer, func(tx *sql.Tx) error {
		held, err := count(ctx, tx, "tokens WHERE organization = $1 AND member = $2", caller.Organization, caller.ID)
		if err != nil {
			return err
		}
		if held >= maxTokens {
			return refused(problem.Conflict, "No more tokens can be made.", fmt.Sprintf("A member may hold %d.", maxTokens),
				"Revoke those that are not in use.")
		}
		if err := token.endWith(ctx, tx, caller.token); err != nil {
			return err
		}
		_, err = tx.ExecContext(ctx, `INSERT INTO tokens
			(id, digest, organization, member, name, ending, created_at, expires_at, parent)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, nullif($9, ''))`,
			token.ID, digest(secret), caller.Organization, caller.ID, name, token.Ending, token.CreatedAt, token.ExpiresAt, caller.token)
		if err != nil {
			return err
		}
		made := auditlog.Event{Action: auditlog.TokenMade, Target: token.ID, Subject: name}
		if token.ExpiresAt != nil {
			made.Details = auditlog.Details{"expires": token.ExpiresAt.Format(time.DateOnly)}
		}
		return a.record(ctx, tx, caller, made)
	})
	return token, err
}

// endWith cuts a token's life to that of the one that makes it, if any.
func (t *Token) endWith(ctx context.Context, tx *sql.Tx, parent string) error {
	if parent == "" {
		return nil
	}
	found, err := store.Collect(ctx, tx, func(p *Token) []any { return []any{&p.ExpiresAt} },
		"SELECT expires_at FROM tokens WHERE id = $1", parent)
	maker, err := first(found, err, deadToken())
	if maker.ExpiresAt != nil && (t.ExpiresAt == nil || t.ExpiresAt.After(*maker.ExpiresAt)) {
		t.ExpiresAt = new(maker.ExpiresAt.UTC())
	}
	return err
}

func deadToken() error {
	return refused(problem.Stranger, "The API token is not valid.", "It is mistyped, expired or revoked.",
		"Make a new one under Settings, or with `assay token create`.")
}

// Tokens lists the caller's tokens, or for an admin those of the whole organization.
func (a *Accounts) Tokens(ctx context.Context, caller Caller, page paging.Request) (paging.Page[Token], error) {
	if err := caller.Require(Viewer); err != nil {
		return paging.Page[Token]{}, err
	}
	found, err := store.Rows(ctx, a.store, func(t *Token) []any {
		return []any{&t.ID, &t.Name, &t.Ending, &t.OwnerID, &t.OwnerName, &t.CreatedAt, &t.ExpiresAt, &t.UsedAt}
	}, `SELECT t.id, t.name, t.ending, m.id, m.name, t.created_at, t.expires_at, t.used_at
		FROM tokens t JOIN members m ON m.id = t.member
		WHERE t.organization = $1 AND (t.member = $2 OR $3) AND t.id > $4 ORDER BY t.id LIMIT $5`,
		caller.Organization, caller.ID, caller.Is(Admin), store.Text(page.After), page.Size()+1)
	return paging.Of(page, found, func(t Token) string { return t.ID }), err
}

// RevokeToken ends one of the tokens that the caller can list, and those that it made.
func (a *Accounts) RevokeToken(ctx context.Context, caller Caller, id string) error {
	return a.changeAs(ctx, caller, Viewer, func(tx *sql.Tx) error {
		return a.revoke(ctx, tx, caller, auditlog.TokenRevoked, problem.Missing("token"),
			"DELETE FROM tokens WHERE organization = $1 AND id = $2 AND (member = $3 OR $4) RETURNING id, name",
			caller.Organization, store.Text(id), caller.ID, caller.Is(Admin))
	})
}
