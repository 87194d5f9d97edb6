package monitor

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"assay/internal/catalog"
	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/problem"
	"assay/internal/query"
)

// freshness keeps data that is missing or old from passing as a clean result.
type freshness struct {
	// limit is zero for data that may be of any age.
	limit time.Duration
	now   time.Time
}

func (f freshness) check(o plan.Outcome, scope query.Scope) error {
	var tables []*catalog.Table
	for _, r := range o.Results {
		for _, finding := range r.Findings {
			if finding.Check == plan.Outside || finding.Check == plan.PartlyOutside && f.endsEarly(finding, scope) {
				return missing("The data does not cover the period.", fmt.Sprintf("The column %s runs from %s.", finding.Field.Column,
					locale.English.Days(finding.Covered.From.Time, finding.Covered.To.AddDate(0, 0, -1))), "Sync the source.")
			}
		}
		if r.Err != nil {
			return r.Err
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
		return missing("A table is not synced.", fmt.Sprintf("The table %s has no rows.", tables[at].Name), "Sync it.")
	}
	return cmp.Or(o.Err, f.checkTables(tables, scope.Today))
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
func (f freshness) checkTables(tables []*catalog.Table, today query.Date) error {
	if len(tables) == 0 || f.limit == 0 {
		return nil
	}
	t := slices.MaxFunc(tables, func(a, b *catalog.Table) int { return cmp.Compare(a.Rows, b.Rows) })
	// A server that is told which day it is counts ages from that day.
	now := f.now.Add(today.Sub(query.DateOf(f.now).Time))
	if t.Live || t.Modified.IsZero() || now.Sub(t.Modified) <= f.limit {
		return nil
	}
	return missing("The data is stale.", fmt.Sprintf("The table %s last changed on %s, which is over %.0f hours ago.", t.Name,
		locale.English.Date(t.Modified.In(now.Location())), f.limit.Hours()),
		"Sync the source, or edit the monitor to allow older data.")
}

func missing(what, cause, remedy string) error {
	return problem.New(what, cause, remedy).OfKind(problem.Unanswerable).See(docsPage + "#failures")
}
