package grammar

import (
	"cmp"
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/schema"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/query"
	"assay/internal/words"
)

func (r *reader) addConditions() {
	if r.conds = slices.Concat(r.conds, r.relations()); r.Misfit != nil {
		return
	}
	r.checkContradictions()
	parts := r.shareParts()
	var part []query.Filter
	var grouped []*condition
	for _, c := range r.conds {
		switch {
		case c.period != nil:
		case r.isOfGroups(c):
			grouped = append(grouped, c)
		case slices.Contains(parts, c):
			part = append(part, r.filtersOf(c)...)
		default:
			r.Query.Filters = append(r.Query.Filters, r.filtersOf(c)...)
		}
	}
	r.addPeriods()
	r.addBareDates()
	for _, c := range grouped {
		if slices.Contains(parts, c) {
			part = append(part, r.membership(c))
		} else {
			r.addGroupThreshold(c)
		}
	}
	if len(part) > 0 && r.Misfit == nil {
		r.use(lex.Share)
		r.Query.Measures = nil
		r.addPart(r.measures[0], part, "share")
	}
	r.chargeLooseNouns()
}

// checkContradictions fails on two values of one column that nothing joins, since no row can have both.
func (r *reader) checkContradictions() {
	for i, a := range r.conds {
		// In "A and B or C and D" the grouping is not sure.
		for _, alternative := range a.any {
			if r.anyCond(func(b *condition) bool { return b.isValue() && b.column.Same(alternative.column) }) {
				r.unplaced("or")
			}
		}
		for _, b := range r.conds[i+1:] {
			if a.isValue() && b.isValue() && !a.filter.Not && !b.filter.Not &&
				(a.column.Same(b.column) || a.column.Name() == b.column.Name() && b.at == a.at+1 && b.marks == 0) {
				r.unplaced(b.text)
			}
		}
	}
}

// filtersOf returns a condition's filters. "Bought both A and B" needs one for each.
func (r *reader) filtersOf(c *condition) []query.Filter {
	owner := r.ownerBefore(c.at)
	if !r.needsEach(c, owner) {
		return []query.Filter{r.held(c, owner)}
	}
	r.use(lex.Both)
	var filters []query.Filter
	for _, member := range c.members {
		filters = append(filters, r.related(owner, member.column.Table.Name, r.filterOf(member)))
	}
	return filters
}

// needsEach reports whether an owner must have every member of a list, rather than any.
func (r *reader) needsEach(c *condition, owner *schema.Thing) bool {
	joined := len(c.members) > 1 && !c.versus && c.marks&lex.AfterAnd != 0 && !c.filter.Not
	if !joined || owner == nil || owner.Entity == nil || !r.hasSeveral(owner, c.column) {
		return false
	}
	return r.has(lex.Both, lex.Holding) || r.has(lex.Trade) && !r.Schema.IsGoods(owner) && r.isAbout(owner)
}

// isAbout reports whether the query lists or counts a thing.
func (r *reader) isAbout(t *schema.Thing) bool {
	return len(r.measures) == 0 || r.measures[0].isCount() && r.measures[0].thing.Same(t)
}

// held makes "orders that include chairs" keep whole orders, and not just their lines of chairs.
func (r *reader) held(c *condition, owner *schema.Thing) query.Filter {
	if r.has(lex.Both) && len(r.conds) > 1 && c.members == nil {
		r.use(lex.Both)
	}
	f := r.filterOf(c)
	if !r.keepsWhole(c, owner) {
		return f
	}
	not := f.Not
	f.Not = false
	f = r.related(owner, c.column.Table.Name, f)
	f.Not = not
	return f
}

// keepsWhole reports whether a condition tests what a document holds, rather than the document.
func (r *reader) keepsWhole(c *condition, owner *schema.Thing) bool {
	if owner == nil || owner.Entity == nil || !owner.Is(vocabulary.Event) || c.column == nil {
		return false
	}
	holding := c.marks&lex.AfterWith != 0 && !r.isAbout(owner) || r.has(lex.Holding, lex.Inside)
	return holding && r.hasSeveral(owner, c.column) && (!owner.Entity.Repeats || r.Schema.IsGoods(c.column))
}

// related returns the filter for things that have a row in a table.
func (r *reader) related(owner *schema.Thing, table string, filters ...query.Filter) query.Filter {
	has := &query.Related{Table: table, Filters: filters}
	switch {
	case owner == nil, owner.IsRow() && owner.Table.Name == r.home:
	case owner.Entity != nil:
		has.Entity = owner.Entity.Name
	default:
		value, _ := owner.Value()
		has.Field = value.Field
	}
	return query.Filter{Has: has}
}

// filterOf returns the filter for a condition on rows.
func (r *reader) filterOf(c *condition) query.Filter {
	f := c.filter
	switch {
	case c.absence != nil:
		return r.absent(c)
	case c.threshold != nil:
		return r.rowThreshold(c)
	case c.any != nil:
		for _, alternative := range c.any {
			if alternative.at = c.at; r.isOfGroups(alternative) {
				f.Any = append(f.Any, r.membership(alternative))
			} else {
				f.Any = append(f.Any, r.filterOf(alternative))
			}
		}
	case c.isTime():
		return r.timeFilter(c)
	case f.Has != nil:
		r.reach(c.column)
	default:
		r.reach(c.column)
		single := r.Schema.IsParent(r.home, c.column.Table.Name) && !r.isSparse(r.Schema.RowThing(r.home), c.column)
		f = plainest(f, c.column, single)
	}
	return f
}

// plainest words a negation as "is not" where each row has just one value.
func plainest(f query.Filter, column *schema.Thing, single bool) query.Filter {
	switch {
	case !f.Not || !single || f.Op != query.Is:
	case column.Has(catalog.Flag) && slices.Equal(f.Values, []any{true}):
		f.Not, f.Values = false, []any{false}
	default:
		f.Not, f.Op = false, query.IsNot
	}
	return f
}

// absent returns the filter for "never bought chairs in 2024".
func (r *reader) absent(c *condition) query.Filter {
	a, owner := c.absence, r.ownerBefore(c.at)
	if owner == nil {
		owner = r.anchor()
	}
	if owner != nil {
		owner = r.wholeOf(owner)
	}
	table := r.absentTable(a, owner)
	if table == "" {
		r.unplaced(c.text)
		return query.Filter{}
	}
	r.reach(r.Schema.RowThing(table))
	// The clause is read as a small question of its own, about the related rows.
	inner := &reader{Context: r.Context, frame: frame{conds: a.conds}, draft: draft{home: table}}
	var filters []query.Filter
	for _, cond := range a.conds {
		if cond.column != nil && !cond.isTime() && owner.IsRow() && r.leadsTo(owner, cond.column) && table != owner.Table.Name {
			// In "customers with no orders in Spain", Spain is where the customers are.
			r.Query.Filters = append(r.Query.Filters, r.filterOf(cond))
			continue
		}
		if cond.threshold != nil {
			cond.threshold.owner = nil
		}
		filters = append(filters, inner.filterOf(cond))
	}
	if r.Cost += inner.Cost; inner.Misfit != nil {
		r.Misfit = inner.Misfit
	}
	r.touched = append(r.touched, inner.touched...)
	if table == owner.Table.Name && (owner.IsRow() || len(filters) == 0) {
		if len(filters) == 0 {
			r.fail("only_present", "things", words.Plural(owner.Name()))
		}
		return query.Filter{All: filters, Not: true}
	}
	f := r.related(owner, table, filters...)
	f.Not = !c.filter.Not
	return f
}

// wholeOf returns the entity that a column is a detail of, as a name or an id is of the customer, or else the column.
func (r *reader) wholeOf(t *schema.Thing) *schema.Thing {
	if s := r.subjectThing(); t.Entity == nil && s != nil && s.Entity != nil {
		return s
	}
	if t.Column != nil && t.Column.Stats.Distinct == t.Table.Rows {
		return cmp.Or(r.Schema.EntityOf(t), r.rowOf(t))
	}
	return cmp.Or(r.Schema.EntityOf(t), t)
}

// absentTable returns the table whose rows a thing is said to lack.
func (r *reader) absentTable(a *absence, owner *schema.Thing) string {
	if owner == nil {
		return ""
	}
	candidates := []*schema.Thing{a.of}
	if a.trade != "" {
		// "Never bought a product" is about sales, and "never ordered" about the orders nearest the subject.
		candidates = append(candidates, r.traded(a.trade), r.rowsNear(owner, true))
	}
	for _, c := range a.conds {
		candidates = append(candidates, c.column)
	}
	candidates = without(candidates, func(t *schema.Thing) bool { return t == nil })
	for _, t := range candidates {
		if r.leadsTo(t, owner) || r.isSparse(owner, t) {
			return t.Table.Name
		}
	}
	if len(candidates) > 0 {
		return candidates[0].Table.Name
	}
	return ""
}

// relations returns the conditions that nouns and verbs imply: "customers who placed an order" have one.
func (r *reader) relations() []*condition {
	var things []*schema.Thing
	for _, n := range r.nouns {
		if !n.isEntity() {
			r.unplaced(n.Text)
			return nil
		}
		things = append(things, n.Thing)
	}
	if traded := r.tradedFigure(); traded != nil && !r.Schema.RowThing(r.home).Is(vocabulary.Event) {
		if r.Schema.IsParent(traded.Table.Name, r.home) && (len(r.measures) == 0 || !r.tradeIsLater(r.measures[0])) {
			things = append(things, r.rowOf(traded))
		}
	}
	var conds []*condition
	for _, t := range things {
		path, ok := r.Schema.Path(r.home, t.Table.Name, t.Via...)
		if !ok {
			r.reach(t)
		} else if (!path.ToOne() || r.Schema.IsSparse(path)) && !r.passesThrough(t.Table.Name, conds) {
			has := query.Filter{Has: &query.Related{Table: t.Table.Name, Via: t.Via}}
			conds = append(conds, &condition{column: t, at: len(r.items), verbs: len(r.items), filter: has})
		}
	}
	return conds
}

// passesThrough reports whether some condition or grouping already needs a row of the table.
func (r *reader) passesThrough(table string, more []*condition) bool {
	var things []*schema.Thing
	for _, c := range slices.Concat(r.conds, more) {
		switch {
		case c.figure() != nil:
			things = append(things, c.threshold.measure.thing)
		case c.threshold != nil, c.absence != nil && len(r.conds) == 1:
			return true
		case c.isTime() && c.column == nil && len(r.dates) == 0:
			things = append(things, r.Schema.RowThing(r.eventTable()))
		case !c.filter.Not:
			things = append(things, c.column)
		}
	}
	for _, g := range r.dims {
		things = append(things, g.thing)
	}
	return slices.ContainsFunc(things, func(t *schema.Thing) bool {
		if t == nil {
			return false
		}
		path, _ := r.Schema.Path(r.home, t.Table.Name, t.Via...)
		return slices.ContainsFunc(path, func(h catalog.Hop) bool { return h.End() == table })
	})
}

// chargeLooseNouns favours the reading in which "from customers in Brazil" tests the customer's country.
func (r *reader) chargeLooseNouns() {
	for _, n := range r.nouns {
		next := r.at(n.at + 1).cond
		switch {
		case next != nil && next.column != nil && !next.isTime() && next.column.Table == n.Thing.Table:
			r.Cost -= costLooseNoun
		case !slices.Contains(r.touched, n.Thing.Table.Name) && n.Thing.Table.Name != r.home:
			r.Cost += costLooseNoun
		}
	}
}

// addBareDates reads a verb of time with no period as "it has happened": "orders shipped".
func (r *reader) addBareDates() {
	r.dates = slices.DeleteFunc(r.dates, func(date item) bool {
		if !date.Verbal {
			return false
		}
		table, optional := date.Thing.Table.Name, date.Thing.Column.Stats.Nulls > 0
		past := strings.HasSuffix(strings.ToLower(date.Text), "d")
		if !past && !optional || !r.inLine(r.home, table) {
			return false
		}
		r.Cost += costHop
		if optional || !r.Schema.IsParent(r.home, table) && !r.passesThrough(table, nil) {
			r.Query.Filters = append(r.Query.Filters, r.filterOf(conditionOn(date.Thing, query.NotNull).cond))
		}
		return true
	})
}
