package rollup

import (
	"cmp"
	"context"
	"slices"

	"assay/internal/catalog"
	"assay/internal/problem"
	"assay/internal/query"
)

const (
	// mostSpare is how many partials a rollup takes that were not asked for.
	mostSpare = 12
	// mostTables and mostSuggested bound what the catalog alone gets built: tables, and rollups of each.
	mostTables, mostSuggested = 3, 8
	// guessShare is how many times smaller a rollup must be that nobody has asked for yet.
	guessShare = 4
	// mostCombinations is how many the categories in one rollup may have.
	mostCombinations = 2000
	// leastRowsEach is how many of a table's rows a linked thing must have, to be worth a rollup by month.
	leastRowsEach = 30
)

// suggestions are what the catalog says that people will ask.
type suggestions struct {
	needs []query.Need
	// spare holds the partials of each table's figures, the likeliest first, by the source of their shapes.
	spare map[string][]query.Partial
}

// suggest compiles likely queries on the large tables, and takes what they need.
func suggest(ctx context.Context, scope query.Scope, leastRows int64) *suggestions {
	s := &suggestions{spare: map[string][]query.Partial{}}
	needOf := func(m query.Measure, dimensions []query.Dimension) []query.Need {
		// A fault here must not end the process. The first question that meets it reports it.
		defer problem.Recover(new(error))
		compiled, err := query.Compile(ctx, query.Query{Measures: []query.Measure{m}, Dimensions: dimensions}, scope, query.DuckDB)
		if err != nil {
			return nil // such as a column that is hidden from this caller
		}
		return compiled.Roll(nil, leastRows).Needs
	}
	tables := slices.DeleteFunc(slices.Clone(scope.Catalog.Tables), func(t *catalog.Table) bool { return t.Rows < leastRows || t.Live })
	slices.SortStableFunc(tables, func(a, b *catalog.Table) int { return cmp.Compare(b.Rows, a.Rows) })
	for i, t := range tables {
		measures := measuresOf(scope.Catalog, t)
		for _, m := range measures {
			for _, need := range needOf(m, nil) {
				s.offer(need.Shapes[0])
			}
		}
		if i < mostTables {
			for _, dimensions := range groupingsOf(scope.Catalog, t) {
				for _, need := range needOf(measures[0], dimensions) {
					need.Reads /= guessShare
					s.needs = append(s.needs, need)
				}
			}
		}
	}
	return s
}

func (s *suggestions) offer(shape query.Shape) {
	s.spare[shape.Source()] = added(s.spare[shape.Source()], shape.Partials, mostSpare)
}

// widen adds the table's other figures to a shape, up to so many in all.
func (s *suggestions) widen(shape query.Shape, most int) query.Shape {
	shape.Partials = added(slices.Clone(shape.Partials), s.spare[shape.Source()], most)
	return shape
}

// added leaves out counts of distinct values, which are dear and seldom add up.
func added(partials, more []query.Partial, most int) []query.Partial {
	for _, p := range more {
		isListed := slices.ContainsFunc(partials, func(have query.Partial) bool { return have.Name == p.Name })
		if len(partials) < most && !p.IsDistinct && !isListed {
			partials = append(partials, p)
		}
	}
	return partials
}

// measuresOf lists a table's metrics that add up, its count, and then its other figures.
func measuresOf(c *catalog.Catalog, t *catalog.Table) []query.Measure {
	var first, rest []query.Measure
	for _, m := range c.Metrics {
		if m.Table == t.Name && !m.Averaged {
			first = append(first, query.Measure{Metric: m.Name})
		} else if m.Table == t.Name {
			rest = append(rest, query.Measure{Metric: m.Name})
		}
	}
	for _, column := range t.Columns {
		if column.Role == catalog.Measure {
			rest = append(rest, query.Measure{Agg: query.Avg, Value: query.Column(t.Name, column.Name)})
		}
	}
	return slices.Concat(first, []query.Measure{{Agg: query.Count, Value: query.Value{Table: t.Name}}}, rest)
}

// groupingsOf lists the days alone, then the months by sets of small categories, then by each linked thing.
func groupingsOf(c *catalog.Catalog, t *catalog.Table) (groupings [][]query.Dimension) {
	near := reachedFrom(c, t)
	var months []query.Dimension
	isDated := func(n *catalog.Table) bool { return n.Column(n.Time) != nil && n.Column(n.Time).Type.IsTime() }
	if i := slices.IndexFunc(near, isDated); i >= 0 {
		date := query.Column(near[i].Name, near[i].Time)
		groupings = append(groupings, []query.Dimension{{Value: date, Grain: query.Day}})
		months = []query.Dimension{{Value: date, Grain: query.Month}}
	}
	sets := categorySets(near)
	for _, set := range sets[:min(len(sets), mostSuggested/2)] {
		groupings = append(groupings, slices.Concat(months, set))
	}
	for _, other := range near[1:] {
		if len(other.Key) == 1 && other.Rows*leastRowsEach <= t.Rows && other.Rows > manyCategories {
			groupings = append(groupings, append(slices.Clone(months), query.Dimension{Value: query.Column(other.Name, other.Key[0])}))
		}
	}
	return groupings[:min(len(groupings), mostSuggested)]
}

// reachedFrom lists a table and those on its one side, the nearest first.
func reachedFrom(c *catalog.Catalog, t *catalog.Table) []*catalog.Table {
	paths := c.PathsFrom(t.Name)
	near := slices.DeleteFunc(slices.Clone(c.Tables), func(other *catalog.Table) bool {
		return len(paths[other.Name]) != 1 || !paths[other.Name][0].ToOne()
	})
	slices.SortStableFunc(near, func(a, b *catalog.Table) int { return len(paths[a.Name][0]) - len(paths[b.Name][0]) })
	return near
}

const manyCategories = 60

// categorySets puts each small category in the first set that has room.
func categorySets(tables []*catalog.Table) (sets [][]query.Dimension) {
	var combinations []int64
	for _, t := range tables {
		for _, c := range t.Columns {
			values := c.Stats.Distinct
			if c.Role != catalog.Category && c.Role != catalog.Flag || values < 2 || values > manyCategories {
				continue
			}
			i := slices.IndexFunc(combinations, func(n int64) bool { return n*values <= mostCombinations })
			if i < 0 {
				i, sets, combinations = len(sets), append(sets, nil), append(combinations, 1)
			}
			sets[i], combinations[i] = append(sets[i], query.Dimension{Value: query.Column(t.Name, c.Name)}), combinations[i]*values
		}
	}
	return sets
}
