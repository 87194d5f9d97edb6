package apitest

import (
	"bufio"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// Process is `assay serve` as a program of its own, for a test that kills it. The program must be on the
// path, as it is for the tests of cmd/assay.
type Process struct {
	t       testing.TB
	env     []string
	command *exec.Cmd
	url     string
	log     *lockedText
}

// HandOver stops a server, and serves its home from a process with the same model and date. Env adds or replaces
// variables, so a second call with another ASSAY_HOME gives a second server.
func (s *Server) HandOver(env ...string) *Process {
	s.t.Helper()
	s.Stop()
	p := &Process{t: s.t, log: &lockedText{}, env: append([]string{"PATH=" + os.Getenv("PATH"), "ASSAY_HOME=" + s.Home, "ASSAY_LOG=stderr",
		"ASSAY_TODAY=" + s.settings.Today.String(), "ASSAY_MODEL=" + s.settings.Models.Name,
		"ASSAY_MODEL_URL=" + s.settings.Models.URL}, env...)}
	s.t.Cleanup(p.Kill)
	p.Start()
	return p
}

// Start runs the program again after Kill, on a new port, and waits until it has printed its address.
func (p *Process) Start() {
	p.t.Helper()
	command := exec.Command("assay", "serve", "--listen", "127.0.0.1:0")
	command.Env, command.Stderr = p.env, p.log
	output, err := command.StdoutPipe()
	must(p.t, err)
	must(p.t, command.Start())
	p.command = command
	line, _ := bufio.NewReader(output).ReadString('\n')
	var isServing bool
	if p.url, isServing = strings.CutPrefix(strings.TrimSpace(line), "Assay is at "); !isServing {
		p.Kill()
		p.t.Fatalf("the server printed %q and %s", line, p.log)
	}
}

// Kill sends SIGKILL, and waits until the process is gone.
func (p *Process) Kill() {
	if p.command != nil {
		_ = p.command.Process.Kill()
		_ = p.command.Wait() // it reports the signal
		p.command = nil
	}
}

// Logged is all that the process has logged.
func (p *Process) Logged() string { return p.log.String() }

// As points a client from ByToken at the process, until it is killed.
func (p *Process) As(c *Client) *Client {
	other := *c
	other.base = p.url
	return &other
}
