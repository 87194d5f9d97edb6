package cli

import (
	"context"
	"fmt"
	"os"
	"strings"

	"assay/internal/answer"
	"assay/internal/cli/terminal"
	"assay/internal/thread"
)

type askCommand struct {
	Question string `arg:"" help:"The question, in quotes."`
	Confirm  bool   `help:"Keep the answer's plan as a verified question."`
	output
	dataFlags
	plannerFlags
}

func (c *askCommand) run() int {
	if strings.TrimSpace(c.Question) == "" {
		return c.refuse(c.Home, usage("There is no question.", "The first argument is blank.", "Put a question there, in quotes."))
	}
	return withSession(c.settings(c.output, c.plannerFlags), c.output, func(s session) int {
		conversation := thread.New()
		var result answer.Answer
		s.attend(func(ctx context.Context) { result = s.Ask(ctx, conversation, c.Question) })
		code := c.show(result)
		s.hint(c.output, conversation)
		if !c.Confirm || code != exitAnswered {
			return code
		}
		s.attend(func(ctx context.Context) { result = s.Confirm(ctx, conversation, "") })
		writeAside(result)
		if result.Status != answer.Answered {
			return exitFailed
		}
		return exitAnswered
	})
}

// hint tells a person that a model could take the question just declined, and reports whether it did.
func (s session) hint(out output, conversation *thread.Thread) bool {
	turns := conversation.Turns()
	if out.JSON || out.CSV || len(turns) == 0 {
		return false
	}
	last := turns[len(turns)-1]
	if !s.WantsModel(last) {
		return false
	}
	fmt.Fprint(os.Stderr, terminal.ScreenOf(os.Stderr).Hint(last.Answer.Language.Template("cli.model_hint")))
	return true
}
