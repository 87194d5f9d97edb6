// Package exhibit holds results that word themselves, and ties each figure in their text to a cell.
package exhibit

import (
	"slices"
	"strings"
	"unicode"

	"assay/internal/chart"
	"assay/internal/locale"
	"assay/internal/table"
)

// Exhibit is what an analysis or a tool found, in one language. Tables[0] is the main result.
type Exhibit struct {
	Text
	Tables []table.Table
	// Charts index Tables.
	Charts []chart.Spec
	ReadAs string
	// Method says in plain sentences how the result was worked out, and what it cannot show.
	Method []string
	// Warnings say what could change how the figures should be read.
	Warnings []string
	// Advice says what to do about what was found. It is empty when nothing stands out.
	Advice []string
	// Options are questions to ask next.
	Options []string
	// Sources name what was read besides the data, such as a live system.
	Sources []string
	// Citations are the passages of documents that it rests on, best first.
	Citations []Citation
	// Opened holds the ids of the sources that a tool opened for itself. The answer is closed to whoever lacks one.
	Opened []string
	// Uncut keeps every row, whatever the limit of an answer's rows.
	Uncut bool
}

// Cut keeps at most maxRows of each table, or all for zero. It spares the rows that the text points to,
// and the tables that a chart draws.
func (e *Exhibit) Cut(maxRows int) {
	for at := range e.Tables {
		t := &e.Tables[at]
		t.TotalRows = max(t.TotalRows, int64(len(t.Rows)))
		if e.Uncut || maxRows == 0 || slices.ContainsFunc(e.Charts, func(s chart.Spec) bool { return s.Table == at }) {
			continue
		}
		kept := maxRows
		for _, f := range e.Figures {
			if f.Table == at {
				kept = max(kept, f.Row+1)
			}
		}
		*t = t.CutAt(kept)
	}
}

// Brief shows a cell compactly, and Full with all its digits.
func (e *Exhibit) Brief(at, row, column int) Phrase { return e.cell(at, row, column, e.Language.Brief) }

// Full is described with Brief.
func (e *Exhibit) Full(at, row, column int) Phrase { return e.cell(at, row, column, e.Language.Full) }

func (e *Exhibit) cell(at, row, column int, format func(table.Column, any) string) Phrase {
	return func() string {
		t := e.Tables[at]
		return e.Record(format(t.Columns[column], t.Rows[row][column]), at, row, column)
	}
}

// Figure ties a number in a text to the cell that it shows.
type Figure struct {
	Text   string `json:"text"`
	Table  int    `json:"table"`
	Row    int    `json:"row"`
	Column int    `json:"column"`
}

// Text gathers sentences. A cell reaches them only through a Phrase, which records its figure as it is
// worded, so that the figures are those of the text, in its order.
type Text struct {
	Language  locale.Language
	Sentences []string
	Figures   []Figure
}

// Write adds a sentence.
func (t *Text) Write(m locale.Message) { t.Sentences = append(t.Sentences, t.Language.Say(m)) }

// Record returns text after noting its address, if it holds a number.
func (t *Text) Record(text string, table, row, column int) string {
	if strings.ContainsFunc(text, unicode.IsDigit) {
		t.Figures = append(t.Figures, Figure{Text: text, Table: table, Row: row, Column: column})
	}
	return text
}

// Paragraph joins the sentences.
func (t *Text) Paragraph() string { return strings.Join(t.Sentences, " ") }

// Phrase is a slot value that is worded only if a sentence uses it.
type Phrase func() string

// In words the phrase.
func (p Phrase) In(locale.Language) string { return p() }
