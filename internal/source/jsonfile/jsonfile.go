// Package jsonfile reads JSON and JSON Lines as tables, without holding the file in memory.
package jsonfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"assay/internal/source/grid"
)

// document is an opened file.
type document struct {
	path    string
	content io.ReaderAt
	size    int64
	// wrapped is set when the file is one object with lists of records inside it.
	wrapped bool
}

// Open reads the whole file once, to check it and to learn every column. The file may be a list of
// objects, one object a line, an object that holds such lists (each a sheet), or a single object.
func Open(path string) (*grid.Book, error) {
	file, size, err := grid.OpenFile(path)
	if err != nil {
		return nil, err
	}
	book, err := (&document{path: path, content: file, size: size}).survey()
	if err != nil {
		_ = file.Close()
		return nil, err
	}
	book.Close = file.Close
	return book, nil
}

func (d *document) survey() (*grid.Book, error) {
	extension := strings.ToLower(filepath.Ext(d.path))
	if d.wrapped = extension != ".jsonl" && extension != ".ndjson"; d.wrapped {
		book, err := d.surveyLists()
		if !errors.Is(err, errNotWrapped) {
			return book, err
		}
		d.wrapped = false
	}
	return d.surveyLists()
}

func (d *document) surveyLists() (*grid.Book, error) {
	var places []string
	shapes := map[string]*shape{}
	skipped, err := d.walk(func(place string, decoder *jsontext.Decoder) error {
		if shapes[place] == nil {
			start := decoder.InputOffset() + int64(bytes.IndexByte(decoder.UnreadBuffer(), '{'))
			places, shapes[place] = append(places, place), &shape{start: start}
		}
		if len(places) > maxLists {
			return errManyLists
		}
		return shapes[place].learn(decoder)
	})
	if err != nil {
		return nil, err
	}
	book := &grid.Book{}
	for _, place := range places {
		if header := shapes[place].header(); len(header) > 0 {
			name := strings.ReplaceAll(strings.TrimPrefix(place, placeSeparator), placeSeparator, "_")
			book.Sheets = append(book.Sheets, grid.Sheet{Name: name, Header: header, Rows: grid.Stream(d.scan(shapes[place], len(header)))})
		}
	}
	switch {
	case len(book.Sheets) == 0 && d.wrapped:
		return nil, errNotWrapped
	case len(book.Sheets) == 0:
		return nil, grid.Unreadable(d.path, "It holds no records.", "Export it again, with at least one object that has a value.")
	case len(skipped) > 0:
		book.Notes = []string{fmt.Sprintf("Values outside the lists of records were left out, such as %q.", skipped)}
	}
	return book, nil
}

// scan returns a pass over the records of one list.
func (d *document) scan(columns *shape, width int) func(grid.Emit) error {
	return func(emit grid.Emit) error {
		row := make([]grid.Cell, width)
		visit := func(_ string, decoder *jsontext.Decoder) error {
			clear(row)
			if err := columns.fill(decoder, row); err != nil {
				return err
			}
			return emit(row)
		}
		var err error
		if d.wrapped {
			// Going straight to the list keeps a file of many lists from being read once for each.
			w := newWalker(io.MultiReader(strings.NewReader("["), d.text(columns.start)), visit)
			err = w.list()
		} else {
			err = newWalker(d.text(0), visit).sequence()
		}
		if err != nil {
			return grid.Unreadable(d.path, "It changed while it was being read.", "Ask again when the file is complete.").Because(err)
		}
		return nil
	}
}

// text reads the file from an offset in its text: UTF-8, unless a byte order mark says otherwise.
func (d *document) text(offset int64) io.Reader {
	var first [1]byte
	if _, err := d.content.ReadAt(first[:], 0); err == nil && first[0] < utf8.RuneSelf {
		return io.NewSectionReader(d.content, offset, d.size-offset)
	}
	text := transform.NewReader(io.NewSectionReader(d.content, 0, d.size), unicode.BOMOverride(transform.Nop))
	// A failure here comes again with the next read.
	_, _ = io.CopyN(io.Discard, text, offset)
	return text
}
