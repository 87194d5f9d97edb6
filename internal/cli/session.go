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

// session is the app as one command uses it.
type session struct {
	*app.App
	attendant
}

// attendant looks after slow work, with progress on standard error.
type attendant struct{ progress *terminal.Progress }

// newAttendant has the settings report to the attendant that it returns.
func newAttendant(settings *app.Settings) attendant {
	progress := &terminal.Progress{Out: os.Stderr, Screen: terminal.ScreenOf(os.Stderr), Live: terminal.IsTerminal(os.Stderr), Now: time.Now}
	settings.Progress, settings.Wait = progress.Report, progress.Wait
	return attendant{progress}
}

// withSession runs a command on an app, and closes the app afterwards.
func withSession(settings app.Settings, out output, run func(session) int) int {
	return withApp(app.New, settings, out, run)
}

// opener is app.New, or app.NewBare for a command that can do without sources.
type opener func(app.Settings) (*app.App, error)

func withApp(open opener, settings app.Settings, out output, run func(session) int) int {
	attending := newAttendant(&settings)
	opened, err := open(settings)
	if err != nil {
		return out.refuse(settings.Home, err)
	}
	defer opened.Close()
	return run(session{opened, attending})
}

// answerOnce shows the one answer of a command.
func answerOnce(open opener, settings app.Settings, out output, work func(context.Context, session) answer.Answer) int {
	return withApp(open, settings, out, func(s session) int {
		var result answer.Answer
		s.attend(func(ctx context.Context) { result = work(ctx, s) })
		return out.show(result)
	})
}

// attend runs work that Ctrl-C cancels, and returns the signal that did, or nil. A second Ctrl-C
// ends the process, in case the work is slow to stop.
func (a attendant) attend(work func(context.Context)) os.Signal {
	defer a.progress.End()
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
		return out.show(s.Fail(err))
	}
	return exitAnswered
}
