package catalog

import (
	"slices"
	"strings"
)

// find prefers the exact name, and otherwise ignores letter case as SQL does. It returns -1 for none.
func find[T any](items []T, name string, nameOf func(T) string) int {
	found := -1
	for i, item := range items {
		if nameOf(item) == name {
			return i
		}
		if found < 0 && strings.EqualFold(nameOf(item), name) {
			found = i
		}
	}
	return found
}

// Table returns the named table, or nil.
func (c *Catalog) Table(name string) *Table {
	if i := find(c.Tables, name, func(t *Table) string { return t.Name }); i >= 0 {
		return c.Tables[i]
	}
	return nil
}

// Names returns all that anything in the catalog is called, synonyms included.
func (c *Catalog) Names() (names []string) {
	add := func(name string, synonyms []string) { names = append(append(names, name), synonyms...) }
	for _, t := range c.Tables {
		add(t.Name, t.Synonyms)
		for _, column := range t.Columns {
			add(column.Name, column.Synonyms)
		}
	}
	for _, m := range c.Metrics {
		add(m.Name, m.Synonyms)
	}
	for _, e := range c.Entities {
		add(e.Name, e.Synonyms)
	}
	for _, l := range c.Links {
		add(l.Name, l.Synonyms)
	}
	return names
}

// HasLive reports whether some table is asked in its database.
func (c *Catalog) HasLive() bool {
	return slices.ContainsFunc(c.Tables, func(t *Table) bool { return t.Live })
}

// Column returns the named column, or nil. The table may be nil.
func (t *Table) Column(name string) *Column {
	if t == nil {
		return nil
	}
	if i := find(t.Columns, name, func(c *Column) string { return c.Name }); i >= 0 {
		return t.Columns[i]
	}
	return nil
}

// Link returns the named link, or nil.
func (c *Catalog) Link(name string) *Link {
	if i := find(c.Links, name, func(l Link) string { return l.Name }); i >= 0 {
		return &c.Links[i]
	}
	return nil
}

// Entity returns the named entity, or nil.
func (c *Catalog) Entity(name string) *Entity {
	if i := find(c.Entities, name, func(e Entity) string { return e.Name }); i >= 0 {
		return &c.Entities[i]
	}
	return nil
}

// RowEntity returns the entity that one row of the table is, or nil.
func (c *Catalog) RowEntity(table string) *Entity {
	for i, e := range c.Entities {
		if e.Table == table && !e.Repeats {
			return &c.Entities[i]
		}
	}
	return nil
}

// Metric returns the named metric, or nil.
func (c *Catalog) Metric(name string) *Metric {
	if i := find(c.Metrics, name, func(m Metric) string { return m.Name }); i >= 0 {
		return &c.Metrics[i]
	}
	return nil
}
