package registry

import (
	"context"
	"database/sql"
	"encoding/json"
	"slices"
	"time"

	"assay/internal/auth"
	"assay/internal/problem"
	"assay/internal/source"
	"assay/internal/source/cache"
	"assay/internal/source/database"
	"assay/internal/source/remote"
	"assay/internal/store"
)

// maxChanges is how many changes to a schema are remembered.
const maxChanges = 200

// DatabaseState is how a database source stands.
type DatabaseState struct {
	Copied       bool      `json:"copied" doc:"Whether a local copy answers, and not the database."`
	Stale        bool      `json:"stale" doc:"Whether that copy's renewal is overdue."`
	EveryMinutes int       `json:"every_minutes,omitempty" doc:"The time between copies."`
	NextCopyAt   time.Time `json:"next_copy_at,omitzero" required:"false"`
	Findings
	Access *DatabaseAccess `json:"access,omitempty" doc:"Only for admins."`
}

// Findings are what the last reading of a database found.
type Findings struct {
	ReadAt       time.Time            `json:"read_at,omitzero" required:"false" doc:"When its samples or its copy were taken."`
	CheckedAt    time.Time            `json:"checked_at,omitzero" required:"false" doc:"When its schema was last checked."`
	TableCount   int                  `json:"table_count"`
	Notes        []string             `json:"notes,omitempty" doc:"What was left out, and why."`
	Changes      []remote.Change      `json:"changes,omitempty" doc:"Those noticed in its schema, newest first."`
	OneMoment    bool                 `json:"one_moment" doc:"Whether the copy's tables were read in one snapshot."`
	CopiedTables []remote.CopiedTable `json:"copied_tables,omitempty"`
	Problem      *problem.Error       `json:"problem,omitempty" doc:"Why a later check failed, or why its secret cannot be read."`
}

// DatabaseAccess is a source's settings, without its secrets.
type DatabaseAccess struct {
	DatabaseSettings
	Address string   `json:"address"`
	Fixed   bool     `json:"fixed" doc:"Whether the command line named the connection and tables, so that only it changes them."`
	Secrets []string `json:"secrets,omitempty" doc:"The fields that have a stored secret."`
	Grants  string   `json:"grants" doc:"A script that makes a user who can only read."`
}

func (r *Registry) databaseState(ctx context.Context, caller auth.Caller, s row) (*DatabaseState, error) {
	live, wanted := databaseIn(s.live), databaseIn(s.wanted)
	state := &DatabaseState{Copied: live.Copy.Name != "", Stale: live.Copy.Name != "" && r.isStale(live.Copy)}
	var due int64
	found, err := store.Rows(ctx, r.config.Store, func(text *string) []any { return []any{text, &due} },
		"SELECT findings, due_at FROM database_states WHERE organization = $1 AND source = $2", s.organization, s.id)
	if len(found) > 0 {
		err = json.Unmarshal([]byte(found[0]), &state.Findings)
	}
	if wanted.Keep != nil {
		if state.EveryMinutes = wanted.Keep.EveryMinutes; due > 0 && s.state() != Importing {
			state.NextCopyAt = time.UnixMicro(due).UTC()
		}
	}
	d, unread := r.openDatabase(s.organization, wanted)
	if unread != nil {
		state.Problem = problem.From(unread)
		// All but the secrets can still be offered for editing.
		d.Address, _ = r.config.Databases.Parse(wanted.Shown, wanted.Author)
	}
	if caller.Is(auth.Admin) {
		state.Access = accessOf(wanted, d.Address)
	}
	return state, err
}

func accessOf(stored *storedDatabase, a database.Address) *DatabaseAccess {
	shown := &DatabaseAccess{DatabaseSettings: DatabaseSettings{Tables: stored.Tables, Copy: stored.Keep}, Address: stored.Shown,
		Fixed: stored.Author == database.Operator}
	if a.Kind() == nil {
		return shown
	}
	shown.Connection, shown.Grants = &Connection{Kind: a.Kind().Name, Values: a.Values(), Tenant: stored.Tenant}, a.Grants()
	for _, f := range a.Kind().Fields {
		if f.Secret && a.Has(f.Name) {
			shown.Secrets = append(shown.Secrets, f.Name)
		}
	}
	return shown
}

// recordCheck notes how a check of a live database went, and returns the source as it now stands, if it exists.
func (r *Registry) recordCheck(ctx context.Context, o origin, found *source.Dataset, failure error) (now row, _ error) {
	err := r.config.Store.Write(ctx, func(tx *sql.Tx) error {
		if err := o.row.set(ctx, tx, "revision = revision"); err != nil { // That locks it, as in change.
			return err
		}
		rows, err := selectRows(ctx, tx, " AND id = $2", o.row.organization, o.row.id)
		if err != nil || len(rows) == 0 {
			return err
		}
		if now = rows[0]; !now.takesFindingsOf(o.revision, failure != nil) {
			return nil
		}
		return r.record(ctx, tx, now, databaseIn(o.contents), found, func(f *Findings) {
			if failure != nil {
				f.Problem = problem.From(r.withoutHome(failure))
			}
		})
	})
	return now, err
}

// takesFindingsOf reports whether a check of some revision says how the source stands. A watcher outlives its revision.
func (s row) takesFindingsOf(revision int64, hasFailed bool) bool {
	if revision != s.liveRevision {
		return revision == s.revision && !hasFailed // The failure of a wanted one is the import's to report.
	}
	// An import records its findings before its revision goes live, and they must last until then. A copy does both at once.
	return s.state() != Importing || databaseIn(s.wanted).Keep != nil
}

// record brings a source's findings up to a reading, if there is one, and then lets the caller add to them.
func (r *Registry) record(ctx context.Context, tx *sql.Tx, s row, stored *storedDatabase, found *source.Dataset,
	add func(*Findings)) error {
	var text, shapeText, basis string
	var f Findings
	// The update locks the row, so that two servers do not both note one change.
	err := tx.QueryRowContext(ctx, `INSERT INTO database_states (organization, source) VALUES ($1, $2)
		ON CONFLICT (organization, source) DO UPDATE SET source = $2 RETURNING findings, shape, basis`, s.organization, s.id).
		Scan(&text, &shapeText, &basis)
	if err == nil {
		err = json.Unmarshal([]byte(text), &f)
	}
	if err == nil && found != nil {
		var shape remote.Shape
		// Choosing other tables is no change to the database.
		if next := cache.Key(stored.Shown, stored.Choice); basis != next {
			basis, f.Changes = next, nil
		} else if err := json.Unmarshal([]byte(shapeText), &shape); err != nil {
			return err
		}
		shape, changes := shape.Then(found, r.now())
		changes = slices.Concat(changes, f.Changes)
		f = Findings{CheckedAt: r.now(), TableCount: len(found.Declared.Tables), Notes: found.Declared.Notes,
			Changes: changes[:min(len(changes), maxChanges)]}
		for _, t := range found.Declared.Tables {
			f.ReadAt = t.Modified
		}
		shapeText, err = encode(shape)
	}
	if add(&f); err == nil {
		text, err = encode(f)
	}
	if err == nil {
		_, err = tx.ExecContext(ctx, `UPDATE database_states SET findings = $3, shape = $4, basis = $5
			WHERE organization = $1 AND source = $2`, s.organization, s.id, text, shapeText, basis)
	}
	return err
}
