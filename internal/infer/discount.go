package infer

import (
	"cmp"
	"fmt"
	"strings"

	"assay/internal/sqltree"
	"assay/internal/table"
)

// lessDiscount takes the row's discount, if it has one, off a gross amount.
func (in *inference) lessDiscount(t *draft, gross string) string {
	discount := t.measure(hints().Discount)
	if discount == nil {
		return gross
	}
	off := in.sql(t, discount)
	if discount.Stats.Nulls > 0 {
		off = "coalesce(" + off + ", 0)"
	}
	switch {
	case discount.Unit == table.Fraction:
		return fmt.Sprintf("%s * (1 - %s)", gross, off)
	case discount.Unit == table.Percent:
		return fmt.Sprintf("%s * (1 - %s / 100)", gross, off)
	case discount.Stats.Max <= 0:
		return gross + " + " + off
	}
	return gross + " - " + off
}

// net returns a row's total, less its discount where the data shows that this is still to come off.
// A column that is called sales or net is taken at its word.
func (in *inference) net(tr *trade, total, price *column) string {
	worth := in.sql(tr.draft, total)
	isFinal := total.says.has(phrases{"net"}) || total.says.without(hints().Plain).is(phrases{"sale", "revenue", "sale revenue", "turnover"})
	if isFinal || tr.quantity == nil || price == nil || price.says.has(phrases{"net"}) || !in.isBeforeDiscount(tr, total, price) {
		return worth
	}
	tr.note = fmt.Sprintf("Less the discount, since %s is quantity times price on discounted rows too.", total.Name)
	return in.lessDiscount(tr.draft, worth)
}

// isBeforeDiscount reports whether nearly all discounted rows have a total of quantity times price.
func (in *inference) isBeforeDiscount(tr *trade, total, price *column) bool {
	discount := tr.measure(hints().Discount)
	if discount == nil || discount.Doubt != nil || total.Doubt != nil || price.Doubt != nil || tr.quantity.Doubt != nil {
		return false
	}
	from, each := firstRows(tr.Table)+" l", "l."+price.quoted()
	if price.owner != tr.draft {
		path, ok := in.catalog.PathToOne(tr.Name, price.owner.Name)
		if !ok || len(path) != 1 {
			return false
		}
		var on []string
		for i, near := range path[0].Link.FromColumns {
			on = append(on, fmt.Sprintf("l.%s::VARCHAR = p.%s::VARCHAR", sqltree.QuoteName(near), sqltree.QuoteName(path[0].Link.ToColumns[i])))
		}
		from, each = from+" JOIN "+price.owner.quoted()+" p ON "+strings.Join(on, " AND "), "p."+price.quoted()
	}
	return in.numbers(from, fmt.Sprintf("avg((abs(l.%s - l.%s::DOUBLE * %s) < 0.011)::INTEGER) FILTER (l.%s <> 0)",
		total.quoted(), tr.quantity.quoted(), each, discount.quoted()))[0] >= nearlyAllValues
}

// shareOutDiscount gives each line its part of a discount on the whole document, where the data shows that the document's
// total is its lines less that.
func (in *inference) shareOutDiscount(tr *trade) {
	paper := tr.document()
	if paper == nil || paper.parent == nil || paper.parent == tr.draft || tr.money.owner != tr.draft || len(in.catalog.Paths(tr.Name, paper.parent.Name)) != 1 {
		return
	}
	header := paper.parent
	discount, total := header.measure(hints().Discount), cmp.Or(header.amount(), header.measure(phrases{"payment"}))
	if discount == nil || total == nil || header.key() == nil || !discount.Unit.IsMoney() || discount.Doubt != nil || total.Doubt != nil {
		return
	}
	from := fmt.Sprintf("%s h JOIN (SELECT %s::VARCHAR AS id, sum(%s) AS worth FROM %s GROUP BY ALL) l ON l.id = h.%s::VARCHAR",
		firstRows(header.Table), paper.quoted(), tr.worth, tr.quoted(), header.key().quoted())
	if in.numbers(from, fmt.Sprintf("avg((abs(l.worth - h.%s - h.%s) < 0.011)::INTEGER) FILTER (h.%[2]s > 0)", total.quoted(), discount.quoted()))[0] >= nearlyAllValues {
		tr.worth = fmt.Sprintf("(%s) * coalesce(%s / nullif(%[2]s + %s, 0), 1)", tr.worth, in.sql(tr.draft, total), in.sql(tr.draft, discount))
		tr.note = fmt.Sprintf("Less each line's share of %s in %s.", discount.Name, header.Name)
	}
}
