package notify

import (
	"context"
	"database/sql"
	"strconv"

	"assay/internal/locale"
	"assay/internal/store"
)

// closed stands in for the words of a notice about a source that its reader may no longer use.
func closed(l locale.Language) Text {
	return Text{Title: l.Template("notice.closed.title"), Body: l.Template("notice.closed.body")}
}

// ForgetSource erases the words of the notices about a source, in the transaction that deletes it. What has not
// been delivered is dropped.
func ForgetSource(ctx context.Context, tx *sql.Tx, organization, source string) error {
	const aboutIt = ` WHERE organization = $1 AND sources LIKE $2 ESCAPE '\'`
	mention := store.Containing(strconv.Quote(source))
	_, err := tx.ExecContext(ctx, "UPDATE notices SET words = $3"+aboutIt, organization, mention, store.JSON(wordingOf(closed)))
	if err == nil {
		_, err = tx.ExecContext(ctx,
			"UPDATE deliveries SET state = $3 WHERE state <> $4 AND notice IN (SELECT id FROM notices"+aboutIt+")",
			organization, mention, dropped, sent)
	}
	return err
}
