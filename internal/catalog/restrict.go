package catalog

import (
	"regexp"
	"slices"
	"strings"

	"assay/internal/access"
)

// For returns a copy that holds only what the caller may know of: no hidden column, nothing that depends
// on one, and no count or statistic of rows that a filter keeps from them. It is for showing and planning.
// The compiler needs the whole catalog, since a row filter may reach through hidden columns.
func (c *Catalog) For(a access.Access) *Catalog {
	if a.Require(c.Source) != nil {
		return &Catalog{Source: c.Source}
	}
	shown := c.Scrubbed(a)
	var gone []access.Column
	for _, t := range shown.Tables {
		gone = append(gone, t.hide(a, c)...)
	}
	if len(gone) > 0 {
		shown.dropEmptyTables()
	}
	shown.Links = slices.DeleteFunc(shown.Links, func(l Link) bool {
		return shown.Table(l.From).lacks(l.FromColumns...) || shown.Table(l.To).lacks(l.ToColumns...)
	})
	shown.Entities = slices.DeleteFunc(shown.Entities, func(e Entity) bool { return e.Repeats && shown.Table(e.Table).lacks(e.Key...) })
	for i := range shown.Entities {
		e := &shown.Entities[i]
		if shown.Table(e.Table).lacks(e.Key...) {
			e.Key = nil
		}
		if shown.Table(e.Table).lacks(e.Label...) {
			e.Label, e.LabelRepeats = nil, false
		}
	}
	shown.Metrics = slices.DeleteFunc(shown.Metrics, func(m Metric) bool { return shown.isCutOff(m, gone, c) })
	for i, m := range shown.Metrics {
		if shown.Table(m.Table).lacks(m.Reversals) {
			shown.Metrics[i].Reversals = ""
		}
	}
	return shown
}

func (c *Catalog) dropEmptyTables() {
	isGone := func(name string) bool { return c.Table(name) == nil }
	c.Tables = slices.DeleteFunc(c.Tables, func(t *Table) bool { return len(t.Columns) == 0 })
	c.Entities = slices.DeleteFunc(c.Entities, func(e Entity) bool { return isGone(e.Table) })
	c.Metrics = slices.DeleteFunc(c.Metrics, func(m Metric) bool { return isGone(m.Table) })
	for _, t := range c.Tables {
		t.Rivals = slices.DeleteFunc(t.Rivals, isGone)
	}
}

// hide removes the hidden columns and the amounts that would add up wrongly without them, and leaves of a masked
// column only a text to show. It returns them all.
func (t *Table) hide(a access.Access, whole *Catalog) (gone []access.Column) {
	t.Columns = slices.DeleteFunc(t.Columns, func(c *Column) bool {
		hidden := a.Hides(t.Name, c.Name) || whole.hidesCurrency(a, t, c) || c.Role == Measure && a.Conceals(t.Name, t.Snapshot)
		if hidden || a.Conceals(t.Name, c.Name) {
			gone = append(gone, access.Column{Table: t.Name, Name: c.Name})
			*c = c.masked()
		}
		return hidden
	})
	if t.lacks(t.Key...) {
		t.Key = nil
	}
	references := []*string{&t.Time, &t.Snapshot}
	for _, c := range t.Columns {
		references = append(references, &c.WeightedBy)
	}
	for _, name := range references {
		if t.lacks(*name) {
			*name = ""
		}
	}
	return gone
}

// hidesCurrency reports whether an amount's currency is hidden, or any link on the way to it.
func (c *Catalog) hidesCurrency(a access.Access, t *Table, amount *Column) bool {
	if amount.CurrencyTable == "" || len(a.Hidden)+len(a.Masked) == 0 {
		return a.Conceals(t.Name, amount.CurrencyColumn)
	}
	hides := func(table string, columns ...string) bool {
		return slices.ContainsFunc(columns, func(name string) bool { return a.Conceals(table, name) })
	}
	path, _ := c.PathToOne(t.Name, amount.CurrencyTable)
	return hides(amount.CurrencyTable, amount.CurrencyColumn) || slices.ContainsFunc(path, func(h Hop) bool {
		return hides(h.Link.From, h.Link.FromColumns...) || hides(h.Link.To, h.Link.ToColumns...)
	})
}

func (t *Table) lacks(columns ...string) bool {
	return slices.ContainsFunc(columns, func(name string) bool { return t.Column(name) == nil || t.Column(name).IsMasked() })
}

// isCutOff reports whether a metric reads a column that is gone, or a table that it no longer reaches.
// It goes by the words of the expression, and so errs towards hiding.
func (c *Catalog) isCutOff(m Metric, gone []access.Column, whole *Catalog) bool {
	reads := func(table string) bool {
		return table == m.Table || mentions(m.Expression, table) ||
			slices.ContainsFunc(whole.Links, func(l Link) bool { return l.To == table && mentions(m.Expression, l.Name) })
	}
	return slices.ContainsFunc(gone, func(g access.Column) bool { return mentions(m.Expression, g.Name) && reads(g.Table) }) ||
		len(gone) > 0 && slices.ContainsFunc(whole.Tables, func(t *Table) bool {
			return len(c.Paths(m.Table, t.Name)) < min(1, len(whole.Paths(m.Table, t.Name))) && reads(t.Name)
		})
}

// mentions reports whether a name occurs in text as whole words, bare or as SQL quotes it.
func mentions(text, name string) bool {
	pattern := strings.ReplaceAll(regexp.QuoteMeta(strings.ToValidUTF8(name, "\uFFFD")), `"`, `""?`)
	return regexp.MustCompile(`(?i)(^|[^\pL\pN_])` + pattern + `($|[^\pL\pN_])`).MatchString(text)
}
