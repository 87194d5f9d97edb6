package grammar

import (
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/schema"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/query"
)

// pickSubject sorts the nouns into the subject, the columns to show, and the rest, which stay in nouns
// and only say where the other words belong.
func (r *reader) pickSubject() {
	var rest []noun
	for i, n := range r.nouns {
		column := n.isColumn()
		listed := i > 0 && n.continuesList() && (r.subject != nil || len(r.shown) > 0)
		switch {
		case r.isGrouped(n) && !n.asked:
		case column && n.Loose && !n.asked:
			r.unplaced(n.Text)
		case column && (n.asked || listed || !r.asksFigure() || r.followsSubject(n)):
			r.shown = append(r.shown, n.Thing)
			if r.subject == nil {
				r.subject = groupingOf(n.item)
			}
		case r.canBeSubject(n):
			r.subject = groupingOf(n.item)
		case listed && n.isEntity() && !n.Plural:
			r.shown = append(r.shown, n.Thing)
		default:
			rest = append(rest, n)
		}
	}
	r.nouns = rest
	if r.subject == nil && r.has(lex.Who) && !r.has(lex.Them) {
		r.subject = &grouping{thing: r.person(), text: r.said[lex.Who].Text}
		if r.subject.thing == nil {
			r.fail("no_person")
		}
	}
}

func (r *reader) isGrouped(n noun) bool {
	return n.is(lex.Thing) && slices.ContainsFunc(r.groups, func(g *grouping) bool { return n.Thing.Same(g.thing) })
}

// followsSubject reports whether a column is an extra detail of the subject: "top customers with their city".
func (r *reader) followsSubject(n noun) bool {
	return r.subject != nil && r.subject.thing != nil && n.After(lex.AfterWith|lex.AfterAnd) &&
		r.Schema.IsParent(r.subject.thing.Table.Name, n.Thing.Table.Name)
}

func (r *reader) canBeSubject(n noun) bool {
	if n.isColumn() {
		return false
	}
	if r.subject != nil {
		// In "the names of customers" the customers are the subject.
		owns := n.isEntity() && r.subject.thing != nil && r.subject.thing.Entity == nil && n.Marks&^lex.AfterGap == lex.AfterOf
		return owns && r.Schema.IsParent(n.Thing.Table.Name, r.subject.thing.Table.Name) && r.isDetailOf(r.subject.thing, n.Thing)
	}
	counted := r.rank != nil && r.rank.Class == lex.Many && r.rank.at+1 == n.at && r.has(lex.Who)
	switch {
	case counted:
		return false
	case r.has(lex.Who) && n.isEntity() && !n.Thing.IsParty():
		return false
	case r.has(lex.When):
		return false
	}
	return n.asked && (r.isFirst(n) || r.rank != nil || r.has(lex.Which, lex.List, lex.Who)) || !r.asksFigure() || r.rank != nil && r.rank.by == nil && !r.has(lex.Amount)
}

func (r *reader) isFirst(n noun) bool {
	return !slices.ContainsFunc(r.measures, func(m *measure) bool { return m.at < n.at }) && (!r.has(lex.Amount) || r.said[lex.Amount].at > n.at)
}

// isDetailOf tells "the names of the top customers" from "the most common city of customers", which ranks cities.
func (r *reader) isDetailOf(column, owner *schema.Thing) bool {
	return r.rank == nil && !r.asksFigure() || r.Schema.EntityOf(column).Same(owner) || r.rank == nil || r.rank.by == nil || !r.rank.by.isCount()
}

// asksFigure reports whether the words ask for a number rather than for things.
func (r *reader) asksFigure() bool { return len(r.measures) > 0 || r.has(lex.Amount, lex.Share) }

// person returns who "who" is: someone that a condition is about, else the customer, else the only kind of person.
func (r *reader) person() *schema.Thing {
	for _, it := range r.items {
		if it.cond != nil && it.cond.column != nil && !r.mentions(lex.Trade) && it.cond.isValue() {
			if row := r.Schema.RowThing(it.cond.column.Table.Name); row != nil && row.IsParty() && (len(it.cond.column.Via) > 0 || r.Schema.EntityOf(it.cond.column) == nil) {
				return row
			}
		}
	}
	kinds := []vocabulary.Kind{vocabulary.Customer, vocabulary.Staff, vocabulary.Party}
	if slices.ContainsFunc(r.items, func(it item) bool { return it.is(lex.Trade) && it.Arg == schema.SalesMetric && isSelling(it.Text) }) {
		kinds = []vocabulary.Kind{vocabulary.Staff}
	} else if slices.ContainsFunc(r.items, func(it item) bool { return it.is(lex.Trade) && !strings.Contains(it.Arg, schema.SalesMetric) }) {
		kinds = []vocabulary.Kind{vocabulary.Supplier}
	} else if !r.mentions(lex.Trade, lex.Top, lex.Most, lex.Many, lex.Not, classMeasure) && !slices.ContainsFunc(r.items, func(it item) bool { return it.cond != nil && !it.cond.isValue() }) {
		kinds = nil
	}
	for _, kind := range kinds {
		if i := slices.IndexFunc(r.Schema.Things, func(t *schema.Thing) bool { return t.Is(kind) && r.isPerson(t) }); i >= 0 {
			return r.Schema.Things[i]
		}
	}
	// With nothing to go by, there must be just one kind of person.
	people := slices.DeleteFunc(slices.Clone(r.Schema.Things), func(t *schema.Thing) bool { return !t.IsParty() || !r.isPerson(t) })
	if len(people) == 1 && kinds == nil {
		return people[0]
	}
	return nil
}

func (r *reader) isPerson(t *schema.Thing) bool {
	return len(t.Via) == 0 && (t.Entity != nil || t.Has(catalog.Category, catalog.Label) && r.Schema.EntityOf(t) == nil && !strings.Contains(t.Name(), " "))
}

func isSelling(verb string) bool {
	verb = strings.ToLower(verb)
	return strings.Contains(verb, "sell") || strings.Contains(verb, "sold") || strings.Contains(verb, "jual")
}

// traded returns the figure that a verb of trade implies, or nil.
func (r *reader) traded(hints string) *schema.Thing {
	for hint := range strings.SplitSeq(hints, ",") {
		for _, m := range r.Schema.Called(hint) {
			if m.Thing.IsMeasure() {
				return m.Thing
			}
		}
	}
	return nil
}

// defaultFigure returns what "how much" and "top" mean near a table: what the verb implies, else sales,
// else the one amount that adds up.
func (r *reader) defaultFigure(near *schema.Thing) *schema.Thing {
	if trade, ok := r.said[lex.Trade]; ok {
		if t := r.traded(trade.Arg); t != nil || r.Schema.Metric(schema.SalesMetric) != nil {
			return t
		}
	}
	sales := r.Schema.MetricThing(schema.SalesMetric)
	if sales != nil && (near == nil || r.Schema.IsParent(sales.Table.Name, near.Table.Name)) {
		return sales
	}
	for _, t := range []*catalog.Table{tableOf(near), r.Schema.Main()} {
		if t == nil || near != nil && !r.Schema.IsParent(t.Name, near.Table.Name) {
			continue
		}
		amounts := slices.DeleteFunc(slices.Clone(t.Columns), func(c *catalog.Column) bool { return c.Role != catalog.Measure || c.Averaged })
		if len(amounts) > 1 {
			amounts = slices.DeleteFunc(amounts, func(c *catalog.Column) bool { return !c.Unit.IsMoney() })
		}
		if len(amounts) == 1 {
			return r.Schema.ColumnThing(t.Name, amounts[0].Name)
		}
	}
	return nil
}

func tableOf(t *schema.Thing) *catalog.Table {
	if t == nil {
		return nil
	}
	return t.Table
}

// anchor returns the thing that the question is mostly about, or nil.
func (r *reader) anchor() *schema.Thing {
	if r.subject != nil && r.subject.thing != nil {
		return r.subject.thing
	}
	for _, n := range r.nouns {
		if n.isEntity() {
			return n.Thing
		}
	}
	for _, g := range r.groups {
		if g.thing != nil {
			return g.thing
		}
	}
	for _, c := range r.conds {
		if c.column != nil {
			return c.column
		}
	}
	return nil
}

// rowsNear returns what is counted when the words say only "rows" or "times": the rows that belong to a
// thing, as orders do to a shipper.
func (r *reader) rowsNear(near *schema.Thing, onlyOccasions bool) *schema.Thing {
	t := tableOf(near)
	if main := r.Schema.Main(); t == nil {
		t = main
	} else if onlyOccasions && (near.IsRow() || near.Entity == nil && r.Schema.EntityOf(near) != nil && r.Schema.EntityOf(near).IsRow()) {
		t = r.childOf(t)
	}
	if t == nil {
		return nil
	}
	for i, e := range r.Schema.Entities {
		if event := r.Schema.EntityThing(r.Schema.Entities[i].Name); onlyOccasions && e.Table == t.Name && e.Repeats && event.Is(vocabulary.Event) {
			return event
		}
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

// countOf returns the measure that counts a thing: "how many chairs did we sell" counts units.
func (r *reader) countOf(m *measure) {
	units := r.Schema.MetricThing(schema.UnitsMetric)
	goods := m.thing != nil && r.Schema.IsGoods(m.thing) && !m.thing.Is(vocabulary.Grouping) ||
		m.thing == nil && m.rows == nil && (!m.described || slices.ContainsFunc(r.conds, func(c *condition) bool { return c.isValue() && r.Schema.IsGoods(c.column) }))
	selling := r.has(lex.Trade) && strings.HasPrefix(r.said[lex.Trade].Arg, schema.SalesMetric)
	switch {
	case units != nil && selling && goods && !m.distinct && !r.countsKinds(m):
		m.thing, m.agg = units, ""
	case m.rows != nil:
		near := r.anchor()
		if m.thing != nil {
			near = r.Schema.RowThing(m.thing.Table.Name)
			m.thing = r.eventOf(near)
			return
		}
		m.thing = r.rowsNear(near, m.rows.Arg == occasions)
	case m.thing != nil:
	case m.described:
		m.thing = r.describedRows(m)
	case len(r.nouns) > 0 && r.nouns[0].isNoun():
		m.thing, r.nouns = r.nouns[0].Thing, r.nouns[1:]
	case r.subject != nil && r.subject.thing != nil && r.subject.thing.Entity != nil && r.rank == nil:
		m.thing, r.subject = r.subject.thing, nil
	case r.subject != nil || len(r.groups) > 0:
		m.thing = r.rowsNear(r.anchor(), true)
	}
	if m.thing == nil {
		r.fail("count_what")
	}
}

// countsKinds reports whether goods are counted as kinds even beside a verb of trade: "products that sold over 100".
func (r *reader) countsKinds(m *measure) bool {
	return slices.ContainsFunc(r.conds, func(c *condition) bool {
		return c.absence != nil || c.threshold != nil && c.threshold.measure != m && c.threshold.owner.Same(m.thing)
	})
}

// eventOf returns the document that a row belongs to, such as a line's order, or else the row.
func (r *reader) eventOf(row *schema.Thing) *schema.Thing {
	for _, t := range r.Schema.Things {
		if t.Entity != nil && len(t.Via) == 0 && t.Is(vocabulary.Event) && r.Schema.IsParent(row.Table.Name, t.Table.Name) && !r.isSparse(row, t) {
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
	if r.Schema.IsGoods(column) && r.Schema.Metric(schema.UnitsMetric) != nil && r.Schema.Main() == column.Table || r.Schema.EntityOf(column) != nil {
		return nil
	}
	return r.rowsNear(column, true)
}

// settleMeasures gives every measure its thing, and folds floating words such as "on average" into their neighbour.
func (r *reader) settleMeasures() {
	var floating []*measure
	r.measures = slices.DeleteFunc(r.measures, func(m *measure) bool {
		if m.thing == nil && m.rate == nil && !m.isCount() {
			floating = append(floating, m)
			return true
		}
		return false
	})
	// "How many ... in total", and a "berapa" beside a named figure, add nothing.
	if slices.ContainsFunc(r.measures, func(m *measure) bool { return m.thing != nil || m.rate != nil }) || r.has(lex.Share, lex.Growth) {
		r.measures = slices.DeleteFunc(r.measures, func(m *measure) bool {
			return m.isCount() && m.thing == nil && m.rows == nil && m.marks&lex.AfterAnd == 0 && !m.described
		})
	}
	for _, m := range r.measures {
		if m.isCount() {
			r.countOf(m)
		}
	}
	r.implyMeasure(len(floating) > 0)
	for _, f := range floating {
		r.float(f)
	}
}

// implyMeasure adds the figure that the words ask for without naming it.
func (r *reader) implyMeasure(floating bool) {
	wantsFigure := r.has(lex.Amount, lex.Growth, lex.Running) || floating
	hasThreshold := slices.ContainsFunc(r.conds, func(c *condition) bool { return c.threshold != nil && c.threshold.measure == nil })
	switch {
	case len(r.measures) > 0, r.has(lex.When), hasThreshold && r.subject != nil:
	case r.rank != nil && r.rank.Class != lex.Latest:
		r.implyRanked()
	case r.subject != nil && r.subject.thing != nil && r.subject.thing.Entity != nil && r.countsSubject() && !r.has(lex.Amount):
		r.measures, r.subject = []*measure{{agg: query.Count, thing: r.subject.thing}}, nil
		r.countOf(r.measures[0])
	case r.has(lex.Share) && !r.has(lex.Amount, lex.Growth) && len(r.nouns) > 0 && r.nouns[0].isEntity():
		r.measures, r.nouns = []*measure{{agg: query.Count, thing: r.nouns[0].Thing, at: r.nouns[0].at}}, r.nouns[1:]
	case wantsFigure, r.has(lex.Share), r.subject == nil && (r.has(lex.Trade, lex.Versus) || len(r.groups) > 0):
		r.addDefault(r.anchor())
	}
}

// countsSubject reports whether a noun with no figure is to be counted: "customers by country", "orders last week".
func (r *reader) countsSubject() bool {
	if r.has(lex.Growth, lex.Running, lex.Share, lex.Versus) || slices.ContainsFunc(r.conds, func(c *condition) bool { return c.versus }) {
		return true
	}
	if r.has(lex.Which, lex.Who, lex.Sort) || len(r.shown) > 0 || r.rank != nil || r.limit > 0 {
		return false
	}
	dated := !slices.ContainsFunc(r.conds, func(c *condition) bool { return !c.isTime() }) && len(r.conds) > 0
	return len(r.groups) > 0 || !r.has(lex.List) && r.subject.thing.Is(vocabulary.Event) && dated
}

// implyRanked finds what a ranking with no figure goes by: "the most orders", "top customers by orders", "top customers".
func (r *reader) implyRanked() {
	byEntity := slices.IndexFunc(r.groups, func(g *grouping) bool { return g.thing != nil && g.thing.Entity != nil && g.plural && !g.per })
	counted := slices.IndexFunc(r.nouns, func(n noun) bool { return n.isNoun() })
	m := &measure{agg: query.Count}
	switch {
	case r.rank.Class == lex.Many && counted >= 0 && !r.has(lex.Amount):
		if after := slices.IndexFunc(r.nouns, func(n noun) bool { return n.isNoun() && n.at > r.rank.at }); after >= 0 {
			counted = after
		}
		m.thing, r.nouns = r.nouns[counted].Thing, slices.Delete(r.nouns, counted, counted+1)
	case byEntity >= 0 && r.subject != nil:
		m.thing, r.groups = r.groups[byEntity].thing, slices.Delete(r.groups, byEntity, byEntity+1)
	case r.rank.Class == lex.Many && !r.has(lex.Amount, lex.Trade, lex.Growth):
		m.described = slices.ContainsFunc(r.conds, func(c *condition) bool { return c.at == r.rank.at+1 && !c.isTime() })
		if m.at = r.rank.at; !m.described {
			m.rows = &lex.Term{Arg: occasions}
		}
	case r.rank.Class == lex.Many && !r.has(lex.Amount, lex.Growth) && r.ranksGoods():
	default:
		r.addDefault(r.anchor())
		return
	}
	r.measures = []*measure{m}
	r.countOf(m)
}

// ranksGoods reports whether "sold the most" is about goods, and so about units.
func (r *reader) ranksGoods() bool {
	named := slices.ContainsFunc(r.conds, func(c *condition) bool { return c.at == r.rank.at+1 && c.isValue() && r.Schema.IsGoods(c.column) })
	return r.Schema.Metric(schema.UnitsMetric) != nil && (named || r.subject != nil && r.subject.thing != nil && r.Schema.IsGoods(r.subject.thing))
}

func (r *reader) addDefault(near *schema.Thing) {
	t := r.defaultFigure(near)
	if t == nil {
		r.fail("figure_unnamed")
		return
	}
	r.Cost += costDefault
	r.measures = []*measure{{thing: t}}
}

// float gives an aggregate that names nothing to the first figure that has none.
func (r *reader) float(f *measure) {
	for _, m := range r.measures {
		switch {
		case m.agg == f.agg, f.agg == query.Sum && (m.isCount() || m.rate != nil), f.agg == query.Avg && m.rate != nil:
			return
		case m.isBare():
			m.agg = f.agg
			return
		case f.agg == query.Avg && (m.isCount() || m.agg == query.Sum):
			m.averaged = true
			return
		}
	}
	r.unplaced(f.text)
}
