package budget

import (
	"context"
	"database/sql"
	"time"

	"assay/internal/auth"
	"assay/internal/problem"
	"assay/internal/store"
)

const monthLayout = "2006-01"

// Usage is one month of an organization's, beside its present limits.
type Usage struct {
	Month string `json:"month" doc:"As YYYY-MM."`
	Standing
	Models []Line   `json:"models" nullable:"false"`
	Days   []Day    `json:"days" nullable:"false" doc:"Those with any use, the latest first."`
	Months []string `json:"months" nullable:"false" doc:"This month and all with any use, the latest first."`
}

// Line is the use of one model for one purpose.
type Line struct {
	Model     string  `json:"model"`
	Purpose   Purpose `json:"purpose" enum:"writing,routing,embedding"`
	IsOwn     bool    `json:"own" doc:"Whether the organization brought the model, and not the server."`
	Calls     int64   `json:"calls"`
	Input     int64   `json:"input"`
	Output    int64   `json:"output"`
	Estimated int64   `json:"estimated" doc:"The part of both that Assay estimated, at four bytes a token."`
}

// Day is the use of all models on one day in UTC.
type Day struct {
	Day    string `json:"day"`
	Calls  int64  `json:"calls"`
	Tokens int64  `json:"tokens"`
}

// Usage shows an admin a month, or this one for "".
func (b *Budgets) Usage(ctx context.Context, caller auth.Caller, month string) (u Usage, err error) {
	if err := caller.Require(auth.Admin); err != nil {
		return u, err
	}
	at := b.Now().UTC()
	if month != "" {
		if at, err = time.Parse(monthLayout, month); err != nil {
			return u, problem.New("The month could not be read.", "It does not have the form YYYY-MM.", "Write it like 2025-01.").
				OfKind(problem.Usage).See(docsPage)
		}
	}
	u.Month = at.Format(monthLayout)
	err = b.Store.Read(ctx, func(db *sql.DB) error { return b.fill(ctx, db, caller.Organization, at, &u) })
	return u, err
}

func (b *Budgets) fill(ctx context.Context, db *sql.DB, organization string, at time.Time, u *Usage) (err error) {
	if u.Standing, err = b.standing(ctx, db, organization, at); err != nil {
		return err
	}
	first, next, _ := monthOf(at)
	sum := func(of string) string { return ", CAST(sum(" + of + ") AS BIGINT)" }
	models, err := store.Collect(ctx, db,
		func(l *Line) []any {
			return []any{&l.Model, &l.Purpose, &l.IsOwn, &l.Calls, &l.Input, &l.Output, &l.Estimated}
		},
		"SELECT model, purpose, is_own"+sum("calls")+sum("input")+sum("output")+sum("estimated")+inMonth+
			" GROUP BY 1, 2, 3 ORDER BY 5 DESC, 1, 2, 3", organization, first, next)
	if err != nil {
		return err
	}
	days, err := store.Collect(ctx, db, func(d *Day) []any { return []any{&d.Day, &d.Calls, &d.Tokens} },
		"SELECT day"+sum("calls")+sum("input + output")+inMonth+" GROUP BY 1 ORDER BY 1 DESC", organization, first, next)
	if err != nil {
		return err
	}
	u.Models, u.Days = append([]Line{}, models...), append([]Day{}, days...)
	u.Months, err = store.Collect(ctx, db, func(month *string) []any { return []any{month} },
		"SELECT substr(day, 1, 7) FROM model_usage WHERE organization = $1 UNION SELECT $2 ORDER BY 1 DESC",
		organization, b.Now().UTC().Format(monthLayout))
	return err
}
