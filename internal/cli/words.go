package cli

import (
	"context"

	"assay/internal/answer"
	"assay/internal/app"
)

type wordsCommands struct {
	List   wordsListCommand   `cmd:"" help:"List them all, or those of the sources given, with any that have lapsed."`
	Forget wordsForgetCommand `cmd:"" help:"Forget one."`
}

type wordsListCommand struct {
	jsonFlag
	dataFlags
}

func (c *wordsListCommand) run() int {
	return answerOnce(app.NewBare, c.settings(output{}, plannerFlags{}), c.output(), func(ctx context.Context, s session) answer.Answer {
		return s.ListWords(ctx)
	})
}

type wordsForgetCommand struct{ verifiedTarget }

func (c *wordsForgetCommand) run() int { return c.change(session.ForgetWord) }
