package registry

import (
	"cmp"
	"context"

	"assay/internal/auth"
	"assay/internal/source"
	"assay/internal/source/database"
	"assay/internal/source/remote"
	"assay/internal/workspace"
)

// addressPurpose binds a sealed address to its use.
const addressPurpose = "database address"

// storedDatabase is a database's address, and the part of it that is read.
type storedDatabase struct {
	// Shown is the address without its secrets, and Sealed the whole of it.
	Shown  string          `json:"shown"`
	Sealed string          `json:"sealed"`
	Author database.Author `json:"author"`
	remote.Choice
}

func (r *Registry) sealDatabase(organization string, d workspace.Database) (*storedDatabase, error) {
	sealed, err := r.config.Secrets.Seal(organization, addressPurpose, d.Address.Reveal())
	return &storedDatabase{Shown: d.Address.String(), Sealed: sealed, Author: d.Address.Author(), Choice: d.Choice}, err
}

func (r *Registry) openDatabase(organization string, stored *storedDatabase) (workspace.Database, error) {
	text, err := r.config.Secrets.Open(organization, addressPurpose, stored.Sealed)
	if err != nil {
		return workspace.Database{}, err
	}
	address, err := r.config.Databases.Parse(text, stored.Author)
	return workspace.Database{Address: address, Choice: stored.Choice, Guard: r.config.Egress}, err
}

// AdoptDatabase is Adopt for a database. Naming the same address and tenant again finds that source, and
// gives it the new password and tables.
func (r *Registry) AdoptDatabase(ctx context.Context, owner auth.Caller, d workspace.Database, progress source.Progress) (string, error) {
	unlock, err := r.config.Store.Lock(ctx, adoptLock)
	if err != nil {
		return "", err
	}
	defer unlock()
	stored, err := r.sealDatabase(owner.Organization, d)
	if err != nil {
		return "", err
	}
	name := cmp.Or(d.Tenant, d.Address.Values()[database.Name], d.Address.Kind().Title)
	s, err := r.knownOr(ctx, r.adoptedRow(owner, Database, name), func(c contents) bool {
		return c.Database.Shown == stored.Shown && c.Database.Tenant == stored.Tenant
	})
	if err != nil {
		return "", err
	}
	return s.id, r.adopt(ctx, s, contents{Database: stored}, progress, nil)
}
