package grammar

import (
	"slices"

	"assay/internal/catalog"
	"assay/internal/locale"
	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/schema"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/query"
	"assay/internal/words"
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
		t = r.asChild(t, r.home)
		path, ok := r.Schema.Path(r.home, t.Table.Name, t.Via...)
		if !ok {
			r.reach(t)
		} else if (!path.ToOne() || r.Schema.IsSparse(path)) && !r.passesThrough(t.Table.Name, conds) {
			has := query.Filter{Has: &query.Related{Table: t.Table.Name, Via: t.Via}}
			r.Cost -= costHop
			conds = append(conds, &condition{column: t, at: len(r.items), verbs: len(r.items), filter: has})
		}
	}
	return conds
}

// asChild takes the link from a thing to a table where they point at each other: a department has its
// employees, sooner than the one who manages it.
func (r *reader) asChild(t *schema.Thing, table string) *schema.Thing {
	path, _ := r.Schema.Path(t.Table.Name, table)
	if len(t.Via) == 0 && len(path) == 1 && path.ToOne() && r.Schema.IsParent(table, t.Table.Name) &&
		t.Table.Rows > r.Schema.Table(table).Rows {
		return t.Through([]string{path[0].Link.Name})
	}
	return t
}

// passesThrough reports whether some condition or grouping already needs a row of the table.
func (r *reader) passesThrough(table string, more []*condition) bool {
	var things []*schema.Thing
	for _, c := range slices.Concat(r.conds, more) {
		switch {
		case c.figure() != nil:
			things = append(things, c.threshold.measure.thing)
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

// chargeLooseNouns favours the reading in which "from customers in Brazil" tests the customer's country. It fails on
// a clause that would change nothing, as "who manage a department" does of staff who all have one.
func (r *reader) chargeLooseNouns() {
	isTested := func(at int) bool {
		next := r.at(at + 1).cond
		return r.at(at).isEntity() && next != nil && next.column != nil && !next.isTime() && next.column.Table == r.at(at).Thing.Table
	}
	for at := range r.items {
		loose := slices.ContainsFunc(r.nouns, func(n noun) bool { return n.at == at })
		if isTested(at) && (loose || r.at(at+1).cond.named) {
			r.Cost -= costLooseNoun
		}
	}
	for _, n := range r.nouns {
		if isTested(n.at) || (slices.Contains(r.touched, n.Thing.Table.Name) || n.Thing.Table.Name == r.home) && len(n.Thing.Via) == 0 {
			continue
		}
		if r.Cost += costLooseNoun; n.After(lex.AfterWith) && n.After(lex.AfterVerb) && r.Schema.IsParent(r.home, n.Thing.Table.Name) &&
			n.at == len(r.items)-1 && !r.anyCond(func(c *condition) bool { return c.filter.Has != nil }) {
			r.unplaced(n.Text)
		}
	}
}

// chooseWays settles how to reach a table that several paths lead to, as products are reached from customers through
// both their orders and their quotes.
func (r *reader) chooseWays() {
	if r.Query.From != nil || r.anyMeasure(func(m *measure) bool { return m.thing.Table.Name != r.home }) {
		return
	}
	for i, d := range r.Query.Dimensions {
		if t := r.thingOf(d); t != nil && d.Entity != "" {
			r.Query.Dimensions[i].Via = r.wayTo(t)
		} else if t != nil {
			d.Field.Via = r.wayTo(t)
		}
	}
	for _, f := range r.Query.Filters {
		for _, f := range slices.Concat([]query.Filter{f}, f.Any, f.All) {
			if f.Field != nil {
				f.Field.Via = r.wayTo(r.columnAt(f.Field))
			} else if has := f.Has; has != nil && has.Entity == "" && has.Field == nil && r.Schema.RowThing(has.Table) != nil {
				has.Via = r.wayTo(r.Schema.RowThing(has.Table).Through(has.Via))
			}
		}
	}
}

// wayTo picks the path through a table that the question names, or else through the sales.
func (r *reader) wayTo(t *schema.Thing) (via []string) {
	ways := r.Schema.Ways(r.home, t.Table.Name, t.Via...)
	if link := r.linkOfSales(t, ways); link != "" {
		return []string{link}
	} else if len(ways) < 2 {
		return t.Via
	}
	var hints []*schema.Thing
	for _, n := range r.nouns {
		hints = append(hints, n.Thing)
	}
	for _, hint := range append(hints, r.tradedFigure(), r.Schema.MetricThing(schema.SalesMetric)) {
		through := without(ways, func(p catalog.Path) bool {
			return hint == nil || !slices.ContainsFunc(p, func(h catalog.Hop) bool { return h.End() == hint.Table.Name })
		})
		for at := len(ways[0]) - 1; len(through) == 1 && at >= 0; at-- {
			if via = slices.Insert(via, 0, through[0][at].Link.Name); len(r.Schema.Ways(r.home, t.Table.Name, via...)) == 1 {
				return via
			}
		}
	}
	var steps []string
	for _, way := range ways {
		last := way[len(way)-1]
		if steps = append(steps, words.Plain(last.Link.FromColumns[0])); len(way) > 1 {
			steps[len(steps)-1] = words.Plural(r.nameOfRows(last.Start()))
		}
	}
	r.fail("which_way", "thing", t.Name(), "table", r.nameOfRows(r.home), "ways", locale.Or(slices.Compact(steps)))
	return nil
}

// linkOfSales returns the link from the sales to a thing, when the shortest way there leads through rows that nobody
// spoke of. A customer's products are those that were bought, though returns tie the two more closely.
func (r *reader) linkOfSales(t *schema.Thing, ways []catalog.Path) string {
	sales := r.Schema.Metric(schema.SalesMetric)
	if sales == nil || len(t.Via) > 0 || len(ways) != 1 || r.inLine(r.home, t.Table.Name) ||
		!r.Schema.IsParent(sales.Table, r.home) {
		return ""
	}
	isSpokenOf := func(h catalog.Hop) bool {
		return h.Many && (h.End() == sales.Table || slices.ContainsFunc(r.terms, func(term lex.Term) bool {
			return term.Thing != nil && term.Thing.Table.Name == h.End() && !r.has(lex.Trade)
		}))
	}
	direct, _ := r.Schema.Path(sales.Table, t.Table.Name)
	if len(direct) != 1 || !direct.ToOne() || slices.ContainsFunc(ways[0], isSpokenOf) {
		return ""
	}
	return direct[0].Link.Name
}
