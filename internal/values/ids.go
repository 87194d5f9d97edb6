package values

import (
	"slices"

	"assay/internal/catalog"
)

// manyIDs is the number past which it matters that the same ids are not indexed twice.
const manyIDs = 100_000

// isSpareID picks long lists of ids that would take the index's room and time, and find little: one that mostly
// could not be held, and one that repeats the key that it links to. Personal columns are spared, since their values
// must be found to be masked.
func isSpareID(cat *catalog.Catalog, t *catalog.Table, c *catalog.Column) bool {
	if c.Role != catalog.Key || c.Personal || t.Live || c.Stats.Distinct <= manyIDs {
		return false
	}
	return c.Stats.Distinct > 2*maxColumnValues || slices.ContainsFunc(cat.Links, func(l catalog.Link) bool {
		parent := cat.Table(l.To)
		return l.From == t.Name && slices.Equal(l.FromColumns, []string{c.Name}) && !parent.ListsOnlySomeOf(c) &&
			isTyped(cat, parent, parent.Column(l.ToColumns[0]))
	})
}
