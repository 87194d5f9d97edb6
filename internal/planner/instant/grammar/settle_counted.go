package grammar

import (
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/schema"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/words"
)

// rowsNear returns what is counted when the words say only "rows" or "times": the rows that belong to a
// thing, as orders do to a shipper.
func (r *reader) rowsNear(near *schema.Thing, onlyOccasions bool) *schema.Thing {
	t := tableOf(near)
	if main := r.Schema.Main(); t == nil {
		t = main
	} else if onlyOccasions && r.identifiesRow(near) {
		t = r.childOf(t)
	}
	if t == nil {
		return nil
	}
	for _, e := range r.Schema.Entities {
		if event := r.Schema.EntityThing(e.Name); onlyOccasions && e.Table == t.Name && e.Repeats && event.Is(vocabulary.Event) {
			return event
		}
	}
	if onlyOccasions && near == nil {
		return r.eventOf(r.Schema.RowThing(t.Name))
	}
	return r.Schema.RowThing(t.Name)
}

// childOf returns the table whose rows belong to another's: the only one, or the one on the way from the main table.
func (r *reader) childOf(parent *catalog.Table) *catalog.Table {
	if main := r.Schema.Main(); main != nil && main != parent {
		if path, ok := r.Schema.Path(main.Name, parent.Name); ok && path.ToOne() {
			return r.Schema.Table(path[len(path)-1].Start())
		}
	}
	var children []string
	for _, l := range r.Schema.Links {
		if l.To == parent.Name && l.From != l.To && !slices.Contains(children, l.From) {
			children = append(children, l.From)
		}
	}
	if len(children) != 1 {
		return nil
	}
	return r.Schema.Table(children[0])
}

// countOf settles what a count counts: "how many chairs did we sell" counts units.
func (r *reader) countOf(m *measure) {
	units := r.Schema.MetricThing(schema.UnitsMetric)
	selling := strings.HasPrefix(r.said[lex.Trade].Arg, schema.SalesMetric) && !r.tradeIsLater(m)
	// No one has a number of chairs "in 2024" but those that were sold.
	selling = selling || m.described && r.anyCond(func(c *condition) bool {
		return c.isTime() || c.isValue() && units != nil && !r.picksGoods(c) && r.leadsTo(units, c.column)
	})
	first := max(slices.IndexFunc(r.nouns, noun.isEntity), 0)
	switch {
	case units != nil && selling && r.countsGoods(m) && !m.distinct && !r.countsKinds(m):
		m.thing, m.agg = units, ""
	case m.rows != nil && m.rows.Arg == argTimes:
		m.thing = r.occasionsOf(r.anchor())
	case m.rows != nil:
		if named := r.calledBy(m.rows.Text); named != nil && named.IsRow() {
			r.Cost += costDefault // "entries" are those of the table of that name
		}
		m.thing = r.rowsNear(r.anchor(), false)
	case m.thing != nil:
	case m.described:
		m.thing = r.describedRows(m)
	case m.marks == 0 && !m.ofThings && hasKind(sensesOf(r.at(m.at-1).Text), vocabulary.Paying) && r.amountOf(r.at(m.at-1).Thing) != nil && r.subject == nil:
		m.thing, m.agg = r.amountOf(r.at(m.at-1).Thing), "" // "bayar berapa"
	case m.marks&lex.AfterAnd == 0 && m.at == len(r.items)-1 && r.amountOf(r.subjectThing()) != nil:
		// A "berapa" at the end asks for the amount.
		m.thing, m.agg, r.subject = r.amountOf(r.subject.thing), "", nil
	case !m.ofThings && (selling && m.at > r.said[lex.Trade].at || len(r.nouns) > 0 && r.nouns[0].After(lex.AfterFrom)):
	// A "berapa" that was spent, or got from someone, asks how much.
	case len(r.nouns) > 0 && r.nouns[first].isNoun() &&
		(r.subject == nil || r.nouns[first].isEntity() && (m.at < len(r.items)-1 || r.has(lex.Which, lex.List) || r.rank != nil)):
		m.thing = r.nouns[first].Thing
		r.nouns = slices.Delete(r.nouns, first, first+1)
	case r.subjectThing() != nil && r.subject.thing.Entity != nil && r.rank == nil:
		m.thing, r.subject = r.subject.thing, nil
	case r.subject != nil || len(r.groups) > 0 || len(r.dates) > 0,
		m.ofThings && units == nil && len(r.conds) > 0 && (r.conds[0].isOutcome() || len(r.Schema.Tables) == 1 && len(r.Schema.Entities) <= 2):
		m.thing = r.rowsNear(r.anchor(), true)
	}
	if m.thing == nil {
		r.fail("count_what")
	}
}

// countsGoods reports whether a count is of goods, or names nothing else.
func (r *reader) countsGoods(m *measure) bool {
	if m.thing != nil {
		return r.Schema.IsGoods(m.thing) && !m.thing.Is(vocabulary.Grouping)
	}
	return m.rows == nil && (!m.described && (m.ofThings || m.text == "") || r.anyCond(r.picksGoods))
}

func (r *reader) picksGoods(c *condition) bool {
	return c.isValue() && !c.column.Has(catalog.Flag) && (r.Schema.IsGoods(c.column) || r.rowOf(c.column) != nil && r.rowOf(c.column).Is(vocabulary.Goods))
}

// tradeIsLater reports whether the verb belongs to a later figure, as in "how many products, and how many units sold".
func (r *reader) tradeIsLater(m *measure) bool {
	return r.anyMeasure(func(o *measure) bool { return o.at > m.at && o.at < r.said[lex.Trade].at })
}

// countsKinds reports whether goods are counted as kinds even beside a verb of trade: "products that sold over 100".
func (r *reader) countsKinds(m *measure) bool {
	return r.anyCond(func(c *condition) bool {
		trait := c.figure() != nil && c.figure().isBareColumn() && m.thing != nil && m.thing.IsRow() &&
			c.figure().thing.Table == m.thing.Table
		return c.absence != nil || c.threshold != nil && !trait && c.threshold.measure != m && c.threshold.owner.Same(m.thing)
	})
}

// eventOf returns the document that a row belongs to, such as a line's order, or else the row.
func (r *reader) eventOf(row *schema.Thing) *schema.Thing {
	for _, t := range r.Schema.Things {
		// A side table that shares the row's key is no document of its own.
		if t.Entity != nil && row != nil && row.Is(vocabulary.Event) && t.Table != row.Table &&
			slices.Equal(t.Entity.Key, row.Entity.Key) {
			continue
		}
		if t.Entity != nil && len(t.Via) == 0 && t.Is(vocabulary.Event) && r.leadsTo(row, t) && !r.isSparse(row, t) {
			return t
		}
	}
	return row
}

// describedRows returns what "how many women" counts: the things that the first condition describes.
func (r *reader) describedRows(m *measure) *schema.Thing {
	i := slices.IndexFunc(r.conds, func(c *condition) bool { return c.at > m.at && c.column != nil })
	if i < 0 {
		return nil
	}
	column := r.conds[i].column
	soldInUnits := r.Schema.IsGoods(column) && r.Schema.Metric(schema.UnitsMetric) != nil && r.Schema.Main() == column.Table
	// "How many fillings" were done, where each is one row.
	owner := r.Schema.EntityOf(column)
	isService := owner != nil && owner.IsRow() && !owner.IsParty() && !owner.Is(vocabulary.Event) && owner.Table.Time == "" &&
		r.Schema.Metric(schema.UnitsMetric) == nil && len(r.conds) > 1 && words.Singular(r.conds[i].text) != r.conds[i].text
	if soldInUnits || owner != nil && !isService {
		return nil
	}
	rows := r.rowsNear(column, true)
	ofPeople := column.Is(vocabulary.Trait) || !column.IsStatus() && rows != nil && rows.IsRow() && len(rows.Entity.Key) != 1
	for _, t := range r.Schema.Things {
		if ofPeople && t.Entity != nil && t.Table == column.Table && t.IsParty() {
			return t
		}
	}
	return rows
}

// occasionsOf returns what "times" counts for a thing: the dated rows that a condition speaks of, or else its nearest.
func (r *reader) occasionsOf(owner *schema.Thing) *schema.Thing {
	for _, c := range r.conds {
		if owner != nil && c.column != nil && c.column.Table.Time != "" && r.isChild(c.column, owner) {
			return r.rowsNear(r.rowOf(c.column), false)
		}
	}
	if owner != nil && owner.IsRow() && owner.Is(vocabulary.Event) && r.subject != nil && r.subject.isTime() {
		return owner // "the busiest day for appointments"
	}
	return r.rowsNear(owner, true)
}
