package delimited

import (
	"fmt"
	"os"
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
	for piece := range int64(pieces) {
		offset := f.Size - pieceBytes - (f.Size-pieceBytes-headBytes)/pieces*(pieces-1-piece)
		text, err := readAt(file, offset, pieceBytes)
		if err != nil {
			return nil, err
		}
		isLast := piece == pieces-1
		more := f.wholeRows(cutBreak(text[strings.IndexAny(text+"\n", "\r\n"):]), isLast)
		// A piece that starts inside a quoted value splits wrongly. The last one holds any footer.
		if len(more) == 0 || slices.ContainsFunc(more, func(row layout.Row) bool { return len(row.Cells) != width && len(row.Cells[0].Text) > 0 }) {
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
	return &Sample{Rows: estimate, Sheet: layout.Sheet{Delimited: true, Rows: func(yield func(layout.Row, error) bool) {
		for _, row := range rows {
			if !yield(row, nil) {
				return
			}
		}
	}}}, nil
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
