//go:build unix

package main

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
)

// patience only keeps a broken test from hanging.
const patience = 40 * time.Second

// process is a running assay that a test talks to, in a folder that holds orders.csv.
type process struct {
	*testing.T
	dir     string
	command *exec.Cmd
	in      io.WriteCloser
	out     io.Reader
	unread  string
}

func newProcess(t *testing.T, args ...string) *process {
	t.Parallel()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	p := &process{T: t, dir: t.TempDir(), command: exec.CommandContext(ctx, "assay", append(args, "orders.csv")...)}
	p.command.Dir = p.dir
	p.command.Env = []string{"ASSAY_HOME=" + filepath.Join(p.dir, "home"), "ASSAY_CATALOG=" + catalogFile, "TERM=xterm"}
	p.writeFile(catalogFile, catalogText)
	p.writeFile("orders.csv", "region,sales\nNorth,100\nSouth,23\nNorth,4000\n")
	return p
}

func (p *process) must(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

func (p *process) startOnPipes() {
	var err error
	p.in, err = p.command.StdinPipe()
	p.must(err)
	p.out, err = p.command.StdoutPipe()
	p.must(err)
	p.must(p.command.Start())
}

func (p *process) startOnTerminal() {
	terminal, err := pty.StartWithSize(p.command, &pty.Winsize{Rows: 40, Cols: 100})
	p.must(err)
	p.Cleanup(func() { terminal.Close() })
	p.in, p.out = terminal, terminal
}

func (p *process) writeFile(name, text string) {
	p.must(os.WriteFile(filepath.Join(p.dir, name), []byte(text), 0o600))
}

func (p *process) send(keys string) {
	_, err := io.WriteString(p.in, keys)
	p.must(err)
}

// expect reads past the next place where text is printed, and returns what came before it.
func (p *process) expect(text string) string {
	p.Helper()
	buffer := make([]byte, 4096)
	for !strings.Contains(p.unread, text) {
		n, err := p.out.Read(buffer)
		if p.unread += string(buffer[:n]); err != nil {
			p.Fatalf("%v before %q, after:\n%s", err, text, p.unread)
		}
	}
	before, after, _ := strings.Cut(p.unread, text)
	p.unread = after
	return before
}

func (p *process) expectExit(code int) {
	p.Helper()
	if err := p.command.Wait(); p.command.ProcessState.ExitCode() != code {
		p.Fatalf("the process ended with %v, want exit code %d", err, code)
	}
}

const catalogFile, catalogText = "catalog.yaml", "notes: [A note.]\n"

// gate turns the catalog file, which every turn reads, into a named pipe. Pass waits until a turn
// is under way, and lets it go on when meanwhile has run.
func (p *process) gate() (pass func(meanwhile func())) {
	path := filepath.Join(p.dir, catalogFile)
	p.must(os.Remove(path))
	p.must(syscall.Mkfifo(path, 0o600))
	return func(meanwhile func()) {
		watchdog := time.AfterFunc(patience, func() { _, _ = os.ReadFile(path) })
		defer watchdog.Stop()
		pipe, err := os.OpenFile(path, os.O_WRONLY, 0)
		p.must(err)
		meanwhile()
		_, err = pipe.WriteString(catalogText)
		p.must(errors.Join(err, pipe.Close(), os.Remove(path)))
		p.writeFile(catalogFile, catalogText)
	}
}
