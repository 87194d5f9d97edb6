package delimited

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"assay/internal/duck"
	"assay/internal/source/file/layout"
	"assay/internal/sqltree"
)

// Sample is rows from the start, the end and all through a file, since sorted files change as they go.
type Sample struct {
	layout.Sheet
	// Rows estimates how many rows the whole file has.
	Rows int64
	// tail is the text of the last rows, and tailRow the number of the first of them.
	tail    string
	tailRow int
}

// Sample returns nil when the file is too irregular for a sample to stand for it.
func (f *File) Sample() (*Sample, error) {
	const pieces, pieceBytes = 64, 8 << 10
	if !f.strict || f.Separator == 0 || f.Size < 2*(headBytes+pieces*pieceBytes) {
		return nil, nil
	}
	file, err := os.Open(f.Path)
	if err != nil {
		return nil, err
	}
	defer file.Close()

	rows := f.wholeRows(f.head, false)
	if len(rows) < 2 {
		return nil, nil
	}
	estimate := f.Size * int64(len(rows)) / headBytes
	width := len(rows[len(rows)-1].Cells)
	sample := &Sample{Rows: estimate}
	for piece := range int64(pieces) {
		offset := f.Size - pieceBytes - (f.Size-pieceBytes-headBytes)/pieces*(pieces-1-piece)
		text, err := readAt(file, offset, pieceBytes)
		if err != nil {
			return nil, err
		}
		isLast := piece == pieces-1
		sample.tail, sample.tailRow = cutBreak(text[strings.IndexAny(text+"\n", "\r\n"):]), rows[len(rows)-1].Number+1
		more := f.wholeRows(sample.tail, isLast)
		body := more
		if isLast {
			body = more[:(len(more)+1)/2] // the rest may hold a footer
		}
		// A piece that starts inside a quoted value splits wrongly.
		if len(more) == 0 || slices.ContainsFunc(body, func(row layout.Row) bool { return len(row.Cells) != width && len(row.Cells[0].Text) > 0 }) {
			if isLast {
				return nil, nil
			}
			continue
		}
		for _, row := range more {
			row.Number = rows[len(rows)-1].Number + 1
			rows = append(rows, row)
		}
	}
	sample.Sheet = layout.Sheet{Delimited: true, Sampled: true, Rows: layout.Listed(rows)}
	return sample, nil
}

// Above returns a copy of the file, in the scratch folder, that ends above one of its sample's last rows.
// DuckDB cannot skip a footer. It is nil for a row that lies further up.
func (f *File) Above(sample *Sample, row layout.Row, scratch string) (*File, error) {
	if row.Number < sample.tailRow {
		return nil, nil
	}
	p := &parser{Dialect: f.Dialect, text: sample.tail, atEnd: true}
	for range row.Number - sample.tailRow {
		if _, err := p.record(); err != nil {
			return nil, err
		}
	}
	body := *f
	body.Path, body.Size, body.Breaks = filepath.Join(scratch, "body.txt"), f.Size-int64(len(p.text)), f.Breaks-int64(strings.Count(p.text, "\n"))
	from, err := os.Open(f.Path)
	if err != nil {
		return nil, err
	}
	defer from.Close()
	to, err := os.Create(body.Path)
	if err != nil {
		return nil, err
	}
	_, err = io.CopyN(to, from, body.Size)
	return &body, errors.Join(err, to.Close())
}

// wholeRows parses the records that text holds in full.
func (f *File) wholeRows(text string, endsFile bool) []layout.Row {
	var rows []layout.Row
	for row, err := range f.rows(&parser{Dialect: f.Dialect, text: text, atEnd: true}) {
		if err != nil && endsFile {
			return nil
		}
		if err == nil && (endsFile || !row.Unended) {
			row.Cells = slices.Clone(row.Cells)
			rows = append(rows, row)
		}
	}
	return rows
}

// ReadCSV returns the DuckDB table function that reads the rows below a header as text, in columns c0,
// c1 and so on. Nothing is left to DuckDB's guesses, and any line out of shape is an error.
func (f *File) ReadCSV(header layout.Row) (string, bool) {
	// DuckDB skips lines, not records, so the two must agree down to the header.
	rows := f.wholeRows(f.head, false)
	at := slices.IndexFunc(rows, func(row layout.Row) bool { return row.Number == header.Number })
	if at < 0 || at+1 == len(rows) || rows[at+1].Number != rows[0].Number+at+1 {
		return "", false
	}
	columns := make([]string, len(header.Cells))
	for i := range columns {
		columns[i] = fmt.Sprintf("c%d: 'VARCHAR'", i)
	}
	return fmt.Sprintf(`read_csv(%s, columns = {%s}, delim = %s, skip = %d, header = false, auto_detect = false,
		quote = '"', escape = '"', comment = '', strict_mode = true, hive_partitioning = false, compression = 'none')`,
		sqltree.QuoteText(duck.LiteralPath(f.Path)), strings.Join(columns, ", "),
		sqltree.QuoteText(string(rune(f.Separator))), header.Number), true
}
