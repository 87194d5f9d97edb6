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
	editor  *liner.State
	history history
}

func newPrompt(historyPath string) prompt {
	p := prompt{liner.NewLiner(), history(historyPath)}
	p.editor.SetCtrlCAborts(true)
	p.editor.SetMultiLineMode(true)
	for _, line := range p.history.lines() {
		p.editor.AppendHistory(line)
	}
	fmt.Println(terminal.ScreenOf(os.Stdout).Hint(`Ask a question, or "help". A number picks a suggestion, /confirm keeps an answer, and Ctrl-D leaves.`))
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
	p.history.add(locale.Printable(line))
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

// close restores the terminal.
func (p prompt) close() { p.editor.Close() }
