package cli

import (
	"context"
	"errors"
	"io"
	"os"
	"strings"

	"assay/internal/answer"
	"assay/internal/cli/terminal"
	"assay/internal/problem"
	"assay/internal/thread"
)

type chatCommand struct {
	output
	dataFlags
	plannerFlags
}

// questions is where a chat's lines come from.
type questions interface {
	// next returns the line that follows an answer, or io.EOF.
	next(last answer.Answer) (string, error)
}

func (c *chatCommand) run() int {
	settings := c.settings(c.output, c.plannerFlags)
	settings.Warm = true
	return withSession(settings, c.output, func(s session) int {
		// With --json a source that does not open fails each line instead, so that lines and answers pair up.
		if c.JSON {
			return c.converse(s, newPipe(os.Stdin), false)
		}
		if code := s.try(c.output, s.Prepare); code != exitAnswered {
			return code
		}
		if !terminal.IsTerminal(os.Stdin) || !terminal.IsTerminal(os.Stdout) {
			return c.converse(s, newPipe(os.Stdin), false)
		}
		typed := newPrompt(s.HistoryPath())
		defer typed.close()
		return c.converse(s, typed, true)
	})
}

func (c *chatCommand) converse(s session, in questions, interactive bool) int {
	conversation := thread.New()
	var last answer.Answer
	hinted := false
	for {
		question, err := in.next(last)
		if errors.Is(err, io.EOF) {
			return exitAnswered
		}
		if err != nil {
			return c.show(s.Fail(problem.New("The questions could not be read.", sentence(err), "Check what is sent to standard input.")))
		}
		if !c.JSON && strings.TrimSpace(question) == "" {
			continue
		}
		stop := s.attend(func(ctx context.Context) { last = s.respond(ctx, conversation, question) })
		if err := c.writeTurn(last); err != nil {
			return afterWriting(exitAnswered, err)
		}
		hinted = hinted || s.hint(c.output, conversation)
		// Only a person has a prompt to come back to.
		if stop != nil && (!interactive || stop != os.Interrupt) {
			return exitFailed
		}
	}
}

// respond answers one line: a question, "/help", or "/confirm" with an optional wording to keep the last answer under.
func (s session) respond(ctx context.Context, conversation *thread.Thread, line string) answer.Answer {
	if first, wording, _ := strings.Cut(strings.TrimSpace(line), " "); strings.EqualFold(first, "/confirm") {
		return s.Confirm(ctx, conversation, strings.TrimSpace(wording))
	}
	if strings.EqualFold(strings.TrimSpace(line), "/help") {
		line = "help"
	}
	return s.Ask(ctx, conversation, line)
}

func (c *chatCommand) writeTurn(a answer.Answer) error {
	err := c.write(a)
	if err == nil && !c.JSON {
		_, err = io.WriteString(os.Stdout, "\n")
	}
	return err
}
