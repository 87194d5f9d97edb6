package grammar

import (
	"slices"

	"assay/internal/catalog"
	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/schema"
	"assay/internal/query"
)

// without returns a copy of a list that lacks the matching members.
func without[T any](list []T, match func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(list), match)
}

func (r *reader) anyItem(match func(item) bool) bool { return slices.ContainsFunc(r.items, match) }

func (f *frame) anyCond(match func(*condition) bool) bool { return slices.ContainsFunc(f.conds, match) }

func (f *frame) anyMeasure(match func(*measure) bool) bool {
	return slices.ContainsFunc(f.measures, match)
}

func (f *frame) anyGroup(match func(*grouping) bool) bool {
	return slices.ContainsFunc(f.groups, match)
}

func (d *draft) anyDim(match func(*grouping) bool) bool { return slices.ContainsFunc(d.dims, match) }

func (d *draft) hasDimension(t *schema.Thing) bool {
	return d.anyDim(func(g *grouping) bool { return t.Same(g.thing) })
}

func (d *draft) isOverTime() bool { return d.anyDim((*grouping).isTime) }

func (d *draft) isUsed(class lex.Class) bool { return slices.Contains(d.used, class) }

// leadsTo reports whether each row of one thing's table has one row of the other's, as an order has a customer.
func (r *reader) leadsTo(from, to *schema.Thing) bool {
	return r.Schema.IsParent(from.Table.Name, to.Table.Name)
}

// isChild reports whether a thing lies in another table than its parent, and leads to it.
func (r *reader) isChild(t, parent *schema.Thing) bool {
	return t.Table != parent.Table && r.leadsTo(t, parent)
}

// inLine reports whether either of two tables leads to the other.
func (r *reader) inLine(a, b string) bool { return r.Schema.IsParent(a, b) || r.Schema.IsParent(b, a) }

// rowOf returns what one row of a thing's table is.
func (r *reader) rowOf(t *schema.Thing) *schema.Thing { return r.Schema.RowThing(t.Table.Name) }

// columnAt returns the column that a field names, or nil for no field.
func (r *reader) columnAt(f *query.Field) *schema.Thing {
	if f == nil {
		return nil
	}
	return r.Schema.ColumnThing(f.Table, f.Column).Through(f.Via)
}

func (r *reader) count(class lex.Class) int {
	n := 0
	for _, it := range r.items {
		if it.is(class) {
			n++
		}
	}
	return n
}

func (r *reader) mentions(classes ...lex.Class) bool {
	return r.anyItem(func(it item) bool { return it.is(classes...) })
}

func (r *reader) isSparse(from, to *schema.Thing) bool {
	path, _ := r.Schema.Path(from.Table.Name, to.Table.Name)
	return r.Schema.IsSparse(path)
}

func tableOf(t *schema.Thing) *catalog.Table {
	if t == nil {
		return nil
	}
	return t.Table
}

func (r *reader) nameOfRows(table string) string {
	if row := r.Schema.RowThing(table); row != nil {
		return row.Name()
	}
	return table
}

// hasSeveral reports whether one of a thing can have several values of a column.
func (r *reader) hasSeveral(t, column *schema.Thing) bool {
	if t.IsRow() {
		return !r.Schema.IsParent(t.Table.Name, column.Table.Name)
	}
	return !r.Schema.EntityOf(column).Same(t) && !column.Same(t)
}

// sameKind reports whether two columns hold values of one kind: they are one column, or name one entity.
func (r *reader) sameKind(a, b *schema.Thing) bool {
	return a.Same(b) || r.Schema.EntityOf(a).Same(r.Schema.EntityOf(b))
}

// identifiesRowOf reports whether a thing is, or names, one row of a figure's table.
func (r *reader) identifiesRowOf(t, figure *schema.Thing) bool {
	return t != nil && r.identifiesRow(t) && t.Table == tableOf(figure)
}

func (r *reader) thingOf(d query.Dimension) *schema.Thing {
	if d.Entity != "" {
		return r.Schema.EntityThing(d.Entity).Through(d.Via)
	}
	return r.columnAt(d.Field)
}

// keyOf returns the one column that tells things apart: an entity's key, or the column itself. It may be nil.
func (r *reader) keyOf(t *schema.Thing) *schema.Thing {
	if t.Entity == nil {
		return t
	} else if len(t.Entity.Key) != 1 {
		return nil
	}
	return r.Schema.ColumnThing(t.Table.Name, t.Entity.Key[0]).Through(t.Via)
}

// identifiesRow reports whether a thing is, or names, one row of a table.
func (r *reader) identifiesRow(t *schema.Thing) bool {
	if t.Entity == nil {
		t = r.Schema.EntityOf(t)
	}
	return t != nil && t.IsRow()
}

func (r *reader) hasMeasureWord() bool { return r.anyItem(item.isFigure) }

// ownerBefore returns the nearest noun before a position. In "customers with orders but no payments" the second clause has
// the owner of the first, and in "the name and city of the branch" the owner is the branch, whichever is said last.
func (r *reader) ownerBefore(i int) *schema.Thing {
	further := r.at(i).After(lex.AfterAnd)
	for j, it := range slices.Backward(r.items[:max(min(i, len(r.items)), 0)]) {
		before := r.at(j - 1)
		switch {
		case further && it.isEntity() && (it.After(lex.AfterWith|lex.AfterVerb) || before.is(lex.Trade)) && j > 0:
			further = it.After(lex.AfterAnd)
		case it.isNoun() && it.isColumn() && it.continuesList() && (before.is(lex.Name) || r.identifiesRowOf(before.Thing, it.Thing)):
			return r.rowOf(it.Thing)
		case it.isNoun() && !it.Thing.Has(catalog.Time):
			return it.Thing
		case it.measure != nil && it.measure.isCount() && it.measure.thing != nil:
			return it.measure.thing
		case it.group != nil && it.group.thing != nil && !it.group.isTime():
			return it.group.thing
		case it.is(lex.Who):
			return r.person()
		}
	}
	return nil
}

// isAskedFor reports whether the noun at a position is what the question counts, lists or groups by.
func (r *reader) isAskedFor(i int) bool {
	before := r.at(i - 1)
	return before.is(lex.By, lex.Per, lex.Which, lex.Count, lex.Distinct, lex.Top, lex.Number) && r.at(i).Marks&^lex.AfterOf == 0
}

// isStretched reports whether a thing was named only by a part of its name, or by a broader word.
func (r *reader) isStretched(t *schema.Thing) bool {
	return slices.ContainsFunc(r.terms, func(term lex.Term) bool { return term.Class == lex.Thing && term.Thing.Same(t) && term.Stretched })
}

// calledBy returns the thing that a phrase names with no synonym, or nil.
func (r *reader) calledBy(phrase string) *schema.Thing {
	if matches := r.Schema.Called(phrase); len(matches) > 0 {
		return matches[0].Thing
	}
	return nil
}

// isRivalOf reports whether a thing is another amount of money in the table of a figure's own column.
func (r *reader) isRivalOf(t, figure *schema.Thing) bool {
	return t != nil && figure != nil && t.Column != nil && figure.Column != nil && t.Table == figure.Table &&
		t.Column != figure.Column && t.Unit().IsMoney()
}
