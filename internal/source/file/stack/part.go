// Package stack decides which tables of a set of files are parts of one table, and joins them.
package stack

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"assay/internal/catalog"
	"assay/internal/source/file/importer"
	"assay/internal/table"
)

// Part is one table of one file.
type Part struct {
	importer.Sheet
	// File is the path from the folder that holds all the files, with slashes. Folder is that folder's name.
	File, Folder string
	Modified     time.Time
	// OneOfSeveral is set when the table goes by its sheet's name and not its file's.
	OneOfSeveral bool
	// Relational parts are never stacked.
	Relational bool

	// relation is the SQL that reads the part, once it is attached.
	relation string
}

// Label names the part for users.
func (p *Part) Label() string {
	if p.OneOfSeveral {
		return fmt.Sprintf("%s (%s)", p.File, p.Table.Name)
	}
	return p.File
}

// column finds one of the file's own columns, whatever its case.
func (p *Part) column(name string) (*catalog.Column, importer.Column) {
	name = strings.ToLower(name)
	at := slices.IndexFunc(p.Table.Columns, func(c *catalog.Column) bool { return strings.ToLower(c.Name) == name })
	return p.Table.Columns[at], p.Columns[at]
}

// columnNames lists the file's own columns.
func (p *Part) columnNames() []string {
	var names []string
	for i, column := range p.Table.Columns {
		if !p.Columns[i].Added {
			names = append(names, column.Name)
		}
	}
	return names
}

// signature is the same for parts whose columns match, in any order.
func (p *Part) signature() string {
	names := strings.Split(strings.ToLower(strings.Join(p.columnNames(), "\x00")), "\x00")
	slices.Sort(names)
	return strings.Join(names, "\x00")
}

// groupBy keeps the order of first appearance. A database's table is in a group of its own.
func groupBy(parts []*Part, key func(*Part) string) [][]*Part {
	var groups [][]*Part
	positions := map[string]int{}
	for _, part := range parts {
		k := key(part)
		if at, seen := positions[k]; seen && !part.Relational {
			groups[at] = append(groups[at], part)
			continue
		}
		if !part.Relational {
			positions[k] = len(groups)
		}
		groups = append(groups, []*Part{part})
	}
	return groups
}

// Families returns the sets of parts whose columns match and whose names differ only by a period or a
// part number.
func Families(parts []*Part) [][]*Part {
	return groupBy(parts, func(p *Part) string { return p.stem() + "\x00" + p.signature() })
}

// commonType returns the type that holds a column of all the parts.
func commonType(parts []*Part, name string) table.Type {
	var common table.Type
	for _, part := range parts {
		switch column, stored := part.column(name); {
		case stored.Valueless || column.Type == common:
		case common == "":
			common = column.Type
		case common.IsNumeric() && column.Type.IsNumeric():
			common = table.Number
		case common.IsTime() && column.Type.IsTime():
			common = table.Timestamp
		default:
			return table.Text
		}
	}
	if common == "" {
		return table.Text
	}
	return common
}

// Misfits returns, for the parts of a family, the columns that must be read again as text because
// another part's are text. Casting them back would not restore how they were written.
func Misfits(family []*Part) map[*Part][]importer.ColumnRef {
	misfits := map[*Part][]importer.ColumnRef{}
	for _, name := range family[0].columnNames() {
		if commonType(family, name) != table.Text {
			continue
		}
		for _, part := range family {
			if column, _ := part.column(name); column.Type != table.Text {
				misfits[part] = append(misfits[part], importer.ColumnRef{Sheet: part.Table.Name, Column: column.Name})
			}
		}
	}
	return misfits
}

func labels(parts []*Part) string {
	names := make([]string, len(parts))
	for i, part := range parts {
		names[i] = part.Label()
	}
	return List(names)
}

// List names the first few of some files.
func List(names []string) string {
	const shown = 8
	if len(names) > shown {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
	}
	return strings.Join(names, ", ")
}
