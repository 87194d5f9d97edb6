package jsonfile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"assay/internal/source/grid"
)

const (
	// maxDepth bounds the objects that flatten into columns. The decoder stops lists at 10,000 levels.
	maxDepth  = 64
	maxFields = 4096
	maxLists  = 1024
)

// fault is a cause, worded to follow "Line 7", with its remedy.
type fault struct{ cause, remedy string }

func (f *fault) Error() string { return f.cause }

const exportRecords = "Export the data as a list of objects that share their keys, one for each row."

var (
	errNotRecord  = &fault{"holds a plain value or a list where an object belongs", exportRecords}
	errTooDeep    = &fault{fmt.Sprintf("nests objects past the limit of %d levels", maxDepth), "Export flatter records."}
	errManyFields = &fault{fmt.Sprintf("takes the records past the limit of %d different keys", maxFields), exportRecords}
	errManyLists  = &fault{fmt.Sprintf("takes the file past the limit of %d lists of records", maxLists), exportRecords}
	errCutOff     = &fault{"is cut off: the file ends inside it", "Export or download the file again."}
)

const correctIt = "Correct it, or export the file again."

func (d *document) explain(err error, w *walker) error {
	offset := w.InputOffset()
	known, isKnown := errors.AsType[*fault](err)
	syntax, isSyntax := errors.AsType[*jsontext.SyntacticError](err)
	switch {
	case isKnown:
	case errors.Is(err, io.ErrUnexpectedEOF):
		known = errCutOff
	case errors.Is(err, jsontext.ErrDuplicateName):
		known = &fault{"has the same key twice in one object", correctIt}
	case isSyntax:
		known, offset = &fault{fmt.Sprintf("is not valid JSON: %v", syntax.Err), correctIt}, syntax.ByteOffset
	default:
		return grid.Unreadable(d.path, fmt.Sprintf("The system said: %v.", err), "Check the file and its disk.").Because(err)
	}
	// A line that stops short is only noticed on the next one, so name where its record starts.
	subject := fmt.Sprintf("Line %d", d.lineAfter(offset))
	if w.recordStart >= 0 {
		subject = fmt.Sprintf("The record that starts on line %d", d.lineAfter(w.recordStart))
	}
	return grid.Unreadable(d.path, subject+" "+known.cause+".", known.remedy).Because(err)
}

// lineAfter returns the line of the first value at or after an offset, or else of the last one before it.
func (d *document) lineAfter(offset int64) int {
	text := bufio.NewReader(d.text(0))
	line, found := 1, 1
	for at := int64(0); ; at++ {
		b, err := text.ReadByte()
		switch {
		case err != nil:
			return found
		case b == '\n':
			line++
		case strings.IndexByte(" \t\r,", b) < 0:
			if found = line; at >= offset {
				return found
			}
		}
	}
}
