package cli

import (
	"context"

	"assay/internal/answer"
	"assay/internal/app"
	"assay/internal/plan"
)

type sqlCommand struct {
	SQL string `arg:"" help:"One SELECT statement, in DuckDB's dialect."`
	output
	dataFlags
}

func (c *sqlCommand) run() int {
	return answerOnce(app.New, c.settings(c.output, plannerFlags{}), c.output, func(ctx context.Context, s session) answer.Answer {
		return s.Run(ctx, plan.OfSQL(c.SQL))
	})
}
