package grammar

import (
	"cmp"

	"assay/internal/planner/instant/schema"
	"assay/internal/query"
	"assay/internal/words"
)

// absent returns the filter for "never bought chairs in 2024".
func (r *reader) absent(c *condition) query.Filter {
	a, owner := c.absence, r.ownerBefore(c.at)
	if owner == nil {
		owner = r.anchor()
	}
	if owner != nil {
		owner = cmp.Or(r.Schema.EntityOf(owner), owner)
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
		if cond.column != nil && !cond.isTime() && owner.IsRow() && r.leadsTo(owner, cond.column) &&
			!r.Schema.IsParent(owner.Table.Name, table) {
			// In "customers with no orders in Spain", Spain is where the customers are.
			r.Query.Filters = append(r.Query.Filters, r.filterOf(cond))
			continue
		}
		if cond.threshold != nil {
			cond.threshold.owner = nil
		}
		filters = append(filters, inner.filterOf(cond))
	}
	if r.Cost, r.Joins = r.Cost+inner.Cost, r.Joins+inner.Joins; inner.Misfit != nil {
		r.Misfit = inner.Misfit
	}
	r.touched = append(r.touched, inner.touched...)
	if table == owner.Table.Name && (owner.IsRow() || len(filters) == 0) {
		if of := a.of; len(filters) == 0 && of != nil && of.Entity != nil && r.keyOf(of) != nil && r.keyOf(of).Column.Stats.Nulls > 0 && owner.IsRow() {
			return conditionOn(r.keyOf(of), query.IsNull).cond.filter // "invoices with no PO"
		} else if len(filters) == 0 {
			r.fail("only_present", "things", words.Plural(owner.Name()))
		}
		return query.Filter{All: filters, Not: true}
	}
	if owner.Column != nil && owner.Table.MayBeBlank(owner.Column) {
		r.Query.Filters = append(r.Query.Filters, notNull(owner))
	}
	f := r.related(owner, table, filters...)
	f.Not = !c.filter.Not
	return f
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
	// "Countries with no suppliers" are not those whose customers bought from none.
	if len(candidates) > 0 && (owner.Entity != nil || candidates[0].Table == owner.Table ||
		candidates[0].Table.Column(owner.ColumnName()) == nil) {
		return candidates[0].Table.Name
	}
	return ""
}
