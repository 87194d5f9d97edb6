package cli

import (
	"context"

	"assay/internal/answer"
	"assay/internal/app"
)

type verifiedCommands struct {
	List    verifiedListCommand    `cmd:"" help:"List them all, or those of the sources given, with any that have lapsed."`
	Approve verifiedApproveCommand `cmd:"" help:"Let one serve everyone in the organization."`
	Remove  verifiedRemoveCommand  `cmd:"" help:"Forget one."`
}

type verifiedListCommand struct {
	jsonFlag
	dataFlags
}

func (c *verifiedListCommand) run() int {
	return answerOnce(app.NewBare, c.settings(output{}, plannerFlags{}), c.output(), func(ctx context.Context, s session) answer.Answer {
		return s.ListVerified(ctx)
	})
}

// verifiedTarget is the question that a command changes.
type verifiedTarget struct {
	ID string `arg:"" help:"The id that the list shows."`
	jsonFlag
	homeFlags
}

func (t verifiedTarget) change(apply func(session, context.Context, string) answer.Answer) int {
	return answerOnce(app.NewBare, t.stored(), t.output(), func(ctx context.Context, s session) answer.Answer {
		return apply(s, ctx, t.ID)
	})
}

type verifiedApproveCommand struct{ verifiedTarget }

func (c *verifiedApproveCommand) run() int { return c.change(session.ApproveVerified) }

type verifiedRemoveCommand struct{ verifiedTarget }

func (c *verifiedRemoveCommand) run() int { return c.change(session.RemoveVerified) }
