package monitor

import (
	"context"
	"database/sql"
	"strings"

	"assay/internal/exhibit"
	"assay/internal/knowledge"
	"assay/internal/plan"
	"assay/internal/store"
)

// quotesOf keeps only the sentences that a plan holds, so that an edit beside them ends no monitor.
func quotesOf(citations []exhibit.Citation) (quotes []exhibit.Citation) {
	for _, c := range citations {
		quotes = append(quotes, exhibit.Citation{Source: c.Source, Path: c.Path, Passage: strings.Join(c.Marks, "\n")})
	}
	return quotes
}

// ForgetQuotes erases the plans that quote text which a source's documents no longer have.
func ForgetQuotes(ctx context.Context, tx *sql.Tx, now *knowledge.Texts) error {
	all, err := store.Collect(ctx, tx, (*record).fields, selectMonitors+`organization = $1 AND target LIKE $2 ESCAPE '\' ORDER BY id`,
		now.Organization, now.Citing())
	for i := 0; i < len(all) && err == nil; i++ {
		var isGone bool
		if isGone, err = now.Lack(ctx, all[i].target.Quotes); isGone {
			err = dropPlan(ctx, tx, all[i])
		}
	}
	return err
}

// dropPlan leaves a monitor that can only fail. It falls due, so that its owner hears of it.
func dropPlan(ctx context.Context, tx *sql.Tx, m record) error {
	m.target.Plan, m.target.Quotes = plan.Plan{}, nil
	return execute(ctx, tx, []any{m.organization, m.id, store.JSON(m.target)},
		"UPDATE monitors SET target = $3, next_run = next_run * 0"+thisMonitor)
}
