package jsonfile

import (
	"errors"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"assay/internal/source/grid"
)

// shape holds every key that the records of one list have.
type shape struct {
	root   field
	fields int
	// start is the offset of the first record.
	start int64
}

// field is one key. It may hold an object in one record and a plain value in another.
type field struct {
	keys     []string
	children map[string]*field
	hasValue bool
	column   int
}

var errChanged = errors.New("a record has a key or a value that it did not have before")

// learn adds the keys of one record.
func (s *shape) learn(decoder *jsontext.Decoder) error { return s.learnField(&s.root, decoder) }

func (s *shape) learnField(f *field, decoder *jsontext.Decoder) error {
	if kind := decoder.PeekKind(); kind != '{' {
		f.hasValue = f.hasValue || kind != 'n'
		return decoder.SkipValue()
	}
	return members(decoder, func(key string) error {
		if f.children[key] == nil {
			if s.fields++; s.fields > maxFields {
				return errManyFields
			}
			if f.children == nil {
				f.children = map[string]*field{}
			}
			f.keys, f.children[key] = append(f.keys, key), &field{}
		}
		return s.learnField(f.children[key], decoder)
	})
}

// header numbers the columns in the order that their keys first came, and names them parent_child.
func (s *shape) header() []string {
	var names []string
	var add func(parent *field, prefix string)
	add = func(parent *field, prefix string) {
		for _, key := range parent.keys {
			f := parent.children[key]
			// A key that is an object or null needs no column beside its children's.
			if f.hasValue || len(f.keys) == 0 {
				f.column, names = len(names), append(names, prefix+key)
			}
			add(f, prefix+key+"_")
		}
	}
	add(&s.root, "")
	return names
}

// fill reads one record into its row.
func (s *shape) fill(decoder *jsontext.Decoder, row []grid.Cell) error {
	return s.root.fill(decoder, row)
}

func (f *field) fill(decoder *jsontext.Decoder, row []grid.Cell) (err error) {
	switch kind := decoder.PeekKind(); {
	case f == nil:
		return errChanged
	case kind == '{':
		return members(decoder, func(key string) error { return f.children[key].fill(decoder, row) })
	case kind == 'n':
		return decoder.SkipValue()
	case !f.hasValue:
		return errChanged
	}
	row[f.column], err = readCell(decoder)
	return err
}

func readCell(decoder *jsontext.Decoder) (grid.Cell, error) {
	if decoder.PeekKind() == '[' {
		list, err := decoder.ReadValue()
		if err != nil {
			return grid.Cell{}, err
		}
		list = list.Clone()
		err = list.Compact()
		return grid.TextCell(string(list)), err
	}
	token, err := decoder.ReadToken()
	if err != nil {
		return grid.Cell{}, err
	}
	switch token.Kind() {
	case 't', 'f':
		return grid.BooleanCell(token.Bool()), nil
	case '0':
		return numberCell(token.String()), nil
	}
	return grid.TextCell(token.String()), nil
}

// numberCell keeps a number's digits, which a float would round past 2^53.
func numberCell(literal string) grid.Cell {
	if !strings.ContainsAny(literal, "eE") {
		return grid.Cell{Kind: grid.Number, Text: literal}
	}
	// The syntax is already checked, and an overflow gives an infinity, which becomes a Failure.
	value, _ := strconv.ParseFloat(literal, 64)
	return grid.FloatCell(value)
}
