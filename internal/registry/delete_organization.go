package registry

import (
	"context"
	"database/sql"
	"errors"
	"slices"
	"time"

	"assay/internal/jobs"
	"assay/internal/store"
)

// stragglerInterval is how soon the rows go that work in progress stored after its organization was deleted.
const stragglerInterval = 5 * time.Minute

// DeleteOrganization removes all of an organization's: every row, every stored file and every cache. The rows go at once or
// not at all, and the files follow even if the process dies. The caller has had it confirmed.
func (r *Registry) DeleteOrganization(ctx context.Context, id string) error {
	began := r.now().UnixMicro()
	return r.empty(ctx, id, func(tx *sql.Tx) (bool, error) {
		// As in auth, that makes the organization's other changes wait.
		if _, err := tx.ExecContext(ctx, "UPDATE organizations SET name = name WHERE id = $1", id); err != nil {
			return false, err
		}
		return store.Changed(ctx, tx, `INSERT INTO deleted_organizations (id, deleted_at) VALUES ($1, $2)
			ON CONFLICT (id) DO UPDATE SET deleted_at = $2`, id, began)
	})
}

// EmptyDeleted removes what was stored for organizations after they were deleted.
func (r *Registry) EmptyDeleted(ctx context.Context) error {
	deleted, err := r.deletedOrganizations(ctx, r.now().Add(-inUse).UnixMicro())
	for _, id := range deleted {
		err = errors.Join(err, r.empty(ctx, id, func(tx *sql.Tx) (isGone bool, err error) {
			err = tx.QueryRowContext(ctx, "SELECT NOT EXISTS (SELECT 1 FROM organizations WHERE id = $1)", id).Scan(&isGone)
			return isGone, err
		}))
	}
	return err
}

// deletedOrganizations leaves out the first if it has been made anew.
func (r *Registry) deletedOrganizations(ctx context.Context, since int64) ([]string, error) {
	return store.Rows(ctx, r.config.Store, func(id *string) []any { return []any{id} },
		"SELECT id FROM deleted_organizations WHERE deleted_at >= $1 AND id NOT IN (SELECT id FROM organizations)", since)
}

func (r *Registry) empty(ctx context.Context, organization string, may func(*sql.Tx) (bool, error)) error {
	began := r.now().UnixMicro()
	var sources []row
	err := r.config.Store.Write(ctx, func(tx *sql.Tx) error {
		goesOn, err := may(tx)
		if goesOn && err == nil {
			sources, err = r.deleteRows(ctx, tx, organization)
		}
		return err
	})
	if err != nil {
		return err
	}
	ctx = context.WithoutCancel(ctx)
	for _, s := range sources {
		r.erase(ctx, organization, s.id)
	}
	if err := errors.Join(r.forgetSince(ctx, began-time.Minute.Microseconds()), r.config.Store.Scrub(ctx)); err != nil {
		r.config.Log.Error("Some files of a deleted organization were not removed yet.", "organization", organization, "internal", err)
	}
	return nil
}

func (r *Registry) deleteRows(ctx context.Context, tx *sql.Tx, organization string) ([]row, error) {
	sources, err := selectRows(ctx, tx, oldestFirst, organization)
	for i := 0; err == nil && i < len(sources); i++ {
		err = r.bury(ctx, tx, sources[i])
	}
	// Other servers learn from deleted_sources what to remove.
	tables := slices.DeleteFunc(store.OrganizationTables(), func(table string) bool { return table == "deleted_sources" })
	for i := 0; err == nil && i < len(tables); i++ {
		_, err = tx.ExecContext(ctx, "DELETE FROM "+tables[i]+" WHERE organization = $1", organization)
	}
	if err == nil {
		_, err = tx.ExecContext(ctx, "DELETE FROM organizations WHERE id = $1", organization)
	}
	if err != nil {
		return nil, err
	}
	return sources, jobs.Forget(ctx, tx, organization, eraseJob{})
}
