package registry

import (
	"context"
	"crypto/rand"
	"database/sql"
	"fmt"
	"strings"
	"unicode/utf8"

	"assay/internal/auth"
	"assay/internal/locale"
	"assay/internal/problem"
)

const (
	// MaxSources is the most that one member may own.
	MaxSources = 200
	// MaxNameLength is the most characters in a source's name.
	MaxNameLength = 100
)

// newID starts with the time, so that ids sort by age.
func (r *Registry) newID() string {
	return fmt.Sprintf("%013x%s", r.now().UnixMicro(), strings.ToLower(rand.Text()[:11]))
}

func cleanName(name string) (string, error) {
	name = locale.OneLine(strings.ToValidUTF8(name, ""))
	if name == "" || utf8.RuneCountInString(name) > MaxNameLength {
		return "", refused(problem.Usage, "The source cannot have that name.",
			fmt.Sprintf("A name has from 1 to %d characters.", MaxNameLength), "Choose another.")
	}
	return name, nil
}

// insert adds a source at its first revision.
func (r *Registry) insert(ctx context.Context, tx *sql.Tx, s row, wanted contents) error {
	var owned int
	err := tx.QueryRowContext(ctx, "SELECT count(*) FROM sources WHERE organization = $1 AND owner = $2", s.organization,
		s.owner).Scan(&owned)
	if err != nil {
		return err
	}
	if owned >= MaxSources {
		return refused(problem.Conflict, "You have too many sources.", fmt.Sprintf("One member may own %d.", MaxSources),
			"Delete one, or add the files to a source that you have.")
	}
	text, err := encode(wanted)
	if err == nil {
		_, err = tx.ExecContext(ctx, `INSERT INTO sources
			(organization, id, name, kind, owner, everyone, wanted, revision, created_at, updated_at)
			VALUES ($1, $2, $3, $4, $5, $6, $7, 1, $8, $8)`, s.organization, s.id, s.name, s.kind, s.owner, s.everyone, text, r.now())
	}
	return err
}

// create adds a source that is private to the caller, and starts its import.
func (r *Registry) create(ctx context.Context, caller auth.Caller, s row, wanted contents) error {
	s.organization, s.owner = caller.Organization, caller.ID
	text, err := encode(wanted)
	if err != nil {
		return err
	}
	return r.config.Store.Write(ctx, func(tx *sql.Tx) error {
		if err := r.insert(ctx, tx, s, wanted); err != nil {
			return err
		}
		return r.startImport(ctx, tx, importJob{s.organization, s.id, 1}, text)
	})
}

// AddDemo adds the demo as a source of the caller's own, unless they have the use of one already.
func (r *Registry) AddDemo(ctx context.Context, caller auth.Caller) (Detail, error) {
	if err := caller.Require(auth.Member); err != nil {
		return Detail{}, err
	}
	unlock, err := r.config.Store.Lock(ctx, "add-demo")
	if err != nil {
		return Detail{}, err
	}
	defer unlock()
	demos, err := r.visible(ctx, caller, " AND kind = $3", Demo)
	if err == nil && len(demos) == 0 {
		demos = []row{{id: r.newID(), name: demoName, kind: Demo}}
		err = r.create(ctx, caller, demos[0], contents{})
	}
	if err != nil {
		return Detail{}, err
	}
	return r.Get(ctx, caller, demos[0].id)
}

// Rename changes a source's name.
func (r *Registry) Rename(ctx context.Context, caller auth.Caller, id, name string) (Detail, error) {
	return r.changed(ctx, caller, id, r.change(ctx, caller, id, func(tx *sql.Tx, s row) error {
		name, err := cleanName(name)
		if err != nil {
			return err
		}
		return s.set(ctx, tx, "name = $3", name)
	}))
}
