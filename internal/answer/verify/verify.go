// Package verify checks a model's prose against the tables that it speaks of, and fills in the cells
// that it cites. What cannot be checked is refused.
package verify

import (
	_ "embed" // for the rules
	"fmt"
	"time"

	"assay/internal/locale"
	"assay/internal/table"
)

// Rules tells a model how to write prose that can be checked. It belongs in the prompt.
//
//go:embed data/rules.md
var Rules string

// Evidence is all that a text may rest on.
type Evidence struct {
	Question string
	Language locale.Language
	// Tables are numbered as in the answer. One that IsCut proves nothing about the rows that it lacks.
	Tables []table.Table
	// Orders tells, by table number, how a query sorted and limited its rows.
	Orders map[int]Order
	// Passages are quotations from documents.
	Passages []string
	// Facts are sentences that Assay wrote, such as read_as, warnings, or the dates that the data covers.
	Facts []string
	// Today is optional.
	Today time.Time
}

// Order describes the ORDER BY and LIMIT that made a table.
type Order struct {
	// Column names the first sort key. It is empty when the order is unknown.
	Column     string
	Descending bool
	// Limited is set when a limit may have left rows out, as in a top 5.
	Limited bool
}

// Checked is text that may be shown.
type Checked struct {
	Text    string
	Figures []Figure
}

// Figure ties a number in the text to the cell that it shows.
type Figure struct {
	Text   string
	Table  int
	Row    int
	Column int
}

// Error says which words failed, and why. It quotes only the model's own text and the names of
// columns, never a cell, so it may go back to the model. It must not be shown as an answer.
type Error struct {
	Sentence string
	Reason   string
}

func (e *Error) Error() string { return fmt.Sprintf("in %.300q: %s", e.Sentence, e.Reason) }

// Prose checks a whole text and fills in its references. Any error is an *Error.
func Prose(text string, e Evidence) (Checked, error) {
	return NewGate(e).pass(text)
}

// Words checks text that has no tables behind it, such as a clarifying question or a reason. Its
// figures must come from the question, today's date or the facts. Words such as "highest" are free,
// since such a text says what could be asked and not what was found.
func Words(text, question string, today time.Time, facts ...string) error {
	var err error
	// The text's language is not known, and either way of grouping digits will do.
	for _, language := range locale.Languages {
		g := NewGate(Evidence{Question: question, Language: language, Today: today, Facts: facts})
		g.checker.proposes = true
		if _, err = g.pass(text); err == nil {
			break
		}
	}
	return err
}

// MakesClaim reports whether a text says that something rose, fell or stands above something else.
// With no table behind it, such a text can only be a guess.
func MakesClaim(text string) bool {
	l := lexicons()[locale.English]
	for tokens := scan(text); len(tokens) > 0; {
		s, n := l.match(tokens)
		if s.is(up, down, flat, more, less, top, bottom) && !s.is(weak) {
			return true
		}
		tokens = tokens[max(n, 1):]
	}
	return false
}
