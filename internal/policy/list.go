package policy

import (
	"context"
	"slices"

	"assay/internal/access"
	"assay/internal/auth"
	"assay/internal/paging"
	"assay/internal/plan"
	"assay/internal/problem"
	"assay/internal/store"
)

// Policy is one as it stands against its source.
type Policy struct {
	ID string `json:"id"`
	Change
	Filtered   []string        `json:"filtered_tables,omitempty" doc:"Those of which its holders see only some rows."`
	Unfiltered []string        `json:"unfiltered_tables,omitempty" doc:"Those that its row filters do not reach."`
	New        []string        `json:"new_tables,omitempty" doc:"Those that came later, and are hidden until it is saved again."`
	NewColumns []access.Column `json:"new_columns,omitempty" doc:"The same, in tables with a hidden or masked column."`
	Problem    *problem.Error  `json:"problem,omitempty" doc:"Why its holders are denied the source."`
}

func (r record) against(ctx context.Context, runner plan.Runner) (Policy, error) {
	p, c := Policy{ID: r.id, Change: Change{r.version, r.Terms}}, runner.Scope.Catalog
	a, err := r.try(ctx, runner)
	for i := 0; err == nil && a.IsRestricted() && i < len(c.Tables); i++ {
		switch name := c.Tables[i].Name; {
		case !slices.Contains(r.basis.Tables, name):
			p.New = append(p.New, name)
		case a.Hides(name, "") || len(a.RowFilters) == 0:
		case c.IsFiltered(name, a):
			p.Filtered = append(p.Filtered, name)
		default:
			p.Unfiltered = append(p.Unfiltered, name)
		}
	}
	for _, hidden := range a.Hidden {
		if hidden.Name != "" && !slices.Contains(r.Hidden, hidden) {
			p.NewColumns = append(p.NewColumns, hidden)
		}
	}
	return p, err
}

// List returns the policies, oldest first.
func (s *Service) List(ctx context.Context, caller auth.Caller, page paging.Request) (paging.Page[Policy], error) {
	usable, err := s.usable(ctx, caller)
	if err != nil {
		return paging.Page[Policy]{}, err
	}
	all, err := store.Rows(ctx, s.Store, (*record).fields, selectPolicies+" AND id > $2 ORDER BY id", caller.Organization,
		store.Text(page.After))
	all = slices.DeleteFunc(all, func(r record) bool { return !slices.Contains(usable, r.Source) })
	some := paging.Of(page, all, func(r record) string { return r.id })
	shown := paging.Page[Policy]{Items: make([]Policy, len(some.Items)), Next: some.Next}
	for i, r := range some.Items {
		shown.Items[i] = Policy{ID: r.id, Change: Change{r.version, r.Terms}}
		if trouble := s.Sources.Govern(ctx, caller, r.Source, func(runner plan.Runner) (err error) {
			shown.Items[i], err = r.against(ctx, runner)
			return err
		}); trouble != nil {
			shown.Items[i].Problem = problem.From(trouble)
		}
	}
	return shown, err
}
