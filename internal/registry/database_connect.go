package registry

import (
	"cmp"
	"context"

	"assay/internal/auth"
	"assay/internal/problem"
	"assay/internal/source/database"
	"assay/internal/source/remote"
	"assay/internal/workspace"
)

// Connection is a database's address: a URL, or the values of its kind's form.
type Connection struct {
	URL    string            `json:"url,omitempty" doc:"In place of kind and values."`
	Kind   string            `json:"kind,omitempty"`
	Values map[string]string `json:"values,omitempty" doc:"By field. An edit keeps a secret unless the address changes."`
	Tenant string            `json:"tenant,omitempty" maxLength:"200" doc:"Keeps only the rows whose connection_id it is."`
}

// DatabaseSettings say what is read from a database, and how.
type DatabaseSettings struct {
	Connection *Connection  `json:"connection,omitempty" doc:"An edit that leaves it out keeps it."`
	Tables     []string     `json:"tables,omitempty" maxItems:"20000" doc:"As table or schema.*. None means all."`
	Copy       *remote.Keep `json:"copy,omitempty" doc:"Without it, questions go to the database."`
}

// NewDatabase is a source to add.
type NewDatabase struct {
	Name string `json:"name,omitempty" maxLength:"100" doc:"By default, the database's."`
	DatabaseSettings
}

// DatabaseKind is a sort of database, with its form.
type DatabaseKind struct {
	Name   string           `json:"name"`
	Title  string           `json:"title"`
	Billed bool             `json:"billed" doc:"Whether each statement costs money."`
	Fields []database.Field `json:"fields" nullable:"false"`
}

// Trial is what a test of a connection found.
type Trial struct {
	Server  *database.Server `json:"server,omitempty"`
	Tables  []remote.Offer   `json:"tables" nullable:"false"`
	Problem *problem.Error   `json:"problem,omitempty" doc:"Why the database cannot be used."`
	Grants  string           `json:"grants" doc:"A script that makes a user who can only read."`
}

// DatabaseKinds lists the forms, in the caller's language.
func (r *Registry) DatabaseKinds(caller auth.Caller) (kinds []DatabaseKind) {
	for _, k := range r.config.Databases {
		fields := k.Form()
		for i, f := range fields {
			fields[i].Label, fields[i].Help = caller.Language.Translate(f.Label), caller.Language.Translate(f.Help)
		}
		kinds = append(kinds, DatabaseKind{k.Name, k.Title, k.Billed, fields})
	}
	return kinds
}

// connect reads a page's connection. Stored is the source's own so far, if it has one.
func (r *Registry) connect(organization string, c *Connection, stored *storedDatabase) (d workspace.Database, err error) {
	switch {
	case c == nil && stored != nil:
		return r.openDatabase(organization, stored)
	case stored != nil && stored.Author == database.Operator:
		return d, errOperators()
	case c == nil || c.URL == "" && r.config.Databases.Named(c.Kind) == nil || c.URL != "" && (c.Kind != "" || len(c.Values) > 0):
		return d, database.Unreadable("It needs either a URL, or a kind of database and its fields.", "Give one of the two.")
	}
	d = workspace.Database{Choice: remote.Choice{Tenant: c.Tenant}, Guard: r.config.Egress}
	if c.URL != "" {
		d.Address, err = r.config.Databases.Parse(c.URL, database.Page)
		return d, err
	}
	kind := r.config.Databases.Named(c.Kind)
	// A stored secret that does not open is simply entered again. Nor does one reach another tenant's rows.
	if stored != nil && stored.Tenant == c.Tenant {
		if was, unread := r.openDatabase(organization, stored); unread == nil && was.Address.Kind() == kind {
			d.Address, err = was.Address.Edit(c.Values, database.Page)
			return d, err
		}
	}
	d.Address, err = kind.Fill(c.Values, database.Page)
	return d, err
}

func errOperators() error {
	return refused(problem.Forbidden, "This database's connection and tables cannot be changed here.",
		"Whoever runs Assay named them on its command line.", "Ask them to change it, or add the database as another source.")
}

// TestDatabase tries a connection, and stores nothing. With a source's id it starts from that source's own.
func (r *Registry) TestDatabase(ctx context.Context, caller auth.Caller, id string, c *Connection) (Trial, error) {
	if err := caller.Require(auth.Admin); err != nil {
		return Trial{}, err
	}
	var stored *storedDatabase
	if id != "" {
		s, err := r.find(ctx, caller, id)
		if err = cmp.Or(err, s.requireDatabase()); err != nil {
			return Trial{}, err
		}
		stored = databaseIn(s.wanted)
	}
	d, err := r.connect(caller.Organization, c, stored)
	if err != nil {
		return Trial{}, err
	}
	trial := Trial{Tables: []remote.Offer{}, Grants: d.Address.Grants()}
	report, err := d.Test(ctx)
	if err != nil {
		trial.Problem = problem.From(err)
		return trial, ctx.Err()
	}
	stored = cmp.Or(stored, &storedDatabase{})
	trial.Server = &report.Server
	for _, offer := range remote.Offers(report.Schema, stored.Choice, cmp.Or(stored.Keep, &remote.Keep{}).Incremental) {
		if offer.Chosen || stored.Author != database.Operator || len(stored.Tables) == 0 {
			trial.Tables = append(trial.Tables, offer)
		}
	}
	return trial, nil
}

func (s row) requireDatabase() error {
	if s.kind == Database {
		return nil
	}
	return refused(problem.Conflict, "This source has no connection.", "It is not a database.", "Choose a source that is one.")
}

// AddDatabase adds a database as a source that is private to the caller, and starts to read it. Only an admin may,
// since the server then connects from inside its network.
func (r *Registry) AddDatabase(ctx context.Context, caller auth.Caller, in NewDatabase) (Detail, error) {
	if err := caller.Require(auth.Admin); err != nil {
		return Detail{}, err
	}
	d, err := r.connect(caller.Organization, in.Connection, nil)
	if err != nil {
		return Detail{}, err
	}
	s := row{id: r.newID(), kind: Database}
	if s.name, err = cleanName(cmp.Or(in.Name, nameOf(d))); err != nil {
		return Detail{}, err
	}
	d.Tables, d.Keep = in.Tables, in.Copy
	stored, err := r.sealDatabase(caller.Organization, d)
	if err == nil {
		err = r.create(ctx, caller, s, contents{Database: stored})
	}
	return r.changed(ctx, caller, s.id, err)
}

// SetDatabase replaces a database's settings. The earlier ones answer until the new ones have been read.
func (r *Registry) SetDatabase(ctx context.Context, caller auth.Caller, id string, in DatabaseSettings) (Detail, error) {
	if err := caller.Require(auth.Admin); err != nil {
		return Detail{}, err
	}
	return r.changed(ctx, caller, id, r.revise(ctx, caller, id, func(s row) (string, error) {
		if err := s.requireDatabase(); err != nil {
			return "", err
		}
		d, err := r.connect(s.organization, in.Connection, databaseIn(s.wanted))
		switch {
		case err != nil:
			return "", err
		case d.Address.Author() != database.Operator:
			d.Tables = in.Tables
		case len(in.Tables) > 0:
			return "", errOperators()
		}
		d.Keep = in.Copy
		stored, err := r.sealDatabase(s.organization, d)
		if err != nil {
			return "", err
		}
		return stored.encode()
	}))
}

// syncDatabase starts a new reading of the schema and samples, or a new copy. That loads the database, so it is
// for those who manage the source.
func (r *Registry) syncDatabase(ctx context.Context, caller auth.Caller, s row, whole bool) error {
	if s.state() == Importing && !whole {
		return s.requireManager(caller)
	}
	return r.revise(ctx, caller, s.id, func(s row) (string, error) {
		stored := databaseIn(s.wanted)
		stored.Synced, stored.Whole = r.now(), stored.Whole || whole
		return stored.encode()
	})
}
