package cli

import (
	"context"

	"assay/internal/answer"
	"assay/internal/plan"
)

type sqlCommand struct {
	SQL string `arg:"" help:"One SELECT statement, in DuckDB's dialect."`
	output
	dataFlags
}

func (c *sqlCommand) run() int {
	return answerOnce(c.settings(c.output, plannerFlag{}), c.output, func(ctx context.Context, s session) answer.Answer {
		return s.Analyst.Run(ctx, plan.OfSQL(c.SQL))
	})
}
