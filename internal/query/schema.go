package query

import (
	"fmt"
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/problem"
	"assay/internal/sqltree"
)

// schema gives names their meaning for one query, and refuses those that have none.
type schema struct {
	*compiler
	cat   *catalog.Catalog
	input *cte // the only table, when the query has a From
	paths map[string]catalog.Path
	// listed is the Table of the query being resolved, whose columns win among those of one name.
	listed string
}

func (c *compiler) newSchema(cat *catalog.Catalog) *schema {
	return &schema{compiler: c, cat: cat, paths: map[string]catalog.Path{}}
}

// inputSchema describes a query's result as a table.
func (c *compiler) inputSchema(r *relation) *schema {
	input := &catalog.Table{Name: Input}
	for _, out := range r.outputs {
		column := &catalog.Column{Name: out.Name, Type: out.Type, Unit: out.Unit, CurrencyColumn: r.currencies[out.Name]}
		if out.Kind == KeyOutput {
			column.Role = catalog.Key
		}
		input.Columns = append(input.Columns, column)
	}
	s := c.newSchema(&catalog.Catalog{Tables: []*catalog.Table{input}})
	s.input = r.result.unsorted().named(Input)
	return s
}

func tableNames(cat *catalog.Catalog) []string {
	return mapped(cat.Tables, func(t *catalog.Table) string { return t.Name })
}

func columnNames(t *catalog.Table) []string {
	return mapped(t.Columns, func(c *catalog.Column) string { return c.Name })
}

// table finds a table. The only one may be left unnamed.
func (s *schema) table(name string) *catalog.Table {
	if t := s.cat.Table(name); t != nil {
		return t
	}
	if name == "" && len(s.cat.Tables) == 1 {
		return s.cat.Tables[0]
	}
	if name == "" {
		panic(malformed("Name one of: "+strings.Join(tableNames(s.cat), ", ")+".", "It does not say which table to read."))
	}
	panic(unknown("table", name, tableNames(s.cat)))
}

func columnOf(t *catalog.Table, name string) *catalog.Column {
	if c := t.Column(name); c != nil {
		return c
	}
	panic(unknown("column of "+t.Name, name, columnNames(t)))
}

func (s *schema) entity(name string) *catalog.Entity {
	if e := s.cat.Entity(name); e != nil {
		return e
	}
	panic(unknown("entity", name, mapped(s.cat.Entities, func(e catalog.Entity) string { return e.Name })))
}

func (s *schema) metric(name string) *catalog.Metric {
	if m := s.cat.Metric(name); m != nil {
		return m
	}
	panic(unknown("metric", name, mapped(s.cat.Metrics, func(m catalog.Metric) string { return m.Name })))
}

func (s *schema) links(via []string) []string {
	return mapped(via, func(name string) string {
		if l := s.cat.Link(name); l != nil {
			return l.Name
		}
		panic(unknown("link", name, mapped(s.cat.Links, func(l catalog.Link) string { return l.Name })))
	})
}

// field spells a field as the catalog does.
func (s *schema) field(f Field) Field {
	if link := s.cat.Link(f.Table); link != nil && s.cat.Table(f.Table) == nil {
		f.Table, f.Via = link.To, append(slices.Clone(f.Via), link.Name)
	}
	if f.Table == "" {
		f.Table = s.onlyTableWith(f.Column)
	}
	t := s.table(f.Table)
	return Field{Table: t.Name, Column: columnOf(t, f.Column).Name, Via: s.links(f.Via)}
}

func (s *schema) onlyTableWith(column string) string {
	if s.listed != "" && s.table(s.listed).Column(column) != nil {
		return s.listed
	}
	var holders, all []string
	for _, t := range s.cat.Tables {
		if t.Column(column) != nil {
			holders = append(holders, t.Name)
		}
		all = append(all, columnNames(t)...)
	}
	switch len(holders) {
	case 0:
		slices.Sort(all)
		panic(unknown("column", column, slices.Compact(all)))
	case 1:
		return holders[0]
	}
	panic(refused(problem.Ambiguous, fmt.Sprintf("Several tables have a column named %q.", column),
		"They are: "+strings.Join(holders, ", ")+".", "Write it as table.column."))
}

// column returns the column of a resolved field, or nil for no field.
func (s *schema) column(f *Field) *catalog.Column {
	if f == nil {
		return nil
	}
	return s.cat.Table(f.Table).Column(f.Column)
}

// path returns the one way from a table to another.
func (s *schema) path(from, to string, via []string) catalog.Path {
	key := strings.Join(append([]string{from, to}, via...), "\x00")
	if known, ok := s.paths[key]; ok {
		return known
	}
	paths := s.cat.Paths(from, to, via...)
	switch {
	case len(paths) == 0 && len(via) > 0:
		panic(unanswerable("Check the links in the catalog.", "No path from %s to %s ends with %s.", from, to, strings.Join(via, ", ")))
	case len(paths) == 0:
		panic(unanswerable("Ask about each table on its own, or add a link to the catalog.", "Nothing links %s to %s.", from, to))
	case len(paths) > 1:
		panic(refused(problem.Ambiguous, fmt.Sprintf("There is more than one way from %s to %s.", from, to),
			"It could go through "+strings.Join(mapped(paths, pathName), " or through ")+".",
			"Name the link that you mean, or mark one as the default in the catalog."))
	}
	s.paths[key] = paths[0]
	return paths[0]
}

func pathName(p catalog.Path) string {
	return strings.Join(mapped(p, func(h catalog.Hop) string { return h.Link.Name }), " then ")
}

// reachesOne reports whether each row of a table has at most one row of another.
func (s *schema) reachesOne(from, to string) bool {
	paths := s.cat.Paths(from, to)
	return len(paths) > 0 && paths[0].ToOne()
}

// reference reads a column's name in an expression whose bare names are those of home.
func (s *schema) reference(home string, name []string) (Field, catalog.Path) {
	f := fieldOf(name)
	if f.Table == "" {
		f.Table = home
	}
	f = s.field(f)
	path := s.path(home, f.Table, f.Via)
	if !path.ToOne() {
		panic(unanswerable("Put the expression on "+f.Table+", or use a filter.",
			"An expression on %s cannot read %s, which has many rows for each of its own.", home, f))
	}
	return f, path
}

// fieldsIn returns the columns that a resolved value reads.
func (s *schema) fieldsIn(v Value) []Field {
	if v.Field != nil {
		return []Field{*v.Field}
	}
	var fields []Field
	for _, name := range s.namesIn(v.Expr) {
		f, _ := s.reference(v.Table, name)
		fields = append(fields, f)
	}
	return fields
}

func (c *compiler) namesIn(text string) (names [][]string) {
	if text == "" {
		return nil
	}
	for node := range c.parse(text).All() {
		if node.Op == sqltree.OpColumn {
			names = append(names, node.Name)
		}
	}
	return names
}
