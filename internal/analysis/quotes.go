package analysis

import (
	"context"
	"database/sql"

	"assay/internal/knowledge"
	"assay/internal/report"
	"assay/internal/store"
)

// ForgetQuotes erases the reports that quote text which a source's documents no longer have. They keep their other
// answers, so a refresh makes a version of those.
func ForgetQuotes(ctx context.Context, tx *sql.Tx, now *knowledge.Texts) error {
	type key struct {
		analysis string
		version  int
	}
	citing, err := store.Collect(ctx, tx, func(k *key) []any { return []any{&k.analysis, &k.version} },
		`SELECT analysis, version FROM reports WHERE organization = $1 AND basis LIKE $2 ESCAPE '\'`, now.Organization, now.Citing())
	for i := 0; err == nil && i < len(citing); i++ {
		err = forgetQuotesOf(ctx, tx, now, citing[i].analysis, citing[i].version)
	}
	return err
}

func forgetQuotesOf(ctx context.Context, tx *sql.Tx, now *knowledge.Texts, analysis string, version int) error {
	const theReport = " WHERE organization = $1 AND analysis = $2 AND version = $3 AND basis <> ''"
	var basis report.Basis
	_, err := store.Collect(ctx, tx, func(*struct{}) []any { return []any{store.JSON(&basis)} },
		"SELECT basis FROM reports"+theReport, now.Organization, analysis, version)
	if err != nil {
		return err
	}
	var isChanged, wasShown bool
	for i, e := range basis.Entries {
		if isGone, err := now.Lack(ctx, e.Answer.Citations); err != nil {
			return err
		} else if isGone {
			isChanged, wasShown = true, wasShown || e.Included
			basis.Entries[i] = report.Entry{ID: e.ID, Question: e.Question, Purpose: e.Purpose, Closed: true}
		}
	}
	if isChanged {
		_, err = tx.ExecContext(ctx, "UPDATE reports SET basis = $4, document = CASE WHEN $5 THEN '' ELSE document END"+theReport,
			now.Organization, analysis, version, store.JSON(basis), wasShown)
	}
	return err
}
