package cli

import (
	"context"
	"strings"

	"assay/internal/answer"
	"assay/internal/thread"
)

type askCommand struct {
	Question string `arg:"" help:"The question, in quotes."`
	output
	dataFlags
	plannerFlag
}

func (c *askCommand) run() int {
	if strings.TrimSpace(c.Question) == "" {
		return c.refuse(usage("There is no question.", "The first argument is blank.", "Put a question there, in quotes."))
	}
	return answerOnce(c.settings(c.output, c.plannerFlag), c.output, func(ctx context.Context, s session) answer.Answer {
		return s.Analyst.Ask(ctx, thread.New(), c.Question)
	})
}
