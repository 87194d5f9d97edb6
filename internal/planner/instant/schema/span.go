package schema

import (
	"fmt"
	"strings"

	"assay/internal/catalog"
	"assay/internal/sqltree"
	"assay/internal/table"
	"assay/internal/words"
)

// Span is the time from a row's main date to a later one, such as the days from order to shipment.
type Span struct {
	Name, Expr string
	Unit       table.Unit
}

// addSpans names the time to each of a table's other dates: "days to ship", "days from order to shipment", "shipping time".
func (s *Schema) addSpans(t *catalog.Table) {
	start := t.Column(t.Time)
	if start == nil || !start.Type.IsTime() {
		return
	}
	from := strings.Join(withoutMinor(words.Concepts(start.Name)), " ")
	for _, end := range t.Columns {
		to := strings.Join(withoutMinor(words.Concepts(end.Name)), " ")
		if end == start || !end.Type.IsTime() || end.Personal || to == "" || end.Stats.Last.Before(start.Stats.First) {
			continue
		}
		bounds := sqltree.QuoteName(start.Name) + ", " + sqltree.QuoteName(end.Name)
		loosely := []string{to + " time", to + " duration"}
		if start.Type == table.Timestamp && end.Type == table.Timestamp {
			s.addSpan(t, "hours", fmt.Sprintf("date_diff('second', %s) / 3600", bounds), from, to, loosely)
			s.addSpan(t, "days", fmt.Sprintf("date_diff('second', %s) / 86400", bounds), from, to, nil)
		} else {
			s.addSpan(t, "days", fmt.Sprintf("date_diff('day', %s)", bounds), from, to, loosely)
		}
	}
}

func (s *Schema) addSpan(t *catalog.Table, unit table.Unit, expr, from, to string, otherNames []string) {
	span := &Span{Name: fmt.Sprintf("%s to %s", unit, to), Expr: expr, Unit: unit}
	s.add(&Thing{Table: t, Span: span}, span.Name, append(otherNames, fmt.Sprintf("%s %s to %s", unit, from, to),
		fmt.Sprintf("%s %s date to %s date", unit, from, to)))
}
