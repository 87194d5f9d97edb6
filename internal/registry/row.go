package registry

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"assay/internal/access"
	"assay/internal/auth"
	"assay/internal/policy"
	"assay/internal/problem"
	"assay/internal/source/database"
	"assay/internal/store"
)

// row is a source as it is stored. Its JSON stays as text until it is needed.
type row struct {
	organization, id, name, owner string
	kind                          Kind
	everyone                      bool
	wanted, live                  string
	revision, liveRevision        int64
	progress                      float64
	problem                       string
	edits                         string
	editsVersion                  int64
	createdAt, updatedAt          time.Time
	isGoverned                    bool
	// limits are those of the caller that it was read for.
	limits access.Limits
}

const (
	rowColumns = `organization, id, name, owner, kind, everyone, wanted, live, revision, live_revision, progress, problem,
		edits, edits_version, created_at, updated_at, ` + policy.Governs
	// seenBy keeps the sources that the member in $2 may use. An admin is no exception. Sharing gives a source that has
	// policies only to admins, so that whoever drops out of a policy is left with nothing, and not with all.
	seenBy = ` AND (owner = $2 OR ` + policy.Gives + ` OR (everyone OR EXISTS
		(SELECT 1 FROM source_shares s WHERE s.organization = $1 AND s.source = sources.id AND s.member = $2))
		AND (NOT ` + policy.Governs + ` OR EXISTS (SELECT 1 FROM members m WHERE m.id = $2 AND m.role = 'admin')))`
	oldestFirst = " ORDER BY id"
)

func (s *row) fields() []any {
	return []any{&s.organization, &s.id, &s.name, &s.owner, &s.kind, &s.everyone, &s.wanted, &s.live, &s.revision,
		&s.liveRevision, &s.progress, &s.problem, &s.edits, &s.editsVersion, &s.createdAt, &s.updatedAt, &s.isGoverned}
}

// selectRows takes the organization as $1.
func selectRows(ctx context.Context, from store.Querier, rest string, args ...any) ([]row, error) {
	return store.Collect(ctx, from, (*row).fields, "SELECT "+rowColumns+" FROM sources WHERE organization = $1"+rest, args...)
}

func (r *Registry) read(ctx context.Context, rest string, args ...any) (rows []row, err error) {
	err = r.config.Store.Read(ctx, func(db *sql.DB) error {
		rows, err = selectRows(ctx, db, rest, args...)
		return err
	})
	return rows, err
}

// visible returns the sources that the caller may use. The parameters of rest start at $3.
func (r *Registry) visible(ctx context.Context, caller auth.Caller, rest string, args ...any) ([]row, error) {
	if err := caller.Require(auth.Viewer); err != nil {
		return nil, err
	}
	args = append([]any{caller.Organization, caller.ID}, args...)
	if caller.Viewing.ID != "" {
		// Viewing as a member opens nothing that is closed to the admin.
		args = append(args, caller.Viewing.ID)
		rest = strings.ReplaceAll(seenBy, "$2", fmt.Sprint("$", len(args))) + rest
	}
	rows, err := r.read(ctx, seenBy+rest, args...)
	if err != nil {
		return nil, err
	}
	return r.limit(ctx, caller.Organization, caller.Reader(), rows)
}

func (r *Registry) find(ctx context.Context, caller auth.Caller, id string) (row, error) {
	if id != store.Text(id) {
		return row{}, problem.Missing("source")
	}
	return only(r.visible(ctx, caller, " AND id = $3", id))
}

// findManaged is find for a caller who means to change the source.
func (r *Registry) findManaged(ctx context.Context, caller auth.Caller, id string) (row, error) {
	s, err := r.find(ctx, caller, id)
	if err != nil {
		return s, err
	}
	return s, s.requireManager(caller)
}

func only(rows []row, err error) (row, error) {
	if err == nil && len(rows) == 0 {
		err = problem.Missing("source")
	}
	if err != nil {
		return row{}, err
	}
	return rows[0], nil
}

// change runs a transaction on a source that the caller manages. Updating the row first locks it, so
// changes take turns on Postgres too.
func (r *Registry) change(ctx context.Context, caller auth.Caller, id string, write func(*sql.Tx, row) error) error {
	if id != store.Text(id) {
		return problem.Missing("source")
	}
	return r.config.Store.Write(ctx, func(tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, "UPDATE sources SET updated_at = $3 WHERE organization = $1 AND id = $2",
			caller.Organization, id, r.now()); err != nil {
			return err
		}
		s, err := only(selectRows(ctx, tx, seenBy+" AND id = $3", caller.Organization, caller.ID, id))
		if err == nil {
			err = s.requireManager(caller)
		}
		if err != nil {
			return err
		}
		return write(tx, s)
	})
}

// set updates a row. The parameters of its assignments start at $3.
func (s row) set(ctx context.Context, tx *sql.Tx, assignments string, args ...any) error {
	_, err := tx.ExecContext(ctx, "UPDATE sources SET "+assignments+" WHERE organization = $1 AND id = $2",
		append([]any{s.organization, s.id}, args...)...)
	return err
}

func (s row) isManagedBy(caller auth.Caller) bool {
	return caller.Is(auth.Admin) || caller.Is(auth.Member) && caller.Reader() == s.owner
}

// isSharedBy keeps an admin from passing on what was shared with them in confidence.
func (s row) isSharedBy(caller auth.Caller) bool {
	return s.isManagedBy(caller) && (caller.ID == s.owner || s.everyone || s.isNamed())
}

// isNamed reports whether the command line gave the source to the organization, so that no person owns it.
func (s row) isNamed() bool {
	return s.kind == Path || s.kind == Lake || s.kind == Database && databaseIn(s.wanted).Author == database.Operator
}

func (s row) requireManager(caller auth.Caller) error {
	if s.isManagedBy(caller) {
		return nil
	}
	return refused(problem.Forbidden, "You may not change this source.", "Only its owner or an admin may.",
		"Ask one of them to do it.")
}

func encode(value any) (string, error) {
	text, err := json.Marshal(value)
	return string(text), err
}
