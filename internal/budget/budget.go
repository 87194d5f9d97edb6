// Package budget counts the tokens that each organization's models use, and stops them at a monthly limit.
package budget

import (
	"context"
	"database/sql"
	"fmt"
	"log/slog"
	"strconv"
	"time"

	"assay/internal/auditlog"
	"assay/internal/auth"
	"assay/internal/llm"
	"assay/internal/problem"
	"assay/internal/store"
)

const docsPage = "docs/budgets.md"

// Budgets keeps all in the store, so every server counts against the same limits. It is safe for concurrent use.
type Budgets struct {
	Store *store.Store
	Now   func() time.Time
	Log   *slog.Logger
	// Allowance serves the organizations that the operator has given none of their own. Nil is no limit.
	Allowance *int64
}

// Standing is an organization's limits, and what it has used in one month.
type Standing struct {
	Budget       *int64    `json:"budget" doc:"The admins' limit on all models, in tokens a month. Null is none."`
	Used         int64     `json:"used" doc:"Tokens, in and out."`
	Allowance    *int64    `json:"allowance" doc:"The operator's limit on the server's models. Null is none."`
	UsedOfServer int64     `json:"used_of_server" doc:"The part that the server's models took."`
	RenewsAt     time.Time `json:"renews_at" doc:"When the month ends, in UTC."`
}

// Spent returns why a model may not be called, or nil. IsOwn says that the organization brought it.
func (s Standing) Spent(isOwn bool) error {
	const what = "This month's budget for models is spent."
	var p *problem.Error
	switch day := s.RenewsAt.Format(time.DateOnly); {
	case !isOwn && s.Allowance != nil && s.UsedOfServer >= *s.Allowance:
		p = problem.New(what,
			fmt.Sprintf("This needs a model, and the server's allowance for your organization starts again on %s.", day),
			"Questions that need no model still work. Ask in the data's own words, or ask whoever runs Assay to raise the allowance.")
	case s.Budget != nil && s.Used >= *s.Budget:
		p = problem.New(what, fmt.Sprintf("This needs a model, and your organization's budget starts again on %s.", day),
			"Questions that need no model still work. Ask in the data's own words, or ask an admin to raise the budget under Settings.")
	default:
		return nil
	}
	return p.OfKind(problem.TooFast).See(docsPage).Because(llm.ErrOverBudget)
}

// Standing returns this month's.
func (b *Budgets) Standing(ctx context.Context, organization string) (s Standing, err error) {
	err = b.Store.Read(ctx, func(db *sql.DB) error {
		s, err = b.standing(ctx, db, organization, b.Now())
		return err
	})
	return s, err
}

const inMonth = " FROM model_usage WHERE organization = $1 AND day >= $2 AND day < $3"

// monthOf returns the bounds that inMonth takes.
func monthOf(t time.Time) (first, next string, end time.Time) {
	year, month, _ := t.UTC().Date()
	start := time.Date(year, month, 1, 0, 0, 0, 0, time.UTC)
	end = start.AddDate(0, 1, 0)
	return start.Format(time.DateOnly), end.Format(time.DateOnly), end
}

func (b *Budgets) standing(ctx context.Context, from store.Querier, organization string, at time.Time) (Standing, error) {
	first, next, end := monthOf(at)
	found, err := store.Collect(ctx, from,
		func(s *Standing) []any { return []any{&s.Budget, &s.Allowance, &s.Used, &s.UsedOfServer} },
		`SELECT (SELECT budget FROM model_budgets WHERE organization = $1),
		coalesce((SELECT allowance FROM model_budgets WHERE organization = $1), $4), CAST(coalesce(sum(input + output), 0) AS BIGINT),
		CAST(coalesce(sum(CASE WHEN is_own THEN 0 ELSE input + output END), 0) AS BIGINT)`+inMonth, organization, first, next,
		b.Allowance)
	if err != nil {
		return Standing{}, err
	}
	found[0].RenewsAt = end
	return found[0], nil
}

// Limit is a number of tokens a month.
type Limit struct {
	Tokens *int64 `json:"tokens" minimum:"0" maximum:"1000000000000000" doc:"Null lifts the limit."`
}

// SetBudget lets an admin limit all their organization's models.
func (b *Budgets) SetBudget(ctx context.Context, caller auth.Caller, l Limit) error {
	if err := caller.Require(auth.Admin); err != nil {
		return err
	}
	return b.set(ctx, caller.Actor(), "budget", l)
}

// SetAllowance lets the operator limit one organization's use of the server's models. No limit restores the default.
func (b *Budgets) SetAllowance(ctx context.Context, organization string, l Limit) error {
	return b.set(ctx, auditlog.Actor{Organization: organization}, "allowance", l)
}

func (b *Budgets) set(ctx context.Context, who auditlog.Actor, column string, l Limit) error {
	shown := "-"
	if l.Tokens != nil {
		shown = strconv.FormatInt(*l.Tokens, 10)
	}
	return b.Store.Write(ctx, func(tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, "INSERT INTO model_budgets (organization, "+column+`) VALUES ($1, $2)
			ON CONFLICT (organization) DO UPDATE SET `+column+" = $2", who.Organization, l.Tokens); err != nil {
			return err
		}
		return auditlog.Record(ctx, tx, b.Now(), who, auditlog.Event{Action: auditlog.BudgetSet,
			Details: auditlog.Details{column: shown}})
	})
}
