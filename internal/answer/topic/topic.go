// Package topic finds, in a catalog, what is most worth asking about.
package topic

import (
	"cmp"
	_ "embed" // for the usual groupings
	"slices"
	"strings"

	"assay/internal/answer/readas"
	"assay/internal/catalog"
	"assay/internal/query"
	"assay/internal/table"
	"assay/internal/words"
)

// usualGroupings lists what people most often break a figure down by, the likeliest first.
//
//go:embed groupings.txt
var usualGroupings string

// mostGroups is how many groups a breakdown can have and still fit on a screen.
const mostGroups = 30

// Topic is what can be asked about the rows of one table, the most useful first.
type Topic struct {
	Table                string
	Measures             []query.Measure
	Entities, Categories []query.Dimension
	Time                 *query.Field
}

// Main is the topic of the first metric or else of the largest table. The scope's catalog must hold only
// what the caller may see.
func Main(scope query.Scope) (Topic, bool) {
	c := scope.Catalog
	if c == nil || len(c.Tables) == 0 {
		return Topic{}, false
	}
	if len(c.Metrics) > 0 {
		return Of(scope, c.Metrics[0].Table)
	}
	return Of(scope, slices.MaxFunc(c.Tables, func(a, b *catalog.Table) int { return cmp.Compare(a.Rows, b.Rows) }).Name)
}

// Of is the topic of the named table.
func Of(scope query.Scope, name string) (Topic, bool) {
	c := scope.Catalog
	home := c.Table(name)
	if home == nil {
		return Topic{}, false
	}
	s := Topic{Table: home.Name, Measures: measuresOf(c, home), Time: readas.TimeOf(c, home.Name)}
	if s.Time != nil && c.Table(s.Time.Table).Column(s.Time.Column).Doubt != nil {
		s.Time = nil
	}
	paths := c.PathsFrom(home.Name)
	reached := slices.DeleteFunc(slices.Clone(c.Tables), func(t *catalog.Table) bool {
		return IsEmpty(scope, t) || len(paths[t.Name]) != 1 || !paths[t.Name][0].ToOne()
	})
	for _, t := range reached {
		for _, e := range c.Entities {
			switch d := (query.Dimension{Entity: e.Name}); {
			case e.Table != t.Name || len(e.Label) == 0 || t == home && !e.Repeats:
			case !e.Repeats && t.Rows > 0 && t.Rows <= mostGroups/3 && home.Rows > mostGroups: // a look-up table
				s.Categories = append(s.Categories, d)
			default:
				s.Entities = append(s.Entities, d)
			}
		}
		s.Categories = append(s.Categories, categoriesOf(t)...)
	}
	LikeliestFirst(s.Entities)
	LikeliestFirst(s.Categories)
	return s, true
}

// IsEmpty reports whether a table is known to have no rows. A row filter withholds the count.
func IsEmpty(scope query.Scope, t *catalog.Table) bool {
	return t.Rows == 0 && len(scope.Access.RowFilters) == 0
}

// LikeliestFirst sorts dimensions by how often people break a figure down by them.
func LikeliestFirst(dimensions []query.Dimension) {
	usual := strings.Fields(usualGroupings)
	place := func(d query.Dimension) int {
		name := d.Entity
		if d.Field != nil {
			name = d.Field.Column
		}
		if at := slices.Index(usual, strings.Join(words.Concepts(name), " ")); at >= 0 {
			return at
		}
		return len(usual)
	}
	slices.SortStableFunc(dimensions, func(a, b query.Dimension) int { return cmp.Compare(place(a), place(b)) })
}

func measuresOf(cat *catalog.Catalog, home *catalog.Table) []query.Measure {
	var metrics, sums, averages []query.Measure
	for _, m := range cat.Metrics {
		if m.Table == home.Name {
			metrics = append(metrics, query.Measure{Metric: m.Name})
		}
	}
	for _, c := range home.Columns {
		switch {
		case c.Role != catalog.Measure || c.Doubt != nil || cat.Metric(c.Name) != nil:
		case c.Averaged:
			averages = append(averages, query.Measure{Agg: query.Avg, Value: query.Column(home.Name, c.Name)})
		default:
			sums = append(sums, query.Measure{Agg: query.Sum, Value: query.Column(home.Name, c.Name)})
		}
	}
	count := query.Measure{Agg: query.Count, Value: query.Value{Table: home.Name}}
	if (readas.Names{Catalog: cat}).Thing(home.Name) == catalog.PlainRow { // Few ask how many of those there are.
		return slices.Concat(metrics, sums, averages, []query.Measure{count})
	}
	return slices.Concat(metrics, []query.Measure{count}, sums, averages)
}

// categoriesOf returns the columns whose breakdown fits on a screen.
func categoriesOf(t *catalog.Table) []query.Dimension {
	var several, pairs []query.Dimension
	for _, c := range t.Columns {
		if c.Role != catalog.Category || c.Type != table.Text || c.Personal || c.Doubt != nil || c.Name == catalog.SourceFile ||
			c.Stats.Distinct > mostGroups || c.Stats.Nulls > t.Rows/2 {
			continue
		}
		if d := (query.Dimension{Value: query.Column(t.Name, c.Name)}); c.Stats.Distinct > 2 {
			several = append(several, d)
		} else if c.Stats.Distinct == 2 {
			pairs = append(pairs, d)
		}
	}
	return append(several, pairs...)
}
