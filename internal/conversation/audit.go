package conversation

import (
	"context"
	"database/sql"

	"assay/internal/answer"
	"assay/internal/auditlog"
)

// record tells the audit log of a turn, in the transaction that stores it.
func (r *run) record(ctx context.Context, tx *sql.Tx, request Request) (err error) {
	text, form := r.script.label, "question"
	earlier, isSequel := request.answerID()
	switch {
	case isSequel:
		form = "sequel"
	case r.script.isSQL:
		form = "sql"
	case len(request.Query) > 0:
		text, form = string(request.Query), "query"
	}
	if len(r.script.quotes) > 0 {
		text = "" // It holds values from the data, which an admin may not be allowed.
	}
	r.entry, err = auditlog.Begin(ctx, tx, r.service.config.Now(), r.caller.Actor(), auditlog.Event{Action: auditlog.Asked,
		Target: r.TurnID, Subject: text, Details: auditlog.Details{"form": form, "of_answer": earlier}})
	return err
}

func (r *run) recordEnd(ctx context.Context, tx *sql.Tx, status answer.Status, read []string) error {
	return auditlog.End(ctx, tx, r.caller.Organization, r.entry, string(status), read)
}
