// Package lineage works out where each column of a result comes from: whether it may hold personal data,
// and whether it only repeats something that the plan's author typed. What it cannot follow counts as personal.
package lineage

import (
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/query"
)

// Origin is what a value may be made from.
type Origin struct {
	Private bool
	// Data is set when the value depends on stored rows.
	Data bool
	// Field is set when the value is that column, unchanged.
	Field *query.Field
	// Dated is set when the value is that column, or a year or a period that is cut from it.
	Dated *query.Field
	// Literals are the constants that may come out as they were typed.
	Literals []Literal
	// Factors are the constants that arithmetic has mixed with the data.
	Factors []string
}

// Literal is a constant that reaches a result.
type Literal struct {
	Text string
	// Chosen is set when the data decides whether it shows, as in a CASE.
	Chosen bool
}

var unknown = Origin{Private: true, Data: true}

func merge(origins ...Origin) Origin {
	var all Origin
	for _, o := range origins {
		all.Private, all.Data = all.Private || o.Private, all.Data || o.Data
		for _, l := range o.Literals {
			if !slices.Contains(all.Literals, l) {
				all.Literals = append(all.Literals, l)
			}
		}
		all.Factors = append(all.Factors, o.Factors...)
	}
	slices.Sort(all.Factors)
	all.Factors = slices.Compact(all.Factors)
	return all
}

// computed is the origin of a value that is worked out from others. Once the data has a part in it,
// its constants no longer show.
func computed(origins ...Origin) Origin {
	all := merge(origins...)
	if all.Data {
		all.Literals = nil
	}
	return all
}

// reckoned is computed for arithmetic, whose constants live on in the size of the result.
func reckoned(all Origin) Origin {
	if all.Data {
		for _, l := range all.Literals {
			all.Factors = append(all.Factors, l.Text)
		}
	}
	return computed(all)
}

// chosen is the origin of a value that is one of the options, picked by the condition.
func chosen(condition Origin, options ...Origin) Origin {
	all := merge(append(options, Origin{Private: condition.Private, Data: condition.Data})...)
	for i := range all.Literals {
		all.Literals[i].Chosen = all.Literals[i].Chosen || condition.Data
	}
	return all
}

// Tracer follows plans over one catalog.
type Tracer struct {
	catalog    *catalog.Catalog
	allPrivate bool
	private    map[*catalog.Column]bool
}

// New returns a tracer for which the personal columns are private, with those that links make equal to
// them. With allPrivate, so is everything that comes from the data, counts included.
func New(c *catalog.Catalog, allPrivate bool) *Tracer {
	t := &Tracer{catalog: c, allPrivate: allPrivate, private: map[*catalog.Column]bool{}}
	var equal [][2]*catalog.Column
	for _, l := range c.Links {
		from, to := c.Table(l.From), c.Table(l.To)
		for i := range min(len(l.FromColumns), len(l.ToColumns)) {
			equal = append(equal, [2]*catalog.Column{from.Column(l.FromColumns[i]), to.Column(l.ToColumns[i])})
		}
	}
	for spread := true; spread; {
		spread = false
		for _, pair := range equal {
			if pair[0] != nil && pair[1] != nil && t.IsPrivate(pair[0]) != t.IsPrivate(pair[1]) {
				t.private[pair[0]], t.private[pair[1]], spread = true, true, true
			}
		}
	}
	return t
}

// IsPrivate reports whether a column's values are kept from a model. Those of nil are.
func (t *Tracer) IsPrivate(c *catalog.Column) bool {
	return c == nil || t.allPrivate || c.Personal || t.private[c]
}

// counted is the origin of a count, which tells nothing of the values that it counts.
func (t *Tracer) counted() Origin { return Origin{Data: true, Private: t.allPrivate} }

func (t *Tracer) column(table *catalog.Table, c *catalog.Column) Origin {
	if c == nil {
		return unknown
	}
	f := &query.Field{Table: table.Name, Column: c.Name}
	return Origin{Private: t.IsPrivate(c), Data: true, Field: f, Dated: f}
}

// field finds a column as a typed query names it: after its table or link, or alone.
func (t *Tracer) field(f query.Field) Origin {
	if f.Table != "" {
		table := t.catalog.Table(f.Table)
		if link := t.catalog.Link(f.Table); table == nil && link != nil {
			table = t.catalog.Table(link.To)
		}
		return t.column(table, table.Column(f.Column))
	}
	var found []Origin
	for _, table := range t.catalog.Tables {
		if c := table.Column(f.Column); c != nil {
			found = append(found, t.column(table, c))
		}
	}
	if len(found) != 1 {
		return unknown
	}
	return found[0]
}

func fold(name string) string { return strings.ToLower(name) }
