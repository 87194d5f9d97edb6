package auth

import (
	"cmp"
	"context"
	"database/sql"
	"time"

	"assay/internal/locale"
	"assay/internal/problem"
	"assay/internal/store"
)

// Kind tells an organization's own people from its other members.
type Kind string

// The kinds of member.
const (
	// Human is one of the organization's own people.
	Human Kind = "person"
	// Staff is a person whom the operator has marked as running the platform.
	Staff Kind = "staff"
	// Automation never signs in, and acts only through tokens.
	Automation Kind = "automation"
)

// Person is what every member may know of another.
type Person struct {
	ID     string `json:"id"`
	Name   string `json:"name"`
	Email  string `json:"email"`
	Kind   Kind   `json:"kind" enum:"person,staff,automation"`
	Active bool   `json:"active"`
}

// Account is a member, as admins and they themselves see it.
type Account struct {
	Person
	Role        Role            `json:"role" enum:"viewer,member,admin"`
	Language    locale.Language `json:"language"`
	HasPassword bool            `json:"has_password"`
	CreatedAt   time.Time       `json:"created_at"`
	SignedInAt  *time.Time      `json:"signed_in_at,omitempty"`

	organization, passwordHash string
}

const (
	accountColumns = `m.id, m.organization, m.kind, m.name, m.email, m.role, m.language, m.active, m.password_hash, m.created_at,
		m.signed_in_at, m.password_hash <> ''`
	selectAccounts = "SELECT " + accountColumns + " FROM members m "
	whereAccount   = "WHERE m.organization = $1 AND m.id = $2"
	insertAccount  = `INSERT INTO members (id, organization, kind, name, email, role, language, active, password_hash, created_at)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) ON CONFLICT DO NOTHING`
)

func (m *Account) fields() []any {
	return []any{&m.ID, &m.organization, &m.Kind, &m.Name, &m.Email, &m.Role, &m.Language, &m.Active, &m.passwordHash, &m.CreatedAt,
		&m.SignedInAt, &m.HasPassword}
}

func (m *Account) values() []any {
	return []any{m.ID, m.organization, m.Kind, m.Name, m.Email, m.Role, m.Language, m.Active, m.passwordHash, m.CreatedAt}
}

func (m *Account) caller() Caller {
	return Caller{Organization: m.organization, ID: m.ID, Name: m.Name, Role: m.Role, Language: m.Language, Zone: time.UTC}
}

func accountIn(ctx context.Context, tx *sql.Tx, organization, id string) (Account, error) {
	found, err := store.Collect(ctx, tx, (*Account).fields, selectAccounts+whereAccount, organization, store.Text(id))
	return first(found, err, problem.Missing("member"))
}

func (a *Accounts) account(ctx context.Context, organization, id string) (Account, error) {
	found, err := store.Rows(ctx, a.store, (*Account).fields, selectAccounts+whereAccount, organization, id)
	return first(found, err, problem.Missing("member"))
}

// CallerOf returns a member's present standing, for work done in their name outside a request. It is
// Forbidden if they are deactivated, and NotFound if they are not the organization's.
func (a *Accounts) CallerOf(ctx context.Context, organization, id string) (Caller, error) {
	return standing(a.account(ctx, organization, id))
}

func standing(account Account, err error) (Caller, error) {
	if err != nil {
		return Caller{}, err
	}
	if !account.Active {
		return Caller{}, deactivated()
	}
	return account.caller(), nil
}

func deactivated() error {
	return refused(problem.Forbidden, "The member is deactivated.", "An admin has ended their access.",
		"Ask an admin to reactivate them.")
}

// Roster lists an organization's members by name, with those who are deactivated or are no people.
func (a *Accounts) Roster(ctx context.Context, organization string) ([]Person, error) {
	return store.Rows(ctx, a.store, (*Person).fields, selectPeople+"WHERE organization = $1 ORDER BY lower(name), id", organization)
}

// AreAmong reports whether each id is that of one of the people.
func AreAmong(ids []string, people []Person) bool {
	missing := map[string]bool{}
	for _, id := range ids {
		missing[id] = true
	}
	for _, p := range people {
		delete(missing, p.ID)
	}
	return len(missing) == 0
}

const selectPeople = "SELECT id, name, email, kind, active FROM members "

func (p *Person) fields() []any { return []any{&p.ID, &p.Name, &p.Email, &p.Kind, &p.Active} }

// Newcomer is a person who joins. Without a password they sign in through the identity provider.
type Newcomer struct {
	Name, Email, Password string
	Role                  Role
	Language              locale.Language
}

// AddMember adds a person with no invitation.
func (a *Accounts) AddMember(ctx context.Context, organization string, n Newcomer) (Caller, error) {
	account, err := a.prepare(ctx, organization, n)
	if err != nil {
		return Caller{}, err
	}
	return account.caller(), a.change(ctx, organization, func(tx *sql.Tx) error { return admit(ctx, tx, account) })
}

// prepare checks a newcomer and hashes their password, which is too slow for a transaction.
func (a *Accounts) prepare(ctx context.Context, organization string, n Newcomer) (Account, error) {
	name, nameErr := cleanName(n.Name)
	email, emailErr := cleanEmail(n.Email)
	account := Account{organization: organization, Role: n.Role, Language: cmp.Or(n.Language, locale.English), CreatedAt: a.now(),
		Person: Person{ID: a.newID(), Name: name, Email: email, Kind: Human, Active: true}}
	err := cmp.Or(nameErr, emailErr, checkRole(n.Role), checkLanguage(account.Language))
	if err == nil && n.Password != "" {
		account.passwordHash, err = hashPassword(ctx, n.Password, email)
	}
	return account, err
}
