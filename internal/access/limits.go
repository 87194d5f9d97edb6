package access

import (
	"cmp"
	"slices"
)

// Limits are what policies keep from a member in one source. The zero value keeps nothing.
type Limits struct {
	Limited bool
	// Tables are those that the policies knew of. Any other is hidden.
	Tables     []string
	RowFilters []RowFilter
	// Links are those by which the row filters must go on reaching other tables.
	Links       []Link
	Hidden      []Column
	Masked      []Mask
	NoDocuments bool
	// Denial is why the source cannot be given at all.
	Denial error
}

// Link is a way from the rows of one table to a row of another.
type Link struct {
	From        string   `json:"from"`
	FromColumns []string `json:"from_columns"`
	To          string   `json:"to"`
	ToColumns   []string `json:"to_columns"`
}

// And keeps from a member all that either does.
func (l Limits) And(other Limits) Limits {
	if !l.Limited {
		return other
	} else if !other.Limited {
		return l
	}
	isUnknown := func(table string) bool { return !slices.Contains(other.Tables, table) }
	return Limits{Limited: true, Tables: slices.DeleteFunc(slices.Clone(l.Tables), isUnknown),
		RowFilters: slices.Concat(l.RowFilters, other.RowFilters), Links: slices.Concat(l.Links, other.Links),
		Hidden: slices.Concat(l.Hidden, other.Hidden), Masked: slices.Concat(l.Masked, other.Masked),
		NoDocuments: l.NoDocuments || other.NoDocuments, Denial: cmp.Or(l.Denial, other.Denial)}
}
