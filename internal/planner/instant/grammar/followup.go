package grammar

import (
	"encoding/json"
	"slices"

	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/schema"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/query"
)

// isFollowUp reports whether the words lean on the last turn: they point back to it, or ask for nothing by themselves.
func (r *reader) isFollowUp() bool {
	if r.Previous == nil || r.has(lex.Fresh) || len(r.items) == 0 {
		return false
	}
	named := r.anyMeasure((*measure).isNamed)
	switch {
	case r.has(lex.Them) && (r.said[lex.Them].Text != "their" || len(r.nouns) == 0):
		return !slices.ContainsFunc(r.nouns, func(n noun) bool { return n.at < r.said[lex.Them].at })
	case r.has(lex.Again):
		// "And which product sold most?" is a whole question.
		return !r.has(lex.Which, lex.Who, lex.List, lex.When) && (len(r.nouns) == 0 || !named || r.rank == nil)
	}
	opensWithBy := r.has(lex.By) && r.said[lex.By].at == 0
	return len(r.nouns) == 0 && !r.has(lex.Who, lex.When, lex.Trade, lex.Amount) && (!named || opensWithBy)
}

// edit changes the previous query by what the frame holds.
func (r *reader) edit() {
	r.editing = true
	// A round trip copies the query deeply. It cannot fail, since the query was built from the same types.
	data, _ := json.Marshal(r.Previous)
	_ = json.Unmarshal(data, &r.Query)
	if r.Query.From != nil {
		r.fail("ask_in_full")
		return
	}
	r.home = homeOf(r.Query, r.Schema)
	eachFilter(&r.Query, func(f *query.Filter) {
		if f.Period != nil && r.date == nil {
			r.date = r.Schema.ColumnThing(f.Field.Table, f.Field.Column)
		}
	})
	r.run(r.editMeasures, r.editDimensions, r.editConditions, r.editComparison, r.editOrder, r.checkLeftovers)
	if after, _ := json.Marshal(r.Query); string(after) == string(data) {
		r.fail("ask_in_full")
	}
}

func homeOf(q query.Query, s *schema.Schema) string {
	for _, m := range q.Measures {
		switch {
		case m.Metric != "":
			return s.Metric(m.Metric).Table
		case m.Entity != "":
			return s.Entity(m.Entity).Table
		case m.Field != nil:
			return m.Field.Table
		case m.Table != "":
			return m.Table
		}
	}
	return q.Table
}

// eachFilter visits the filters of a query, its measures and the related rows that they test.
func eachFilter(q *query.Query, visit func(*query.Filter)) {
	var walk func(filters []query.Filter)
	walk = func(filters []query.Filter) {
		for i := range filters {
			if visit(&filters[i]); filters[i].Has != nil {
				walk(filters[i].Has.Filters)
			}
			if filters[i].Query != nil {
				walk(filters[i].Query.Filters)
			}
		}
	}
	walk(q.Filters)
	for _, m := range q.Measures {
		walk(m.Filters)
	}
}

func (r *reader) editMeasures() {
	q := &r.Query
	bareCount := len(r.measures) == 1 && r.measures[0].isCount() && r.measures[0].thing == nil
	switch {
	case bareCount && len(q.Measures) == 0 && q.Dimensions[0].Entity != "":
		*q = query.Query{Measures: []query.Measure{{Agg: query.Count, Entity: q.Dimensions[0].Entity}}, Filters: q.Filters}
		r.measures = nil
	case bareCount && len(q.Dimensions) == 0 && (q.Measures[0].Agg == query.Count || !r.has(lex.Them)):
		r.measures = nil
	case bareCount:
		r.fail("ask_in_full")
	case len(r.measures) > 0:
		r.swapMeasures()
	case r.has(lex.Who, lex.Which, lex.List) && r.has(lex.Them) && r.rank == nil:
		r.listCounted()
	}
}

// listCounted answers "who are they?" after a count.
func (r *reader) listCounted() {
	q := &r.Query
	if len(q.Measures) != 1 || q.Measures[0].Agg != query.Count || len(q.Dimensions) > 0 || q.Measures[0].Entity == "" {
		r.fail("ask_in_full")
		return
	}
	entity := r.Schema.EntityThing(q.Measures[0].Entity)
	shown := []query.Dimension{dimensionOf(entity)}
	*q = query.Query{Table: r.home, Distinct: !entity.IsRow(), Dimensions: shown, Filters: q.Filters}
}

// swapMeasures puts new figures in place of the old. "Their profit" adds to a ranking, so that it stays the same few.
func (r *reader) swapMeasures() {
	q := &r.Query
	if m := r.measures[0]; m.thing == nil && len(q.Measures) == 1 && q.Measures[0].Field != nil {
		m.thing = r.Schema.ColumnThing(q.Measures[0].Field.Table, q.Measures[0].Field.Column)
	}
	if r.anyMeasure(func(m *measure) bool { return m.thing == nil }) || len(q.Measures) == 0 && q.Limit > 0 {
		r.fail("ask_in_full")
		return
	}
	keep := len(q.Having) > 0 || q.Limit > 0 && r.has(lex.Them)
	if !keep {
		q.Measures = nil
	}
	q.Table, q.Distinct, r.home = "", false, r.measures[0].thing.Table.Name
	r.addMeasures()
	if !keep && len(q.Order) > 0 && len(q.Measures) > 0 {
		q.Order[0].By = mainName(q.Measures)
	}
	for _, d := range q.Dimensions {
		if t := r.thingOf(d); t != nil {
			r.reach(t)
		}
	}
	for _, f := range q.Filters {
		if f.Field != nil {
			r.reach(r.columnAt(f.Field))
		}
	}
}

// editDimensions replaces the grouping, unless the words ask to split it further.
func (r *reader) editDimensions() {
	q := &r.Query
	added := r.groups
	for _, n := range r.nouns {
		// In "only Fintech accounts" the noun just carries the condition.
		if r.at(n.at-1).cond == nil && (r.at(n.at+1).cond == nil || r.at(n.at+1).cond.isTime()) {
			added = append(added, groupingOf(n.item))
		}
	}
	details := len(q.Measures) == 0 || r.has(lex.Them) && len(r.nouns) > 0
	if r.nouns = nil; len(added) > 0 && len(q.Dimensions) == 0 && len(r.groups) == 0 && r.rank == nil {
		// "How many customers?" "And suppliers?"
		r.swapCounted(added[0])
		return
	}
	if len(added) == 0 {
		return
	}
	further := r.said[lex.Again].Arg == argSplit || r.has(lex.Them) || details
	switch {
	case len(q.Measures) == 0 && len(r.groups) > 0, further && len(r.groups) > 0 && (q.Limit > 0 || len(q.Having) > 0):
		r.fail("ask_in_full")
	case !further:
		if needsDimensions(q) {
			r.fail("ask_in_full")
		}
		q.Dimensions, q.KeepEmpty = nil, false
	}
	for _, g := range added {
		if d, ok := r.dimension(g); ok {
			q.Dimensions = slices.DeleteFunc(q.Dimensions, func(old query.Dimension) bool { return old.Grain != "" && d.Grain != "" })
			q.Dimensions = append(q.Dimensions, d)
		}
	}
	r.dims = added
}

// needsDimensions reports whether a query loses its sense with other dimensions, as growth by month does.
func needsDimensions(q *query.Query) bool {
	running := slices.ContainsFunc(q.Measures, func(m query.Measure) bool { return m.Calc == query.Running })
	return running || len(q.LimitPer) > 0 || q.Compare != nil && len(periodsOf(q)) == 0
}

func (r *reader) swapCounted(g *grouping) {
	if len(r.Query.Measures) != 1 || r.Query.Measures[0].Agg != query.Count || g.isTime() {
		r.fail("ask_in_full")
		return
	}
	r.measures = []*measure{{agg: query.Count, thing: g.thing}}
	r.swapMeasures()
}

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
	narrows := r.said[lex.Again].Arg == argNarrow || r.has(lex.Them) || c.filter.Not
	swapped := false
	eachFilter(&r.Query, func(old *query.Filter) {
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
	return r.sameKind(a, b) || r.Schema.IsGoods(a) && r.Schema.IsGoods(b) || a.Is(vocabulary.Place) && b.Is(vocabulary.Place)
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

func (r *reader) editOrder() {
	q, k := &r.Query, r.rank
	sort, sorted := r.use(lex.Sort)
	if k == nil && !sorted {
		return
	}
	if len(q.Measures) == 0 || len(q.Dimensions) == 0 || k != nil && k.Class == lex.Latest {
		r.fail("ask_in_full")
		return
	}
	by := mainName(q.Measures)
	if k == nil {
		q.Order = []query.Order{{By: by, Desc: sort.Arg != argAsc}}
		return
	}
	q.Order = []query.Order{{By: by, Desc: k.desc()}}
	switch limit := max(k.limit, r.limit); {
	case limit > 0:
		q.Limit, q.Ties = limit, false
	case q.Limit == 0 || k.Class != lex.Top:
		q.Limit, q.Ties = 1, true
	}
}
