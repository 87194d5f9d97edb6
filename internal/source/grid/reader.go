package grid

import (
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"math"
	"os"
	"strconv"
	"strings"

	"assay/internal/problem"
)

// Uncalculated names the Failure of a formula that was saved without its result.
const Uncalculated = "#UNCALCULATED"

// FloatCell returns a Number in the fewest plain digits that give the same float back.
func FloatCell(value float64) Cell {
	if math.IsInf(value, 0) || math.IsNaN(value) {
		return Cell{Kind: Failure, Text: "#NUM!"}
	}
	if value == 0 {
		value = 0 // drops the sign of a negative zero
	}
	return Cell{Kind: Number, Text: strconv.FormatFloat(value, 'f', -1, 64)}
}

// TextCell returns a Text of valid UTF-8, or an Empty cell for no text.
func TextCell(text string) Cell {
	if text == "" {
		return Cell{}
	}
	return Cell{Kind: Text, Text: strings.ToValidUTF8(text, "\uFFFD")}
}

// BooleanCell returns a Boolean.
func BooleanCell(value bool) Cell { return Cell{Kind: Boolean, Text: strconv.FormatBool(value)} }

// Emit takes one row. After it returns an error it must not be called again.
type Emit func(row []Cell) error

var errStopped = errors.New("the loop over the rows ended early")

// Stream turns a scan into a sheet's Rows. The scan's error, if any, comes after its last row.
func Stream(scan func(Emit) error) iter.Seq2[[]Cell, error] {
	return func(yield func([]Cell, error) bool) {
		stopped := false
		err := scan(func(row []Cell) error {
			if stopped = !yield(row, nil); stopped {
				return errStopped
			}
			return nil
		})
		if err != nil && !stopped {
			yield(nil, err)
		}
	}
}

// Unreadable returns the problem of a file that cannot be read. Cause and remedy are whole sentences.
func Unreadable(path, cause, remedy string) *problem.Error {
	return problem.New(fmt.Sprintf("Assay cannot read %q.", path), cause, remedy).See("docs/files.md")
}

// OpenFile opens a file that is not empty, and returns its size.
func OpenFile(path string) (*os.File, int64, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, 0, Unreadable(path, "There is no such file.", "Check the path and its spelling.").Because(err)
	}
	if err != nil {
		return nil, 0, Unreadable(path, fmt.Sprintf("The system said: %v.", errors.Unwrap(err)),
			"Check that you may read the file.").Because(err)
	}
	info, err := file.Stat()
	if err != nil || info.Size() == 0 {
		_ = file.Close()
		return nil, 0, Unreadable(path, "The file is empty.", "Export or download it again.").Because(err)
	}
	return file, info.Size(), nil
}

// ColumnOf reads the letters of a reference such as AB12, and counts from 0.
func ColumnOf(reference string) int {
	column := 0
	for _, letter := range strings.ToUpper(reference) {
		if letter < 'A' || letter > 'Z' || column > 1<<14 {
			break
		}
		column = column*26 + int(letter-'A') + 1
	}
	return column - 1
}
