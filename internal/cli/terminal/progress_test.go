package terminal

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// report runs a task of 100 even steps that takes the given time, and returns what it printed.
func report(live bool, task string, length time.Duration) string {
	var out strings.Builder
	now := time.Unix(0, 0)
	progress := Progress{Out: &out, Screen: Screen{Width: 80}, Live: live, Now: func() time.Time { return now }}
	for done := range int64(101) {
		progress.Report(task, done, 100)
		now = now.Add(length / 100)
	}
	return out.String()
}

func TestQuickWorkShowsNoProgress(t *testing.T) {
	t.Parallel()
	if got := report(true, "Reading", 200*time.Millisecond) + report(false, "Reading", 4*time.Second); got != "" {
		t.Errorf("got %q", got)
	}
}

func TestAPipeGetsSparsePlainLines(t *testing.T) {
	t.Parallel()
	got := report(false, "Reading \x1b[2J.csv", 20*time.Second)
	if want := "Reading  [2J.csv: 25%\nReading  [2J.csv: 50%\nReading  [2J.csv: 75%\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestATerminalGetsABarThatGoesAway(t *testing.T) {
	t.Parallel()
	got := report(true, "Reading", 2*time.Second)
	if !strings.Contains(got, "Reading  50%") || strings.Contains(got, "\n") || !strings.HasSuffix(got, " \r") {
		t.Errorf("got %q", got)
	}
}

func TestWaitingShowsTheSeconds(t *testing.T) {
	t.Parallel()
	wait := func(live bool, length time.Duration) string {
		var out strings.Builder
		synctest.Test(t, func(*testing.T) {
			progress := Progress{Out: &out, Screen: Screen{Width: 80}, Live: live, Now: time.Now}
			done := progress.Wait("Asking")
			time.Sleep(length)
			done()
		})
		return out.String()
	}
	if got := wait(true, 250*time.Millisecond); got != "" {
		t.Errorf("a short wait drew %q", got)
	}
	if got := wait(true, 2500*time.Millisecond); !strings.Contains(got, "Asking: 2 s") || strings.Contains(got, "\n") || !strings.HasSuffix(got, " \r") {
		t.Errorf("a terminal got %q", got)
	}
	if got := wait(false, 12*time.Second); got != "Asking: 5 s\nAsking: 10 s\n" {
		t.Errorf("a pipe got %q", got)
	}
}
