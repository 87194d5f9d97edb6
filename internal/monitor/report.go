package monitor

import (
	"context"
	"fmt"

	"assay/internal/analysis"
	"assay/internal/auth"
	"assay/internal/monitor/schedule"
	"assay/internal/plan"
	"assay/internal/problem"
	"assay/internal/query"
)

func (s *Service) aimAtReport(ctx context.Context, caller auth.Caller, m *record, id string) error {
	a, err := s.config.Analyses.Get(ctx, caller, id)
	if err == nil && (a.Archived || a.LatestReport == 0 || len(a.MissingSources) > 0) {
		return refused(problem.Conflict, "This report cannot be scheduled.",
			"Its analysis is archived, has no report yet, or lacks a source.", "Open the analysis, and make a report first.")
	}
	// It keeps no sources of its own, since the analysis may be bound to others later.
	m.kind, m.target.Analysis, m.Title = OfReport, a.ID, a.Title
	return err
}

// report makes one version for a run, however often it is started. If only some plans fail, the error comes with the version.
func (s *Service) report(ctx context.Context, m record, owner auth.Caller, run string, t schedule.Timetable) (version int, _ error) {
	a, err := s.config.Analyses.Get(ctx, owner, m.target.Analysis)
	for i := 0; i < len(a.Sources) && err == nil; i++ {
		err = s.config.Conversations.Lend(ctx, owner, nil, a.Sources[i:i+1], func(r plan.Runner) error {
			fresh, err := s.freshnessOf(ctx, m, a.Sources[i:i+1], t)
			if err == nil {
				// A report gives its data's dates itself.
				_, err = fresh.checkTables(r.Scope.Catalog.For(r.Scope.Access).Tables, r.Scope.Today)
			}
			return err
		})
	}
	if err != nil {
		return 0, err
	}
	refresh := analysis.Refresh{Key: run}
	if m.Period != "" {
		refresh.Period = &query.Period{Relative: &query.Relative{Grain: m.Period, Offset: -1}}
	}
	document, err := s.config.Analyses.Refresh(ctx, owner, a.ID, refresh)
	if failed := document.Failed; len(failed) > 0 {
		err = missing("The report is incomplete.", fmt.Sprintf("In version %d, %d of its questions gave no result, such as %q.",
			document.Version, len(failed), failed[0]), "Open the report to see why.")
	}
	return document.Version, err
}
