package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/peterh/liner"

	"assay/internal/answer"
	"assay/internal/cli/terminal"
	"assay/internal/locale"
)

const promptMark = "› "

var farewells = []string{"exit", "quit", "keluar"}

// prompt reads questions from a person, with line editing and history.
type prompt struct {
	editor      *liner.State
	historyPath string
}

func newPrompt(historyPath string) prompt {
	p := prompt{liner.NewLiner(), historyPath}
	p.editor.SetCtrlCAborts(true)
	p.editor.SetMultiLineMode(true)
	// History is a convenience: a chat goes on without it.
	if file, err := os.Open(historyPath); err == nil {
		_, _ = p.editor.ReadHistory(file)
		file.Close()
	}
	fmt.Println(terminal.ScreenOf(os.Stdout).Hint(`Ask a question, or "help". A number picks a suggestion, and Ctrl-D leaves.`))
	return p
}

func (p prompt) next(last answer.Answer) (string, error) {
	line, err := p.editor.Prompt(promptMark)
	line = strings.TrimSpace(line)
	switch {
	case errors.Is(err, liner.ErrPromptAborted):
		return "", nil
	case err != nil:
		fmt.Println()
		return "", err
	case slices.Contains(farewells, strings.ToLower(line)):
		return "", io.EOF
	case line == "":
		return "", nil
	}
	if picked, ok := pick(line, last.Options); ok {
		line = picked
		fmt.Print(terminal.ScreenOf(os.Stdout).Hint(promptMark + line))
	}
	p.editor.AppendHistory(locale.Printable(line))
	fmt.Println()
	return line, nil
}

// pick returns the option whose number was typed.
func pick(line string, options []string) (string, bool) {
	n, err := strconv.Atoi(line)
	if err != nil || n < 1 || n > len(options) {
		return "", false
	}
	return options[n-1], true
}

// close restores the terminal. Questions can name people and sums, so the history is private.
func (p prompt) close() {
	if file, err := os.OpenFile(p.historyPath, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600); err == nil {
		_, _ = p.editor.WriteHistory(file)
		file.Close()
	}
	p.editor.Close()
}
