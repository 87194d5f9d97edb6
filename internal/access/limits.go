package access

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// Limits are what policies keep from a member in one source. The zero value keeps nothing.
type Limits struct {
	Limited bool
	// Tables are those that the policies knew of. Any other is hidden.
	Tables []string
	// Columns are those that they knew of, for each table with a hidden or masked one. Any other is hidden, since it may
	// be that one under a new name. All names are in lower case.
	Columns    map[string][]string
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

// IsNew reports whether a column is hidden because it came later than the policies.
func (l Limits) IsNew(table, column string) bool {
	known, isListed := l.Columns[strings.ToLower(table)]
	return isListed && !slices.Contains(known, strings.ToLower(column))
}

// And keeps from a member all that either does.
func (l Limits) And(other Limits) Limits {
	if !l.Limited {
		return other
	} else if !other.Limited {
		return l
	}
	isUnknown := func(table string) bool { return !slices.Contains(other.Tables, table) }
	columns := map[string][]string{}
	maps.Copy(columns, l.Columns)
	for table, known := range other.Columns {
		columns[table] = slices.DeleteFunc(slices.Clone(known), func(name string) bool { return l.IsNew(table, name) })
	}
	return Limits{Limited: true, Tables: slices.DeleteFunc(slices.Clone(l.Tables), isUnknown), Columns: columns,
		RowFilters: slices.Concat(l.RowFilters, other.RowFilters), Links: slices.Concat(l.Links, other.Links),
		Hidden: slices.Concat(l.Hidden, other.Hidden), Masked: slices.Concat(l.Masked, other.Masked),
		NoDocuments: l.NoDocuments || other.NoDocuments, Denial: cmp.Or(l.Denial, other.Denial)}
}
