package grammar

import (
	"cmp"
	"slices"

	"assay/internal/catalog"
	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/schema"
)

// settleDimensions lists what the result's rows are, and whether they are groups or plain rows.
func (r *reader) settleDimensions() {
	r.askDates()
	if s := r.subjectThing(); s != nil && s.Entity != nil && len(s.Entity.Label) == 1 && len(r.shown) == 0 && r.has(lex.Name) &&
		r.has(lex.Distinct) {
		// "The distinct names" of things that share some.
		r.shown = append(r.shown, r.Schema.ColumnThing(s.Table.Name, s.Entity.Label[0]))
		r.subject = &grouping{thing: r.shown[0], plural: true}
	}
	distinct := r.has(lex.Distinct) && len(r.measures) == 1 && r.measures[0].isBareColumn() &&
		r.measures[0].at == r.said[lex.Distinct].at+1
	if s := r.subjectThing(); distinct && s != nil && s.Entity != nil {
		// "The distinct prices of products".
		r.subject = nil
	} else if s != nil && s.Entity != nil && !r.has(lex.Distinct) {
		r.shown = without(r.shown, func(t *schema.Thing) bool {
			return len(t.Via) == 0 && t.Table == s.Table && isLabel(s, t.ColumnName())
		})
	}
	if r.subject != nil && !slices.ContainsFunc(r.shown, r.subject.thing.Same) && !r.shownNames(r.subject.thing) {
		r.dims = append(r.dims, r.subject)
	}
	for _, t := range r.shown {
		if !r.hasDimension(t) {
			r.dims = append(r.dims, &grouping{thing: t})
		}
	}
	for _, g := range r.groups {
		listed := r.anyDim(func(o *grouping) bool { return o.thing.Same(g.thing) || g.grain != "" && o.grain == g.grain })
		if !listed && !r.isImplied(g) {
			r.dims = append(r.dims, g)
		}
	}
	r.splitLists()
	r.lists = len(r.measures) == 0 || distinct || r.listsRows()
	if !r.lists {
		return
	}
	for _, m := range r.measures {
		r.chargeMeasure(m)
		column := r.Schema.ColumnThing(m.thing.Table.Name, m.thing.Column.Name).Through(m.thing.Via)
		if r.dims = append(r.dims, &grouping{thing: column}); r.rank != nil && r.rank.by == m {
			r.orderBy = column
		}
	}
	r.measures = nil
	r.showPinned()
}

// isImplied reports whether other words already say a grouping: "the monthly trend", "average order value per order".
func (r *reader) isImplied(g *grouping) bool {
	orderValue := len(r.measures) == 1 && r.measures[0].thing.Same(r.Schema.MetricThing(schema.OrderValueMetric))
	ofEachRow := len(r.measures) == 1 && isAverage(r.measures[0]) && r.measures[0].thing.IsAveraged() && r.identifiesRowOf(g.thing, r.measures[0].thing)
	return g.per && g.isEvent() && (orderValue || ofEachRow) || g.trend && r.anyGroup(func(o *grouping) bool { return o.grain != "" })
}

// shownNames reports whether the shown columns already name the subject, so that "the names of the customers" has one column.
func (r *reader) shownNames(subject *schema.Thing) bool {
	if subject == nil || subject.Entity == nil || len(r.shown) == 0 || r.has(lex.Name) {
		return false
	}
	// "The cities of our customers" are cities, not customers.
	if r.has(lex.Distinct) {
		return true
	}
	isLabel := func(t *schema.Thing) bool { return t.Has(catalog.Label) && r.Schema.EntityOf(t).Same(subject) }
	return len(r.measures) == 0 && subject.IsRow() && len(subject.Entity.Label) > 0 && slices.ContainsFunc(r.shown, isLabel)
}

// askDates shows the dates that were asked for: "when was she hired", "name and hire date".
func (r *reader) askDates() {
	_, when := r.use(lex.When)
	if when && len(r.dates) == 0 && r.orderBy == nil && len(r.measures) == 0 {
		// In "when is booking 17 checked out" the status is a verb, whose date is not known.
		isVerb := r.dateOfOutcome() == nil && r.anyCond(func(c *condition) bool { return c.isValue() && c.column.IsStatus() }) &&
			r.anyCond(func(c *condition) bool { return r.pinsRow(c) && c.column.Has(catalog.Key) })
		if date := r.defaultDate(r.eventTable()); date != nil && !isVerb {
			r.dates = append(r.dates, item{Term: lex.Term{Thing: cmp.Or(r.dateOfOutcome(), r.dateOfVerb(date))}})
		}
	}
	measuresTime := func(m *measure) bool { return m.thing.Has(catalog.Time) }
	if when && len(r.dates) == 0 && r.orderBy == nil && !r.anyMeasure(measuresTime) {
		r.unplaced(r.said[lex.When].Text)
	}
	folds := r.anyMeasure(func(m *measure) bool { return !m.isBare() })
	timed := r.anyCond((*condition).isTime) || r.anyGroup((*grouping).isTime)
	plainList := !folds && !timed && (r.subject != nil || len(r.measures) == 0)
	r.dates = slices.DeleteFunc(r.dates, func(date item) bool {
		listed := plainList && !date.Verbal && !date.Loose
		if when || listed {
			r.shown = append(r.shown, date.Thing)
		}
		return when || listed
	})
}

// splitLists groups by a column whose values are set side by side, and by people who share the name that was typed.
func (r *reader) splitLists() {
	for _, c := range r.conds {
		compared := c.versus || len(c.members) > 1 && r.has(lex.Versus) && r.periodCount() < 2
		// "Men and women" are all there is, so each is meant.
		whole := len(c.members) > 1 && c.marks&lex.AfterAnd != 0 && c.column.Column.Stats.Distinct == int64(len(c.members)) &&
			len(r.measures) > 0 && !r.has(lex.Both) && r.rank == nil
		if !compared && !whole {
			continue
		}
		r.use(lex.Versus)
		by := c.column
		if owner := r.Schema.EntityOf(by); owner != nil {
			by = owner.Through(by.Via)
		}
		if !r.hasDimension(by) {
			r.dims = append(r.dims, &grouping{thing: by})
		}
	}
}

// listsRows reports whether every figure is a plain column of the very rows that are asked about.
func (r *reader) listsRows() bool {
	if r.has(lex.Share, lex.Growth, lex.Running, lex.Versus, lex.Unit) || r.isOverTime() {
		return false
	}
	return !r.anyMeasure(func(m *measure) bool { return !r.isRowDetail(m) })
}

// isRowDetail reports whether a figure is a plain column of rows that a dimension, or else a value, picks one by one.
func (r *reader) isRowDetail(m *measure) bool {
	if !m.isBareColumn() || m.thing.Table.Snapshot != "" || m.thing.Column.CurrencyColumn != "" {
		return false
	}
	if len(r.shown) > 0 && len(r.groups) == 0 && m.thing.Metric == nil && (r.rank == nil || r.rank.Class == lex.Sort) &&
		!r.has(lex.Amount) && !r.anyCond(func(c *condition) bool { return c.figure() != nil && c.figure().agg != "" }) &&
		!r.anyDim(func(g *grouping) bool { return !r.leadsTo(m.thing, g.thing) }) {
		// Among other columns, with no word on how to fold it, it is one more column: "date, method and amount".
		return true
	}
	if len(r.dims) > 0 {
		return r.anyDim(func(g *grouping) bool { return r.identifiesRowOf(g.thing, m.thing) })
	}
	return r.anyCond(func(c *condition) bool { return r.pinsRow(c) && c.column.Table == m.thing.Table })
}

// showPinned puts the entity that a look-up is about before its details, so that two of one name are told apart.
func (r *reader) showPinned() {
	for _, c := range r.conds {
		if !c.isValue() || len(r.dims) == 0 || r.dims[0].thing == nil || r.dims[0].thing.Entity != nil {
			continue
		}
		owner := r.Schema.EntityOf(c.column)
		if owner != nil && owner.IsRow() && owner.Table == r.dims[0].thing.Table && len(c.column.Via) == 0 {
			r.dims = slices.Insert(r.dims, 0, &grouping{thing: owner})
		}
	}
}

// isLabel reports whether a column is all that an entity is shown by.
func isLabel(t *schema.Thing, column string) bool {
	if len(t.Entity.Label) > 0 {
		return slices.Equal(t.Entity.Label, []string{column})
	}
	return slices.Equal(t.Entity.Key, []string{column})
}
