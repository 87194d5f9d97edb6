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
