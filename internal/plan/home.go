package plan

import (
	"assay/internal/catalog"
	"assay/internal/query"
)

// Home returns the table whose rows a measure folds, or "" for a calculation.
func Home(m query.Measure, c *catalog.Catalog) string {
	if metric := c.Metric(m.Metric); metric != nil {
		return metric.Table
	}
	if entity := c.Entity(m.Entity); entity != nil {
		return entity.Table
	}
	if m.Field != nil {
		return m.Field.Table
	}
	return m.Table
}
