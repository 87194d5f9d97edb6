package schema

import (
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/locale"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/words"
)

func (s *Schema) findLanguages() {
	s.languages = []string{string(locale.English)}
	for _, t := range s.Tables {
		for _, c := range t.Columns {
			for _, word := range words.OfName(c.Name) {
				if l := words.LanguageOf(word); l != "" && !slices.Contains(s.languages, l) {
					s.languages = append(s.languages, l)
				}
			}
		}
	}
}

func (s *Schema) addThings() {
	for i := range s.Metrics {
		m := &s.Metrics[i]
		t := s.Table(m.Table)
		s.metrics[m] = s.add(&Thing{Table: t, Metric: m, Column: t.Column(strings.Trim(summed(m.Expression), `"`))}, m.Name, m.Synonyms)
	}
	for i := range s.Entities {
		e := &s.Entities[i]
		t, others := s.Table(e.Table), e.Synonyms
		if !e.Repeats {
			others = slices.Concat(others, t.Synonyms, []string{t.Name}, s.datedAs(t))
		}
		s.entities[e] = s.add(&Thing{Table: t, Entity: e}, e.Name, others)
		s.entities[e].happens = happens(s.entities[e])
		s.addOwner(s.entities[e])
		for _, noun := range words.Concepts(e.Name) {
			s.nouns[noun] = true
		}
	}
	for _, t := range s.Tables {
		for _, c := range t.Columns {
			s.columns[c] = s.add(&Thing{Table: t, Column: c, status: isStatus(c)}, c.Name, slices.Concat(c.Synonyms, s.otherNames(t, c)))
			s.addCounted(s.columns[c])
			s.addDeeds(s.columns[c])
			for _, name := range append([]string{c.Name}, c.Synonyms...) {
				s.spelled[spelling(name)] = append(s.spelled[spelling(name)], s.columns[c])
			}
		}
		s.addSpans(t)
		s.addWorth(t)
	}
	for _, l := range s.Links {
		// A link is a thing of its own only when its name says more than where it leads.
		if to := s.RowThing(l.To); to != nil && len(l.FromColumns) == 1 {
			role := withoutMinor(s.spelledOut(words.Concepts(l.FromColumns[0])))
			switch {
			case s.ColumnThing(l.From, l.FromColumns[0]).Is(vocabulary.Place) && !to.Is(vocabulary.Place):
				// A region that leads to its manager is still a region.
			case len(role) == 0 || s.Entity(strings.Join(role, " ")) != nil || slices.Contains(role, to.head):
			case len(role) == 1 && slices.Contains(words.Concepts(to.Name()), role[0]), slices.Equal(l.FromColumns, l.ToColumns):
				// The mailshot of mailshot_id is a mailshot campaign.
				s.index(&name{thing: to, cost: costOtherName}, role)
			default:
				s.add(to.Through([]string{l.Name}), strings.Join(role, " "), l.Synonyms)
			}
		}
	}
}

// happens reports whether an entity is a row with a date and no name.
func happens(t *Thing) bool {
	named := slices.ContainsFunc(t.Entity.Label, func(c string) bool { return t.Table.Column(c).Role == catalog.Label })
	date := t.Table.Column(t.Table.Time)
	return t.IsRow() && !named && date != nil && date.DatePart == "" && t.Table.Snapshot == "" && !t.IsParty() &&
		!t.Is(vocabulary.Goods, vocabulary.Part, vocabulary.Object, vocabulary.Place) && t.Name() != catalog.PlainRow
}

func (s *Schema) addOwner(t *Thing) {
	names := t.Entity.Label
	if len(t.Entity.Key) == 1 {
		names = slices.Concat(names, t.Entity.Key)
	}
	for _, name := range names {
		if c := t.Table.Column(name); c != nil && s.owners[c] == nil {
			s.owners[c] = t
		}
	}
}

// otherNames returns what a column is also called: "employee count" is the number of employees, "order no" the order number.
func (s *Schema) otherNames(t *catalog.Table, c *catalog.Column) []string {
	concepts := s.spelledOut(words.Concepts(c.Name))
	if len(concepts) > 1 && hasTag(t, concepts[0]) {
		return []string{strings.Join(concepts[1:], " ")}
	}
	last := len(concepts) - 1
	if c.Role == catalog.Time && last > 0 && (concepts[last] == "on" || concepts[last] == "at") {
		return []string{strings.Join(concepts[:last], " ") + " date"}
	}
	if c.Role == catalog.Measure && last > 0 && concepts[last] == "count" {
		return []string{"number of " + strings.Join(concepts[:last], " ")}
	}
	if i := slices.Index(concepts, "no"); i >= 0 && last > 0 && c.Role != catalog.Flag {
		return []string{strings.Join(slices.Replace(concepts, i, i+1, "number"), " ")}
	}
	return nil
}

// hasTag reports whether every column of a table starts with the same initials, as in l_quantity and l_tax.
func hasTag(t *catalog.Table, tag string) bool {
	const longest = 3
	return len(tag) <= longest && len(t.Columns) > 2 &&
		!slices.ContainsFunc(t.Columns, func(c *catalog.Column) bool { return !strings.HasPrefix(words.Plain(c.Name), tag+" ") })
}

// addDeeds files a figure under the verb in its name: "picked kg" under "pick".
func (s *Schema) addDeeds(column *Thing) {
	if concepts := words.Concepts(column.Column.Name); column.IsMeasure() && len(concepts) > 1 {
		for _, word := range concepts {
			if vocabulary.IsParticiple(word) && word != "due" && !column.IsPlanned() {
				s.deeds[WordOf(word).Stem] = append(s.deeds[WordOf(word).Stem], column)
			}
		}
	}
}

// IsNoun reports whether a word is part of the name of an entity.
func (s *Schema) IsNoun(word string) bool { return s.nouns[word] }

// HasDeeds reports whether any figure has a verb in its name.
func (s *Schema) HasDeeds() bool { return len(s.deeds) > 0 }

// Deeds returns the figures that any form of a verb describes.
func (s *Schema) Deeds(verb string) []*Thing { return s.deeds[WordOf(verb).Stem] }

// addCounted calls the units by what they are: beside a ticket type, "tickets" are those sold, and not their types.
func (s *Schema) addCounted(column *Thing) {
	units := s.MetricThing(UnitsMetric)
	if units != nil && units.Table == column.Table && column.Has(catalog.Category) && column.Is(vocabulary.Counted) &&
		!s.nouns[column.head] && column.Name() != column.head {
		s.index(&name{thing: units, cost: costOtherName}, []string{column.head})
	}
}

// addWorth lets the one amount of a happening go by its name: "loan size", and where customers pay it, "service revenue".
// The sales have their own names.
func (s *Schema) addWorth(t *catalog.Table) {
	amount, row, sales := s.AmountOf(t), s.RowThing(t.Name), s.Metric(SalesMetric)
	if amount == nil || row == nil || !amount.Unit().IsMoney() || t.Time == "" || row.IsParty() ||
		sales != nil && s.IsParent(sales.Table, t.Name) {
		return
	}
	names := []string{"size", "value", "amount"}
	isCustomer := func(l catalog.Link) bool {
		return l.From == t.Name && s.RowThing(l.To) != nil && s.RowThing(l.To).Is(vocabulary.Customer)
	}
	if !vocabulary.OfBusiness().Is(row.head, vocabulary.Event, vocabulary.Sum) && slices.ContainsFunc(s.Links, isCustomer) {
		names = append(names, "revenue", "income", "taking", "sale", "spend", "bill")
	}
	for _, worth := range names {
		s.index(&name{thing: amount, whole: true, cost: costOtherName}, []string{row.head, worth})
	}
}

func withoutMinor(concepts []string) []string {
	return slices.DeleteFunc(slices.Clone(concepts), func(w string) bool {
		return vocabulary.OfBusiness().Is(w, vocabulary.Minor) || w == "at" || w == "on"
	})
}

func spelling(name string) string {
	return strings.Join(strings.Fields(words.Fold(strings.ReplaceAll(name, "_", " "))), " ")
}

// Spelled returns the columns whose name is exactly this text, but for letter case.
func (s *Schema) Spelled(text string) []*Thing { return s.spelled[spelling(text)] }

// datedAs returns what a table's date calls its rows, as "invoice date" does, when no entity is such a happening.
func (s *Schema) datedAs(t *catalog.Table) []string {
	isEvent := func(word string) bool { return vocabulary.OfBusiness().Is(word, vocabulary.Event) }
	name := withoutMinor(words.Concepts(t.Time))
	if len(name) != 1 || !isEvent(name[0]) || t.MayBeBlank(t.Column(t.Time)) ||
		slices.ContainsFunc(s.Entities, func(e catalog.Entity) bool { return slices.ContainsFunc(words.Concepts(e.Name), isEvent) }) {
		return nil
	}
	return name
}
