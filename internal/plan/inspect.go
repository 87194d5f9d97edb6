package plan

import (
	"slices"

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

// HomeOf returns the table whose rows a query is about: that of its first measure, or the one that it lists.
func HomeOf(q query.Query, c *catalog.Catalog) string {
	for _, m := range q.Measures {
		if home := Home(m, c); home != "" {
			return home
		}
	}
	return q.Table
}

// CurrencyDimension returns the position of the dimension that keeps currencies apart, or -1.
func CurrencyDimension(q query.Query, c *catalog.Catalog) int {
	inherited := ""
	if q.From != nil {
		if i := CurrencyDimension(*q.From, c); i >= 0 {
			inherited = q.From.Dimensions[i].Name
		}
	}
	return slices.IndexFunc(q.Dimensions, func(d query.Dimension) bool {
		return d.Field != nil && (d.Field.Column == inherited || c.IsCurrency(d.Field.Table, d.Field.Column))
	})
}

// Counts reports whether a measure is a count, for which zero means that nothing matched.
func Counts(m query.Measure) bool { return m.Agg == query.Count || m.Agg == query.CountDistinct }

// Shows reports whether a dimension shows a field: as it is, in periods, or as its entity's key or label.
func Shows(d query.Dimension, f *query.Field, c *catalog.Catalog) bool {
	if e := c.Entity(d.Entity); e != nil && f != nil {
		return e.Table == f.Table && slices.Equal(d.Via, f.Via) && slices.Contains(slices.Concat(e.Key, e.Label), f.Column)
	}
	return d.Part == "" && d.Bin == 0 && sameField(d.Field, f)
}
