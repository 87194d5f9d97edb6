package grammar

import (
	"fmt"
	"slices"

	"assay/internal/catalog"
	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/schema"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/query"
	"assay/internal/table"
	"assay/internal/words"
)

// settleDimensions lists what the result's rows are, and whether they are groups or plain rows.
func (r *reader) settleDimensions() {
	r.askDates()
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
	r.lists = len(r.measures) == 0 || r.listsRows()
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
	return g.per && g.isEvent() && orderValue || g.trend && r.anyGroup(func(o *grouping) bool { return o.grain != "" })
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
		if date := r.defaultDate(r.eventTable()); date != nil {
			r.dates = append(r.dates, item{Term: lex.Term{Thing: date}})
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
		if !compared {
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
	if len(r.dims) > 0 {
		return r.anyDim(func(g *grouping) bool { return r.identifiesRowOf(g.thing, m.thing) })
	}
	return r.anyCond(func(c *condition) bool { return c.isValue() && !c.filter.Not && r.identifiesRowOf(c.column, m.thing) })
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

func (r *reader) addDimensions() {
	if r.lists {
		r.Query.Table, r.Query.Distinct = r.home, !r.anyDim(r.isHomeRow) || r.has(lex.Distinct)
		r.addDetails()
	}
	for _, g := range r.dims {
		if d, ok := r.dimension(g); ok {
			r.Query.Dimensions = append(r.Query.Dimensions, d)
		}
	}
}

func (r *reader) isHomeRow(g *grouping) bool {
	return g.thing != nil && r.identifiesRowOf(g.thing, r.Schema.RowThing(r.home)) || r.orderBy != nil
}

// addDetails adds to a list of rows what a reader needs to check it: the figures that were compared and,
// for rows with no name, their first columns.
func (r *reader) addDetails() {
	if r.Query.Distinct || len(r.shown) > 0 {
		return
	}
	add := func(t *schema.Thing) {
		if t != nil && t.Column != nil && r.Schema.IsParent(r.home, t.Table.Name) && !r.hasDimension(t) {
			r.dims = append(r.dims, &grouping{thing: r.Schema.ColumnThing(t.Table.Name, t.Column.Name).Through(t.Via)})
		}
	}
	for _, c := range r.conds {
		if m := c.figure(); m != nil && m.isBare() {
			add(m.thing)
		}
	}
	const mostColumns = 8
	if row := r.Schema.RowThing(r.home); row != nil && len(row.Entity.Label) == 0 && row.Same(r.dims[0].thing) {
		for _, c := range row.Table.Columns {
			if len(r.dims) < mostColumns && !slices.Equal(row.Entity.Key, []string{c.Name}) && c.Doubt == nil {
				add(r.Schema.ColumnThing(r.home, c.Name))
			}
		}
		if len(row.Entity.Key) == 0 {
			r.dims = r.dims[1:]
		}
	}
}

func (r *reader) dimension(g *grouping) (query.Dimension, bool) {
	if !g.isTime() {
		r.reach(g.thing)
		return dimensionOf(g.thing), true
	}
	date := g.thing
	if date == nil {
		if date = r.chooseDate(); date == nil {
			return query.Dimension{}, false
		}
	}
	if r.reach(date); r.lacksDate(date.Table.Name) {
		r.fail("two_questions")
	}
	if r.date == nil {
		r.date = date
	}
	d := dimensionOf(date)
	switch {
	case date.Column.DatePart != "":
		if !g.trend && string(g.grain) != date.Column.DatePart {
			r.fail("only_years", "column", date.Name())
		}
	case g.part == query.HourOfDay && date.Column.Type != table.Timestamp:
		r.fail("no_clock", "column", date.Name())
	case g.trend:
		d.Grain = r.fittingGrain(date)
	default:
		d.Grain, d.Part = g.grain, g.part
	}
	return d, true
}

// fittingGrain gives a trend between a dozen and about fifty points.
func (r *reader) fittingGrain(date *schema.Thing) query.Grain {
	first, last := date.Column.Stats.First, date.Column.Stats.Last
	for _, c := range r.conds {
		if c.period != nil && r.periodCount() == 1 {
			p := c.period.Bounds(r.Today)
			if !p.From.IsZero() {
				first = p.From.Time
			}
			if !p.To.IsZero() {
				last = p.To.Time
			}
		}
	}
	switch days := last.Sub(first).Hours() / 24; {
	case days <= 62:
		return query.Day
	case days <= 4*366:
		return query.Month
	case days <= 12*366:
		return query.Quarter
	}
	return query.Year
}

// chooseDate returns the date that a period or a trend means: one that was named, else that of the figure's rows.
func (r *reader) chooseDate() *schema.Thing {
	switch named := slices.IndexFunc(r.conds, func(c *condition) bool { return c.period != nil && c.column != nil }); {
	case len(r.dates) > 0:
		r.date, r.dates = r.dates[0].Thing, r.dates[1:]
	case r.date != nil:
	case named >= 0:
		r.date = r.conds[named].column
	default:
		if r.date = r.dateOfStatus(); r.date == nil {
			r.date = r.defaultDate(r.eventTable())
		}
	}
	return r.date
}

// dateOfStatus returns the date on which rows got the status that is asked for: the close date of Closed Won.
func (r *reader) dateOfStatus() *schema.Thing {
	filters := slices.Clone(r.Query.Filters)
	for _, c := range r.conds {
		filters = append(filters, c.filter)
	}
	for _, f := range filters {
		status := r.columnAt(f.Field)
		if status == nil || !status.IsStatus() || f.Op != query.Is || f.Not || len(f.Values) != 1 || r.has(lex.Share) {
			continue
		}
		for _, word := range words.OfText(fmt.Sprint(f.Values[0])) {
			for _, m := range r.Schema.Called(word + " date") {
				if m.Thing.Table == status.Table && m.Thing.Has(catalog.Time) {
					return m.Thing
				}
			}
		}
	}
	return nil
}

// eventTable returns the table whose rows happen at a time. For things that are counted or listed, it is
// that of the orders or sales which the question ties them to.
func (r *reader) eventTable() string {
	home := r.home
	if home == "" {
		if anchor := r.anchor(); anchor != nil {
			home = anchor.Table.Name
		} else if main := r.Schema.Main(); main != nil {
			home = main.Name
		}
	}
	if len(r.measures) > 0 && !r.measures[0].isCount() {
		return home
	}
	var related []*schema.Thing
	for _, n := range r.nouns {
		related = append(related, n.Thing)
	}
	for _, c := range r.conds {
		if m := c.figure(); m != nil {
			related = append(related, m.thing)
		}
	}
	related = append(related, r.tradedFigure())
	if row := r.Schema.RowThing(home); row != nil && row.Is(vocabulary.Customer) && r.Schema.Time(home) == nil {
		related = append(related, r.Schema.MetricThing(schema.SalesMetric))
	}
	for _, t := range related {
		if t != nil && t.Table.Name != home && r.Schema.IsParent(t.Table.Name, home) && r.Schema.Time(t.Table.Name) != nil {
			return t.Table.Name
		}
	}
	return home
}

func (r *reader) defaultDate(table string) *schema.Thing {
	if table == "" {
		r.fail("nothing_asked")
		return nil
	}
	date := r.Schema.Time(table)
	if date == nil {
		r.fail("no_date", "things", words.Plural(r.nameOfRows(table)))
	}
	return date
}
