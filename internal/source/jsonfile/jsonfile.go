// Package jsonfile reads JSON and JSON Lines as tables, without holding the file in memory.
package jsonfile

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"assay/internal/source/grid"
)

// document is an opened file. Every pass reads it from the start.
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
			places, shapes[place] = append(places, place), &shape{}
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
			book.Sheets = append(book.Sheets, grid.Sheet{Name: name, Header: header, Rows: grid.Stream(d.scan(place, shapes[place], len(header)))})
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
func (d *document) scan(wanted string, columns *shape, width int) func(grid.Emit) error {
	return func(emit grid.Emit) error {
		row := make([]grid.Cell, width)
		var stopped error
		_, err := d.walk(func(place string, decoder *jsontext.Decoder) error {
			if place != wanted {
				return decoder.SkipValue()
			}
			clear(row)
			if err := columns.fill(decoder, row); err != nil {
				return err
			}
			if stopped = emit(row); stopped != nil {
				return errStopped
			}
			return nil
		})
		if stopped != nil {
			return stopped
		}
		return err
	}
}

// text reads the file as UTF-8, unless a byte order mark says otherwise.
func (d *document) text() io.Reader {
	return transform.NewReader(io.NewSectionReader(d.content, 0, d.size), unicode.BOMOverride(transform.Nop))
}
