package verified

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"assay/internal/planner/verified/template"
	"assay/internal/problem"
)

// record is one row. Its JSON stays as text until the question is needed.
type record struct {
	Question
	wording, pattern, plan, fingerprint, plannedOn string
}

const recordColumns = "id, source, author, question, language, wording, pattern, plan, fingerprint, planned_on, confirmed_at, approved_by"

func (r record) question() (Question, error) {
	q := r.Question
	var err error
	if q.Plan, err = template.Decode([]byte(r.plan)); err != nil {
		return q, r.damaged(err)
	}
	return q, nil
}

func (r record) damaged(err error) error {
	return problem.New("A verified question could not be read.", fmt.Sprintf("What is stored for %s is damaged.", r.ID),
		fmt.Sprintf("Run assay verified remove %s, and confirm the question again.", r.ID)).See(docsPage).Because(err)
}

// load returns the organization's rows that pass a condition, whose parameters start at $2.
func (l Library) load(ctx context.Context, condition string, args ...any) (records []record, err error) {
	if err := l.requireUser(); err != nil {
		return nil, err
	}
	err = l.Store.Read(ctx, func(db *sql.DB) error {
		rows, err := db.QueryContext(ctx, "SELECT "+recordColumns+" FROM verified_questions WHERE organization = $1 AND ("+condition+
			") ORDER BY confirmed_at DESC, id", append([]any{l.Organization}, args...)...)
		if err != nil {
			return err
		}
		defer rows.Close()
		for rows.Next() {
			var r record
			if err := rows.Scan(&r.ID, &r.Source, &r.Author, &r.Text, &r.Language, &r.wording, &r.pattern, &r.plan,
				&r.fingerprint, &r.plannedOn, &r.ConfirmedAt, &r.ApprovedBy); err != nil {
				return err
			}
			records = append(records, r)
		}
		return rows.Err()
	})
	return records, err
}

// revision grows with every change to the organization's questions, and is 0 before the first.
func (l Library) revision(ctx context.Context) (revision int64, err error) {
	err = l.Store.Read(ctx, func(db *sql.DB) error {
		err := db.QueryRowContext(ctx, "SELECT revision FROM verified_revisions WHERE organization = $1", l.Organization).Scan(&revision)
		if errors.Is(err, sql.ErrNoRows) {
			return nil
		}
		return err
	})
	return revision, err
}

// change runs a transaction under a new revision. The revision's row is its lock, so an organization's
// changes take turns on Postgres too.
func (l Library) change(ctx context.Context, write func(*sql.Tx) error) error {
	if err := l.requireUser(); err != nil {
		return err
	}
	return l.Store.Write(ctx, func(tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, `INSERT INTO verified_revisions (organization, revision) VALUES ($1, 1)
			ON CONFLICT (organization) DO UPDATE SET revision = verified_revisions.revision + 1`, l.Organization); err != nil {
			return err
		}
		return write(tx)
	})
}

// changeOne runs a statement whose first parameters are the organization and a question's id.
func (l Library) changeOne(ctx context.Context, id, statement string, args ...any) error {
	return l.change(ctx, func(tx *sql.Tx) error {
		result, err := tx.ExecContext(ctx, statement, append([]any{l.Organization, id}, args...)...)
		if err != nil {
			return err
		}
		if changed, err := result.RowsAffected(); err != nil || changed > 0 {
			return err
		}
		return noSuchQuestion(id)
	})
}

// save replaces what the author had under the same wording. The id is new, so an approval is always of
// the plan that the admin saw.
func (l Library) save(ctx context.Context, r record) error {
	return l.change(ctx, func(tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, "DELETE FROM verified_questions WHERE organization = $1 AND source = $2 AND author = $3 AND wording = $4",
			l.Organization, r.Source, r.Author, r.wording); err != nil {
			return err
		}
		_, err := tx.ExecContext(ctx, "INSERT INTO verified_questions (organization, "+recordColumns+
			") VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13)",
			l.Organization, r.ID, r.Source, r.Author, r.Text, string(r.Language), r.wording, r.pattern, r.plan,
			r.fingerprint, r.plannedOn, r.ConfirmedAt, r.ApprovedBy)
		return err
	})
}
