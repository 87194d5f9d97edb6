// Package schema answers the instant planner's questions about a catalog: what its parts are called,
// what kind of thing each is, and how far apart they lie.
package schema

import (
	"slices"
	"sync"

	"assay/internal/catalog"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/words"
)

// The inferred metrics that everyday words fall back on.
const (
	SalesMetric = "sales"

	PurchasesMetric  = "purchases"
	UnitsMetric      = "units"
	OrderValueMetric = "average order value"
	StockValueMetric = "stock value"
)

// Schema is a catalog with its names indexed. It is safe for concurrent use.
type Schema struct {
	*catalog.Catalog
	// Things holds every metric, entity, column and named link.
	Things []*Thing

	columns  map[*catalog.Column]*Thing
	entities map[*catalog.Entity]*Thing
	metrics  map[*catalog.Metric]*Thing
	// owners holds the entity that a column identifies or names.
	owners map[*catalog.Column]*Thing
	names  map[string][]*name
	// spelled holds columns by their names as written, symbols included.
	spelled map[string][]*Thing
	deeds   map[string][]*Thing
	// nouns holds the words of the entities' names.
	nouns map[string]bool
	// languages are those that the names are written in.
	languages []string
	paths     sync.Map
}

// New indexes a catalog.
func New(c *catalog.Catalog) *Schema {
	s := &Schema{Catalog: c, columns: map[*catalog.Column]*Thing{}, entities: map[*catalog.Entity]*Thing{},
		metrics: map[*catalog.Metric]*Thing{}, owners: map[*catalog.Column]*Thing{},
		names: map[string][]*name{}, nouns: map[string]bool{},
		spelled: map[string][]*Thing{}, deeds: map[string][]*Thing{}}
	s.findLanguages()
	s.addThings()
	return s
}

// ColumnThing returns the thing for a column, or nil.
func (s *Schema) ColumnThing(table, column string) *Thing {
	return s.columns[s.Table(table).Column(column)]
}

// EntityThing returns the thing for an entity, or nil.
func (s *Schema) EntityThing(name string) *Thing { return s.entities[s.Entity(name)] }

// MetricThing returns the thing for a metric, or nil.
func (s *Schema) MetricThing(name string) *Thing { return s.metrics[s.Metric(name)] }

// RowThing returns what one row of a table is.
func (s *Schema) RowThing(table string) *Thing { return s.entities[s.RowEntity(table)] }

// Path returns a best path between two tables, and whether there is one.
func (s *Schema) Path(from, to string, via ...string) (catalog.Path, bool) {
	if paths := s.Ways(from, to, via...); len(paths) > 0 {
		return paths[0], true
	}
	return nil, false
}

// Ways returns the equally good paths between two tables.
func (s *Schema) Ways(from, to string, via ...string) []catalog.Path {
	if len(via) > 0 {
		return s.Paths(from, to, via...)
	}
	all, known := s.paths.Load(from)
	if !known {
		all, _ = s.paths.LoadOrStore(from, s.PathsFrom(from))
	}
	return all.(map[string][]catalog.Path)[to]
}

// IsParent reports whether each row of one table has at most one row of another, or they are the same.
func (s *Schema) IsParent(child, parent string) bool {
	path, ok := s.Path(child, parent)
	return ok && path.ToOne()
}

// Main returns the table that a question means when it names none: the sales table, or else the one
// with the most rows when all others are its parents. It is nil when no table stands out.
func (s *Schema) Main() *catalog.Table {
	if sales := s.Metric(SalesMetric); sales != nil {
		return s.Table(sales.Table)
	}
	if len(s.Tables) == 0 {
		return nil
	}
	largest := slices.MaxFunc(s.Tables, func(a, b *catalog.Table) int { return int(a.Rows - b.Rows) })
	if slices.ContainsFunc(s.Tables, func(t *catalog.Table) bool { return !s.IsParent(largest.Name, t.Name) }) {
		return nil
	}
	return largest
}

// Time returns the date of a table's rows: its own, or that of the document they belong to, as an
// order line has its order's. A named parent's date, such as a customer's sign-up, is never taken.
func (s *Schema) Time(table string) *Thing {
	for range len(s.Links) + 1 {
		if t := s.Table(table); t != nil && t.Time != "" {
			return s.ColumnThing(t.Name, t.Time)
		}
		i := slices.IndexFunc(s.Links, func(l catalog.Link) bool {
			parent := s.RowThing(l.To)
			return l.From == table && l.To != table && parent != nil && parent.Is(vocabulary.Event)
		})
		if i < 0 {
			break
		}
		table = s.Links[i].To
	}
	return nil
}

// IsJunction reports whether a table only pairs the rows of others.
func (s *Schema) IsJunction(table string) bool {
	return !slices.ContainsFunc(s.Table(table).Columns, func(c *catalog.Column) bool {
		return c.Role != catalog.Key && s.LinkFrom(table, c.Name) == nil
	})
}

// LinkFrom returns the link that starts at a column, or nil.
func (s *Schema) LinkFrom(table, column string) *catalog.Link {
	for i, l := range s.Links {
		if l.From == table && slices.Equal(l.FromColumns, []string{column}) {
			return &s.Links[i]
		}
	}
	return nil
}

// IsSparse reports whether a path ends in a table that lists only some of the rows that lead to it,
// as a table of returns lists only some orders.
func (s *Schema) IsSparse(path catalog.Path) bool {
	return slices.ContainsFunc(path, func(h catalog.Hop) bool {
		from := s.Table(h.Link.From).Column(h.Link.FromColumns[0])
		return !h.Many && from != nil && s.Table(h.Link.To).ListsOnlySomeOf(from)
	})
}

// EntityOf returns the entity that a column identifies or names, or nil.
func (s *Schema) EntityOf(column *Thing) *Thing { return s.owners[column.Column] }

// IsGoods reports whether a thing is what gets sold, or a family of it.
func (s *Schema) IsGoods(t *Thing) bool {
	if t.Is(vocabulary.Goods, vocabulary.Grouping) {
		return true
	}
	if t.Entity == nil {
		owner := s.EntityOf(t)
		return owner != nil && s.IsGoods(owner)
	}
	sales := s.Metric(SalesMetric)
	if sales == nil || sales.Table == t.Table.Name || t.IsParty() || t.Is(vocabulary.Event) ||
		!s.IsParent(sales.Table, t.Table.Name) {
		return false
	}
	return slices.ContainsFunc(t.Table.Columns, func(c *catalog.Column) bool { return slices.Contains(words.Concepts(c.Name), "price") })
}

// AmountOf returns a table's one amount that adds up, or nil when it has none or none stands out.
func (s *Schema) AmountOf(t *catalog.Table) *Thing {
	amounts := slices.DeleteFunc(slices.Clone(t.Columns), func(c *catalog.Column) bool { return c.Role != catalog.Measure || c.Averaged })
	if len(amounts) > 1 {
		amounts = slices.DeleteFunc(amounts, func(c *catalog.Column) bool {
			return !c.Unit.IsMoney() && s.columns[c].Is(vocabulary.Unwanted)
		})
	}
	if len(amounts) > 1 {
		amounts = slices.DeleteFunc(amounts, func(c *catalog.Column) bool { return !c.Unit.IsMoney() })
	}
	if actual := slices.DeleteFunc(slices.Clone(amounts), isPlanned); len(actual) > 0 {
		amounts = actual
	}
	isPrice := func(c *catalog.Column) bool { return c.Averaged && c.Unit.IsMoney() }
	if row := s.RowThing(t.Name); row != nil && (len(amounts) > 1 ||
		len(amounts) == 1 && s.columns[amounts[0]].Is(vocabulary.Extra) &&
			slices.ContainsFunc(t.Columns, isPrice)) {
		// Of a loan's amounts it is the loan amount, and beside a price it is never the discount.
		amounts = slices.DeleteFunc(amounts, func(c *catalog.Column) bool {
			concepts := words.Concepts(c.Name)
			isTotal := len(concepts) == 2 && slices.Contains(concepts, "total") && s.columns[c].Is(vocabulary.Mass, vocabulary.Sum)
			return !isTotal && slices.ContainsFunc(withoutMinor(concepts), func(w string) bool {
				return WordOf(w).Stem != WordOf(row.head).Stem && w != "quantity"
			})
		})
	}
	if len(amounts) != 1 {
		return nil
	}
	return s.columns[amounts[0]]
}

// isPlanned reports whether a column holds what was expected, such as a budget or a due date, and not what happened.
func isPlanned(c *catalog.Column) bool {
	planned := func(word string) bool { return vocabulary.OfBusiness().Is(word, vocabulary.Planned) }
	return slices.ContainsFunc(words.Concepts(c.Name), planned)
}
