package eval

import (
	"errors"
	"fmt"
	"slices"

	"assay/internal/table"
)

// Shape says how a table must hold a reading's rows.
type Shape string

// The shapes. The zero value means Rows.
const (
	Rows  Shape = "rows"  // these rows in any order, and no others
	First Shape = "first" // its first row is one of these
	Cells Shape = "cells" // these values, in any layout
)

// Reading is one result that counts as right. Its cells are JSON's: text, numbers, booleans and nil.
type Reading struct {
	Rows  [][]any `json:"rows"`
	Shape Shape   `json:"shape"`
	// Percent also accepts each fraction as a number from 0 to 100.
	Percent bool `json:"percent"`
	// SQL gave the rows, where the set says. It plays no part in judging.
	SQL string `json:"sql,omitempty"`
}

// ReadingOf returns the reading that a table with the same rows meets.
func ReadingOf(t table.Table) Reading { return Reading{Rows: portable(t)} }

func portable(t table.Table) [][]any {
	rows := make([][]any, len(t.Rows))
	for r, row := range t.Rows {
		rows[r] = make([]any, len(row))
		for c, cell := range row {
			rows[r][c] = t.Columns[c].Portable(cell)
		}
	}
	return rows
}

// check returns the end of a sentence that starts with the reading.
func (r Reading) check() error {
	switch {
	case r.Rows == nil:
		return errors.New(`has no "rows"`)
	case len(r.Rows) > MaxRows:
		return fmt.Errorf("has more than %d rows", MaxRows)
	case !slices.Contains([]Shape{"", Rows, First, Cells}, r.Shape):
		return fmt.Errorf("has the shape %q, which is not %s, %s or %s", r.Shape, Rows, First, Cells)
	}
	for _, row := range r.Rows {
		if len(row) == 0 {
			return errors.New("has a row with no cells, which any row would match")
		}
		for _, cell := range row {
			switch cell.(type) {
			case []any, map[string]any:
				return errors.New("has a cell that is a list or an object")
			}
		}
	}
	return nil
}

// IsMetBy reports whether a result is this reading. Columns that it does not ask for are ignored.
func (r Reading) IsMetBy(result [][]any) bool {
	want, got := rowsOf(r.Rows), rowsOf(result)
	switch r.Shape {
	case First:
		return len(got) > 0 && slices.ContainsFunc(want, func(w row) bool { return got[0].holds(w, r.Percent) })
	case Cells:
		// A long table would hold the values by chance.
		wanted := rowOf(slices.Concat(r.Rows...))
		return len(got) <= 2*len(wanted.cells) && rowOf(slices.Concat(result...)).holds(wanted, r.Percent)
	}
	return len(got) <= len(want) &&
		eachHasAMatch(want, got, func(w, g row) bool { return g.holds(w, r.Percent) }) &&
		eachHasAMatch(got, want, func(g, w row) bool { return g.holds(w, r.Percent) })
}

// eachHasAMatch starts each search where the last one ended, so rows in the same order take one pass.
func eachHasAMatch(rows, others []row, match func(a, other row) bool) bool {
	at := 0
	for _, a := range rows {
		tried := 0
		for ; tried < len(others) && !match(a, others[at]); tried++ {
			at = (at + 1) % len(others)
		}
		if tried == len(others) {
			return false
		}
	}
	return true
}
