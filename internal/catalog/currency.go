package catalog

import (
	"cmp"
	"slices"
)

// IsCurrency reports whether a column holds the currency of some amounts, in its own table or another.
func (c *Catalog) IsCurrency(table, column string) bool {
	return column != "" && slices.ContainsFunc(c.Tables, func(t *Table) bool {
		return slices.ContainsFunc(t.Columns, func(amount *Column) bool {
			return amount.CurrencyColumn == column && cmp.Or(amount.CurrencyTable, t.Name) == table
		})
	})
}

// PathToOne returns the way from a table to another, if there is just one and each row reaches at most one row.
func (c *Catalog) PathToOne(from, to string) (Path, bool) {
	if paths := c.Paths(from, to); len(paths) == 1 && paths[0].ToOne() {
		return paths[0], true
	}
	return nil, false
}
