// Package terminal draws answers, errors and progress for a person at a terminal.
package terminal

import (
	"os"
	"strconv"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"
	"golang.org/x/term"

	"assay/internal/locale"
)

// Screen is where text is drawn. Its zero value is plain text of any width, as for a pipe.
type Screen struct {
	// Width is in cells. Zero means that nothing is wrapped or cut.
	Width int
	Color bool
}

// ScreenOf describes an output from its size and the environment. It sends the terminal no query,
// since a reply can take longer than the answer.
func ScreenOf(file *os.File) Screen {
	width, _, err := term.GetSize(int(file.Fd()))
	if err != nil {
		width, _ = strconv.Atoi(os.Getenv("COLUMNS"))
		return Screen{Width: max(0, width)}
	}
	return Screen{Width: width, Color: os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"}
}

// IsTerminal reports whether a person is at the other end of the file.
func IsTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// The accent is one of the terminal's own 16 colours, so it suits light and dark themes alike.
var (
	plain  = lipgloss.NewStyle()
	strong = plain.Bold(true)
	quiet  = plain.Faint(true)
	accent = plain.Foreground(lipgloss.Cyan)
	figure = accent.Bold(true)
)

func (s Screen) paint(style lipgloss.Style, text string) string {
	if !s.Color || text == "" {
		return text
	}
	return style.Render(text)
}

// hang wraps text beside a lead, such as a label or a number, and indents the lines after the first.
func (s Screen) hang(lead, text string) string {
	const longestLine, shortestLine = 100, 10
	indent := lipgloss.Width(lead)
	if s.Width > 0 {
		text = wrap(text, max(shortestLine, min(s.Width, longestLine)-indent))
	}
	return lead + strings.ReplaceAll(text, "\n", "\n"+strings.Repeat(" ", indent)) + "\n"
}

// wrap breaks lines at spaces alone. The library's wrapping also breaks after a hyphen, which would
// part a minus sign from its number, and split dates and flags.
func wrap(text string, width int) string {
	var wrapped []string
	for paragraph := range strings.SplitSeq(text, "\n") {
		line := ""
		for word := range strings.FieldsSeq(paragraph) {
			switch {
			case line == "":
				line = word
			case lipgloss.Width(line+" "+word) <= width:
				line += " " + word
			default:
				wrapped, line = append(wrapped, line), word
			}
		}
		wrapped = append(wrapped, line)
	}
	return ansi.Hardwrap(strings.Join(wrapped, "\n"), width, true)
}

// Hint draws a quiet line of guidance.
func (s Screen) Hint(text string) string { return s.hang("", s.paint(quiet, locale.Printable(text))) }

// printableLines is locale.Printable for text that keeps its line breaks.
func printableLines(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = locale.Printable(line)
	}
	return strings.Join(lines, "\n")
}

func padRight(text string, width int) string {
	return text + strings.Repeat(" ", max(0, width-lipgloss.Width(text)))
}

func padLeft(text string, width int) string {
	return strings.Repeat(" ", max(0, width-lipgloss.Width(text))) + text
}

func widest(texts []string) int {
	width := 0
	for _, text := range texts {
		width = max(width, lipgloss.Width(text))
	}
	return width
}

// paragraphs sets a blank line between the parts that are not empty.
func paragraphs(parts ...string) string {
	var kept []string
	for _, part := range parts {
		if part != "" {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, "\n")
}
