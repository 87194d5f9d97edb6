package sqltree

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// names is what one level of a statement can refer to.
type names struct {
	outer     *names
	ctes      map[string]bool
	relations []relation
}

// relation is a table in a FROM clause. Subqueries and CTEs need none: their own bodies say what they read.
type relation struct {
	alias    string
	position map[string]int
	read     []bool
}

func newRelation(alias string, columns []string, read []bool) relation {
	r := relation{alias: foldName(alias), position: make(map[string]int, len(columns)), read: read}
	for i, column := range columns {
		r.position[foldName(column)] = i
	}
	return r
}

// readColumn marks the column as read, and reports whether the relation has it.
func (r relation) readColumn(name string) bool {
	i, found := r.position[foldName(name)]
	if found {
		r.read[i] = true
	}
	return found
}

func (n *names) hasCTE(name string) bool {
	for ; n != nil; n = n.outer {
		if n.ctes[foldName(name)] {
			return true
		}
	}
	return false
}

// readColumn resolves table.column, column, column.field or a whole row, from the innermost level out.
func (n *names) readColumn(path []string) {
	if len(path) == 0 {
		return
	}
	for ; n != nil; n = n.outer {
		named := slices.IndexFunc(n.relations, func(r relation) bool { return r.alias == foldName(path[0]) })
		if named >= 0 && len(path) > 1 && n.relations[named].readColumn(path[1]) {
			return
		}
		if slices.ContainsFunc(n.relations, func(r relation) bool { return r.readColumn(path[0]) }) {
			return
		}
		if named >= 0 && len(path) == 1 {
			n.readAll(path[0], nil)
			return
		}
	}
}

// readAll marks what a star reads: every relation of this level, or just the one with that alias.
func (n *names) readAll(alias string, except []string) {
	for _, r := range n.relations {
		if alias != "" && r.alias != foldName(alias) {
			continue
		}
		for column, i := range r.position {
			if !slices.ContainsFunc(except, func(name string) bool { return foldName(name) == column }) {
				r.read[i] = true
			}
		}
	}
}

// sharedColumns names the columns on which a natural join matches.
func sharedColumns(left, right []relation) []string {
	var shared []string
	for _, r := range right {
		for column := range r.position {
			if slices.ContainsFunc(left, func(l relation) bool { _, has := l.position[column]; return has }) {
				shared = append(shared, column)
			}
		}
	}
	return shared
}

func (c *checker) tablesRead() []Table {
	var tables []Table
	for i, read := range c.read {
		if read == nil {
			continue
		}
		t := Table{Name: c.tables[i].Name}
		for j, column := range c.tables[i].Columns {
			if read[j] {
				t.Columns = append(t.Columns, column)
			}
		}
		tables = append(tables, t)
	}
	return tables
}

const maxListed = 60

var bareName = regexp.MustCompile(`^[A-Za-z_]\w*$`)

// ListNames writes names for a message, each as it must be typed in SQL.
func ListNames(all []string) string {
	if len(all) == 0 {
		return "(none)"
	}
	shown := slices.Clone(all[:min(len(all), maxListed)])
	for i, name := range shown {
		if !bareName.MatchString(name) {
			shown[i] = QuoteName(name)
		}
	}
	if len(all) > maxListed {
		shown = append(shown, fmt.Sprintf("and %d more", len(all)-maxListed))
	}
	return strings.Join(shown, ", ")
}
