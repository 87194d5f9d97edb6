package grammar

import (
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/planner/instant/schema"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/words"
)

// settleBasis holds every figure to the basis: its name or its formula must show that it fits.
func (r *reader) settleBasis() {
	b := r.basis
	if b == nil {
		return
	}
	figures := r.figures(func(c *condition) bool { return r.compared(c.threshold) != nil })
	if len(figures) > 1 {
		figures = without(figures, (*measure).isCount)
	}
	for _, m := range figures {
		if other := r.amountOnBasis(m.thing.Table); other != nil && m.thing.Metric != nil && m.thing.Column != nil && !b.fits(m.thing) {
			m.thing = other
		}
	}
	if len(figures) == 0 || slices.ContainsFunc(figures, func(m *measure) bool { return !m.thing.Unit().IsMoney() || !b.fits(m.thing) }) {
		r.unplaced(b.extra.Text)
	}
}

// amountOnBasis returns the one amount beside the extra that fits the basis, or nil.
func (r *reader) amountOnBasis(table *catalog.Table) *schema.Thing {
	return r.onlyThing(func(t *schema.Thing) bool {
		return t.Metric == nil && t.Table == table && table == r.basis.extra.Thing.Table && t.Unit().IsMoney() && !t.IsAveraged() && r.basis.fits(t)
	})
}

func (b *basis) fits(figure *schema.Thing) bool {
	name, extra := words.Concepts(figure.ColumnName()), b.extra.Thing
	inFormula := figure.Metric != nil && figure.Column == nil && strings.Contains(figure.Metric.Expression, extra.ColumnName())
	switch {
	case !b.net:
		return slices.Contains(name, "gross")
	case isDiscount(b.extra):
		return slices.Contains(name, "net") || inFormula
	}
	// An order's freight is in none of its lines.
	return hasKind(name, vocabulary.Net) || !inFormula && figure.Table.Rows > extra.Table.Rows
}

// settleSalesOfGoods takes the sales of goods from the lines that name them, where sales are otherwise the totals of whole bills.
func (r *reader) settleSalesOfGoods() {
	sales, units := r.Schema.MetricThing(schema.SalesMetric), r.Schema.MetricThing(schema.UnitsMetric)
	if sales == nil || units == nil || !r.isChild(units, sales) || r.Schema.AmountOf(units.Table) == nil {
		return
	}
	isOfLines := func(t *schema.Thing) bool { return t != nil && !r.leadsTo(sales, t) && r.leadsTo(units, t) }
	if r.anyDim(func(g *grouping) bool { return isOfLines(g.thing) }) || r.anyCond(func(c *condition) bool { return isOfLines(c.column) }) {
		for _, m := range r.measures {
			if m.thing.Same(sales) && !isAverage(m) {
				m.thing = r.Schema.AmountOf(units.Table)
			}
		}
	}
}
