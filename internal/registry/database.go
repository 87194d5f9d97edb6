package registry

import (
	"cmp"
	"context"
	"os"
	"reflect"
	"time"

	"assay/internal/auth"
	"assay/internal/secret"
	"assay/internal/source"
	"assay/internal/source/database"
	"assay/internal/source/remote"
	"assay/internal/workspace"
)

// addressPurpose binds a sealed address to its use.
const addressPurpose = "database address"

// Sealed lists where the registry keeps secrets.
var Sealed = []secret.Place{
	{Table: "sources", Column: "wanted", Purpose: addressPurpose, Where: "kind = 'database'"},
	{Table: "sources", Column: "live", Purpose: addressPurpose, Where: "kind = 'database'"},
}

// storedDatabase is a database's address, the part of it that is read, and how.
type storedDatabase struct {
	// Shown is the address without its secrets, and Sealed the whole of it.
	Shown  string          `json:"shown"`
	Sealed string          `json:"sealed"`
	Author database.Author `json:"author"`
	remote.Choice
	// Synced is when someone last asked for a sync, and Whole is set until the copy that they asked to be whole is made.
	Synced time.Time `json:"synced,omitzero"`
	Whole  bool      `json:"whole,omitempty"`
	// Keep asks for a local copy. Until there is a Copy, the database itself answers.
	Keep *remote.Keep `json:"keep,omitempty"`
	Copy storedCopy   `json:"copy,omitzero"`
}

func (r *Registry) sealDatabase(organization string, d workspace.Database) (*storedDatabase, error) {
	if d.Keep != nil {
		if err := d.Keep.Check(); err != nil {
			return nil, err
		}
	}
	sealed, err := r.config.Secrets.Seal(organization, addressPurpose, d.Address.Reveal())
	return &storedDatabase{Shown: d.Address.String(), Sealed: sealed, Author: d.Address.Author(), Choice: d.Choice,
		Keep: d.Keep}, err
}

func (r *Registry) openDatabase(organization string, stored *storedDatabase) (workspace.Database, error) {
	d := workspace.Database{Choice: stored.Choice, Guard: r.config.Egress, Synced: stored.Synced, Keep: stored.Keep}
	text, err := r.config.Secrets.Open(organization, addressPurpose, stored.Sealed)
	if err == nil {
		d.Address, err = r.config.Databases.Parse(text, stored.Author)
	}
	return d, err
}

// databaseIn returns what some contents say of a database. It is empty for other kinds.
func databaseIn(text string) *storedDatabase {
	c, _ := decode(text) // Opening the source reports damage.
	return cmp.Or(c.Database, &storedDatabase{})
}

func (d *storedDatabase) encode() (string, error) { return encode(contents{Database: d}) }

// liveDatabase is a database source as it answers questions.
func (r *Registry) liveDatabase(s row) workspace.Source {
	opened, kept := r.at(s, s.live, s.liveRevision), databaseIn(s.live).Copy
	if kept.Name == "" {
		return r.watcher.Watch(opened)
	}
	if r.isStale(kept) {
		opened.Revision += " stale"
	}
	return opened
}

// askedDatabase is a database that is asked where it lies. Every check of it is recorded for its page.
type askedDatabase struct {
	origin
	stored *storedDatabase
}

func (a askedDatabase) Open(ctx context.Context, reading workspace.Reading) (found *source.Dataset, _ error) {
	r := a.registry
	d, failure := r.openDatabase(a.row.organization, a.stored)
	if d.Keep = nil; failure == nil {
		found, failure = d.Open(ctx, reading)
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	now, err := r.recordCheck(ctx, a.origin, found, failure)
	if now.id != "" && databaseIn(now.wanted).Keep == nil && databaseIn(now.live).Keep == nil {
		_ = os.RemoveAll(reading.Copies().CacheDir) // The next check tries again.
	}
	return found, cmp.Or(failure, err)
}

// AdoptDatabase is Adopt for a database. Naming the same address and tenant again finds that source, and gives it
// the new password and tables. It keeps its copy's schedule unless it is given one.
func (r *Registry) AdoptDatabase(ctx context.Context, owner auth.Caller, d workspace.Database,
	progress source.Progress) (string, error) {
	unlock, err := r.config.Store.Lock(ctx, adoptLock)
	if err != nil {
		return "", err
	}
	defer unlock()
	stored, err := r.sealDatabase(owner.Organization, d)
	if err != nil {
		return "", err
	}
	s, err := r.knownOr(ctx, r.adoptedRow(owner, Database, nameOf(d)), func(c contents) bool {
		return c.Database.Shown == stored.Shown && c.Database.Tenant == stored.Tenant
	})
	if err != nil {
		return "", err
	}
	known := databaseIn(s.wanted)
	stored.Keep = cmp.Or(stored.Keep, known.Keep)
	// A copy goes on answering, so a server starts even while its database is down.
	if live := databaseIn(s.live); live.Copy.Name != "" && stored.Keep != nil && reflect.DeepEqual(live.Choice, stored.Choice) {
		if was, err := r.openDatabase(s.organization, known); err == nil && was.Address.Reveal() == d.Address.Reveal() &&
			reflect.DeepEqual(known.Keep, stored.Keep) {
			return s.id, nil
		}
	} else if err = r.adopt(ctx, s, contents{Database: stored}, progress, nil); err != nil || stored.Keep == nil {
		return s.id, err
	}
	return s.id, r.revise(ctx, owner, s.id, func(row) (string, error) { return stored.encode() })
}

func nameOf(d workspace.Database) string {
	name := []rune(cmp.Or(d.Tenant, d.Address.Values()[database.Name], d.Address.Kind().Title))
	return string(name[:min(len(name), MaxNameLength)])
}
