package query

import (
	"slices"

	"assay/internal/catalog"
	"assay/internal/words"
)

// conditions compiles filters that must all hold. Those that cross the same hop to a many side share
// one EXISTS, and so hold for the same related row.
func (f frame) conditions(filters []Filter) []expr {
	var conditions []expr
	for filters = flattened(filters); len(filters) > 0; {
		g, found := f.neededGap(filters)
		if !found {
			return append(mapped(filters, f.condition), conditions...)
		}
		var inside []Filter
		inside, filters = split(filters, func(x Filter) bool { return slices.Contains(f.gaps(x), g) })
		conditions = append(conditions, g.from.exists(g.hop, func(related *row) []expr {
			g.from.next[g.hop] = related
			defer delete(g.from.next, g.hop)
			return f.conditions(inside)
		}))
	}
	return conditions
}

func flattened(filters []Filter) []Filter {
	var flat []Filter
	for _, x := range filters {
		if len(x.All) > 0 && !x.Not {
			flat = append(flat, flattened(x.All)...)
		} else {
			flat = append(flat, x)
		}
	}
	return flat
}

// places returns where a filter's own values lie, not those of the filters inside it.
func (s *schema) places(x Filter) []place {
	switch {
	case x.Has != nil && x.Has.Field != nil:
		return []place{{x.Has.Field.Table, x.Has.Field.Via}}
	case x.Has != nil && x.Has.Entity != "":
		return []place{{table: s.entity(x.Has.Entity).Table}}
	case x.Open != nil:
		return []place{{x.Open.Opened.Table, x.Open.Opened.Via}, {x.Open.Closed.Table, x.Open.Closed.Via}}
	case x.Field == nil && x.Expr == "":
		return nil
	case x.Other != nil:
		return []place{x.place(), x.Other.place()}
	}
	return []place{x.place()}
}

// gaps returns the unbound many sides that a filter reads. A negated filter keeps its own to itself.
func (f frame) gaps(x Filter) []gap {
	if x.Not {
		return nil
	}
	var gaps []gap
	for _, p := range f.places(x) {
		if g, found := f.gapTo(p); found {
			gaps = append(gaps, g)
		}
	}
	for _, inner := range slices.Concat(x.Any, x.All) {
		gaps = append(gaps, f.gaps(inner)...)
	}
	return gaps
}

// needs reports whether a filter cannot hold without a row across the gap.
func (f frame) needs(x Filter, g gap) bool {
	switch {
	case x.Not:
		return false
	case len(x.Any) > 0:
		return !slices.ContainsFunc(x.Any, func(inner Filter) bool { return !f.needs(inner, g) })
	case len(x.All) > 0:
		return slices.ContainsFunc(x.All, func(inner Filter) bool { return f.needs(inner, g) })
	}
	return slices.Contains(f.gaps(x), g)
}

func (f frame) neededGap(filters []Filter) (gap, bool) {
	for _, x := range filters {
		for _, g := range f.gaps(x) {
			if f.needs(x, g) {
				return g, true
			}
		}
	}
	return gap{}, false
}

// condition compiles a filter that needs no unbound many side.
func (f frame) condition(x Filter) expr {
	alone := func(x Filter) expr { return and(f.conditions([]Filter{x})...) }
	switch {
	case x.Not:
		x.Not = false
		return untrue(alone(x))
	case len(x.Any) > 0:
		return or(mapped(x.Any, alone)...)
	case x.Has != nil:
		return f.has(x)
	case x.Open != nil && x.Open.At.IsZero():
		panic(malformed("Give it a day in at.", "A balance for each bucket cannot be negated or nested in another filter."))
	case x.Open != nil:
		return f.openBefore(x.Open, dateParam(x.Open.At.Plus(1, Day)))
	}
	f.warnOfDetour(f.route(x.place().table, x.place().via).path)
	return f.predicate(x, f.value(x.Value), f.value)
}

// warnOfDetour tells when a filter reaches its table only through a parent that both share.
func (f frame) warnOfDetour(path catalog.Path) {
	for i := 1; i < len(path); i++ {
		if !path[i-1].Many && path[i].Many {
			f.warn("query.shared_parent", "table", words.Plain(path[0].Start()),
				"parent", words.Plain(path[i].Start()), "other", words.Plain(path[len(path)-1].End()))
			return
		}
	}
}

// has looks for related rows from the filtered row, from its entity, or from all rows that share a value.
func (f frame) has(x Filter) expr {
	anchor := f.row
	if places := f.places(x); len(places) > 0 {
		anchor = f.at(places[0])
	}
	path := f.path(anchor.table.Name, x.Has.Table, x.Has.Via)
	var shared []string
	if x.Has.Field != nil {
		shared = []string{x.Has.Field.Column}
	} else if x.Has.Entity != "" && (f.entity(x.Has.Entity).Repeats || len(path) == 0) {
		shared = f.entity(x.Has.Entity).Key
	}
	if len(shared) == 0 {
		return and(frame{row: anchor}.along(path, x.Has.Filters)...)
	}
	fellow := f.rowAmong(f.aliases, anchor.table.Name)
	theirs, ours := mapped(shared, fellow.read), mapped(shared, anchor.read)
	fellow.sel.where = frame{row: fellow}.along(path, x.Has.Filters)
	return anchor.anyRow(fellow.sel, theirs, ours)
}

// along holds when a path leads to a row that passes the filters.
func (f frame) along(path catalog.Path, filters []Filter) []expr {
	if len(path) == 0 {
		return f.conditions(filters)
	}
	return []expr{f.exists(path[0], func(next *row) []expr {
		return frame{row: next, passed: append([]*row{f.row}, f.passed...)}.along(path[1:], filters)
	})}
}
