package catalog

import "slices"

// Clone returns a copy that shares nothing with the original but its stand-ins and its mapping.
func (c *Catalog) Clone() *Catalog {
	clone := *c
	cloneAll(&clone.Notes)
	clone.Tables = cloneEach(c.Tables, func(t **Table) { *t = (*t).clone() })
	clone.Links = cloneEach(c.Links, func(l *Link) { cloneAll(&l.FromColumns, &l.ToColumns, &l.Synonyms) })
	clone.Entities = cloneEach(c.Entities, func(e *Entity) { cloneAll(&e.Key, &e.Label, &e.Synonyms) })
	clone.Metrics = cloneEach(c.Metrics, func(m *Metric) { cloneAll(&m.Synonyms) })
	return &clone
}

func (t Table) clone() *Table {
	cloneAll(&t.Synonyms, &t.Key, &t.Rivals, &t.Files, &t.Notes, &t.Warnings)
	t.Columns = cloneEach(t.Columns, func(c **Column) { *c = (*c).clone() })
	return &t
}

func (c Column) clone() *Column {
	cloneAll(&c.Synonyms, &c.Yes, &c.Credits, &c.Income, &c.Expenses, &c.Stats.Common)
	if c.Doubt != nil {
		c.Doubt = new(*c.Doubt)
	}
	return &c
}

func cloneEach[T any](items []T, deepen func(*T)) []T {
	items = slices.Clone(items)
	for i := range items {
		deepen(&items[i])
	}
	return items
}

func cloneAll(lists ...*[]string) {
	for _, list := range lists {
		*list = slices.Clone(*list)
	}
}
