// Package grid is what the readers of workbooks, JSON and SQLite hand to the importer: sheets of cells.
package grid

import (
	"iter"
	"time"

	"assay/internal/catalog"
)

// Kind is what a file says that a cell holds.
type Kind uint8

// The kinds of cell.
const (
	Empty Kind = iota
	Text
	Number
	Boolean
	Date      // a day
	Timestamp // a day and a time on the wall clock
	Failure   // an error value, such as #N/A
)

// Cell is one value as the file stores it.
type Cell struct {
	Kind Kind
	// Text holds text as it is, a Number in plain digits with a decimal point and no rounding, a
	// Boolean as "true" or "false", and a Failure's name.
	Text string
	Time time.Time
	// Currency is the code or sign in a Number's format, and Percent tells that its format shows a percentage.
	Currency string
	Percent  bool
	// Merged marks an Empty cell that a workbook merges with the one above it.
	Merged bool
	// Span counts the columns to the right that a merged cell also covers.
	Span uint16
}

// Sheet is one would-be table of a file.
type Sheet struct {
	// Name is empty in a format that holds only one table.
	Name string
	// Header is set when the format names its columns. Otherwise the importer finds the header among Rows.
	Header []string
	// Rows yields every row from the first, blank ones included, and can be ranged over more than once.
	// A row may be short, and is only valid until the next one.
	Rows iter.Seq2[[]Cell, error]
	// Hidden is set for a sheet that a workbook hides, and View for a database view.
	Hidden, View bool
	// SerialEpoch is the day that a workbook's date serial 0 stands for.
	SerialEpoch time.Time
	// Key and Links are what a database declares, with the names of its sheets as table names.
	Key   []string
	Links []catalog.Link
	// Notes say what the reader left out, such as a column of pictures.
	Notes []string
}

// Book is an opened file. Its errors are problems that name the file, the cause and the remedy.
type Book struct {
	Sheets []Sheet
	// Notes say which would-be sheets the reader left out, and why.
	Notes []string
	Close func() error
}
