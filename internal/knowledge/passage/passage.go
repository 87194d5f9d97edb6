// Package passage cuts a document into the pieces that a search finds, and those into sentences.
package passage

import (
	"slices"
	"strings"

	"assay/internal/source/document"
)

const (
	// MaxBytes is about 250 English tokens, which is all that small embedding models read.
	MaxBytes = 1100
	// A section shorter than this shares a passage with its first subsection.
	leastBytes = 120
	// Headings repeat in each of their passages, so they are cut to this size and depth.
	headingBytes, headingDepth = 200, 6
)

// Passage is a run of blocks on one page.
type Passage struct {
	Page int `json:"page"`
	// Headings are those that it stands under, outermost first.
	Headings []string `json:"headings,omitempty"`
	// Blocks have no page or headings of their own. A part of a table starts with the table's header.
	Blocks []document.Block `json:"blocks"`
}

// Text has a line for each block, and for each row of a table.
func (p Passage) Text() string { return (&document.Document{Blocks: p.Blocks}).Text() }

// Cut returns passages that hold all of a document's text, in order.
func Cut(d *document.Document) []Passage {
	var passages []Passage
	size, onlyHeadings := 0, false
	for _, whole := range d.Blocks {
		headings := shorten(whole.Headings)
		for _, block := range pieces(whole) {
			last := len(passages) - 1
			if last < 0 || passages[last].Page != whole.Page || !passages[last].takes(block, headings, size, onlyHeadings) {
				passages = append(passages, Passage{Page: whole.Page})
				last, size, onlyHeadings = last+1, 0, true
			}
			passages[last].Headings = headings
			passages[last].Blocks = append(passages[last].Blocks, block)
			size += len(block.Text) + 1
			onlyHeadings = onlyHeadings && block.Kind == document.Heading
		}
	}
	return passages
}

func (p Passage) takes(block document.Block, headings []string, size int, onlyHeadings bool) bool {
	if onlyHeadings && size < 2*headingBytes {
		return true
	}
	within := len(headings) >= len(p.Headings) && slices.Equal(headings[:len(p.Headings)], p.Headings)
	sameSection := within && len(headings) == len(p.Headings) && block.Kind != document.Heading
	return size+len(block.Text) <= MaxBytes && (sameSection || within && size < leastBytes)
}

func shorten(headings []string) []string {
	var short []string
	for _, heading := range headings[max(0, len(headings)-headingDepth):] {
		short = append(short, Clip(heading))
	}
	return short
}

// Clip cuts a title or a heading to the size that passages carry.
func Clip(heading string) string { return heading[:fit(heading, headingBytes)] }

// pieces returns a block in parts that each fit a passage, and none for an empty one.
func pieces(block document.Block) []document.Block {
	if len(block.Rows) > 0 {
		return tableParts(block.Rows)
	}
	var parts []document.Block
	for _, text := range textParts(block.Text) {
		parts = append(parts, document.Block{Kind: block.Kind, Text: text})
	}
	return parts
}

// textParts cuts between sentences, into parts of about one size.
func textParts(text string) []string {
	var parts []string
	even := len(text) / (len(text)/MaxBytes + 1)
	sentences := split(text, 0)
	for first, i := 0, 0; i < len(sentences); i++ {
		start := sentences[first].Start
		if i+1 == len(sentences) || sentences[i].End-start >= even || sentences[i+1].End-start > MaxBytes {
			parts, first = append(parts, text[start:sentences[i].End]), i+1
		}
	}
	return parts
}

// tableParts cuts between rows. A row too long to go with its header becomes text, with each cell named.
func tableParts(rows [][]string) []document.Block {
	header := rowText(rows[0])
	var parts []document.Block
	if len(rows) == 1 || len(header) > MaxBytes {
		parts = pieces(document.Block{Kind: document.Paragraph, Text: header})
	}
	for _, row := range rows[1:] {
		text, last := rowText(row), len(parts)-1
		switch {
		case len(header)+len(text) > 2*MaxBytes:
			parts = append(parts, pieces(document.Block{Kind: document.Paragraph, Text: namedCells(rows[0], row)})...)
		case last >= 0 && parts[last].Kind == document.Table && len(parts[last].Text)+len(text) < MaxBytes:
			parts[last].Rows, parts[last].Text = append(parts[last].Rows, row), parts[last].Text+"\n"+text
		default:
			parts = append(parts, document.Block{Kind: document.Table, Rows: [][]string{rows[0], row}, Text: header + "\n" + text})
		}
	}
	return parts
}

func rowText(cells []string) string { return strings.ReplaceAll(strings.Join(cells, " | "), "\n", " ") }

func namedCells(header, row []string) string {
	const nameBytes = 40
	var named []string
	for i, cell := range row {
		if cell == "" {
			continue
		}
		if i < len(header) && header[i] != "" {
			cell = header[i][:fit(header[i], nameBytes)] + ": " + cell
		}
		named = append(named, cell)
	}
	return strings.Join(named, "\n")
}
