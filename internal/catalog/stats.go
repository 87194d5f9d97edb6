package catalog

import (
	"time"

	"assay/internal/table"
)

// SetExtremes takes the cells that hold a column's least and greatest value.
func (s *Stats) SetExtremes(least, greatest any) {
	s.Min, _ = table.Float(least)
	s.Max, _ = table.Float(greatest)
	s.First, _ = least.(time.Time)
	s.Last, _ = greatest.(time.Time)
}

// MayBeBlank reports whether a column has NULLs or, in a live table, could have gained some since they were counted.
func (t *Table) MayBeBlank(c *Column) bool { return c.Stats.Nulls > 0 || t.Live && c.Nullable }

// LastKnown returns a column's last time. There is none to know if a live table was still gaining rows when sampled.
func (t *Table) LastKnown(c *Column) (time.Time, bool) {
	last := c.Stats.Last
	return last, !last.IsZero() && (!t.Live || last.Before(t.Modified.AddDate(0, -2, 0)))
}

// ListsOnlySomeOf reports whether a table has too few rows for the values of a column that links to it.
func (t *Table) ListsOnlySomeOf(from *Column) bool { return from.Stats.Distinct > t.Rows*3/2 }
