package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"

	"assay/internal/answer"
	"assay/internal/app"
	"assay/internal/cli/terminal"
)

// session is the app as one command uses it, with progress on standard error.
type session struct {
	*app.App
	progress *terminal.Progress
}

// withSession runs a command on an app, and closes the app afterwards.
func withSession(settings app.Settings, out output, run func(session) int) int {
	progress := &terminal.Progress{Out: os.Stderr, Screen: terminal.ScreenOf(os.Stderr), Live: terminal.IsTerminal(os.Stderr), Now: time.Now}
	settings.Progress = progress.Report
	opened, err := app.New(settings)
	if err != nil {
		return out.refuse(err)
	}
	defer opened.Close()
	return run(session{opened, progress})
}

// answerOnce shows the one answer of a command.
func answerOnce(settings app.Settings, out output, work func(context.Context, session) answer.Answer) int {
	return withSession(settings, out, func(s session) int {
		var result answer.Answer
		s.attend(func(ctx context.Context) { result = work(ctx, s) })
		return out.show(result)
	})
}

// attend runs work that Ctrl-C cancels, and returns the signal that did, or nil. A second Ctrl-C
// ends the process, in case the work is slow to stop.
func (s session) attend(work func(context.Context)) os.Signal {
	defer s.progress.End()
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	ctx, cancel := context.WithCancel(context.Background())
	caught := make(chan os.Signal)
	go func() {
		var first os.Signal
		select {
		case first = <-signals:
			cancel()
		case <-ctx.Done():
		}
		signal.Stop(signals)
		caught <- first
	}()
	work(ctx)
	cancel()
	return <-caught
}

// try attends to work that gives no answer of its own, and shows its error, if any.
func (s session) try(out output, work func(context.Context) error) int {
	var err error
	s.attend(func(ctx context.Context) { err = work(ctx) })
	if err != nil {
		return out.show(s.Analyst.Fail(err))
	}
	return exitAnswered
}
