package budget

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"assay/internal/llm"
)

// Purpose is what a model is called for.
type Purpose string

// The purposes.
const (
	// Writing is all that the main model does: plans, wording, reports, proposals and reading orders.
	Writing   Purpose = "writing"
	Routing   Purpose = "routing"
	Embedding Purpose = "embedding"
)

// Meter counts an organization's calls. It books the input before a call and corrects it after, so that calls made at once
// see each other, and one that a crash cuts off still counts. A call that cannot be booked is not made.
func (b *Budgets) Meter(organization string, purpose Purpose, isOwn bool) llm.Meter {
	return func(ctx context.Context, model string, sent int, call func() (llm.Usage, error)) error {
		now, booked := b.Now(), int64(sent)
		line := Line{Model: model, Purpose: purpose, IsOwn: isOwn, Calls: 1, Input: booked, Estimated: booked}
		if err := b.Store.Write(ctx, func(tx *sql.Tx) error { return b.book(ctx, tx, organization, now, line) }); err != nil {
			return err
		}
		used, failure := call()
		line.Calls, line.Input, line.Output, line.Estimated = 0, int64(used.Input)-booked, int64(used.Output), -booked
		if used.Input <= 0 && (failure == nil || ctx.Err() != nil || mayBeBilled(failure)) {
			line.Input, line.Estimated = 0, line.Output
		}
		line.Input, line.Output = max(line.Input, -booked), max(line.Output, 0)
		if line.Input == 0 && line.Output == 0 && line.Estimated == 0 {
			return failure
		}
		ctx = context.WithoutCancel(ctx)
		if err := b.Store.Write(ctx, func(tx *sql.Tx) error { return line.add(ctx, tx, organization, now) }); err != nil {
			b.Log.ErrorContext(ctx, "A model call is counted only by its estimate.", "organization", organization, "cause", err)
		}
		return failure
	}
}

// mayBeBilled reports whether a call failed after the model had read it.
func mayBeBilled(err error) bool {
	for _, late := range []llm.Failure{llm.ErrTimeout, llm.ErrCut, llm.ErrLength, llm.ErrTooLarge, llm.ErrEmpty, llm.ErrRefused} {
		if errors.Is(err, late) {
			return true
		}
	}
	return false
}

func (b *Budgets) book(ctx context.Context, tx *sql.Tx, organization string, now time.Time, l Line) error {
	// On Postgres this makes other servers' bookings wait.
	if _, err := tx.ExecContext(ctx, `INSERT INTO model_budgets (organization) VALUES ($1)
		ON CONFLICT (organization) DO UPDATE SET organization = $1`, organization); err != nil {
		return err
	}
	s, err := b.standing(ctx, tx, organization, now)
	if err == nil {
		err = s.Spent(l.IsOwn)
	}
	if err != nil {
		return err
	}
	return l.add(ctx, tx, organization, now)
}

func (l Line) add(ctx context.Context, tx *sql.Tx, organization string, at time.Time) error {
	_, err := tx.ExecContext(ctx, `INSERT INTO model_usage AS u
		(organization, day, model, purpose, is_own, calls, input, output, estimated)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) ON CONFLICT (organization, day, model, purpose, is_own) DO UPDATE
		SET calls = u.calls + $6, input = u.input + $7, output = u.output + $8, estimated = u.estimated + $9`,
		organization, at.UTC().Format(time.DateOnly), l.Model, l.Purpose, l.IsOwn, l.Calls, l.Input, l.Output, l.Estimated)
	return err
}
