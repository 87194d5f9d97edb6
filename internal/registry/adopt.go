package registry

import (
	"context"
	"database/sql"
	"path/filepath"
	"slices"
	"strings"

	"assay/internal/auth"
	"assay/internal/source"
	"assay/internal/source/file"
	"assay/internal/workspace"
)

const adoptLock = "adopt-source"

// Named is what the command line named, read as one source: the demo if there are no paths.
type Named struct {
	Paths     []string    `json:"paths"`
	Tenant    string      `json:"tenant,omitempty"`
	DateOrder string      `json:"date_order,omitempty"`
	Decimal   string      `json:"decimal,omitempty"`
	Encoding  string      `json:"encoding,omitempty"`
	Layout    file.Layout `json:"layout,omitzero"`
	// Force binds a tenant that another organization has.
	Force bool `json:"-"`
}

// Origin reads the paths.
func (n Named) Origin(lakes workspace.Lakes) workspace.Named {
	options := file.Options{DateOrder: n.DateOrder, Decimal: n.Decimal, Encoding: n.Encoding, Layout: n.Layout}
	return workspace.Named{Files: workspace.Files{Paths: n.Paths, Options: options}, Tenant: n.Tenant, Lakes: lakes}
}

// Absolute makes a path absolute, and leaves an address as it is.
func Absolute(path string) (string, error) {
	if strings.Contains(path, "://") {
		return path, nil
	}
	return filepath.Abs(path)
}

// Adopt makes what the command line named a source, shared with everyone, and imports it before it
// returns. Naming the same again finds that source. Nothing that takes a request may call it.
func (r *Registry) Adopt(ctx context.Context, owner auth.Caller, named Named, progress source.Progress) (id string, err error) {
	unlock, err := r.config.Store.Lock(ctx, adoptLock)
	if err != nil {
		return "", err
	}
	defer unlock()
	s, err := r.adopted(ctx, owner, &named)
	if err == nil && s.kind == Lake && s.revision == 0 && !named.Force {
		err = r.requireUnbound(ctx, s.organization, named.Tenant)
	}
	if err != nil {
		return "", err
	}
	var read *source.Dataset
	if s.kind != Demo {
		// Whoever typed the paths may be told of them.
		reading := r.config.Pool.Reading(s.organization, workspace.Source{ID: s.id, Progress: progress})
		if read, err = named.Origin(r.config.Lakes).Open(ctx, reading); err != nil {
			return "", err
		}
	}
	var bind func(*sql.Tx) error
	if s.kind == Lake {
		bind = func(tx *sql.Tx) error { return r.bind(ctx, tx, s, named, read) }
	}
	return s.id, r.adopt(ctx, s, contents{Named: &named}, progress, bind)
}

// adopt prepares a source's next revision and makes it live, with whatever else there is to write.
func (r *Registry) adopt(ctx context.Context, s row, wanted contents, progress source.Progress, also func(*sql.Tx) error) error {
	text, err := encode(wanted)
	if err != nil {
		return err
	}
	opened := r.at(s, text, s.revision+1)
	opened.Progress = progress
	if err := r.config.Pool.Prepare(ctx, s.organization, opened); err != nil {
		return err
	}
	if err := r.index(ctx, s, opened); err != nil {
		return err
	}
	return r.config.Store.Write(ctx, func(tx *sql.Tx) error {
		if s.revision == 0 {
			if err := r.insert(ctx, tx, s, wanted); err != nil {
				return err
			}
		}
		if also != nil {
			if err := also(tx); err != nil {
				return err
			}
		}
		return s.set(ctx, tx, "wanted = $3, live = $3, revision = $4, live_revision = $4, progress = 1, problem = ''", text,
			s.revision+1)
	})
}

func (r *Registry) adoptedRow(owner auth.Caller, kind Kind, name string) row {
	return row{organization: owner.Organization, id: r.newID(), name: name, kind: kind, owner: owner.ID, everyone: true}
}

// adopted returns the row that has the same paths and tenant, or a new one at revision 0.
func (r *Registry) adopted(ctx context.Context, owner auth.Caller, named *Named) (row, error) {
	s := r.adoptedRow(owner, Demo, demoName)
	var paths, names []string
	for _, path := range named.Paths {
		path, err := Absolute(path)
		if err != nil {
			return s, err
		}
		paths, names = append(paths, path), append(names, filepath.Base(path))
	}
	if named.Paths = slices.Compact(slices.Sorted(slices.Values(paths))); len(paths) > 0 {
		if s.kind, s.name = Path, nameOfFiles(names); named.Tenant != "" {
			s.kind, s.name = Lake, named.Tenant
		}
	}
	return r.knownOr(ctx, s, func(c contents) bool {
		return c.Named != nil && slices.Equal(c.Named.Paths, named.Paths) && c.Named.Tenant == named.Tenant
	})
}

// knownOr returns the owner's source of the same kind that holds the same, or else s.
func (r *Registry) knownOr(ctx context.Context, s row, isSame func(contents) bool) (row, error) {
	rows, err := r.read(ctx, " AND owner = $2 AND kind = $3", s.organization, s.owner, s.kind)
	for _, known := range rows {
		c, err := decode(known.wanted)
		if err != nil {
			return s, err
		}
		if isSame(c) {
			return known, nil
		}
	}
	return s, err
}
