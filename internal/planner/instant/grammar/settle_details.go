package grammar

import (
	"slices"

	"assay/internal/catalog"
	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/schema"
)

// checkDetails fails when a column is not one that the thing it is said of has. A word such as "id" must be its very own.
func (r *reader) checkDetails() {
	for _, n := range r.nouns {
		if !n.isColumn() {
			continue
		}
		owners := r.ownersOfDetail(n.at)
		fits := func(t *catalog.Table) bool {
			return t == n.Thing.Table || !n.Vague && r.inLine(t.Name, n.Thing.Table.Name)
		}
		switch {
		case len(owners) == 0, slices.Contains(owners, n.Thing.Table):
		case !slices.ContainsFunc(owners, fits) && n.Vague:
			r.unplaced(n.Text)
		default:
			r.Cost += costHop
		}
	}
}

// checkEvery fails on what must hold for all of some things, which no query here can say: "customers who ordered
// every year", "who bought all products", "categories where every product is in stock".
func (r *reader) checkEvery() {
	for i, it := range r.items {
		verb := r.at(i-1).is(lex.Trade) || r.at(i-1).Verbal
		each := it.group != nil && it.group.each && (it.After(lex.AfterWith) || verb && r.at(i-1).After(lex.AfterWith))
		all := verb && it.isEntity() && it.Plural && it.Marks == lex.AfterGap && i == len(r.items)-1
		if (each || all) && r.ownerBefore(i) != nil && r.rank == nil {
			r.unplaced(it.Text)
		}
	}
}

// ownersOfDetail returns the tables of what stands on either side of a detail: the entity that its list ends in, and
// the member before it, or else the first entity.
func (r *reader) ownersOfDetail(at int) (tables []*catalog.Table) {
	entityOf := func(it item) *schema.Thing {
		switch {
		case it.group != nil:
			return it.group.thing
		case it.isEntity():
			return it.Thing
		case it.cond.isValue() && (it.cond.named || r.at(at).Vague):
			return r.Schema.EntityOf(it.cond.column)
		}
		return nil
	}
	for _, it := range r.items[at+1:] {
		if owner := entityOf(it); owner != nil && !it.continuesList() {
			if tables = append(tables, owner.Table); it.After(lex.AfterOf) && !r.at(at).continuesList() {
				return tables
			}
			break
		}
	}
	if before := r.at(at - 1); before.isColumn() && !before.Vague && r.at(at).continuesList() {
		return append(tables, before.Thing.Table)
	}
	if first := slices.IndexFunc(r.items[:at], func(it item) bool { return entityOf(it) != nil }); first >= 0 {
		tables = append(tables, entityOf(r.items[first]).Table)
	}
	return tables
}

// disownsColumn reports whether the column before "of" and a noun is not one that the noun has.
func (r *reader) disownsColumn(n noun) bool {
	column := r.at(n.at - 1)
	return n.isEntity() && n.Marks&^lex.AfterGap == lex.AfterOf && column.isColumn() &&
		!r.inLine(n.Thing.Table.Name, column.Thing.Table.Name)
}

// standsApart reports whether a column that no word asks for is still not in the middle of a clause.
func (r *reader) standsApart(n noun) bool {
	return len(r.shown) == 0 && (r.subject == nil || r.at(n.at-1).isEntity()) || n.After(lex.AfterBreak|lex.AfterAnd) ||
		n.at == len(r.items)-1 && !r.at(n.at-1).isColumn() && r.at(n.at-1).cond == nil
}

// repeats reports whether a noun names again what an earlier sentence asked for: "which orders…? List the orders".
func (r *reader) repeats(i int) bool {
	n := r.nouns[i]
	return n.is(lex.Thing) && (n.isColumn() || n.asked) && slices.ContainsFunc(r.nouns[:i], func(o noun) bool {
		return o.asked && n.Thing.Same(o.Thing)
	})
}

// isTested reports whether a column only says what the values before it are: "Paid as their status".
func (r *reader) isTested(n noun) bool {
	return n.onlyAfter(lex.AfterGap) && r.anyCond(func(c *condition) bool { return c.isValue() && c.column.Same(n.Thing) && c.at < n.at })
}
