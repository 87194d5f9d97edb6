package conversation

import (
	"context"
	"database/sql"
	"strconv"

	"assay/internal/answer"
	"assay/internal/knowledge"
	"assay/internal/store"
)

// ForgetQuotes erases the answers that quote text which a source's documents no longer have. The others that had the
// source open lose their record of what a model was sent, which holds passages that were never cited.
func ForgetQuotes(ctx context.Context, tx *sql.Tx, now *knowledge.Texts) error {
	ids, err := store.Collect(ctx, tx, func(id *string) []any { return []any{id} },
		`SELECT id FROM turns WHERE organization = $1 AND state = 'done' AND (answer LIKE $2 ESCAPE '\'
		OR answer LIKE '%"calls":%' AND memory LIKE $3 ESCAPE '\')`,
		now.Organization, now.Citing(), store.Containing(strconv.Quote(now.ID)))
	for i := 0; err == nil && i < len(ids); i++ {
		err = forgetQuotesOf(ctx, tx, now, ids[i])
	}
	return err
}

func forgetQuotesOf(ctx context.Context, tx *sql.Tx, now *knowledge.Texts, turn string) error {
	const theTurn = " WHERE organization = $1 AND id = $2"
	found, err := store.Collect(ctx, tx, func(a *answer.Answer) []any { return []any{store.JSON(a)} },
		"SELECT answer FROM turns"+theTurn+" AND answer <> ''", now.Organization, turn)
	if err != nil || len(found) == 0 {
		return err
	}
	a := found[0]
	switch isGone, err := now.Lack(ctx, a.Citations); {
	case err != nil:
		return err
	case isGone:
		return eraseAnswers(ctx, tx, theTurn, now.Organization, turn)
	case len(a.Trace.Calls) == 0:
		return nil
	}
	a.Trace.Calls = nil
	_, err = tx.ExecContext(ctx, "UPDATE turns SET answer = $3"+theTurn+" AND answer <> ''", now.Organization, turn, store.JSON(a))
	return err
}
