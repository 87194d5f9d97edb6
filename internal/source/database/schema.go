package database

import (
	"strconv"

	"assay/internal/table"
)

// Schema is what a database declares about the tables that the user may read.
type Schema struct {
	// Tables are sorted by schema and name.
	Tables []*Table
	// Notes say what was left out as a whole.
	Notes []string
}

// Form says how a table keeps its rows.
type Form string

// The forms of a table.
const (
	Stored       Form = "table"
	Partitioned  Form = "partitioned table" // its partitions are not listed
	View         Form = "view"
	Materialized Form = "materialized view"
	Foreign      Form = "foreign table"
)

// Table is a table or a view.
type Table struct {
	Schema, Name string
	// Path is the qualified name, as catalog.Physical takes it.
	Path    []string
	Form    Form
	Comment string
	// Rows is the server's estimate, which may be far off, or -1 if it has none. It is never a figure to show.
	Rows    int64
	Columns []Column
	// Key is the primary key, and Unique the other sets of columns that no two rows share unless one is NULL.
	// A warehouse declares keys without enforcing them, and then Unenforced is set.
	Key         []string
	Unique      [][]string
	Unenforced  bool
	ForeignKeys []ForeignKey
	// Notes say which columns were left out.
	Notes []string
}

// Column is a column of a type that Assay can use.
type Column struct {
	Name string
	// Native is the type as the database spells it, for catalog.Column.Native.
	Native string
	Reading
	Nullable bool
	Comment  string
}

// Reading says what a database's type is to Assay.
type Reading struct {
	// Type is empty for a type that Assay cannot use.
	Type table.Type
	// Unit is table.Money for a type that holds money.
	Unit table.Unit
	// Instant marks a timestamp that is a moment in time. It is read in UTC.
	Instant bool
}

// ForeignKey refers to another table of the same Schema value. Old rows may break it, and the other
// side need not be unique on MySQL, so check it against that table's Key and Unique.
type ForeignKey struct {
	Name              string
	Columns           []string
	ToSchema, ToTable string
	ToColumns         []string
}

// SamplePercent is the share of a table that holds about so many rows, as SQL. It is empty when the table
// is a view, or of unknown size, or so small that reading its first rows is as good.
func (t *Table) SamplePercent(rows int) string {
	if t.Form == View || t.Form == Foreign || t.Rows <= 2*int64(rows) {
		return ""
	}
	return strconv.FormatFloat(100*float64(rows)/float64(t.Rows), 'f', -1, 32)
}

// Table returns the table with a name, or nil.
func (s *Schema) Table(schema, name string) *Table {
	for _, t := range s.Tables {
		if t.Schema == schema && t.Name == name {
			return t
		}
	}
	return nil
}
