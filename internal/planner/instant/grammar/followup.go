package grammar

import (
	"cmp"
	"encoding/json"
	"slices"

	"assay/internal/plan"

	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/query"
)

// isFollowUp reports whether the words lean on the last turn: they point back to it, or ask for nothing by themselves.
func (r *reader) isFollowUp() bool {
	if r.Previous == nil || r.has(lex.Fresh) || len(r.items) == 0 && r.included == nil {
		return false
	}
	named := r.anyMeasure((*measure).isNamed)
	switch {
	case r.asksWhichOnes():
		return true
	case !r.has(lex.Again, lex.Them) && r.countsAfterMoney() && r.measures[0].described:
		return false
	case r.has(lex.Them) && (r.said[lex.Them].Arg != argOwn || len(r.nouns) == 0):
		return !slices.ContainsFunc(r.nouns, func(n noun) bool { return n.at < r.said[lex.Them].at })
	case r.refersBack && len(r.nouns) == 0 && !r.has(lex.Who, lex.When),
		r.rank != nil && len(r.Previous.Dimensions) > 0 && len(r.nouns)+len(r.conds)+len(r.groups) == 0 && r.has(lex.Which, lex.Who) &&
			!r.anyMeasure(func(m *measure) bool { return m.text != r.rank.Text }):
		// "Nilainya berapa?", "which is the dearest?"
		return true
	case r.has(lex.Again):
		// "And which product sold most?" is a whole question.
		narrows := r.said[lex.Again].Arg == argNarrow && !named
		return (narrows || !r.has(lex.Which, lex.Who, lex.List, lex.When)) && (len(r.nouns) == 0 || !named || r.rank == nil)
	}
	opensWithBy := r.has(lex.By) && r.said[lex.By].at == 0
	return len(r.nouns) == 0 && !r.has(lex.Who, lex.When, lex.Trade, lex.Amount) && (!named || opensWithBy)
}

// asksWhichOnes reports whether the words only ask for the things of the last turn, or for their details: "who?", "which patients?",
// "names please", "their emails".
func (r *reader) asksWhichOnes() bool {
	if len(r.conds)+len(r.measures)+len(r.groups)+len(r.dates) > 0 || r.rank != nil || r.has(lex.Amount, lex.Share, lex.Trade, lex.When) {
		return false
	}
	isDetail := len(r.nouns) > 0 && r.nouns[0].isColumn() && len(r.said) == 0 && len(r.Previous.Dimensions) == 0
	hasVerb := r.trailing&lex.AfterVerb != 0 || r.anyItem(func(it item) bool { return it.After(lex.AfterVerb | lex.AfterOf) })
	return r.has(lex.Them) && (len(r.nouns) > 0 || r.has(lex.Which, lex.List)) || r.has(lex.Who, lex.Name) && len(r.nouns) == 0 ||
		(r.has(lex.Which, lex.Name) || isDetail) && !hasVerb && len(r.Previous.Filters) > 0
}

// edit changes the previous query by what the frame holds.
func (r *reader) edit() {
	r.Edits = true
	// A round trip copies the query deeply. It cannot fail, since the query was built from the same types.
	data, _ := json.Marshal(r.Previous)
	_ = json.Unmarshal(data, &r.Query)
	if r.Query.From != nil {
		r.fail("ask_in_full")
		return
	}
	r.home = plan.HomeOf(r.Query, r.Schema.Catalog)
	own(&r.Query).EachFilter(func(f *query.Filter) {
		if f.Period != nil && r.date == nil {
			r.date = r.Schema.ColumnThing(f.Field.Table, f.Field.Column)
		}
	})
	r.Query.Filters = without(r.Query.Filters, func(f query.Filter) bool {
		status := r.columnAt(f.Field)
		return f.Op == query.IsNot && status != nil && status.IsStatus() &&
			(status.Same(r.included) || r.anyGroup(func(g *grouping) bool { return status.Same(g.thing) }))
	})
	r.run(r.editMeasures, r.editDimensions, r.editConditions, r.editComparison, r.editOrder, r.checkCurrency, r.checkWords)
	if after, _ := json.Marshal(r.Query); string(after) == string(data) {
		r.fail("ask_in_full")
	}
}

func (r *reader) editMeasures() {
	q := &r.Query
	r.measures = without(r.measures, func(m *measure) bool {
		return r.rank != nil && m.text == r.rank.Text && len(q.Measures) > 0 && r.has(lex.Which, lex.Who)
	})
	if r.has(lex.Amount) && (r.has(lex.Them) || r.refersBack) && !r.anyMeasure((*measure).isNamed) && r.rank == nil &&
		!r.has(lex.Share, lex.Growth) {
		// "What were they worth?"
		if r.addDefault(r.Schema.RowThing(r.home)); r.Misfit != nil {
			return
		}
	}
	bareCount := len(r.measures) == 1 && r.measures[0].isCount() && r.measures[0].thing == nil
	switch {
	case bareCount && len(q.Measures) == 0 && q.Dimensions[0].Entity != "":
		*q = query.Query{Measures: []query.Measure{{Agg: query.Count, Entity: q.Dimensions[0].Entity}}, Filters: q.Filters}
		r.measures = nil
	case bareCount && len(q.Dimensions) == 0 && !r.countsAfterMoney() && (q.Measures[0].Agg == query.Count || !r.has(lex.Them)):
		r.measures = nil
	case bareCount:
		r.fail("ask_in_full")
	case len(r.measures) > 0:
		r.swapMeasures()
	case r.asksWhichOnes() && (len(r.nouns) == 0 || len(q.Dimensions) == 0),
		r.has(lex.Who, lex.Which, lex.List) && r.has(lex.Them) && r.rank == nil:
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
	if r.use(lex.Name); r.has(lex.Who, lex.Name) && !entity.IsParty() && entity.Is(vocabulary.Event) && len(r.nouns) == 0 {
		r.fail("no_person")
	}
	r.nouns = without(r.nouns, func(n noun) bool { return entity.Same(n.Thing) })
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
		switch next, narrows := r.at(n.at+1).cond, r.said[lex.Again].Arg == argNarrow; {
		case r.at(n.at-1).cond != nil, next != nil && (narrows || !next.isTime()):
		case narrows && r.rank == nil && len(r.conds) == 0:
			r.unplaced(n.Text)
		default:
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

// countsAfterMoney reports whether "how many" comes after an answer in money, which it cannot be asking for again.
func (r *reader) countsAfterMoney() bool {
	if len(r.measures) != 1 || !r.measures[0].ofThings || r.measures[0].isNamed() || len(r.Previous.Measures) == 0 {
		return false
	}
	last := r.Previous.Measures[0]
	figure := cmp.Or(r.columnAt(last.Field), r.Schema.MetricThing(last.Metric))
	return figure != nil && figure.Unit().IsMoney()
}
