// Package document reads PDF, DOCX, Markdown, HTML and text files into blocks that keep their page,
// their headings and their tables.
package document

import "strings"

// Version changes whenever a file would be read differently, so that an index knows to read it again.
const Version = 2

// Document is the text of one file, in reading order.
type Document struct {
	// Title is the file's own, or else its first heading, or else its name.
	Title string `json:"title"`
	// Pages is 1 for a format that has none.
	Pages  int     `json:"pages"`
	Blocks []Block `json:"blocks"`
	// Scanned lists the pages that show something, and hold no text that can be read.
	Scanned []int `json:"scanned,omitempty"`
}

// Kind says what a block is.
type Kind string

// The kinds.
const (
	Heading   Kind = "heading"
	Paragraph Kind = "paragraph"
	Item      Kind = "item"
	Table     Kind = "table"
)

// Block is a heading, a paragraph, an item of a list or a table. It lies on one page.
type Block struct {
	Kind Kind `json:"kind"`
	// Page starts at 1.
	Page int `json:"page"`
	// Headings are those that the block stands under, outermost first. A heading's own text is the last.
	Headings []string `json:"headings,omitempty"`
	// Text has a table's rows a line each, with " | " between cells.
	Text string `json:"text"`
	// Rows are a table's cells. The first is its header, which is repeated on each page.
	Rows [][]string `json:"rows,omitempty"`
}

// Text returns all of a document's text, a block to a line.
func (d *Document) Text() string {
	var lines []string
	for _, b := range d.Blocks {
		lines = append(lines, b.Text)
	}
	return strings.Join(lines, "\n")
}
