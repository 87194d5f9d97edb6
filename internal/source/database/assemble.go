package database

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"assay/internal/table"
)

// Add appends a column, or a note if Assay cannot use its type.
func (t *Table) Add(c Column) {
	if c.Type == "" {
		t.Notes = append(t.Notes, fmt.Sprintf("The column %q was left out: Assay does not read the type %s.", c.Name, c.Native))
		return
	}
	t.Columns = append(t.Columns, c)
}

// Omits reports whether a note says that a column was left out. The name is in lower case.
func (t *Table) Omits(name string) bool {
	return slices.ContainsFunc(t.Notes, func(note string) bool { return strings.Contains(strings.ToLower(note), strconv.Quote(name)) })
}

// NewSchema sorts tables, and drops those without columns and the keys that need a column that is not there.
// Part of a key is no key.
func NewSchema(tables []*Table) *Schema {
	slices.SortFunc(tables, func(a, b *Table) int { return cmp.Or(cmp.Compare(a.Schema, b.Schema), cmp.Compare(a.Name, b.Name)) })
	s, named := &Schema{}, map[tableName]*Table{}
	for _, t := range tables {
		if len(t.Columns) > 0 {
			s.Tables, named[tableName{t.Schema, t.Name}] = append(s.Tables, t), t
		} else if len(t.Notes) > 0 {
			s.Notes = append(s.Notes, fmt.Sprintf("The table %q was left out: Assay reads none of its columns' types.", t.Name))
		}
	}
	for _, t := range s.Tables {
		if t.lacks(t.Key) {
			t.Key = nil
		}
		t.Unique = slices.DeleteFunc(t.Unique, t.lacks)
		t.ForeignKeys = slices.DeleteFunc(t.ForeignKeys, func(key ForeignKey) bool {
			to := named[tableName{key.ToSchema, key.ToTable}]
			return to == nil || t.lacks(key.Columns) || to.lacks(key.ToColumns)
		})
	}
	return s
}

func (t *Table) lacks(columns []string) bool {
	return slices.ContainsFunc(columns, func(name string) bool {
		return !slices.ContainsFunc(t.Columns, func(c Column) bool { return c.Name == name })
	})
}

// Readings maps the names of an engine's types, in lower case, to what they are to Assay.
type Readings map[string]Reading

// With adds types that read alike, given with commas between.
func (r Readings) With(reading Reading, names string) Readings {
	for name := range strings.SplitSeq(names, ",") {
		r[strings.TrimSpace(name)] = reading
	}
	return r
}

var (
	typeDetail = regexp.MustCompile(`(?s)\(.*\)|^unsigned | (unsigned|zerofill|collate)\b| ?/\*.*\*/`)
	noFraction = regexp.MustCompile(`^(numeric|decimal|number)\(\d+, ?(0|-\d+)\)`)
)

// Of looks a type up as it is spelled, such as bit(1), and else without its sizes and sign.
// A decimal with no fraction is an Integer.
func (r Readings) Of(native string) Reading {
	native = strings.ToLower(native)
	if reading, ok := r[native]; ok {
		return reading
	}
	if noFraction.MatchString(native) {
		return Reading{Type: table.Integer}
	}
	return r[typeDetail.ReplaceAllString(native, "")]
}
