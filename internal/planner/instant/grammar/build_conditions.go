package grammar

import (
	"slices"

	"assay/internal/catalog"
	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/schema"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/query"
)

func (r *reader) addConditions() {
	if r.conds = slices.Concat(r.conds, r.relations()); r.Misfit != nil {
		return
	}
	// In "what share have cancelled" the date tells which have.
	if d := r.dates; r.has(lex.Share) && len(d) == 1 && d[0].Verbal && len(r.conds) == 0 && !r.isOverTime() && d[0].Thing.Column.Stats.Nulls > 0 {
		r.conds, r.dates = []*condition{conditionOn(d[0].Thing, query.NotNull).cond}, nil
		r.conds[0].at, r.Cost = len(r.items), r.Cost+costHop*4
	}
	r.checkContradictions()
	parts := r.shareParts()
	var part []query.Filter
	var grouped []*condition
	for _, c := range r.conds {
		switch {
		case c.period != nil:
		case r.isOfGroups(c):
			grouped = append(grouped, c)
		case slices.Contains(parts, c):
			part = append(part, r.filtersOf(c)...)
		default:
			r.Query.Filters = append(r.Query.Filters, r.filtersOf(c)...)
		}
	}
	r.addPeriods()
	r.addBareDates()
	for _, c := range grouped {
		if slices.Contains(parts, c) {
			part = append(part, r.membership(c))
		} else {
			r.addGroupThreshold(c)
		}
	}
	if len(part) > 0 && r.Misfit == nil {
		r.use(lex.Share)
		r.Query.Measures = nil
		r.addPart(r.measures[0], part, "share")
	}
	r.chargeLooseNouns()
}

// checkContradictions fails on two values of one column that nothing joins, since no row can have both.
func (r *reader) checkContradictions() {
	for i, a := range r.conds {
		if a.period != nil && a.filter.Not && a.column != nil && a.column.Column.Stats.Nulls > 0 {
			r.unplaced(a.text) // what was "not cancelled at the end of May" was not cancelled before then either
		}
		if lacks := a.absence; lacks != nil && lacks.of != nil && len(lacks.conds) == 0 &&
			r.anyCond(func(b *condition) bool {
				return b.filter.Has != nil && b.filter.Has.Table == lacks.of.Table.Name || b.figure() != nil && tableOf(b.figure().thing) == lacks.of.Table
			}) {
			r.unplaced(a.text)
		}
		// In "A and B or C and D" the grouping is not sure.
		for _, alternative := range a.any {
			if r.anyCond(func(b *condition) bool { return b.isValue() && b.column.Same(alternative.column) }) {
				r.unplaced("or")
			}
		}
		for _, b := range r.conds[i+1:] {
			if a.filter.Part != "" && a.filter.Part == b.filter.Part && !a.filter.Not && !b.filter.Not {
				r.unplaced(b.text)
			}
			if a.isValue() && b.isValue() && (!a.filter.Not && !b.filter.Not || slices.Equal(a.filter.Values, b.filter.Values) && a.filter.Not != b.filter.Not) &&
				(a.column.Same(b.column) || a.column.Name() == b.column.Name() && b.at == a.at+1 && b.marks == 0) {
				r.unplaced(b.text)
			}
		}
	}
}

// filtersOf returns a condition's filters. "Bought both A and B" needs one for each.
func (r *reader) filtersOf(c *condition) []query.Filter {
	owner := r.ownerBefore(c.at)
	if s := r.subjectThing(); s != nil && len(c.members) > 1 && r.has(lex.Both) && (owner == nil || !r.hasSeveral(owner, c.column)) {
		// In "customers with orders that are both new and paid" no one order is.
		owner = s
	}
	if !r.needsEach(c, owner) {
		return []query.Filter{r.held(c, owner)}
	}
	r.use(lex.Both)
	var filters []query.Filter
	for _, member := range c.members {
		filters = append(filters, r.related(owner, member.column.Table.Name, r.filterOf(member)))
	}
	return filters
}

// needsEach reports whether an owner must have every member of a list, rather than any.
func (r *reader) needsEach(c *condition, owner *schema.Thing) bool {
	joined := len(c.members) > 1 && !c.versus && c.marks&lex.AfterAnd != 0 && !c.filter.Not
	if !joined || owner == nil || !r.hasSeveral(owner, c.column) {
		return false
	}
	had := r.has(lex.Trade) && !r.Schema.IsGoods(owner) || owner.IsRow() && r.at(c.at).After(lex.AfterWith|lex.AfterVerb)
	return r.has(lex.Both) || owner.Entity != nil && (r.has(lex.Holding) || had && r.isAbout(owner))
}

// isAbout reports whether the query lists or counts a thing.
func (r *reader) isAbout(t *schema.Thing) bool {
	return len(r.measures) == 0 || r.measures[0].isCount() && r.measures[0].thing.Same(t)
}

// held makes "orders that include chairs" keep whole orders, and not just their lines of chairs.
func (r *reader) held(c *condition, owner *schema.Thing) query.Filter {
	if r.has(lex.Both) && len(r.conds) > 1 && c.isYesNo() {
		r.use(lex.Both)
	}
	f := r.filterOf(c)
	if !r.keepsWhole(c, owner) {
		return f
	}
	not := f.Not
	f.Not = false
	f = r.related(owner, c.column.Table.Name, f)
	f.Not = not
	return f
}

// keepsWhole reports whether a condition tests what a document holds, rather than the document.
func (r *reader) keepsWhole(c *condition, owner *schema.Thing) bool {
	if owner != nil && owner.Entity != nil && owner.IsParty() && c.isValue() && !c.isOutcome() && !r.isAbout(owner) && !r.hasDimension(owner) {
		// "Sales to patients who have ever had a scan" are all of theirs.
		noun := slices.IndexFunc(r.items, func(it item) bool { return it.isEntity() && it.Thing.Same(owner) })
		return noun >= 0 && r.at(noun+1).After(lex.AfterWith) && r.at(noun+1).After(lex.AfterVerb|lex.AfterGap) &&
			r.hasSeveral(owner, c.column) && r.Schema.IsParent(r.home, owner.Table.Name)
	}
	if owner == nil || owner.Entity == nil || !owner.Is(vocabulary.Event) || c.column == nil {
		return false
	}
	holding := c.marks&lex.AfterWith != 0 && !r.isAbout(owner) || r.has(lex.Holding, lex.Inside)
	return holding && r.hasSeveral(owner, c.column) && (!owner.Entity.Repeats || r.Schema.IsGoods(c.column))
}

// related returns the filter for things that have a row in a table.
func (r *reader) related(owner *schema.Thing, table string, filters ...query.Filter) query.Filter {
	has := &query.Related{Table: table, Filters: filters}
	switch {
	case owner == nil, owner.IsRow() && owner.Table.Name == r.home:
	case owner.Entity != nil:
		has.Entity = owner.Entity.Name
	default:
		value, _ := owner.Value()
		has.Field = value.Field
	}
	return query.Filter{Has: has}
}

// filterOf returns the filter for a condition on rows.
func (r *reader) filterOf(c *condition) query.Filter {
	f := c.filter
	switch {
	case c.absence != nil:
		return r.absent(c)
	case c.threshold != nil:
		return r.rowThreshold(c)
	case c.any != nil:
		for _, alternative := range c.any {
			if alternative.at = c.at; r.isOfGroups(alternative) {
				if owner := alternative.threshold.owner; r.subjectThing() != nil && !r.standsFor(r.subject.thing, owner) {
					r.unplaced("or")
				}
				f.Any = append(f.Any, r.membership(alternative))
			} else {
				f.Any = append(f.Any, r.filterOf(alternative))
			}
		}
	case c.isTime():
		return r.timeFilter(c)
	case f.Has != nil:
		r.reach(c.column)
	default:
		if r.reach(c.column); c.marks&lex.AfterTo != 0 && holds(c.column.ColumnName(), "destination") {
			r.Cost -= bonusOwnPlace
		}
		if stats := c.column.Column; f.Not && f.Op == query.Greater && f.Other == nil && stats != nil && stats.Stats.Min > 0 && stats.Stats.Nulls == 0 {
			r.unplaced(c.text) // every row has some, so the words meant something else
		}
		single := r.Schema.IsParent(r.home, c.column.Table.Name) && !r.isSparse(r.Schema.RowThing(r.home), c.column)
		f = plainest(f, c.column, single)
	}
	return f
}

// plainest words a negation as "is not" where each row has just one value.
func plainest(f query.Filter, column *schema.Thing, single bool) query.Filter {
	switch {
	case !f.Not || !single || f.Op != query.Is:
	case column.Has(catalog.Flag) && slices.Equal(f.Values, []any{true}):
		f.Not, f.Values = false, []any{false}
	default:
		f.Not, f.Op = false, query.IsNot
	}
	return f
}
