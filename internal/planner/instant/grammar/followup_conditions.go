package grammar

import (
	"slices"

	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/schema"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/query"
)

func (r *reader) editConditions() {
	q := &r.Query
	if len(r.conds) > 0 && r.has(lex.Them) && q.Limit > 0 || r.periodCount() > 1 && r.has(lex.Versus) {
		r.fail("ask_in_full")
	}
	var part []query.Filter
	for _, c := range r.conds {
		switch {
		case c.period != nil && r.has(lex.Versus):
		case r.isOfGroups(c):
			c.threshold.owner = nil
			q.Having = nil
			r.addGroupThreshold(c)
		case r.has(lex.Share) && !c.isTime():
			part = append(part, r.filterOf(c))
		default:
			r.swapFilter(r.filterOf(c), c)
		}
	}
	if len(part) > 0 && len(q.Measures) == 1 && q.Measures[0].Entity != "" {
		counted := &measure{agg: query.Count, thing: r.Schema.EntityThing(q.Measures[0].Entity)}
		q.Measures = nil
		r.addPart(counted, part, "share")
		r.use(lex.Share)
	}
	r.addShareOfTotal()
}

// swapFilter puts a filter in place of one on the same column, or of the same sort after "what about", or else adds it.
func (r *reader) swapFilter(f query.Filter, c *condition) {
	if r.Misfit != nil {
		return
	}
	if c.threshold != nil && c.threshold.op == query.Is {
		c.column = c.figure().thing
	}
	narrows := r.said[lex.Again].Arg == argNarrow || r.has(lex.Them) || c.filter.Not
	own(&r.Query).EachFilter(func(old *query.Filter) { narrows = narrows || r.columnOf(*old).Same(c.column) })
	swapped := false
	own(&r.Query).EachFilter(func(old *query.Filter) {
		if f.Period != nil && old.Any != nil && old.Any[0].Period != nil {
			*old, swapped = f, true
		}
		column := r.columnOf(*old)
		if column == nil || c.column == nil || c.filter.Not || (old.Period != nil) != (f.Period != nil) || old.Op == query.NotNull {
			return
		}
		if column.Same(c.column) || !narrows && r.isAlike(column, c.column) {
			*old, swapped = f, true
			if column.Same(c.column) {
				r.Cost -= bonusFollowUp
			}
		}
	})
	if !swapped {
		r.Query.Filters = append(r.Query.Filters, f)
	}
	compare := r.Query.Compare
	if f.Period != nil && compare != nil && len(compare.Against) > 0 && compare.Against[0].Period != nil {
		r.Query.Compare = nil
	}
}

func (r *reader) columnOf(f query.Filter) *schema.Thing {
	if f.All != nil {
		f = f.All[0]
	}
	return r.columnAt(f.Field)
}

// isAlike reports whether a value of one column takes the place of a value of the other, as a city does of a country.
func (r *reader) isAlike(a, b *schema.Thing) bool {
	return r.sameKind(a, b) || r.namesSameRows(a, b) || r.Schema.IsGoods(a) && r.Schema.IsGoods(b) || a.Is(vocabulary.Place) && b.Is(vocabulary.Place)
}

func (r *reader) editComparison() {
	q := &r.Query
	current := slices.IndexFunc(q.Filters, hasPeriod)
	switch {
	case r.has(lex.Versus) && r.periodCount() == 1 && current >= 0:
		q.Compare = &query.Compare{Against: []query.Filter{r.timeFilter(r.periods()[0])}}
	case r.has(lex.Versus) && r.periodCount() == 1:
		r.fail("compare_with_what")
	case r.has(lex.Earlier) && !r.has(lex.Versus, lex.Growth) && current >= 0:
		// "And the year before?"
		earlier, _ := r.use(lex.Earlier)
		p := q.Filters[current].Period.Bounds(r.Today)
		grain, whole := p.Grain()
		if earlier.Arg != "" {
			grain = query.Grain(earlier.Arg)
		} else if !whole {
			r.fail("ask_in_full")
		}
		if p.From.IsZero() || p.To.IsZero() {
			r.fail("ask_in_full")
		}
		q.Filters[current].Period = &query.Period{From: p.From.Plus(-1, grain), To: p.To.Plus(-1, grain)}
		return
	case !r.has(lex.Versus, lex.Growth):
		return
	default:
		q.Compare = nil
	}
	r.addComparison()
}

// namesSameRows reports whether one column names the rows that the other links to.
func (r *reader) namesSameRows(a, b *schema.Thing) bool {
	linksTo := func(key, name *schema.Thing) bool {
		l := r.Schema.LinkFrom(key.Table.Name, key.ColumnName())
		return l != nil && l.To == name.Table.Name && r.identifiesRow(name)
	}
	return linksTo(a, b) || linksTo(b, a)
}
