package registry

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"strconv"
	"time"

	"assay/internal/auth"
	"assay/internal/problem"
	"assay/internal/source"
	"assay/internal/store"
	"assay/internal/workspace"
)

// Freshness is how a lake source stands.
type Freshness struct {
	Tenant         string         `json:"tenant"`
	CheckedAt      time.Time      `json:"checked_at" doc:"When its files were last listed."`
	NewestFileAt   time.Time      `json:"newest_file_at" doc:"When the newest file that answers was written."`
	RefreshSeconds float64        `json:"refresh_seconds" doc:"How long one check serves."`
	Behind         bool           `json:"behind" doc:"A sync was under way, so the copy from before it answers."`
	Problem        *problem.Error `json:"problem,omitempty" doc:"Why a later check failed."`
}

func (r *Registry) freshness(ctx context.Context, s row) (*Freshness, error) {
	var failure string
	found, err := store.Rows(ctx, r.config.Store,
		func(f *Freshness) []any { return []any{&f.Tenant, &f.CheckedAt, &f.NewestFileAt, &f.Behind, &failure} },
		"SELECT tenant, checked_at, newest_file_at, behind, problem FROM lake_bindings WHERE organization = $1 AND source = $2",
		s.organization, s.id)
	if err == nil && len(found) == 0 {
		err = problem.Missing("source")
	}
	if err != nil {
		return nil, err
	}
	f := &found[0]
	if f.RefreshSeconds = r.config.Lakes.Interval().Seconds(); failure != "" {
		err = json.Unmarshal([]byte(failure), &f.Problem)
	}
	return f, err
}

// checkedLake is a lake that is bound, whose every reading is recorded for its page.
type checkedLake struct{ origin }

// lakeAt is the source as it is checked, by someone who waits this long for a writer to go on.
func (r *Registry) lakeAt(s row, settle time.Duration) workspace.Source {
	return workspace.Source{ID: s.id, Name: s.name, Edits: s.edits, Revision: strconv.FormatInt(s.liveRevision, 10),
		Origin: checkedLake{origin{registry: r, row: s, contents: s.live, settle: settle}}}
}

func (c checkedLake) Open(ctx context.Context, reading workspace.Reading) (*source.Dataset, error) {
	r, s, began := c.registry, c.row, c.registry.now()
	// Another process may have unbound it, and a check in the background would copy it again.
	if _, err := r.freshness(ctx, s); err != nil {
		return nil, err
	}
	d, failure := c.origin.Open(ctx, reading)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	const which = " WHERE organization = $1 AND source = $2"
	if failure != nil {
		text, err := encode(problem.From(r.withoutHome(failure)))
		if err == nil {
			_, err = r.config.Store.Change(ctx, "UPDATE lake_bindings SET problem = $3"+which, s.organization, s.id, text)
		}
		if err != nil {
			return nil, errors.Join(failure, err)
		}
		return nil, failure
	}
	isBound, err := r.config.Store.Change(ctx,
		"UPDATE lake_bindings SET checked_at = $3, newest_file_at = $4, behind = $5, problem = ''"+which,
		s.organization, s.id, began, newestFile(d), d.Behind)
	if err == nil && !isBound {
		r.erase(ctx, s.organization, s.id)
		err = problem.Missing("source")
	}
	return d, err
}

func newestFile(d *source.Dataset) (newest time.Time) {
	for _, t := range d.Declared.Tables {
		if t.Modified.After(newest) {
			newest = t.Modified
		}
	}
	return newest.UTC().Truncate(time.Microsecond)
}

// Sync reads a lake's new files now, taking the caller's word that their writer has finished. When it
// returns, every process answers from them. For a database it only starts the reading, which may be asked to be whole.
func (r *Registry) Sync(ctx context.Context, caller auth.Caller, id string, whole bool) (Detail, error) {
	s, err := r.find(ctx, caller, id)
	if err == nil && s.kind == Database {
		return r.changed(ctx, caller, id, r.syncDatabase(ctx, caller, s, whole))
	}
	if err == nil {
		err = caller.Require(auth.Member)
	}
	if err == nil && s.kind != Lake {
		err = refused(problem.Conflict, "This source has nothing to sync.", "It is not a lake.", "Replace its files instead.")
	}
	if err != nil {
		return Detail{}, err
	}
	unlock, err := r.config.Store.Lock(ctx, "sync-"+s.id)
	if err != nil {
		return Detail{}, err
	}
	defer unlock()
	if err := r.config.Pool.Prepare(ctx, s.organization, r.lakeAt(s, 0)); err != nil {
		return Detail{}, r.withoutHome(err)
	}
	err = r.config.Store.Write(ctx, func(tx *sql.Tx) error {
		return s.set(ctx, tx, "revision = revision + 1, live_revision = revision + 1, progress = 1, problem = '', updated_at = $3",
			r.now())
	})
	if err == nil {
		// Opening it here spares the next question the listing that a new revision calls for.
		err = r.draft(ctx, caller, id, func(row, workspace.Draft) error { return nil })
	}
	return r.changed(ctx, caller, id, err)
}
