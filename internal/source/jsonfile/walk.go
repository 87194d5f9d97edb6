package jsonfile

import (
	"errors"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// placeSeparator leads each key in the place of a list, and is a byte that no key can hold.
// The records at the top have no place.
const placeSeparator = "\xff"

// maxSkippedNames is how many names of values outside the lists a note shows.
const maxSkippedNames = 5

var errNotWrapped = errors.New("the file is not one object around lists of records")

// visitRecord reads the one object that the decoder stands before.
type visitRecord func(place string, decoder *jsontext.Decoder) error

type walker struct {
	*jsontext.Decoder
	visit   visitRecord
	skipped []string
	// recordStart is the offset before the record being read, or -1 between records.
	recordStart int64
}

func newWalker(text io.Reader, visit visitRecord) *walker {
	return &walker{Decoder: jsontext.NewDecoder(text), visit: visit, recordStart: -1}
}

// walk visits every record, and returns the first few names of the values that are in none.
func (d *document) walk(visit visitRecord) (skipped []string, err error) {
	w := newWalker(d.text(0), visit)
	if d.wrapped {
		err = w.wrapper()
	} else {
		err = w.sequence()
	}
	if err == nil || errors.Is(err, errNotWrapped) {
		return w.skipped, err
	}
	return nil, d.explain(err, w)
}

// sequence reads records, and lists of records, until the file ends.
func (w *walker) sequence() error {
	for {
		var err error
		switch w.PeekKind() {
		case 0:
			if _, err = w.ReadToken(); errors.Is(err, io.EOF) {
				return nil
			}
		case '[':
			err = w.list()
		default:
			err = w.record("")
		}
		if err != nil {
			return err
		}
	}
}

func (w *walker) record(place string) error {
	w.recordStart = w.InputOffset()
	var err error
	switch w.PeekKind() {
	case '{':
		err = w.visit(place, w.Decoder)
	case 'n', 0:
		// A null holds no record, and reading on reports why there is no kind.
		_, err = w.ReadToken()
	default:
		if _, err = w.ReadToken(); err == nil {
			err = errNotRecord
		}
	}
	if err == nil {
		w.recordStart = -1
	}
	return err
}

func (w *walker) list() error { return w.elements(func() error { return w.record("") }) }

// elements reads a list. The visit reads each of its values.
func (w *walker) elements(visit func() error) error {
	if _, err := w.ReadToken(); err != nil {
		return err
	}
	for w.PeekKind() != ']' {
		if err := visit(); err != nil {
			return err
		}
	}
	_, err := w.ReadToken()
	return err
}

func (w *walker) wrapper() error {
	if w.PeekKind() != '{' {
		return errNotWrapped
	}
	if err := w.search(""); err != nil {
		return err
	}
	if _, err := w.ReadToken(); !errors.Is(err, io.EOF) {
		return errNotWrapped
	}
	return nil
}

// search looks through a value for lists of records.
func (w *walker) search(place string) error {
	switch w.PeekKind() {
	case '{':
		return members(w.Decoder, func(key string) error { return w.search(place + placeSeparator + key) })
	case '[':
		return w.searchList(place)
	}
	w.noteSkipped(place)
	return w.SkipValue()
}

// searchList takes a list for records if it holds an object. Then it may hold nothing else but nulls.
func (w *walker) searchList(place string) error {
	var hasRecords, hasValues bool
	return w.elements(func() error {
		kind := w.PeekKind()
		hasRecords, hasValues = hasRecords || kind == '{', hasValues || kind != '{' && kind != 'n' && kind != 0
		switch {
		case hasRecords && hasValues:
			return errNotRecord
		case hasValues:
			w.noteSkipped(place)
			return w.SkipValue()
		}
		return w.record(place)
	})
}

func (w *walker) noteSkipped(place string) {
	if len(w.skipped) == maxSkippedNames {
		return
	}
	name := strings.ReplaceAll(place[len(placeSeparator):], placeSeparator, ".")
	if len(w.skipped) == 0 || w.skipped[len(w.skipped)-1] != name {
		w.skipped = append(w.skipped, name)
	}
}

// members reads an object. The visit reads the value of each key.
func members(decoder *jsontext.Decoder, visit func(key string) error) error {
	if _, err := decoder.ReadToken(); err != nil {
		return err
	}
	if decoder.StackDepth() > maxDepth {
		return errTooDeep
	}
	for {
		token, err := decoder.ReadToken()
		if err != nil || token.Kind() == '}' {
			return err
		}
		if err := visit(token.String()); err != nil {
			return err
		}
	}
}
