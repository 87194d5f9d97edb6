package registry

import (
	"context"
	"slices"

	"assay/internal/access"
	"assay/internal/auth"
	"assay/internal/plan"
	"assay/internal/policy"
	"assay/internal/problem"
	"assay/internal/workspace"
)

// limit gives each row the limits that a member has on it. It drops one whose policy went a moment ago.
func (r *Registry) limit(ctx context.Context, organization, member string, rows []row) ([]row, error) {
	applies := func(s row) bool { return s.isGoverned && s.owner != member }
	if !slices.ContainsFunc(rows, applies) {
		return rows, nil
	}
	held, err := policy.HeldBy(ctx, r.config.Store, organization, member)
	if err != nil {
		return nil, err
	}
	var given []row
	for _, s := range rows {
		isGiven := true
		if applies(s) {
			s.limits, isGiven = held.Limits(s.id)
		}
		if s.limits.Limited {
			s.name = s.limitedName()
		}
		if isGiven {
			given = append(given, s)
		}
	}
	return given, nil
}

// Grants says how much the caller may read of each source that they may use.
func (r *Registry) Grants(ctx context.Context, caller auth.Caller) (access.Grants, error) {
	rows, err := r.visible(ctx, caller, "")
	grants := access.Grants{}
	for _, s := range rows {
		if s.limits.Denial == nil {
			grants[s.id] = s.limits.Mark(s.id)
		}
	}
	return grants, err
}

// Govern implements policy.Sources.
func (r *Registry) Govern(ctx context.Context, caller auth.Caller, id string, use func(plan.Runner) error) error {
	if err := caller.Require(auth.Admin); err != nil {
		return err
	}
	return r.draft(ctx, caller, id, func(s row, d workspace.Draft) error {
		if !s.isGoverned && !s.isSharedBy(caller) {
			return refused(problem.Forbidden, "You may not give this source to others.", "Its owner shared it with you by name.",
				"Ask its owner to share it with everyone first.")
		}
		return use(d.Runner)
	})
}

func governed() error {
	return problem.New("The source was not shared.", "Its access policies decide who may use it, and how much of it.",
		"Ask an admin to change them, under Settings.").OfKind(problem.Conflict).See("docs/access.md")
}

// withhold takes out what may quote the data or tell its size: files, their imports, and the words of failures.
func (d *Detail) withhold() {
	d.Files, d.FileCount, d.Bytes, d.Problem, d.Database = []File{}, 0, 0, nil, nil
	if d.Lake != nil {
		d.Lake.Problem = nil
	}
}
