package grammar

import (
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/schema"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/words"
)

// basis says that an amount is to be taken without an extra such as tax, or with it. A discount goes the other way round.
type basis struct {
	extra item
	net   bool
}

// netOrGross reads "before tax", "after discounts" and "including VAT".
func netOrGross(r *reader, i int) bool {
	word, extra := r.at(i), r.at(i+1)
	if word.isFigure() && extra.is(lex.Holding) && extra.Marks == 0 && !r.at(i+2).is(lex.Thing, lex.Value) {
		word, extra = extra, word
	}
	if !extra.isFigure() || !hasKind(words.Concepts(extra.Text), vocabulary.Extra) || r.basis != nil || r.at(i+2).is(lex.Compare) {
		return false
	}
	leftOut := word.is(lex.Not) && word.Arg == argExcept || word.is(lex.Bound) && word.Arg == argBefore
	if !leftOut && !word.is(lex.Holding) && (!word.is(lex.Bound) || word.Arg != argAfter || !isDiscount(extra)) {
		return false
	}
	r.basis = &basis{extra, leftOut != isDiscount(extra)}
	r.drop(i+1, 0)
	return r.drop(i, 0)
}

func isDiscount(it item) bool { return slices.Contains(words.Concepts(it.Text), "discount") }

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

// stockAtCost reads "the stock that we hold, at cost" as its value.
func stockAtCost(r *reader, i int) bool {
	it, value := r.at(i), r.Schema.MetricThing(schema.StockValueMetric)
	if value == nil || value.Metric.Description != "" || !it.isFigure() || !it.After(lex.AfterGap) ||
		!slices.Equal(words.Concepts(it.Text), []string{"cost"}) {
		return false
	}
	isStock := func(o item) bool {
		return o.isFigure() && o.Thing.Table == value.Table && !o.Thing.IsAveraged() && o.Text != it.Text
	}
	stock := slices.IndexFunc(r.items[:i], isStock)
	if stock < 0 {
		return false
	}
	r.Cost -= bonusDeed
	r.items[stock].Thing = value
	r.items = slices.Concat(r.items[:stock+1], without(r.items[stock+1:i], isStock), r.items[i+1:])
	return true
}

// settleDebt takes what is owed on open bills with its tax. It fails where some are paid in part, and where what is open is no bill.
func (r *reader) settleDebt() {
	i := slices.IndexFunc(r.conds, func(c *condition) bool {
		return c.isValue() && c.column.IsStatus() && c.text != "" && (c.text == r.said[lex.Amount].Text || strings.EqualFold(c.text, "overdue"))
	})
	if i < 0 || !r.anyMeasure(isMoney) && !r.testsRows() {
		return
	}
	status := r.conds[i].column
	isPartPaid := func(v string) bool { return hasKind([]string{words.Fold(v)}, vocabulary.PartPaid) }
	if slices.ContainsFunc(status.Column.Stats.Common, isPartPaid) || r.rowOf(status).IsA("order") && !hasKind(words.Concepts(status.Name()), vocabulary.Payment) {
		r.fail("figure_unnamed")
	}
	gross := r.calledBy("gross amount")
	for _, m := range r.figures(func(c *condition) bool { return r.compared(c.threshold) != nil }) {
		if m.text == "" && r.isRivalOf(gross, m.thing) {
			m.thing = gross
		}
	}
}
