package conversation

import (
	"context"
	"database/sql"

	"assay/internal/answer"
	"assay/internal/auth"
	"assay/internal/problem"
	"assay/internal/store"
)

// again is the script that runs a stored answer's plan once more. Relative periods move with today.
func (a Stored) again() (script, error) {
	if len(a.Plan.Steps) == 0 {
		return script{}, refused(problem.Conflict, "There is nothing to run again.", "The answer did not come from the data.",
			"Ask a question.")
	}
	m := a.Turn.memory
	return script{label: a.Turn.Question, question: m.Question, restated: m.Restated, sources: a.Access.Sources, plan: &a.Plan,
		language: a.Language}, nil
}

// Replay runs a stored answer's plan on today's data with no planning call, and stores nothing. Cut tables
// have their Rest. A failure is an error.
func (s *Service) Replay(ctx context.Context, caller auth.Caller, id string) (answer.Answer, error) {
	_, result, _, err := s.replay(ctx, caller, id)
	return result, err
}

func (s *Service) replay(ctx context.Context, caller auth.Caller, id string) (r *run, result answer.Answer, m memory, _ error) {
	a, err := s.Answer(ctx, caller, id)
	if err != nil {
		return nil, result, m, err
	}
	sc, err := a.again()
	if err != nil {
		return nil, result, m, err
	}
	r = s.newRun(caller, a.Thread, sc)
	r.TurnID = r.newTurnID
	if result, m = r.answer(ctx); result.Error != nil {
		return nil, result, m, result.Error
	}
	return r, result, m, nil
}

// Refresh is Replay, and keeps the result as the caller's copy of the answer, in place of their last one.
// The copy has an id of its own and is no turn of the thread. A result that answers nothing is an error.
func (s *Service) Refresh(ctx context.Context, caller auth.Caller, id string) error {
	r, result, m, err := s.replay(ctx, caller, id)
	if err != nil {
		return err
	}
	if result.Status != answer.Answered {
		return refused(problem.Conflict, "The answer was not refreshed.", result.Text, "Ask the question again in its thread.")
	}
	return r.keep(ctx, result, m, func(tx *sql.Tx) error {
		// On Postgres, touching the original makes another refresh of it wait.
		_, err := tx.ExecContext(ctx, "UPDATE turns SET state = state WHERE organization = $1 AND id = $2", caller.Organization, id)
		if err != nil {
			return err
		}
		_, err = tx.ExecContext(ctx, "DELETE FROM turns WHERE organization = $1 AND copy_of = $2 AND asker = $3", caller.Organization,
			id, caller.ID)
		if err != nil {
			return err
		}
		_, err = tx.ExecContext(ctx, `INSERT INTO turns (organization, id, thread, copy_of, asker, asked_at, question, folded, state)
			VALUES ($1, $2, $3, $4, $5, $6, $7, '', $8)`, caller.Organization, r.TurnID, r.thread.ID, id, caller.ID, s.now(),
			r.script.label, Running)
		if err != nil {
			return err
		}
		r.script.quotes = m.Read // The question is another's, and is on record under its own answer.
		return r.record(ctx, tx, Request{Rerun: &Rerun{id}})
	})
}

// Latest returns the caller's refreshed copy of an answer, or else the answer.
func (s *Service) Latest(ctx context.Context, caller auth.Caller, id string) (Stored, error) {
	copies, err := store.Rows(ctx, s.config.Store, func(id *string) []any { return []any{id} },
		"SELECT id FROM turns WHERE organization = $1 AND copy_of = $2 AND asker = $3", caller.Organization, store.Text(id), caller.ID)
	if err != nil {
		return Stored{}, err
	}
	return s.Answer(ctx, caller, append(copies, id)[0])
}
