package infer

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/words"
)

// trade is what a table's rows say about goods that changed hands.
type trade struct {
	*draft
	quantity *column
	// worth is what one row comes to, as SQL, and money is the column that gives its unit.
	worth string
	money *column
	// stated is set when a column is named as sales, and plain when there is only an amount.
	stated, plain bool
	// single is set when each row is one thing sold.
	single bool
	note   string
}

// tradeOf finds what each row of a table comes to, at the first of the listed kinds of price. It is nil
// when the table does not say.
func (in *inference) tradeOf(t *draft, prices ...phrases) *trade {
	h := hints()
	tr := &trade{draft: t, quantity: t.measure(h.Quantity)}
	var price *column
	for _, list := range prices {
		if price == nil {
			price = in.perUnit(t, list)
		}
	}
	stated := t.measure(h.Sales)
	if stated == nil || !stated.Unit.IsMoney() {
		stated = t.first(func(c *column) bool { return isMeasure(c) && c.says.is(h.LineTotal) && c.filled > 0 })
	}
	amount, charge := t.amount(), t.measure(h.Charged)
	larger := t.amountsAbove(price)
	if amount == nil && len(larger) == 1 {
		amount = larger[0]
	}
	if total := cmp.Or(stated, amount, t.measure(h.Takings)); total != nil && (tr.quantity == nil || price == nil) {
		if quantity, each := in.factorsOf(total); quantity != nil {
			tr.quantity, price, amount = quantity, each, total
		}
	}
	switch priced := tr.quantity != nil && price != nil; {
	case stated != nil:
		tr.worth, tr.money, tr.stated = in.net(tr, stated, price), stated, true
		if priced && stated.Stats.Nulls > 0 {
			tr.worth = fmt.Sprintf("coalesce(%s, %s)", tr.worth, in.priced(tr, price))
		}
	case priced && amount != nil && (price.owner != t || in.isLineTotal(amount, tr.quantity, price)):
		tr.worth, tr.money = in.net(tr, amount, price), amount
	case priced:
		tr.worth, tr.money = in.priced(tr, price), price
	case amount != nil:
		tr.worth, tr.money, tr.plain = in.sql(t, amount), amount, tr.quantity == nil
	case price != nil && price.owner == t && t.about().has(h.Document) && len(larger) == 0:
		// Without a quantity, each row is one thing sold.
		tr.worth, tr.money, tr.plain = in.sql(t, price), price, !t.noun.ends(h.Line)
		tr.single = tr.quantity == nil && !price.says.has(h.Summed)
	case charge != nil && t.mentions(h.Customer) && !t.about().has(h.Document):
		tr.worth, tr.money, tr.stated = in.sql(t, charge), charge, true
	default:
		return nil
	}
	return tr
}

// amount returns a plain amount or total, unless it is a whole order's total repeated on each line.
func (t *draft) amount() *column {
	c := t.measure(hints().Amount)
	if c == nil || !c.Unit.IsMoney() || t.repeatedDocument() != nil && c.says.has(phrases{"order total", "invoice total", "grand total", "order amount", "order value"}) {
		return nil
	}
	return c
}

// amountsAbove returns the amounts that may be what a row with a price comes to, whatever they are called.
func (t *draft) amountsAbove(price *column) []*column {
	if price == nil || price.owner != t {
		return nil
	}
	const mostDiscounted = 0.7
	larger := t.where(func(c *column) bool {
		isCost := c.says.has(phrases{"cost", "cogs"}) && !mayMean(c.Name, "fee")
		return isMeasure(c) && c != price && c.Unit.IsMoney() && !c.Averaged && !isCost && !c.says.has(hints().Beside) &&
			c.Stats.Max >= mostDiscounted*price.Stats.Max
	})
	for _, word := range []string{"net", "total"} {
		if i := slices.IndexFunc(larger, func(c *column) bool { return slices.Contains(c.says, word) }); i >= 0 {
			return larger[i : i+1]
		}
	}
	return larger
}

// perUnit returns a price or cost of one unit: the table's own, or else that of its product.
func (in *inference) perUnit(t *draft, list phrases) *column {
	own := func(t *draft) *column {
		if c := t.measure(list); c != nil && !c.says.has(phrases{"total"}) {
			return c
		}
		return nil
	}
	if c := own(t); c != nil {
		return c
	}
	for _, key := range t.columns {
		if parent := key.parent; parent != nil && parent != t && !parent.about().has(hints().Document) && len(in.catalog.Paths(t.Name, parent.Name)) == 1 {
			if c := own(parent); c != nil {
				return c
			}
		}
	}
	return nil
}

// priced returns quantity times price, less any discount.
func (in *inference) priced(tr *trade, price *column) string {
	gross := in.sql(tr.draft, tr.quantity) + " * " + in.sql(tr.draft, price)
	if price.owner != tr.draft {
		tr.note = fmt.Sprintf("At the price in %s, since %s has none.", price.owner.Name, tr.Name)
	}
	if price.says.has(phrases{"net"}) {
		return gross
	}
	return in.lessDiscount(tr.draft, gross)
}

// isLineTotal reports whether an amount is quantity times price in most rows, give or take discounts and tax.
func (in *inference) isLineTotal(amount, quantity, price *column) bool {
	if amount.Doubt != nil || quantity.Doubt != nil || price.Doubt != nil {
		return true
	}
	share := in.numbers(firstRows(amount.owner.Table), fmt.Sprintf("avg((coalesce(%s / nullif(%s::DOUBLE * %s, 0), 0) BETWEEN 0.4 AND 1.35)::INTEGER)",
		amount.quoted(), quantity.quoted(), price.quoted()))
	return share[0] >= nearlyAllValues
}

// about is what the table's name and its rows' name say together.
func (t *draft) about() name { return slices.Concat(t.noun, strings.Fields(t.entity)) }

func (t *draft) mentions(list phrases) bool {
	return t.first(func(c *column) bool { return !isMeasure(c) && c.subject.ends(list) }) != nil
}

// isBuying reports whether the rows are what the business bought, not what its customers did.
func (t *draft) isBuying() bool {
	h := hints()
	if t.mentions(h.Customer) || t.noun.has(phrases{"sale", "customer"}) {
		return false
	}
	paper := t.document()
	if paper != nil && paper.parent != nil && paper.parent != t && paper.parent.document() == paper.parent.key() && paper.parent.isBuying() {
		return true
	}
	// POS is a point of sale far more often than it is several purchase orders.
	named := t.noun.has(h.Buying) && !slices.Contains(words.OfName(t.Name), "pos")
	return named || paper != nil && (paper.subject.has(h.Buying) || t.mentions(h.Supplier) && t.measure(h.Sales) == nil)
}

// salesRank orders the tables that could give sales: lines over their headers, and orders over invoices.
// It is zero for a table that is about something else.
func (tr *trade) salesRank() int {
	h := hints()
	about := tr.about()
	// Transactions of several types are a ledger, with money going both ways.
	ledger := tr.first(func(c *column) bool { return c.says.is(phrases{"type", "transaction type"}) }) != nil
	paper := tr.document()
	selling := about.has(h.Selling) || about.ends(h.Line) && paper != nil && paper.subject.has(h.Selling) ||
		about.has(phrases{"transaction", "purchase"}) && !ledger && (tr.mentions(h.Customer) || tr.mentions(h.Product))
	listing := !about.has(h.Document) && !about.has(h.Happening) && (about.has(h.Storing) || about.has(h.Product))
	switch {
	case tr.Snapshot != "", tr.noun.has(h.NotSelling), tr.isBuying(), tr.settlesBills(),
		tr.plain && (!selling || about.ends(phrases{"payment"})):
		return 0
	case !tr.stated && listing && (tr.quantity == nil || !tr.quantity.says.has(phrases{"sold", "sale"})):
		return 0
	case !tr.stated && !selling && tr.Time == "" && tr.document() == nil && !tr.mentions(h.Customer) && !tr.mentions(h.Product):
		return 0
	}
	rank := 1
	// A subscription has a price, and its invoices say what was sold.
	for _, merit := range []bool{!about.ends(phrases{"subscription"}),
		selling || tr.Time != "", !tr.plain, tr.quantity != nil, selling, about.has(phrases{"order", "sale"})} {
		if rank *= 2; merit {
			rank++
		}
	}
	return rank
}

// costOf returns what one row's goods cost, and the column that says so. It is "" when none does.
func (in *inference) costOf(tr *trade) (string, *column) {
	h := hints()
	total, each := tr.measure(h.Cost), in.perUnit(tr.draft, h.UnitCost)
	switch {
	case total == tr.money:
		return "", nil
	case total != nil && (total != each || tr.quantity == nil || !in.isPerUnit(total, tr)):
		return in.sql(tr.draft, total), total
	case each != nil && tr.quantity != nil:
		if each.owner == tr.draft {
			each.Averaged, each.WeightedBy = true, tr.quantity.Name
		}
		return in.sql(tr.draft, tr.quantity) + " * " + in.sql(tr.draft, each), each
	case each != nil && tr.money.says.head() == "price" && !tr.money.says.has(h.Summed):
		return in.sql(tr.draft, each), each
	}
	return "", nil
}

// isPerUnit settles whether a bare "cost" is that of one unit or of the row, by which of the two keeps
// the steadier proportion to what the row sold for.
func (in *inference) isPerUnit(cost *column, tr *trade) bool {
	if tr.money.owner != tr.draft || tr.first(func(c *column) bool { return isMeasure(c) && c.Doubt != nil }) != nil {
		return tr.money.Averaged
	}
	quantity, worth := tr.quantity.quoted(), tr.money.quoted()+"::DOUBLE"
	if tr.money.Averaged {
		worth += " * " + quantity
	}
	ratio := fmt.Sprintf("ln(nullif(abs(%s / nullif(%s, 0)), 0)", cost.quoted(), worth)
	asTotal, asEach := ratio+")", ratio+" * nullif(abs("+quantity+"), 0))"
	n := in.numbers(firstRows(tr.Table), "var_pop("+asTotal+")", "var_pop("+asEach+")", "avg("+asEach+")")
	if math.Abs(n[0]-n[1]) < 1e-9 {
		// Quantities do not vary. It is per unit unless that would mean selling at a loss.
		return n[2] <= 0
	}
	return n[1] < n[0]
}

// reversals names the column whose negative values are returns, if there are any.
func (tr *trade) reversals() string {
	for _, c := range []*column{tr.quantity, tr.money} {
		if c != nil && c.owner == tr.draft && c.Role == catalog.Measure && c.Stats.Min < 0 {
			return c.Name
		}
	}
	return ""
}
