package monitor

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"assay/internal/catalog"
	"assay/internal/locale"
	"assay/internal/monitor/schedule"
	"assay/internal/plan"
	"assay/internal/problem"
	"assay/internal/query"
)

// freshness keeps data that is missing or old from passing as a clean result.
type freshness struct {
	// limit is zero for data that may be of any age.
	limit time.Duration
	now   time.Time
	// isStatic is set for uploads that nobody has renewed since the monitor began. No sync has stopped there.
	isStatic bool
}

func (s *Service) freshnessOf(ctx context.Context, m record, sources []string, t schedule.Timetable) (f freshness, err error) {
	f = freshness{limit: m.staleAfter(t), now: s.config.Now().In(t.Zone), isStatic: m.StaleAfterHours == nil}
	for i := 0; i < len(sources) && f.isStatic && err == nil; i++ {
		f.isStatic, err = s.config.IsUploadBefore(ctx, m.organization, sources[i], m.created)
	}
	return f, err
}

// check returns a warning for static data that is old.
func (f freshness) check(o plan.Outcome, scope query.Scope) ([]locale.Message, error) {
	var tables []*catalog.Table
	for _, r := range o.Results {
		for _, finding := range r.Findings {
			if finding.Check == plan.Outside || finding.Check == plan.PartlyOutside && f.endsEarly(finding, scope) {
				days := locale.English.Days(finding.Covered.From.Time, finding.Covered.To.AddDate(0, 0, -1))
				return nil, missing("The data does not cover the period.",
					fmt.Sprintf("The column %s runs from %s.", finding.Field.Column, days), "Sync the source.")
			}
		}
		if r.Err != nil {
			return nil, r.Err
		}
		for _, read := range append([]plan.Result{r}, r.Reads...) {
			for _, name := range read.Used.Tables {
				if t := scope.Catalog.Table(name); t != nil {
					tables = append(tables, t)
				}
			}
		}
	}
	if at := slices.IndexFunc(tables, func(t *catalog.Table) bool { return t.Rows == 0 }); at >= 0 {
		return nil, missing("A table is not synced.", fmt.Sprintf("The table %s has no rows.", tables[at].Name), "Sync it.")
	}
	warnings, err := f.checkTables(tables, scope.Today)
	return warnings, cmp.Or(o.Err, err)
}

// endsEarly catches a sync that goes on writing files, with no new rows in them.
func (f freshness) endsEarly(finding plan.Finding, scope query.Scope) bool {
	end := scope.Today
	if asked := finding.Asked.To; !asked.IsZero() && asked.Before(end.Time) {
		end = asked
	}
	covered, _ := query.CoverageOf(scope.Catalog, finding.Field)
	if covered.Grain != "" {
		end = end.Start(covered.Grain).Plus(-1, covered.Grain) // monthly figures come after their month
	}
	return f.limit > 0 && end.Sub(finding.Covered.To.Time) > f.limit
}

// checkTables goes by the largest. The small ones beside it, such as a list of regions, seldom change.
func (f freshness) checkTables(tables []*catalog.Table, today query.Date) ([]locale.Message, error) {
	if len(tables) == 0 || f.limit == 0 {
		return nil, nil
	}
	t := slices.MaxFunc(tables, func(a, b *catalog.Table) int { return cmp.Compare(a.Rows, b.Rows) })
	// A server that is told which day it is counts ages from that day.
	now := f.now.Add(today.Sub(query.DateOf(f.now).Time))
	changed := t.Modified.In(now.Location())
	switch {
	case t.Live || t.Modified.IsZero() || now.Sub(t.Modified) <= f.limit:
		return nil, nil
	case f.isStatic:
		return []locale.Message{locale.M("monitor.run.static", "day", query.DateOf(changed))}, nil
	}
	return nil, missing("The data is stale.", fmt.Sprintf("The table %s last changed on %s, which is over %.0f hours ago.", t.Name,
		locale.English.Date(changed), f.limit.Hours()), "Sync the source, or edit the monitor to allow older data.")
}

func missing(what, cause, remedy string) error {
	return problem.New(what, cause, remedy).OfKind(problem.Unanswerable).See(docsPage + "#failures")
}
