package auth

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"strings"

	"assay/internal/locale"
	"assay/internal/problem"
	"assay/internal/store"
)

// Identity is who an identity provider says that someone is.
type Identity struct {
	Issuer, Subject, Name string
	// Email is empty unless the provider has verified it.
	Email  string
	Groups []string
}

// Arrival is what a person chose before they went to the identity provider.
type Arrival struct {
	Invitation   string          `json:"invitation,omitempty" maxLength:"100" doc:"What follows # in an invitation's link."`
	Organization string          `json:"organization,omitempty" maxLength:"100" doc:"Which one, for a member of several."`
	Language     locale.Language `json:"language,omitempty" maxLength:"10" doc:"For a person who joins."`
}

// The reasons for which an identity is refused.
var (
	ErrUninvited    = errors.New("nobody has invited this person")
	ErrUnverified   = errors.New("the provider has not verified an e-mail address")
	ErrOtherAddress = errors.New("the invitation is for another e-mail address")
)

func unwelcome(reason error) error {
	return problem.New("You could not be signed in.", locale.Capital(reason.Error())+".",
		"Ask an admin for an invitation, and open its link.").
		OfKind(problem.Stranger).See(docsPage + "#single-sign-on").Because(reason)
}

// SignInAs starts a session for a member or an invited person. An address finds them only the first time.
// From then on only the provider's subject does, since an address can pass to someone else.
func (a *Accounts) SignInAs(ctx context.Context, who Identity, arrival Arrival) (Session, error) {
	who.Email, _ = cleanEmail(who.Email)
	session, err := a.signInAs(ctx, who, arrival)
	return session, a.noteRefusal(ctx, who.Email, byProvider, err)
}

func (a *Accounts) signInAs(ctx context.Context, who Identity, arrival Arrival) (Session, error) {
	if who.Issuer == "" || who.Subject == "" {
		return Session{}, unwelcome(ErrUninvited)
	}
	if arrival.Invitation != "" {
		link, err := a.link(ctx, arrival.Invitation)
		if err != nil {
			return Session{}, err
		}
		return a.joinAs(ctx, link, who, arrival.Language)
	}
	members, err := store.Rows(ctx, a.store, (*Account).fields, selectAccounts+`WHERE m.active AND $4 IN ('', m.organization)
		AND (m.issuer = $1 AND m.subject = $2 OR m.issuer <> $1 AND m.email = $3 AND m.email <> '')
		ORDER BY m.issuer <> $1, m.created_at, m.id LIMIT 1`, who.Issuer, who.Subject, who.Email, store.Text(arrival.Organization))
	switch {
	case err != nil:
		return Session{}, err
	case len(members) > 0:
		return a.enter(ctx, members[0], byProvider, func(tx *sql.Tx) error { return bind(ctx, tx, members[0], who) })
	case who.Email == "":
		return Session{}, unwelcome(ErrUnverified)
	}
	links, err := store.Rows(ctx, a.store, (*Link).fields, selectLinks+`WHERE purpose = $1 AND email = $2 AND expires_at > $3
		AND $4 IN ('', organization) ORDER BY id LIMIT 1`, ToJoin, who.Email, a.now(), store.Text(arrival.Organization))
	link, err := first(links, err, unwelcome(ErrUninvited))
	if err != nil {
		return Session{}, err
	}
	return a.joinAs(ctx, link, who, arrival.Language)
}

// joinAs takes the link as proof where the provider verifies no address.
func (a *Accounts) joinAs(ctx context.Context, link Link, who Identity, language locale.Language) (Session, error) {
	switch {
	case link.Purpose != ToJoin:
		return Session{}, deadLink()
	case who.Email != "" && who.Email != link.Email:
		return Session{}, unwelcome(ErrOtherAddress)
	}
	name, _ := cleanName(who.Name)
	mailbox, _, _ := strings.Cut(link.Email, "@")
	account, err := a.prepare(ctx, link.organization,
		Newcomer{Name: cmp.Or(name, mailbox), Email: link.Email, Role: link.Role, Language: language})
	if err != nil {
		return Session{}, err
	}
	return a.enter(ctx, account, byProvider, func(tx *sql.Tx) error {
		if err := join(ctx, tx, link, account); err != nil {
			return err
		}
		return bind(ctx, tx, account, who)
	})
}

// bind gives a member an identity, unless they have another at the same provider or it is another member's.
func bind(ctx context.Context, tx *sql.Tx, account Account, who Identity) error {
	if err := setGroups(ctx, tx, account, who.Groups); err != nil {
		return err
	}
	return execute(ctx, tx, unwelcome(ErrOtherAddress), `UPDATE members SET issuer = $3, subject = $4
		WHERE id = $1 AND (issuer <> $3 OR subject = $4) AND NOT EXISTS (
			SELECT 1 FROM members o WHERE o.organization = $2 AND o.id <> $1 AND o.issuer = $3 AND o.subject = $4 AND o.subject <> '')`,
		account.ID, account.organization, who.Issuer, who.Subject)
}
