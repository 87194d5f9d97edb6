package conversation

import (
	"context"
	"database/sql"
	"slices"

	"assay/internal/auditlog"
	"assay/internal/auth"
	"assay/internal/problem"
	"assay/internal/store"
)

// Audience is who may read a chat beside its owner.
type Audience struct {
	Organization bool     `json:"organization" required:"false" doc:"Everyone in the organization."`
	Members      []string `json:"members" required:"false" maxItems:"1000"`
}

// Sharing is a chat's audience, and those in it who cannot open all its answers.
type Sharing struct {
	Audience
	Lacking []Lack `json:"lacking" nullable:"false"`
}

// Lack names the sources of which a reader sees less than the owner.
type Lack struct {
	Member  string   `json:"member"`
	Name    string   `json:"name"`
	Sources []string `json:"sources" nullable:"false"`
}

func (s *Service) shareable(ctx context.Context, caller auth.Caller, id string) (Thread, error) {
	t, err := s.managed(ctx, caller, id)
	if err == nil && t.Subject != nil {
		err = refused(problem.Conflict, "This thread cannot be shared.", "Its subject decides who may open it.",
			"Share the subject instead.")
	}
	return t, err
}

// Sharing tells a chat's owner who may read it.
func (s *Service) Sharing(ctx context.Context, caller auth.Caller, id string) (Sharing, error) {
	t, err := s.shareable(ctx, caller, id)
	if err != nil {
		return Sharing{}, err
	}
	type reader struct {
		all    bool
		member string
	}
	readers, err := store.Rows(ctx, s.config.Store, func(r *reader) []any { return []any{&r.all, &r.member} },
		`SELECT t.open_to_all, coalesce(r.member, '') FROM threads t LEFT JOIN thread_readers r ON r.thread = t.id
		WHERE t.organization = $1 AND t.id = $2 ORDER BY 2`, caller.Organization, t.ID)
	if err != nil {
		return Sharing{}, err
	}
	sharing := Sharing{Audience: Audience{Members: []string{}}}
	for _, r := range readers {
		if sharing.Organization = r.all; r.member != "" {
			sharing.Members = append(sharing.Members, r.member)
		}
	}
	read, err := s.sourcesRead(ctx, caller, t)
	if err != nil {
		return Sharing{}, err
	}
	sharing.Lacking, err = s.lacking(ctx, caller, sharing.Audience, read)
	return sharing, err
}

// Share replaces a chat's audience. With andSources it first shares the sources that any of them lacks.
func (s *Service) Share(ctx context.Context, caller auth.Caller, id string, with Audience, andSources bool) (Sharing, error) {
	t, err := s.shareable(ctx, caller, id)
	if err != nil {
		return Sharing{}, err
	}
	with.Members = outside(slices.Compact(slices.Sorted(slices.Values(with.Members))), []string{caller.ID})
	if err := s.CheckAudience(ctx, caller, with); err != nil {
		return Sharing{}, err
	}
	if andSources {
		if err := s.shareSources(ctx, caller, t, with); err != nil {
			return Sharing{}, err
		}
	}
	err = s.config.Store.Write(ctx, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, "UPDATE threads SET open_to_all = $3 WHERE organization = $1 AND id = $2",
			caller.Organization, t.ID, with.Organization)
		if err == nil {
			_, err = tx.ExecContext(ctx, "DELETE FROM thread_readers WHERE organization = $1 AND thread = $2", caller.Organization, t.ID)
		}
		for i := 0; err == nil && i < len(with.Members); i++ {
			_, err = tx.ExecContext(ctx, "INSERT INTO thread_readers (organization, thread, member) VALUES ($1, $2, $3)",
				caller.Organization, t.ID, with.Members[i])
		}
		if err != nil {
			return err
		}
		return auditlog.Record(ctx, tx, s.config.Now(), caller.Actor(), auditlog.Event{Action: auditlog.ThreadShared, Target: t.ID,
			Details: auditlog.SharedWith(with.Organization, with.Members)})
	})
	if err != nil {
		return Sharing{}, err
	}
	return s.Sharing(ctx, caller, id)
}

// CheckAudience refuses people who are not members. It lets a viewer stop sharing, which they may have begun in another role.
func (s *Service) CheckAudience(ctx context.Context, caller auth.Caller, with Audience) error {
	if !with.Organization && len(with.Members) == 0 {
		return nil
	}
	if err := caller.Require(auth.Member); err != nil {
		return err
	}
	roster, err := s.config.People.Roster(ctx, caller.Organization)
	if err == nil && !auth.AreAmong(with.Members, roster) {
		return problem.Missing("member")
	}
	return err
}

func (s *Service) shareSources(ctx context.Context, caller auth.Caller, t Thread, with Audience) error {
	read, err := s.sourcesRead(ctx, caller, t)
	if err != nil {
		return err
	}
	return s.ShareSources(ctx, caller, read, with)
}

// ShareSources shares those of some sources that anyone in an audience lacks.
func (s *Service) ShareSources(ctx context.Context, caller auth.Caller, read []string, with Audience) error {
	lacking, err := s.lacking(ctx, caller, with, read)
	if err != nil {
		return err
	}
	for _, source := range read {
		if slices.ContainsFunc(lacking, func(l Lack) bool { return slices.Contains(l.Sources, source) }) {
			if err := s.config.ShareSource(ctx, caller, source, with); err != nil {
				return err
			}
		}
	}
	return nil
}

// sourcesRead lists the sources behind a thread's answers, less those that its owner has lost too.
func (s *Service) sourcesRead(ctx context.Context, caller auth.Caller, t Thread) ([]string, error) {
	lists, err := store.Rows(ctx, s.config.Store, func(ids *[]string) []any { return []any{store.JSON(ids)} },
		"SELECT DISTINCT sources FROM turns WHERE organization = $1 AND thread = $2 AND state = $3", caller.Organization, t.ID, Done)
	if err != nil {
		return nil, err
	}
	usable, err := s.config.Workspaces.Usable(ctx, caller)
	return within(usable, slices.Concat(lists...)), err
}

func (s *Service) lacking(ctx context.Context, owner auth.Caller, audience Audience, read []string) ([]Lack, error) {
	roster, err := s.config.People.Roster(ctx, owner.Organization)
	if err != nil {
		return nil, err
	}
	own, err := s.config.Workspaces.Grants(ctx, owner)
	if err != nil {
		return nil, err
	}
	lacking, named := []Lack{}, slices.Sorted(slices.Values(audience.Members))
	for _, p := range roster {
		if _, isNamed := slices.BinarySearch(named, p.ID); !p.Active || !isNamed && (!audience.Organization || p.Kind != auth.Human) {
			continue
		}
		reader, err := s.config.People.CallerOf(ctx, owner.Organization, p.ID)
		if err != nil {
			return nil, err
		}
		grants, err := s.config.Workspaces.Grants(ctx, reader)
		if err != nil {
			return nil, err
		}
		isCovered := func(source string) bool { return grants.Cover(own.Reading(source)) }
		if missing := slices.DeleteFunc(slices.Clone(read), isCovered); len(missing) > 0 {
			lacking = append(lacking, Lack{p.ID, p.Name, missing})
		}
	}
	return lacking, nil
}
