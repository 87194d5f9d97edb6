package monitor

import (
	"cmp"
	"context"
	"slices"

	"assay/internal/access"
	"assay/internal/auth"
	"assay/internal/conversation"
	"assay/internal/locale"
	"assay/internal/problem"
	"assay/internal/store"
)

// view is a monitor that a caller may see.
type view struct {
	record
	caller auth.Caller
	// isLocked is set for an owner who lost a source. They see that it fails, and not what it found.
	isLocked bool
	grants   access.Grants
}

// isClosed reports whether a run read more than the caller may see.
func (v view) isClosed(r runRecord) bool { return !v.grants.Cover(slices.Concat(v.sources, r.Read)) }

func (v view) language() locale.Language { return cmp.Or(v.caller.Language, locale.English) }

func (v view) canManage() bool {
	if v.kind == OfAudit {
		return v.caller.Is(auth.Admin)
	}
	return v.caller.ID == v.owner
}

// open returns a monitor to its owner, and to those who are in its audience and may read what it reads.
func (s *Service) open(ctx context.Context, caller auth.Caller, id string) (view, error) {
	grants, err := s.config.Workspaces.Grants(ctx, caller)
	if err != nil {
		return view{}, err
	}
	m, err := s.load(ctx, caller.Organization, id)
	if err != nil {
		return view{}, err
	}
	return s.viewOf(ctx, caller, grants, m)
}

func (s *Service) viewOf(ctx context.Context, caller auth.Caller, grants access.Grants, m record) (view, error) {
	v := view{record: m, caller: caller, grants: grants, isLocked: len(added(m.sources, grants.Sources())) > 0}
	var err error
	switch {
	case m.kind != OfAudit && caller.ID == m.owner:
	case !grants.Cover(slices.Concat(m.sources, m.target.Marks)) || m.kind != OfAudit && !slices.Contains(m.Members, caller.ID):
		err = problem.Missing("monitor")
	case m.kind == OfAudit:
		err = s.Auditor.Allow(ctx, caller)
	case m.kind == OfReport:
		a, err := s.config.Analyses.Get(ctx, caller, m.target.Analysis)
		if len(a.MissingSources) > 0 {
			err = problem.Missing("source")
		}
		return v, missingAs("monitor", err)
	}
	return v, err
}

// openManaged is open for a caller who means to change the monitor.
func (s *Service) openManaged(ctx context.Context, caller auth.Caller, id string) (view, error) {
	v, err := s.open(ctx, caller, id)
	if err == nil && !v.canManage() {
		err = refused(problem.Forbidden, "You may not change this monitor.", "Only its owner may, or for an audit an admin.",
			"Ask them to do it.")
	}
	return v, err
}

// openFindings is open for a caller who means to read what a run found, by the id of one of its things.
func (s *Service) openFindings(ctx context.Context, caller auth.Caller, r runRecord, thing string) (view, error) {
	v, err := s.open(ctx, caller, r.monitor)
	if err == nil && v.isClosed(r) {
		err = refused(problem.Forbidden, "These findings are closed to you.",
			"They come from a source that was deleted, or from data that you may not see.", "Ask the source's owner to share it.")
	}
	return v, missingAs(thing, err)
}

// missingAs keeps a thing whose monitor is hidden from looking unlike one that does not exist.
func missingAs(thing string, err error) error {
	if err != nil && problem.From(err).Kind == problem.NotFound {
		return problem.Missing(thing)
	}
	return err
}

func (s *Service) visible(ctx context.Context, caller auth.Caller, audits bool) (views []view, _ error) {
	grants, err := s.config.Workspaces.Grants(ctx, caller)
	where, args := "kind <> $2 AND (owner = $3 OR settings LIKE $4)", []any{caller.Organization, OfAudit, caller.ID,
		"%" + caller.ID + "%"}
	if audits {
		where, args, err = "kind = $2", args[:2], cmp.Or(err, s.Auditor.Allow(ctx, caller))
	}
	if err != nil {
		return nil, err
	}
	all, err := store.Rows(ctx, s.config.Store, (*record).fields, selectMonitors+"organization = $1 AND "+where, args...)
	for _, m := range all {
		switch v, err := s.viewOf(ctx, caller, grants, m); {
		case err == nil:
			views = append(views, v)
		case !conversation.IsDenied(err):
			return nil, err
		}
	}
	return views, err
}

// sees reports whether a member can open a monitor now, and what one of its runs read. It returns them too.
func (s *Service) sees(ctx context.Context, m record, read []string, member string) (caller auth.Caller, sees bool, err error) {
	var grants access.Grants
	if caller, err = s.config.People.CallerOf(ctx, m.organization, member); err == nil {
		grants, err = s.config.Workspaces.Grants(ctx, caller)
	}
	if err == nil {
		_, err = s.viewOf(ctx, caller, grants, m)
	}
	if conversation.IsDenied(err) {
		return caller, false, nil
	}
	return caller, err == nil && (m.kind != OfAudit && member == m.owner || grants.Cover(read)), err
}

// recipients are the owner and the chosen members, and for an audit the admins too, if they can open it now.
func (s *Service) recipients(ctx context.Context, m record, read []string) (ids []string, hasAdmin bool, _ error) {
	people, err := s.config.People.Roster(ctx, m.organization)
	for _, p := range people {
		isNamed := p.ID == m.owner || slices.Contains(m.Members, p.ID)
		if !isNamed && m.kind != OfAudit {
			continue
		}
		caller, sees, err := s.sees(ctx, m, read, p.ID)
		if err != nil {
			return nil, false, err
		}
		if sees && (isNamed || caller.Is(auth.Admin)) {
			ids, hasAdmin = append(ids, p.ID), hasAdmin || caller.Is(auth.Admin)
		}
	}
	return ids, hasAdmin, err
}
