package grammar

import (
	"slices"

	"assay/internal/catalog"
	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/schema"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/query"
)

// What the grammar adds to, or takes from, the cost of a reading.
const (
	bonusTogether    = 0.1  // words that confirm each other, as a column's name does its value
	bonusDated       = 0.4  // a period right after the name of a date
	bonusCustomer    = 0.2  // a place is the customer's unless something else is named
	bonusListPrice   = 0.1  // a price is the catalogue's unless something was sold
	bonusFollowUp    = 0.4  // a value of the column that the last turn filtered
	costHop          = 0.03 // each join to one
	costManyHop      = 0.4  // each join to many
	costDefault      = 0.3  // a figure that was not named
	costLooseNoun    = 0.5  // a noun that no column or figure belongs to
	costOthersColumn = 0.3  // a detail or figure from another table than the words point to
	costMixedList    = 1.0  // alternatives on different columns
)

// draft is the query under construction, with what its parts were made from.
type draft struct {
	// home is the table whose rows are measured or listed.
	home string
	// dims stand in the order of Query.Dimensions.
	dims []*grouping
	// date is the time column that periods and trends use, once chosen.
	date *schema.Thing
	// used lists the colouring words that had an effect, and touched the tables that were read.
	used    []lex.Class
	touched []string
	// lists tells that the query shows rows, and orderBy is then the column that ranks them.
	lists   bool
	orderBy *schema.Thing
	// editing is set while a follow-up changes the previous query.
	editing bool
}

func (r *reader) build() {
	if r.isFollowUp() {
		r.edit()
		return
	}
	r.run(r.pickSubject, r.settleMeasures, r.settleRank, r.foldOrders, r.settleDimensions, r.settleHome, r.addDimensions, r.addMeasures,
		r.addConditions, r.addComparison, r.addCalculations, r.addOrder, r.checkLeftovers)
}

// run takes steps in order until one fails.
func (r *reader) run(steps ...func()) {
	for _, step := range steps {
		if r.Misfit != nil {
			return
		}
		step()
	}
}

// use marks a colouring word as accounted for, and reports whether it was said.
func (r *reader) use(class lex.Class) (placed, bool) {
	word, said := r.said[class]
	if said {
		r.used = append(r.used, class)
	}
	return word, said
}

// settleHome picks the table of the first figure or, for a list, the finest table that is shown.
func (r *reader) settleHome() {
	if len(r.measures) > 0 {
		r.home = r.measures[0].thing.Table.Name
		return
	}
	for _, g := range r.dims {
		if g.thing != nil && (r.home == "" || !r.Schema.IsParent(r.home, g.thing.Table.Name) && r.Schema.IsParent(g.thing.Table.Name, r.home)) {
			r.home = g.thing.Table.Name
		}
	}
	if r.home == "" || len(r.dims) == len(r.groups) {
		r.fail("nothing_asked")
	}
}

// reach charges for the joins from every figure's table to a thing, and fails when there is no sound way.
func (r *reader) reach(t *schema.Thing) {
	homes := []string{r.home}
	for _, m := range r.measures {
		if !slices.Contains(homes, m.thing.Table.Name) {
			homes = append(homes, m.thing.Table.Name)
		}
	}
	for _, home := range homes {
		r.reachFrom(home, t)
	}
	r.touched = append(r.touched, t.Table.Name)
}

func (r *reader) reachFrom(home string, t *schema.Thing) {
	path, ok := r.Schema.Path(home, t.Table.Name, t.Via...)
	for i, hop := range path {
		if !hop.Many {
			r.Cost += costHop
			continue
		}
		r.Cost += costManyHop
		// Orders and payments share a customer, but a payment is no property of an order.
		ok = ok && (i == 0 || path[i-1].Many || r.Schema.IsJunction(hop.End()))
	}
	if !ok {
		r.fail("unlinked", "thing", t.Name(), "table", r.nameOfRows(home))
	}
	if row := r.Schema.RowThing(t.Table.Name); row != nil && row.Is(vocabulary.Customer) && t.Is(vocabulary.Place) && path.ToOne() && len(path) > 0 {
		r.Cost -= bonusCustomer
	}
}

func (r *reader) nameOfRows(table string) string {
	if row := r.Schema.RowThing(table); row != nil {
		return row.Name()
	}
	return table
}

// needUse lists the colouring words that change the answer, so that a reading must have used them.
var needUse = []lex.Class{lex.Both, lex.By, lex.Earlier, lex.Growth, lex.Name, lex.Newly, lex.Rest, lex.Running, lex.Share, lex.Sort, lex.Unit, lex.Versus, lex.When}

func (r *reader) checkLeftovers() {
	if slices.ContainsFunc(r.dims, func(g *grouping) bool { return g.thing != nil && r.isNamed(g.thing) }) {
		r.use(lex.Name)
	}
	// New customers are those whose own date, such as a sign-up, lies in the period.
	if r.date != nil && r.date.Table.Name == r.home && (r.lists || len(r.measures) > 0 && r.measures[0].thing.IsRow()) {
		r.use(lex.Newly)
	}
	// "Compare them by sales", "sales growth by percent".
	if by, said := r.said[lex.By]; said && (r.editing || len(r.dims) > 0 && !r.at(by.at+2).is(classCondition) || r.at(by.at+1).measure == nil) {
		r.use(lex.By)
	}
	for _, n := range r.nouns {
		if r.at(n.at-1).is(lex.Which) && n.Marks == 0 {
			r.unplaced(n.Text)
		}
	}
	r.checkCounts()
	for _, class := range needUse {
		if word, said := r.said[class]; said && !slices.Contains(r.used, class) {
			r.unplaced(word.Text)
		}
	}
	for _, date := range r.dates {
		r.unplaced(date.Text)
	}
	if r.limit > 0 && r.Query.Limit == 0 {
		r.fail("nothing_asked")
	}
	// "How many invoices were paid" must not count them all when nothing says which were paid.
	verb, said := r.said[lex.Verb]
	if trade, ok := r.said[lex.Trade]; ok && r.traded(trade.Arg) == nil {
		verb, said = trade, true
	}
	if said && !r.verbHasObject(verb) {
		r.unplaced(verb.Text)
	}
}

// isNamed reports whether a dimension shows names.
func (r *reader) isNamed(t *schema.Thing) bool {
	return t.Entity != nil && (len(t.Entity.Label) > 0 || t.Entity.Repeats) || t.Has(catalog.Label, catalog.Category) && len(r.dims) == 1 && !r.at(r.said[lex.Name].at+1).continuesList()
}

// checkCounts fails on a count that can only be one, since the words then meant something else.
func (r *reader) checkCounts() {
	for _, m := range r.Query.Measures {
		counted := r.Schema.EntityThing(m.Entity)
		if counted != nil && slices.ContainsFunc(r.dims, func(g *grouping) bool {
			return g.thing != nil && len(g.thing.Via) == 0 && r.identifiesRowOf(g.thing, g.thing) && r.Schema.IsParent(g.thing.Table.Name, counted.Table.Name) &&
				(g.thing.Entity != nil || g.thing.Has(catalog.Key))
		}) {
			r.unplaced(plural(counted.Name()))
		}
	}
}

// verbHasObject reports whether a verb that names nothing in the data still has a figure, a value or a grouping to speak of.
func (r *reader) verbHasObject(verb placed) bool {
	if slices.ContainsFunc(r.conds, func(c *condition) bool { return c.isTime() && c.at == verb.at+1 }) && verb.Class == lex.Verb && len(r.measures) > 0 && r.measures[0].isCount() {
		return false
	}
	return slices.ContainsFunc(r.measures, func(m *measure) bool { return !m.isCount() }) || r.rank != nil ||
		slices.ContainsFunc(r.conds, func(c *condition) bool { return !c.isTime() && c.filter.Has == nil }) ||
		slices.ContainsFunc(r.dims, func(g *grouping) bool { return g.thing != nil && g.thing.Has(catalog.Category) })
}

func dimensionOf(t *schema.Thing) query.Dimension {
	if t.Entity != nil {
		return query.Dimension{Entity: t.Entity.Name, Via: t.Via}
	}
	value, _ := t.Value()
	return query.Dimension{Value: value}
}
