package answer

import (
	"cmp"
	_ "embed" // for the usual groupings
	"slices"
	"strings"

	"assay/internal/answer/readas"
	"assay/internal/catalog"
	"assay/internal/plan"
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

// topic is what can be asked about the rows of one table, the most useful first.
type topic struct {
	phraser              *readas.Phraser
	measures             []query.Measure
	entities, categories []query.Dimension
	time                 *query.Field
}

// mainTopic is that of the first metric or else of the largest table.
func (n Narrator) mainTopic() (topic, bool) {
	c := n.Scope.Catalog
	if c == nil || len(c.Tables) == 0 {
		return topic{}, false
	}
	if len(c.Metrics) > 0 {
		return n.topicOf(c.Metrics[0].Table)
	}
	return n.topicOf(slices.MaxFunc(c.Tables, func(a, b *catalog.Table) int { return cmp.Compare(a.Rows, b.Rows) }).Name)
}

func (n Narrator) topicOf(name string) (topic, bool) {
	c := n.Scope.Catalog
	home := c.Table(name)
	if home == nil {
		return topic{}, false
	}
	s := topic{phraser: readas.New(query.Query{Table: home.Name}, n.Scope, n.Language), measures: n.measuresOf(home), time: readas.TimeOf(c, home.Name)}
	if s.time != nil && c.Table(s.time.Table).Column(s.time.Column).Doubt != nil {
		s.time = nil
	}
	paths := c.PathsFrom(home.Name)
	reached := slices.DeleteFunc(slices.Clone(c.Tables), func(t *catalog.Table) bool {
		return n.isEmpty(t) || len(paths[t.Name]) != 1 || !paths[t.Name][0].ToOne()
	})
	for _, t := range reached {
		for _, e := range c.Entities {
			switch d := (query.Dimension{Entity: e.Name}); {
			case e.Table != t.Name || len(e.Label) == 0 || t == home && !e.Repeats:
			case !e.Repeats && t.Rows > 0 && t.Rows <= mostGroups/3 && home.Rows > mostGroups: // a look-up table
				s.categories = append(s.categories, d)
			default:
				s.entities = append(s.entities, d)
			}
		}
		s.categories = append(s.categories, categoriesOf(t)...)
	}
	likeliestFirst(s.entities)
	likeliestFirst(s.categories)
	return s, true
}

// isEmpty reports whether a table is known to have no rows. A row filter withholds the count.
func (n Narrator) isEmpty(t *catalog.Table) bool {
	return t.Rows == 0 && len(n.Scope.Access.RowFilters) == 0
}

func likeliestFirst(dimensions []query.Dimension) {
	usual := strings.Fields(usualGroupings)
	place := func(d query.Dimension) int {
		name := d.Entity
		if d.Field != nil {
			name = d.Field.Column
		}
		if i := slices.Index(usual, strings.Join(words.Concepts(name), " ")); i >= 0 {
			return i
		}
		return len(usual)
	}
	slices.SortStableFunc(dimensions, func(a, b query.Dimension) int { return cmp.Compare(place(a), place(b)) })
}

func (n Narrator) measuresOf(home *catalog.Table) []query.Measure {
	var metrics, sums, averages []query.Measure
	for _, m := range n.Scope.Catalog.Metrics {
		if m.Table == home.Name {
			metrics = append(metrics, query.Measure{Metric: m.Name})
		}
	}
	for _, c := range home.Columns {
		switch {
		case c.Role != catalog.Measure || c.Doubt != nil || n.Scope.Catalog.Metric(c.Name) != nil:
		case c.Averaged:
			averages = append(averages, query.Measure{Agg: query.Avg, Value: query.Column(home.Name, c.Name)})
		default:
			sums = append(sums, query.Measure{Agg: query.Sum, Value: query.Column(home.Name, c.Name)})
		}
	}
	count := query.Measure{Agg: query.Count, Value: query.Value{Table: home.Name}}
	if n.names().Thing(home.Name) == catalog.PlainRow { // Few ask how many of those there are.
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

// lastYear returns the latest year that the data covers whole or, when there is none, its last year.
func (n Narrator) lastYear(s topic) (year query.Period, hasPrevious, ok bool) {
	if s.time == nil {
		return year, false, false
	}
	covered, ok := plan.Covered(n.Scope.Catalog, *s.time)
	const nearlyWhole = 7 // days
	year = covered.To.Plus(nearlyWhole, query.Day).Plus(-1, query.Year).Bucket(query.Year)
	if year.From.Plus(nearlyWhole, query.Day).Before(covered.From.Time) {
		return covered.To.Plus(-1, query.Day).Bucket(query.Year), false, ok
	}
	return year, !year.From.Plus(-1, query.Year).Plus(nearlyWhole, query.Day).Before(covered.From.Time), ok
}
