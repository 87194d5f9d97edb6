package grammar

import (
	"slices"

	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/schema"
	"assay/internal/query"
	"assay/internal/table"
)

func (r *reader) addDimensions() {
	if r.lists {
		r.Query.Table, r.Query.Distinct = r.home, !r.anyDim(r.isHomeRow) || r.has(lex.Distinct)
		r.addDetails()
		if len(r.shown) > 0 {
			// Rows that have neither key nor name are shown by their columns alone.
			r.dims = without(r.dims, func(g *grouping) bool {
				return g.isEntity() && len(g.thing.Entity.Key)+len(g.thing.Entity.Label) == 0
			})
		}
	}
	for _, g := range r.dims {
		if d, ok := r.dimension(g); ok {
			r.Query.Dimensions = append(r.Query.Dimensions, d)
			r.skipBlanks(g)
		}
	}
}

func (r *reader) isHomeRow(g *grouping) bool {
	return g.thing != nil && r.identifiesRowOf(g.thing, r.Schema.RowThing(r.home)) || r.orderBy != nil
}

// addDetails adds to a list of rows what a reader needs to check it: the figures that were compared and,
// for rows with no name, their first columns. "The details" are all of them.
func (r *reader) addDetails() {
	if r.Query.Distinct || (len(r.shown) > 0 || r.has(lex.Who) && len(r.dims) > 1) && !r.showsAll {
		return
	}
	add := func(t *schema.Thing) {
		if t != nil && t.Column != nil && r.Schema.IsParent(r.home, t.Table.Name) && !r.hasDimension(t) {
			r.dims = append(r.dims, &grouping{thing: r.Schema.ColumnThing(t.Table.Name, t.Column.Name).Through(t.Via)})
		}
	}
	for _, c := range r.conds {
		if m := c.figure(); m != nil && m.isBare() && c.threshold.within == nil {
			add(m.thing)
		}
	}
	const mostColumns, mostDetails = 8, 100
	row := r.Schema.RowThing(r.home)
	if row == nil || !r.hasDimension(row) || !r.showsAll && (len(row.Entity.Label) > 0 || !row.Same(r.dims[0].thing)) {
		return
	}
	for _, c := range row.Table.Columns {
		room := len(r.dims) < mostColumns || r.showsAll && len(r.dims) < mostDetails
		if room && !isLabel(row, c.Name) && c.Doubt == nil && !c.Unsynced {
			add(r.Schema.ColumnThing(r.home, c.Name))
		}
	}
	if len(row.Entity.Key) == 0 {
		r.dims = without(r.dims, func(g *grouping) bool { return row.Same(g.thing) })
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
	if date.Column.Stats.Nulls > 0 && date.Column.Name != date.Table.Time && !r.anyCond((*condition).isTime) && !r.Edits {
		r.Query.Filters = append(r.Query.Filters, notNull(date)) // what has not been settled is in no month
	}
	d := dimensionOf(date)
	switch {
	case date.Column.DatePart != "":
		if !g.trend && string(g.grain) != date.Column.DatePart {
			r.fail("only_years", "column", date.Name())
		}
	case g.part == query.HourOfDay && date.Column.Type != table.Timestamp:
		r.fail("no_clock", "column", date.Name())
	case r.fiscal && (g.grain == query.Year || g.grain == query.Quarter):
		d = r.fiscalDimension(date, g)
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

func (r *reader) addTrend(g *grouping) {
	if d, ok := r.dimension(g); ok {
		r.dims, r.Query.Dimensions = append(r.dims, g), append(r.Query.Dimensions, d)
	}
}

func dimensionOf(t *schema.Thing) query.Dimension {
	if t.Entity != nil {
		return query.Dimension{Entity: t.Entity.Name, Via: t.Via}
	}
	value, _ := t.Value()
	return query.Dimension{Value: value}
}

// skipBlanks leaves out the group of rows that have no value for a dimension, where they are no answer: they have none of a many
// side's things, or would be ranked as one big customer.
func (r *reader) skipBlanks(g *grouping) {
	figures := r.figures(r.isOfGroups)
	if g.thing == nil || len(figures) == 0 || r.Misfit != nil {
		return
	}
	home, key := figures[0].thing.Table.Name, r.keyOf(g.thing)
	path, _ := r.Schema.Path(home, g.thing.Table.Name, g.thing.Via...)
	if g.isEntity() && len(path) > 0 && path.ToOne() {
		link := path[len(path)-1].Link
		key = r.Schema.ColumnThing(link.From, link.FromColumns[0])
	}
	isTested := func(f query.Filter) bool {
		return !path.ToOne() && f.Field != nil && f.Field.Table == g.thing.Table.Name
	}
	isElsewhere := func(m *measure) bool { return !r.Schema.IsParent(m.thing.Table.Name, home) }
	if key == nil || slices.ContainsFunc(r.Query.Filters, isTested) || slices.ContainsFunc(figures, isElsewhere) {
		return
	}
	ranked := r.rank != nil && !g.isTime()
	if !path.ToOne() || key.Table.MayBeBlank(key.Column) && (ranked || figures[0].thing.Span != nil) {
		r.Query.Filters = append(r.Query.Filters, notNull(key))
	}
}
