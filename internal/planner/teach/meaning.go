package teach

import (
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/locale"
	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/schema"
	"assay/internal/words"
)

// The kinds of meaning for which a catalog has no synonyms.
const (
	Value   = "value"
	Nothing = "nothing"
)

// Meaning is what a word stands for.
type Meaning struct {
	Kind  string `json:"kind" enum:"column,metric,entity,link,value,nothing"`
	Name  string `json:"name,omitempty" doc:"For a value, that of its column."`
	Table string `json:"table,omitempty" doc:"The table of a column."`
	Value string `json:"value,omitempty"`
}

// Thing returns the part of the catalog that can hold the word as a synonym, if there is one.
func (m Meaning) Thing() (catalog.Thing, bool) {
	return catalog.Thing{Kind: m.Kind, Name: m.Name, Table: m.Table}, m.Kind != Value && m.Kind != Nothing
}

// String names the meaning in full, so that no other has the same text.
func (m Meaning) String() string {
	switch m.Kind {
	case Nothing:
		return Nothing
	case Value:
		return m.Table + "." + m.Name + " = " + m.Value
	case "column":
		return m.Table + "." + m.Name
	}
	return m.Name + " (" + m.Kind + ")"
}

// meaningOf has no kind for what the catalog does not hold, such as the time between two dates.
func meaningOf(t *schema.Thing, value string) Meaning {
	switch {
	case t == nil || t.Span != nil:
		return Meaning{}
	case value != "":
		return Meaning{Kind: Value, Table: t.Table.Name, Name: t.ColumnName(), Value: value}
	case len(t.Via) > 0:
		return Meaning{Kind: "link", Name: t.Via[0]}
	case t.Metric != nil:
		return Meaning{Kind: "metric", Name: t.Metric.Name}
	case t.Entity != nil:
		return Meaning{Kind: "entity", Name: t.Entity.Name}
	}
	return Meaning{Kind: "column", Table: t.Table.Name, Name: t.ColumnName()}
}

// senseOf finds a word's meaning in the data as it now is. A word without one has lapsed.
func (p Planner) senseOf(w Word) (lex.Sense, bool) {
	m := w.Meaning
	thing, _ := m.Thing()
	sense := lex.Sense{Phrase: w.Text, Thing: ThingOf(p.Schema(), thing), Value: m.Value}
	return sense, m.Kind == Nothing || sense.Thing != nil && (m.Kind != Value || p.holds(m))
}

// ThingOf returns what questions mean by a part of the catalog, or nil.
func ThingOf(s *schema.Schema, t catalog.Thing) *schema.Thing {
	switch t.Kind {
	case "table":
		return s.RowThing(t.Name)
	case "metric":
		return s.MetricThing(t.Name)
	case "entity":
		return s.EntityThing(t.Name)
	case "link":
		if l := s.Link(t.Name); l != nil && s.RowThing(l.To) != nil {
			return s.RowThing(l.To).Through([]string{l.Name})
		}
	}
	return s.ColumnThing(t.Table, t.Name)
}

func (p Planner) holds(m Meaning) bool { return p.Values.Holds(m.Table, m.Name, m.Value) }

// label is the plainest text that named reads back as the meaning.
func (p Planner) label(m Meaning) string {
	plain := words.Plain(m.Name)
	if m.Kind == Value {
		plain = m.Value
	}
	if found := p.named(plain); len(found) == 1 && found[0] == m {
		return plain
	}
	return m.String()
}

// named returns what a text names: in full, or in any words that a question could use. Several fit it equally well.
func (p Planner) named(text string) (found []Meaning) {
	const mostReadings, tooClose = 20, 0.02
	column, value, isValue := strings.Cut(text, " = ")
	for _, t := range p.Schema().Things {
		if m := meaningOf(t, ""); m.Kind != "" && strings.EqualFold(m.String(), column) {
			if m = meaningOf(t, value); !isValue || p.holds(m) {
				return []Meaning{m}
			}
		}
	}
	readings := p.Scan(text, locale.English).Readings(mostReadings)
	for _, r := range readings {
		if len(r.Terms) != 1 || len(found) > 0 && r.Cost > readings[0].Cost+tooClose {
			continue
		}
		var m Meaning
		switch t := r.Terms[0]; {
		case t.Class == lex.Thing:
			m = meaningOf(t.Thing, "")
		case t.Class == lex.Value && len(t.Values) == 1:
			m = meaningOf(t.Thing, t.Values[0])
		}
		if m.Kind != "" && !slices.Contains(found, m) {
			found = append(found, m)
		}
	}
	return found
}
