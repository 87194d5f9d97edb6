package registry

import (
	"context"
	"database/sql"
	"slices"

	"assay/internal/auditlog"
	"assay/internal/auth"
	"assay/internal/problem"
	"assay/internal/store"
)

// Sharing says who may use a source beside its owner.
type Sharing struct {
	Everyone bool     `json:"everyone" required:"false" doc:"The whole organization."`
	Members  []string `json:"members" required:"false" maxItems:"1000" doc:"Members' ids."`
}

// Share replaces who a source is shared with.
func (r *Registry) Share(ctx context.Context, caller auth.Caller, id string, with Sharing) error {
	return r.share(ctx, caller, id, with, false)
}

// ShareAlso shares a source more widely, and takes it from nobody.
func (r *Registry) ShareAlso(ctx context.Context, caller auth.Caller, id string, with Sharing) error {
	return r.share(ctx, caller, id, with, true)
}

func (r *Registry) share(ctx context.Context, caller auth.Caller, id string, with Sharing, keep bool) error {
	people, err := r.config.Roster(ctx, caller.Organization)
	if err != nil {
		return err
	}
	return r.change(ctx, caller, id, func(tx *sql.Tx, s row) error {
		if s.isGoverned {
			return governed()
		} else if !s.isSharedBy(caller) {
			return refused(problem.Forbidden, "You may not share this source.", "Only its owner may.", "Ask its owner to do it.")
		}
		if _, err := tx.ExecContext(ctx, "DELETE FROM source_shares WHERE organization = $1 AND source = $2 AND NOT $3",
			s.organization, id, keep); err != nil {
			return err
		}
		if s.isNamed() && !with.Everyone && !keep {
			// Otherwise nobody might be left who could share it again.
			with.Members = append(slices.Clip(with.Members), caller.ID)
		}
		if !auth.AreAmong(with.Members, people) {
			return problem.Missing("member")
		}
		for _, member := range with.Members {
			if _, err := tx.ExecContext(ctx,
				"INSERT INTO source_shares (organization, source, member) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
				s.organization, id, member); err != nil {
				return err
			}
		}
		s.everyone = with.Everyone || keep && s.everyone
		return r.saveSharing(ctx, tx, caller, s)
	})
}

func (r *Registry) saveSharing(ctx context.Context, tx *sql.Tx, caller auth.Caller, s row) error {
	if err := s.set(ctx, tx, "everyone = $3", s.everyone); err != nil {
		return err
	}
	members, err := s.members(ctx, tx)
	if err != nil {
		return err
	}
	return auditlog.Record(ctx, tx, r.now(), caller.Actor(), auditlog.Event{Action: auditlog.SourceShared, Target: s.id,
		Subject: s.name, Details: auditlog.SharedWith(s.everyone, members)})
}

func (s row) members(ctx context.Context, from store.Querier) ([]string, error) {
	members, err := store.Collect(ctx, from, func(member *string) []any { return []any{member} },
		"SELECT member FROM source_shares WHERE organization = $1 AND source = $2 ORDER BY member", s.organization, s.id)
	return append([]string{}, members...), err
}
