package terminal

import (
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/schollz/progressbar/v3"

	"assay/internal/locale"
)

const (
	// Work that ends sooner than this shows nothing.
	barAfter = 300 * time.Millisecond
	// lineEvery spaces the lines that go to a pipe or a log in place of a bar.
	lineEvery = 5 * time.Second
	// barRoom is what a bar needs beside its task's name.
	barRoom = 42
	// spinEvery is how often a spinner moves.
	spinEvery = 100 * time.Millisecond
	// dots is the library's number for a spinner of Braille dots.
	dots = 14
)

// Progress shows slow work. It is safe to report to from several goroutines.
type Progress struct {
	Out    io.Writer
	Screen Screen
	// Live redraws a bar in place, which only a terminal can do.
	Live bool
	Now  func() time.Time

	mu sync.Mutex
	// since is when the work began, or when its last line was written.
	since time.Time
	task  string
	bar   *progressbar.ProgressBar
}

// Report notes how far a task has come. It is a source.Progress.
func (p *Progress) Report(task string, done, total int64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.since.IsZero() {
		p.since = p.Now()
	}
	waited := p.Now().Sub(p.since)
	switch {
	case done >= total:
		p.clear()
	case p.Live && waited >= barAfter:
		p.draw(task, int(100*float64(done)/float64(total)))
	case !p.Live && waited >= lineEvery:
		p.since = p.Now()
		fmt.Fprintf(p.Out, "%s: %.0f%%\n", locale.Printable(task), 100*float64(done)/float64(total))
	}
}

// Wait shows a task of unknown length, such as a model's work, until done is called.
func (p *Progress) Wait(task string) (done func()) {
	p.End()
	start, stop := p.Now(), make(chan struct{})
	var spinning sync.WaitGroup
	spinning.Go(func() {
		for ticks := time.Tick(spinEvery); ; {
			select {
			case <-stop:
				return
			case <-ticks:
				p.spin(task, start)
			}
		}
	})
	return func() {
		close(stop)
		spinning.Wait()
		p.End()
	}
}

func (p *Progress) spin(task string, start time.Time) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.since.IsZero() {
		p.since = start
	}
	waited, seconds := p.Now().Sub(p.since), int(p.Now().Sub(start).Seconds())
	switch {
	case p.Live && waited >= barAfter:
		if p.bar == nil {
			p.bar = progressbar.NewOptions(-1, progressbar.OptionSetWriter(p.Out), progressbar.OptionSetElapsedTime(false),
				progressbar.OptionSpinnerType(dots), progressbar.OptionSetSpinnerChangeInterval(0))
		}
		p.bar.Describe(fmt.Sprintf("%s: %d s", p.name(task), seconds))
	case !p.Live && waited >= lineEvery:
		p.since = p.Now()
		fmt.Fprintf(p.Out, "%s: %d s\n", locale.Printable(task), seconds)
	}
}

// name keeps a task within its line, since only one line can be redrawn.
func (p *Progress) name(task string) string {
	return ansi.Truncate(locale.Printable(task), max(narrowestText, p.Screen.Width-barRoom), "…")
}

// End removes what an unfinished task left on the screen, and starts the wait afresh.
func (p *Progress) End() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.clear()
	p.since = time.Time{}
}

func (p *Progress) draw(task string, percent int) {
	if p.bar == nil || task != p.task {
		p.clear()
		p.task, p.bar = task, progressbar.NewOptions(100,
			progressbar.OptionSetWriter(p.Out),
			progressbar.OptionSetDescription(p.name(task)),
			progressbar.OptionSetWidth(longestBar),
			progressbar.OptionSetPredictTime(false),
			progressbar.OptionSetElapsedTime(false),
			progressbar.OptionSetTheme(progressbar.Theme{Saucer: "━", SaucerPadding: "─", BarStart: " ", BarEnd: " "}))
	}
	_ = p.bar.Set(percent) // progress that cannot be shown must not stop the work
}

func (p *Progress) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
		p.bar = nil
	}
}
