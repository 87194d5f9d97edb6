//go:build unix

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"assay/internal/llm/llmtest"
)

const (
	ctrlC, arrowUp = "\x03", "\x1b[A"
	promptMark     = "\n› "
	// settle lets a signal arrive or a query start. Nothing is asserted about time.
	settle = 500 * time.Millisecond
)

func TestInterruptCancelsAQuery(t *testing.T) {
	p := newProcess(t, "sql", "--json", "--query-timeout", "1h", "SELECT max(a.range + b.range) FROM range(900000) a, range(900000) b")
	pass := p.gate()
	p.startOnPipes()
	pass(func() {})
	time.Sleep(2 * settle)
	p.must(p.command.Process.Signal(os.Interrupt))
	p.expect(`"status":"failed"`)
	p.expect("cancelled")
	p.expectExit(1)
}

func TestInterruptReturnsToThePrompt(t *testing.T) {
	p := newProcess(t, "chat")
	p.startOnTerminal()
	p.expect(promptMark)
	pass := p.gate()
	p.send("total sales\r")
	pass(func() {
		p.send(ctrlC)
		time.Sleep(settle)
	})
	p.expect("cancelled")
	p.expect(promptMark)
	p.send("total sales\r")
	p.expect("4,123")
	p.expect(promptMark)
	p.send("exit\r")
	p.expectExit(0)
}

func TestAModelAtWorkIsShownAndCanBeInterrupted(t *testing.T) {
	server := llmtest.NewServer(llmtest.New(llmtest.Hang()))
	t.Cleanup(server.Close)
	p := newProcess(t, "chat", "--model", "compatible/slow", "--model-url", server.URL)
	p.startOnTerminal()
	p.expect(promptMark)
	p.send("who tops the heap\r")
	p.expect("Asking compatible/slow")
	p.send(ctrlC)
	p.expect("cancelled")
	p.expect(promptMark)
	p.send("total sales\r")
	p.expect("4,123")
	p.expect(promptMark)
	p.send("/confirm\r")
	p.expect("Confirmed as")
	p.expect(promptMark)
	p.send("exit\r")
	p.expectExit(0)
}

func TestChatAtATerminal(t *testing.T) {
	p := newProcess(t, "chat")
	p.startOnTerminal()
	p.expect(promptMark)
	p.send("total sales\r")
	p.expect("\x1b[1;36m4,123")
	p.expect("\x1b[36m1\x1b[m  ")
	suggestion := p.expect("\r\n")

	p.expect(promptMark)
	p.send("1\r")
	p.expect("Read as")
	p.expect(promptMark)
	p.send(arrowUp + arrowUp + "\r")
	p.expect("4,123")
	p.expect(promptMark)
	p.send("exit\r")
	p.expectExit(0)

	history, err := os.ReadFile(filepath.Join(p.dir, "home", "history"))
	p.must(err)
	if want := "total sales\n" + suggestion + "\ntotal sales\n"; string(history) != want {
		t.Errorf("the history is %q, want %q", history, want)
	}
}

func TestNoColor(t *testing.T) {
	p := newProcess(t, "ask", "sales by region")
	p.command.Env = append(p.command.Env, "NO_COLOR=yes")
	p.startOnTerminal()
	if shown := p.expect("Read as"); strings.Contains(shown, "\x1b") {
		t.Errorf("got %q", shown)
	}
	p.expectExit(0)
}

func TestChatReadsAChangedFileAgain(t *testing.T) {
	p := newProcess(t, "chat", "--json")
	p.startOnPipes()
	p.send("total sales\n")
	p.expect(`"rows":[[4123]]`)

	p.writeFile("orders.csv", "region,sales\nWest,5\nWest,7\nEast,9\n")
	p.send("total sales in West\n")
	p.expect(`"rows":[[12]]`)

	p.must(os.Remove(filepath.Join(p.dir, "orders.csv")))
	p.send("total sales\n")
	p.expect(`"status":"failed"`)
	p.must(p.in.Close())
	p.expectExit(0)
}
