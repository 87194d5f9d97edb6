package schema

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/sqltree"
	"assay/internal/table"
	"assay/internal/words"
)

// Span is the time from one of a row's dates to another, such as the days from order to shipment.
type Span struct {
	Name, Expr string
	Unit       table.Unit
	// Planned is set when it ends on a deadline.
	Planned bool
}

// addSpans names the time from a table's main date to each of its others: "days to ship", "shipping time".
func (s *Schema) addSpans(t *catalog.Table) {
	start := s.ColumnThing(t.Name, t.Time)
	for _, c := range t.Columns {
		end, to := s.columns[c], momentName(c)
		if span := s.Between(start, end, ""); span != nil && !c.Personal && to != "" && !c.Stats.Last.Before(start.Column.Stats.First) &&
			!end.Precedes(start) {
			s.add(span, span.Name(), []string{to + " time", to + " duration"})
		}
	}
}

func momentName(c *catalog.Column) string {
	isJoiner := func(word string) bool { return vocabulary.OfBusiness().Is(word, vocabulary.Joiner) }
	return strings.Join(slices.DeleteFunc(withoutMinor(words.Concepts(c.Name)), isJoiner), " ")
}

// Between returns the time from one date to another, or nil when no row has just one of each. With no unit it is in
// days, or in hours when both have a time of day.
func (s *Schema) Between(start, end *Thing, unit table.Unit) *Thing {
	if start == nil || start.Same(end) || !start.Column.Type.IsTime() || !end.Column.Type.IsTime() {
		return nil
	}
	home := end.Table
	if !s.IsParent(home.Name, start.Table.Name) {
		home = start.Table
	}
	bound := func(t *Thing) string {
		if t.Table == home {
			return sqltree.QuoteName(t.Column.Name)
		}
		return sqltree.QuoteName(t.Table.Name) + "." + sqltree.QuoteName(t.Column.Name)
	}
	span := &Span{Unit: "days", Expr: fmt.Sprintf("date_diff('day', %s, %s)", bound(start), bound(end))}
	if start.Column.Type == table.Timestamp && end.Column.Type == table.Timestamp {
		span.Unit = cmp.Or(unit, "hours")
		span.Expr = fmt.Sprintf("date_diff('second', %s, %s) / %.0f", bound(start), bound(end), span.Unit.Seconds())
	}
	if !s.IsParent(home.Name, end.Table.Name) || unit != "" && unit != span.Unit || span.Unit.Seconds() == 0 {
		return nil
	}
	span.Planned = end.IsPlanned()
	span.Name = fmt.Sprintf("%s from %s to %s", span.Unit, start.Name(), end.Name())
	if start.Table == end.Table && start.Column.Name == start.Table.Time {
		span.Name = fmt.Sprintf("%s to %s", span.Unit, momentName(end.Column))
	}
	return &Thing{Table: home, Span: span}
}

// Precedes reports whether one date of a row comes before another, as far as their first and last days tell.
func (t *Thing) Precedes(other *Thing) bool {
	a, b := t.Column.Stats, other.Column.Stats
	return t.Table == other.Table && a.First.Before(b.First) && (!a.Last.After(b.Last) || b.Nulls > 0) && !other.IsPlanned()
}
