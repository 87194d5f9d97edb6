package grammar

import (
	"slices"

	"assay/internal/catalog"
	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/schema"
	"assay/internal/planner/instant/vocabulary"
)

// What the grammar adds to, or takes from, the cost of a reading.
const (
	bonusTogether    = 0.1  // words that confirm each other, as a column's name does its value
	bonusDated       = 0.4  // a period right after the name of a date
	bonusDeed        = 0.85 // a verb that is part of the name of the figure
	bonusCustomer    = 0.2  // a place is the customer's unless something else is named
	bonusOwnPlace    = 0.25 // such as a branch of that name, or where something was sent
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
}

func (r *reader) build() {
	if r.isFollowUp() {
		r.edit()
		return
	} else if (r.refersBack || r.at(0).After(lex.AfterAnd) && len(r.nouns) == 0) && r.Previous != nil && len(r.conds) == 0 {
		r.fail("ask_in_full")
	}

	r.run(r.pickSubject, r.settleMeasures, r.settleRank, r.foldWholes, r.settleDimensions, r.settleBasis, r.settleSalesOfGoods,
		r.settleHome,
		r.heedVerbs, r.heedTypes, r.settleCash, r.heedDirection, r.keepCurrent, r.leaveOutVoid)
	r.run(r.addDimensions, r.addMeasures, r.addConditions, r.keepAttended, r.addComparison, r.addCalculations, r.addOrder, r.orderFiscal,
		r.chooseWays,
		r.addShareOfTop, r.checkCurrency, r.checkWords, r.checkCounts, r.checkAnswer, r.doubt)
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
		if g.thing == nil {
			continue
		}
		if table := g.thing.Table.Name; r.home == "" || !r.Schema.IsParent(r.home, table) && r.Schema.IsParent(table, r.home) {
			r.home = table
		}
	}
	namesFigure := func(c *condition) bool { return c.figure() != nil && c.figure().isNamed() }
	if i := slices.IndexFunc(r.conds, namesFigure); r.home == "" && i >= 0 {
		r.home = r.conds[i].figure().thing.Table.Name // "months with sales over 100"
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
		r.Cost, r.Joins = r.Cost+costManyHop, r.Joins+costManyHop
		// Orders and payments share a customer, but a payment is no property of an order.
		ok = ok && (i == 0 || path[i-1].Many || r.Schema.IsJunction(hop.End()))
	}
	if !ok {
		r.fail("unlinked", "thing", t.Name(), "table", r.nameOfRows(home))
	}
	row := r.rowOf(t)
	switch {
	case row != nil && row.Is(vocabulary.Event) && t.Has(catalog.Category) && t.Is(vocabulary.Party):
		r.Cost -= bonusOwnPlace
	case row == nil || !path.ToOne() || len(path) == 0:
	case row.Is(vocabulary.Customer) && t.Is(vocabulary.Place):
		r.Cost -= bonusCustomer
	case row.Is(vocabulary.Party) && t.Has(catalog.Label) && r.Schema.EntityOf(t).Same(row):
		r.Cost -= bonusOwnPlace
	}
}
