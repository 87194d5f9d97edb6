package grammar

import (
	"slices"

	"assay/internal/catalog"
	"assay/internal/planner/instant/schema"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/query"
)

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
