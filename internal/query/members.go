package query

import (
	"slices"

	"assay/internal/catalog"
)

// members is the leg that KeepEmpty adds: every entity that passes the filters on the entity itself.
func (b *builder) members(home string) *selection {
	d := b.dims[0]
	l := b.newLeg(d.entity.Table, nil, nil)
	cells := d.entityCells(l.row)
	l.groupBy(d, cells)
	l.where(notNull(cells[0].expr))
	l.entry = b.path(home, d.entity.Table, d.Via)
	own, _ := split(flattened(b.q.Filters), func(x Filter) bool { return b.describes(x, home, l.entry) })
	if !d.entity.Repeats {
		l.where(l.conditions(own)...)
		return l.sel
	}
	for _, x := range own {
		l.where(or(append(l.conditions([]Filter{x}), b.variesWithin(l, d.entity, x)...)...))
	}
	return l.sel
}

// describes reports whether a filter reads only the row at the end of entry, and what that row leads to.
func (b *builder) describes(x Filter, home string, entry catalog.Path) bool {
	if x.Has != nil && len(b.places(x)) == 0 {
		return len(entry) == 0
	}
	for _, p := range b.places(x) {
		path := b.path(home, p.table, p.via)
		if len(path) < len(entry) || !slices.Equal(path[:len(entry)], entry) || !path[len(entry):].ToOne() {
			return false
		}
	}
	return !slices.ContainsFunc(slices.Concat(x.Any, x.All), func(inner Filter) bool { return !b.describes(inner, home, entry) })
}

// variesWithin holds when a filter passes some rows of one entity and not others. In a wide table only
// the data can tell a customer's segment, which picks customers, from the date of a sale, which picks rows.
func (b *builder) variesWithin(l *leg, e *catalog.Entity, x Filter) []expr {
	if x.Period != nil || x.Open != nil {
		return []expr{and()}
	}
	all := frame{row: b.newRow(e.Table), entry: l.entry}
	passes := oneIf(and(all.conditions([]Filter{x})...))
	all.sel.add(arithmetic(folded("max", typed{expr: passes}), "-", folded("min", typed{expr: passes})), "varies")
	all.sel.groupBy = mapped(e.Key, all.read)
	all.sel.where = mapped(exprs(all.sel.groupBy), notNull)
	varying := selectFrom(all.sel.named("filter by "+e.Name).expr(), one)
	varying.where = []expr{test("{} = 1", ident("varies"))}
	return []expr{exists(varying)}
}
