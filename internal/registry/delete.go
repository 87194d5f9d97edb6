package registry

import (
	"context"
	"database/sql"
	"errors"
	"os"
	"time"

	"assay/internal/auditlog"
	"assay/internal/auth"
	"assay/internal/blob"
	"assay/internal/jobs"
	"assay/internal/knowledge"
	"assay/internal/policy"
	"assay/internal/problem"
	"assay/internal/source/lake"
	"assay/internal/store"
)

// Delete removes a source with its uploads, caches and verified questions. Files that were named on the
// command line stay where they are.
func (r *Registry) Delete(ctx context.Context, caller auth.Caller, id string) error {
	err := r.change(ctx, caller, id, func(tx *sql.Tx, s row) error {
		if s.kind == Lake {
			return refused(problem.Forbidden, "A lake cannot be deleted here.", "Only whoever runs the server binds and unbinds one.",
				"Ask them to run `assay lake unbind`.")
		}
		return r.remove(ctx, tx, caller.Actor(), s)
	})
	if err == nil {
		r.erase(ctx, caller.Organization, id)
	}
	return err
}

// DeleteLeftBy deletes the sources of a deactivated member that no active one uses, and counts them. With shared, those
// that they shared by name go too. It is for an admin, who may not open them.
func (r *Registry) DeleteLeftBy(ctx context.Context, admin auth.Caller, member string, shared bool) (deleted int, _ error) {
	const unused = ` AND owner = $2 AND NOT everyone AND NOT (SELECT active FROM members WHERE id = $2) AND ($3 OR NOT
		` + policy.Governs + `
		AND NOT EXISTS
		(SELECT 1 FROM source_shares s JOIN members m ON m.id = s.member
		WHERE s.organization = $1 AND s.source = sources.id AND m.active))`
	var left []row
	err := r.config.Store.Write(ctx, func(tx *sql.Tx) (err error) {
		left, err = selectRows(ctx, tx, unused+oldestFirst, admin.Organization, member, shared)
		for i := 0; i < len(left) && err == nil; i++ {
			if err = left[i].set(ctx, tx, "updated_at = $3", r.now()); err == nil { // That locks it, as in change.
				err = r.remove(ctx, tx, admin.Actor(), left[i])
			}
		}
		return err
	})
	if err != nil {
		return 0, err
	}
	for _, s := range left {
		r.erase(ctx, s.organization, s.id)
	}
	return len(left), nil
}

func (r *Registry) remove(ctx context.Context, tx *sql.Tx, who auditlog.Actor, s row) error {
	for _, listener := range r.onDelete {
		if err := listener(ctx, tx, s.organization, s.id); err != nil {
			return err
		}
	}
	if err := auditlog.Record(ctx, tx, r.now(), who,
		auditlog.Event{Action: auditlog.SourceDeleted, Target: s.id, Subject: s.name}); err != nil {
		return err
	}
	return r.bury(ctx, tx, s)
}

// bury deletes a source's row, and has every server remove its files.
func (r *Registry) bury(ctx context.Context, tx *sql.Tx, s row) error {
	_, err := tx.ExecContext(ctx, `INSERT INTO deleted_sources (id, organization, address, tenant, deleted_at)
		SELECT s.id, s.organization, coalesce(b.address, ''), coalesce(b.tenant, ''), CAST($3 AS BIGINT)
		FROM sources s LEFT JOIN lake_bindings b ON b.organization = s.organization AND b.source = s.id
		WHERE s.organization = $1 AND s.id = $2 ON CONFLICT DO NOTHING`, s.organization, s.id, r.now().UnixMicro())
	if err == nil {
		_, err = tx.ExecContext(ctx, "DELETE FROM sources WHERE organization = $1 AND id = $2", s.organization, s.id)
	}
	if err != nil {
		return err
	}
	return r.erasures.EnqueueTx(ctx, tx, eraseJob{s.organization, s.id})
}

// erase removes the files of a source that no longer exists.
func (r *Registry) erase(ctx context.Context, organization, id string) {
	err := errors.Join(r.config.Pool.Forget(organization, id), r.runErase(context.WithoutCancel(ctx), eraseJob{organization, id}))
	if err != nil {
		r.config.Log.Error("Some files of a deleted source were not removed yet.", "source", id, "internal", err)
	}
}

// eraseJob removes a deleted source's files and indexed text even if the process dies first, or the bucket is down for hours.
type eraseJob struct {
	Organization string `json:"organization"`
	Source       string `json:"source"`
}

func (eraseJob) Kind() string { return "source.erase" }

var eraseOptions = jobs.Options{Attempts: 10}

func (r *Registry) runErase(ctx context.Context, job eraseJob) error {
	indexed := knowledge.Source{Organization: job.Organization, ID: job.Source}
	return errors.Join(knowledge.New(r.config.Store, nil).DeleteSource(ctx, indexed), r.config.Store.Scrub(ctx),
		r.config.Files.Delete(ctx, blob.OfSource(job.Source)))
}

// forgetInterval is how long a server may keep its caches of a source that another has deleted. It answers nothing from them.
const forgetInterval = 10 * time.Second

// forgetDeleted returns the chore that drops those caches. Its first turn catches up on the time that this server was off.
func (r *Registry) forgetDeleted() func(context.Context) error {
	// The overlap allows for clocks that differ, slow commits, and a question that was filling the cache at the time.
	const overlap = time.Hour
	var since int64
	return func(ctx context.Context) error {
		began := r.now()
		err := r.forgetSince(ctx, since)
		if err == nil {
			since = began.Add(-overlap).UnixMicro()
		}
		return err
	}
}

func (r *Registry) forgetSince(ctx context.Context, since int64) error {
	deleted, err := store.Rows(ctx, r.config.Store,
		func(b *Binding) []any { return []any{&b.Organization, &b.Source, &b.Address, &b.Tenant} },
		// A tenant that was bound again needs its mirror.
		`SELECT organization, id, CASE WHEN EXISTS (SELECT 1 FROM lake_bindings b
			WHERE b.organization = d.organization AND b.address = d.address AND b.tenant = d.tenant) THEN '' ELSE address END, tenant
		FROM deleted_sources d WHERE deleted_at >= $1`, since)
	for _, b := range deleted {
		err = errors.Join(err, r.forget(b))
	}
	organizations, unread := r.deletedOrganizations(ctx, since)
	for _, id := range organizations {
		err = errors.Join(err, r.config.Pool.ForgetOrganization(id))
	}
	return errors.Join(err, unread)
}

func (r *Registry) forget(b Binding) error {
	err := r.config.Files.Evict(blob.OfSource(b.Source))
	// The mirror outlasts a cache that was dropped for room.
	if b.Address != "" {
		err = errors.Join(err, r.unmirror(b))
	}
	if _, missing := os.Stat(r.cacheOf(b.Source)); missing != nil {
		return err
	}
	return errors.Join(err, r.config.Pool.Forget(b.Organization, b.Source))
}

func (r *Registry) unmirror(b Binding) error {
	return lake.Unmirror(b.Address, b.Tenant, lake.Options{Organization: b.Organization, MirrorDir: r.config.Lakes.MirrorDir})
}
