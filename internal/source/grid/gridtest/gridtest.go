// Package gridtest helps to test readers: it prints their books and checks their errors.
package gridtest

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"assay/internal/problem"
	"assay/internal/source/grid"
)

// Opener is a reader's Open.
type Opener func(path string) (*grid.Book, error)

// Write puts a file in a new temporary folder and returns its path.
func Write(t testing.TB, name string, content []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// Show prints a cell so that its kind can be told: text is quoted, and an empty cell is a dash.
func Show(c grid.Cell) string {
	switch {
	case c.Kind == grid.Empty:
		return "-"
	case c.Kind == grid.Text:
		return fmt.Sprintf("%q", c.Text)
	case c.Kind == grid.Date:
		return c.Time.Format("2006-01-02")
	case c.Kind == grid.Timestamp:
		return c.Time.Format("2006-01-02T15:04:05.999")
	case c.Percent:
		return c.Text + "%"
	}
	return c.Currency + c.Text
}

// Print reads a whole file. It prints a line for each sheet, row and note.
func Print(open Opener, path string) (string, error) {
	book, err := open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = book.Close() }()
	var lines []string
	for _, sheet := range book.Sheets {
		lines = append(lines, heading(sheet))
		// A pass that stops early must not disturb the next one.
		sheet.Rows(func([]grid.Cell, error) bool { return false })
		for row, err := range sheet.Rows {
			if err != nil {
				return "", err
			}
			cells := make([]string, len(row))
			for i, cell := range row {
				cells[i] = Show(cell)
			}
			lines = append(lines, strings.Join(cells, " "))
		}
		lines = append(lines, sheet.Notes...)
	}
	return strings.Join(append(lines, book.Notes...), "\n"), nil
}

func heading(sheet grid.Sheet) string {
	text := "[" + sheet.Name + "]"
	if sheet.Header != nil {
		text += " " + strings.Join(sheet.Header, ",")
	}
	if sheet.Hidden {
		text += " hidden"
	}
	if sheet.View {
		text += " view"
	}
	if sheet.Key != nil {
		text += fmt.Sprint(" key", sheet.Key)
	}
	for _, link := range sheet.Links {
		text += fmt.Sprintf(" %v->%s%v", link.FromColumns, link.To, link.ToColumns)
	}
	return text
}

// Want checks that a file prints as these lines.
func Want(t testing.TB, open Opener, path string, lines ...string) {
	t.Helper()
	got, err := Print(open, path)
	if want := strings.Join(lines, "\n"); err != nil || got != want {
		t.Errorf("error %v, got\n%s\nwant\n%s", err, got, want)
	}
}

// WantProblem checks that reading a file fails with a problem that names it, this cause and a remedy.
func WantProblem(t testing.TB, open Opener, path, cause string) {
	t.Helper()
	got, err := Print(open, path)
	p, ok := errors.AsType[*problem.Error](err)
	if !ok || !strings.Contains(p.Problem, filepath.Base(path)) || !strings.Contains(p.Cause, cause) || p.Remediation == "" {
		t.Errorf("got %q and error %v, want a problem about %q", got, err, cause)
	}
}
