package delimited

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"assay/internal/source/file/layout"
	"assay/internal/source/file/typing"
	"assay/internal/source/grid"
)

const (
	chunkBytes = 1 << 20
	// MaxRecordBytes is the longest row that is read.
	MaxRecordBytes = 32 << 20
)

// Dialect says how a text is split.
type Dialect struct {
	// Separator is 0 for a single column.
	Separator byte
	// Backslash is set when a quote inside a quoted value is written \" and not "".
	Backslash bool
}

// parser splits text into records. encoding/csv would not do: it skips blank lines, rewrites line
// breaks inside values, knows no bare carriage return, and either refuses 5" pipe or hides an open quote.
type parser struct {
	Dialect
	reader io.Reader
	// text is what has been read and not yet parsed, and atEnd tells that no more follows.
	text  string
	atEnd bool
	line  int
	cells []grid.Cell
	// oddQuotes counts the values that start with a quote but are not wholly quoted.
	oddQuotes int
}

var errNeedMore = errors.New("the record goes on past the text read so far")

// rows yields each record, blank lines included.
func (p *parser) rows() iter.Seq2[layout.Row, error] {
	return func(yield func(layout.Row, error) bool) {
		for p.text != "" || !p.atEnd {
			row, err := p.record()
			if errors.Is(err, errNeedMore) {
				if err = p.readMore(); err == nil {
					continue
				}
			}
			if !yield(row, err) || err != nil {
				return
			}
		}
	}
}

func (p *parser) readMore() error {
	if len(p.text) > MaxRecordBytes {
		return &layout.Fault{
			Cause:  fmt.Sprintf("The row that starts on line %d is longer than %d MB.", p.line+1, MaxRecordBytes>>20),
			Remedy: "Look on that line for a quote that is never closed.",
		}
	}
	var text strings.Builder
	want := max(chunkBytes, len(p.text))
	text.Grow(len(p.text) + want)
	text.WriteString(p.text)
	_, err := io.CopyN(&text, p.reader, int64(want))
	if p.text, p.atEnd = text.String(), errors.Is(err, io.EOF); p.atEnd {
		return nil
	}
	return err
}

func (p *parser) record() (layout.Row, error) {
	// Joined files have a byte-order mark before each header.
	rest, breaks := strings.TrimPrefix(p.text, "\ufeff"), 0
	p.cells = p.cells[:0]
	for {
		value, after, err := p.field(rest, p.line+1+breaks)
		if err != nil {
			return layout.Row{}, err
		}
		// A carriage return may have its line feed in the next chunk.
		if len(after) < 2 && !p.atEnd {
			return layout.Row{}, errNeedMore
		}
		if len(value) < len(rest)-len(after) {
			breaks += countBreaks(value)
		}
		if len(p.cells) <= layout.MaxColumns {
			// Fixed-width systems pad with NUL.
			p.cells = append(p.cells, grid.Cell{Kind: grid.Text, Text: strings.TrimRight(value, "\x00")})
		}
		if after != "" && p.separates(after[0]) {
			rest = after[1:]
			continue
		}
		row := layout.Row{Number: p.line + 1, Cells: p.cells, Unended: after == ""}
		p.text, p.line = cutBreak(after), p.line+1+breaks
		return row, nil
	}
}

// field returns the value at the start of text, and what follows it.
func (p *parser) field(text string, line int) (value, after string, err error) {
	opened, quoted := strings.CutPrefix(strings.TrimLeft(text, " "), `"`)
	if !quoted {
		value, after = p.bare(text)
		return value, after, nil
	}
	end := p.closingQuote(opened)
	if end < 0 && !p.atEnd {
		return "", "", errNeedMore
	}
	if end >= 0 {
		value, after = opened[:end], strings.TrimLeft(opened[end+1:], " ")
		if after == "" || p.ends(after[0]) {
			return p.unescape(value), after, nil
		}
	}
	if end < 0 || countBreaks(value) > 0 {
		start, _ := p.bare(opened)
		return "", "", &layout.Fault{
			Cause:  fmt.Sprintf("The quote before %s on line %d is never closed, so the file may be cut off.", typing.Quote(start), line),
			Remedy: "Export the file again, or close the quote.",
		}
	}
	// As in "Big" box: the quotes belong to the value.
	p.oddQuotes++
	tail, after := p.bare(after)
	return text[:len(text)-len(after)-len(tail)] + tail, after, nil
}

func (p *parser) bare(text string) (value, after string) {
	end := 0
	for end < len(text) && !p.ends(text[end]) {
		end++
	}
	return text[:end], text[end:]
}

func (p *parser) separates(b byte) bool { return b == p.Separator && b != 0 }

func (p *parser) ends(b byte) bool { return p.separates(b) || b == '\n' || b == '\r' }

func (p *parser) closingQuote(text string) int {
	for i := 0; i < len(text); i++ {
		switch {
		case text[i] == '\\' && p.Backslash, text[i] == '"' && strings.HasPrefix(text[i+1:], `"`):
			i++
		case text[i] == '"':
			return i
		}
	}
	return -1
}

var backslashEscapes = strings.NewReplacer(`\"`, `"`, `\\`, `\`, `""`, `"`)

func (p *parser) unescape(value string) string {
	if p.Backslash {
		return backslashEscapes.Replace(value)
	}
	return strings.ReplaceAll(value, `""`, `"`)
}

func cutBreak(text string) string {
	if rest, found := strings.CutPrefix(text, "\r\n"); found || text == "" {
		return rest
	}
	return text[1:]
}

func countBreaks(text string) int {
	return strings.Count(text, "\n") + strings.Count(text, "\r") - strings.Count(text, "\r\n")
}
