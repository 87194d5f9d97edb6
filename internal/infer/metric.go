package infer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/table"
	"assay/internal/words"
)

// findMetrics adds the obvious metrics, under the names that planners know.
func (in *inference) findMetrics() {
	h := hints()
	var sales, takings, purchases, spend, stock, profit, owed contest
	for _, t := range in.tables {
		if tr := in.tradeOf(t, h.Price); tr != nil {
			sales.enter(tr.salesRank(), in.salesMetrics, tr)
		}
		if tr := in.takingsOf(t); tr != nil {
			takings.enter(1+rankOf(!t.about().has(phrases{"payment", "receipt"}))+rankOf(t.noun.ends(h.Line)), in.takingsMetrics, tr)
		}
		if tr := in.spendOf(t); tr != nil {
			spend.enter(1, spendMetrics, tr)
		}
		if t.isBuying() && t.Snapshot == "" && (t.document() != nil || t.about().has(h.Document)) {
			if tr := in.tradeOf(t, h.UnitCost, h.Price); tr != nil {
				purchases.enter(1+rankOf(!tr.plain), purchaseMetrics, tr)
			}
		}
		if tr := in.stockOf(t); tr != nil {
			stock.enter(1+rankOf(t.noun.has(h.Storing)), stockMetrics, tr)
		}
		if c := t.measure(h.Profit); c != nil && c.Unit.IsMoney() && !t.noun.has(h.NotSelling) {
			profit.enter(1, profitMetrics, &trade{draft: t, worth: in.sql(t, c), money: c})
		}
		if tr := in.owedOf(t); tr != nil {
			owed.enter(1, owedMetrics, tr)
		}
	}
	if len(sales.winners) == 1 {
		if whole := in.wholeBillOf(sales.winners[0]); whole != nil {
			in.addMetrics(contest{1, []*trade{whole}, in.takingsMetrics})
			sales.metrics = in.unitMetrics
		}
	}
	if sales.rank == 0 && len(takings.winners) == 1 {
		sales = takings
	}
	if sales.rank > 0 && slices.ContainsFunc(spend.winners, func(tr *trade) bool { return tr.draft == sales.winners[0].draft }) {
		sales = contest{}
	}
	for _, c := range []contest{sales, purchases, spend, stock, profit, owed} {
		in.addMetrics(c)
	}
}

func rankOf(merit bool) int {
	if merit {
		return 1
	}
	return 0
}

// contest keeps the tables that have the best claim to a family of metrics.
type contest struct {
	rank    int
	winners []*trade
	metrics func(*trade) []catalog.Metric
}

func (c *contest) enter(rank int, metrics func(*trade) []catalog.Metric, tr *trade) {
	switch {
	case rank > c.rank:
		*c = contest{rank, []*trade{tr}, metrics}
	case rank == c.rank && rank > 0:
		c.winners = append(c.winners, tr)
	}
}

// addMetrics qualifies the names when tables tie, so that the user is asked which one is meant.
func (in *inference) addMetrics(c contest) {
	earlier := slices.Clone(in.catalog.Metrics)
	for _, tr := range c.winners {
		for _, m := range c.metrics(tr) {
			if slices.ContainsFunc(earlier, func(e catalog.Metric) bool { return e.Name == m.Name || slices.Contains(e.Synonyms, m.Name) }) {
				continue
			}
			m.Table, m.Inferred = tr.Name, true
			if len(c.winners) > 1 {
				qualified := strings.TrimSuffix(words.Plain(tr.Name), " "+m.Name) + " " + m.Name
				m.Name, m.Synonyms = firstFree(qualified, " ", func(n string) bool { return in.catalog.Metric(n) != nil }), []string{m.Name}
			}
			in.catalog.Metrics = append(in.catalog.Metrics, m)
		}
	}
}

func sum(expression string) string { return "sum(" + expression + ")" }

func (tr *trade) unit() table.Unit { return cmp.Or(tr.money.Unit, table.Money) }

func (in *inference) salesMetrics(tr *trade) []catalog.Metric {
	in.shareOutDiscount(tr)
	sales := sum(tr.worth)
	metrics := []catalog.Metric{{Name: "sales", Expression: sales, Unit: tr.unit(), Description: tr.note, Reversals: tr.reversals()}}
	// Rings that are priced by the gram are not counted in grams.
	if tr.quantity != nil && (tr.quantity.Unit == "" || tr.quantity.says.has(hints().Count)) {
		units := catalog.Metric{Name: "units", Expression: sum(in.sql(tr.draft, tr.quantity))}
		if tr.quantity.Stats.Min < 0 {
			units.Reversals = tr.quantity.Name
		}
		metrics = append(metrics, units)
	} else if tr.single && in.catalog.Entity("unit") == nil {
		metrics = append(metrics, catalog.Metric{Name: "units", Expression: "count(*)"})
	}
	if orders := in.orderCount(tr.draft); orders != "" {
		metrics = append(metrics, catalog.Metric{Name: "average order value", Expression: sales + " / " + orders, Unit: tr.unit(), Averaged: true, Reversals: tr.reversals()})
	}
	for _, m := range in.earningMetrics(tr) {
		m.Reversals = tr.reversals()
		metrics = append(metrics, m)
	}
	return metrics
}

func (in *inference) unitMetrics(tr *trade) []catalog.Metric {
	return slices.DeleteFunc(in.salesMetrics(tr), func(m catalog.Metric) bool { return m.Name != "units" })
}

// takingsMetrics leave out profit, since the costs beside a fee are seldom all of them.
func (in *inference) takingsMetrics(tr *trade) []catalog.Metric {
	return slices.DeleteFunc(in.salesMetrics(tr), func(m catalog.Metric) bool { return m.Name != "sales" && m.Name != "units" })
}

func (in *inference) orderCount(t *draft) string {
	if paper := t.document(); paper != nil && paper.filled > 0 {
		return "count(DISTINCT " + in.sql(t, paper) + ")"
	}
	if name(strings.Fields(t.entity)).ends(hints().Document) && len(t.Key) > 0 {
		return "count(*)"
	}
	return ""
}

// earningMetrics are cost, profit and margin. Profit is never guessed without a real cost in the
// currency of the sales.
func (in *inference) earningMetrics(tr *trade) (metrics []catalog.Metric) {
	cost, costColumn := in.costOf(tr)
	if cost != "" {
		metrics = append(metrics, catalog.Metric{Name: "cost", Expression: sum(cost), Unit: cmp.Or(costColumn.Unit, table.Money)})
	}
	profit, base := catalog.Metric{Name: "profit", Unit: tr.unit()}, sum(tr.worth)
	switch stated := tr.measure(hints().Profit); {
	case stated != nil && stated.Unit.IsMoney():
		profit.Expression = sum(in.sql(tr.draft, stated))
	case cost == "" || !costColumn.isInCurrencyOf(tr.money):
		return metrics
	case costColumn.Stats.Nulls > 0:
		profit.Expression, profit.Description = sum(tr.worth+" - "+cost), "Rows with no cost are left out."
		base = sum(fmt.Sprintf("CASE WHEN %s IS NOT NULL THEN %s END", in.sql(tr.draft, costColumn), tr.worth))
	default:
		profit.Expression = base + " - " + sum(cost)
	}
	earned := profit.Expression
	if strings.HasPrefix(earned, base+" - ") {
		earned = "(" + earned + ")"
	}
	return append(metrics, profit, catalog.Metric{Name: "margin", Expression: earned + " / " + base, Unit: table.Fraction, Averaged: true, Description: profit.Description})
}

func purchaseMetrics(tr *trade) []catalog.Metric {
	return []catalog.Metric{{Name: "purchases", Expression: sum(tr.worth), Unit: tr.unit(), Description: tr.note, Reversals: tr.reversals()}}
}

func spendMetrics(tr *trade) []catalog.Metric {
	return []catalog.Metric{{Name: "spend", Expression: sum(tr.worth), Unit: tr.unit()}}
}

func stockMetrics(tr *trade) []catalog.Metric {
	return []catalog.Metric{{Name: "stock value", Expression: sum(tr.worth), Unit: tr.unit(), Description: tr.note}}
}

func profitMetrics(tr *trade) []catalog.Metric {
	return []catalog.Metric{{Name: "profit", Expression: sum(tr.worth), Unit: tr.unit()}}
}

func owedMetrics(tr *trade) []catalog.Metric {
	return []catalog.Metric{{Name: "outstanding", Expression: sum(tr.worth), Unit: tr.unit()}}
}

// owedOf returns what was billed less what was paid. It is nil unless a table has both and states no balance.
func (in *inference) owedOf(t *draft) *trade {
	h := hints()
	billed, paid := t.measure(h.Billed), t.measure(h.Paid)
	isBalance := func(c *column) bool { return c.says.has(phrases{"balance", "outstanding", "arrears"}) }
	if billed == nil || paid == nil || !billed.Unit.IsMoney() || !paid.Unit.IsMoney() || t.Snapshot != "" || t.first(isBalance) != nil ||
		!billed.says.has(h.Billed) && !t.about().has(phrases{"invoice", "bill"}) {
		return nil
	}
	// Beside a total, the amount due is already what is left.
	if billed.says.has(phrases{"due"}) && (t.measure(slices.DeleteFunc(slices.Clone(h.Billed), func(n string) bool { return strings.HasSuffix(n, "due") })) != nil || billed.Stats.Min <= 0) {
		return nil
	}
	return &trade{draft: t, money: billed, worth: fmt.Sprintf("%s - coalesce(%s, 0)", in.sql(t, billed), in.sql(t, paid))}
}

// stockOf values the goods on hand at cost, or else at their price. It is nil for a table without stock.
func (in *inference) stockOf(t *draft) *trade {
	h := hints()
	stock := t.measure(h.Stock)
	if stock == nil && t.noun.has(h.Storing) && !t.noun.has(h.Movement) && t.document() == nil {
		stock = t.measure(phrases{"quantity", "unit"})
	}
	// Stock that is restated on every line of sales would be counted once for each.
	if stock == nil || stock.Averaged || stock.Unit.IsMoney() || t.document() != nil {
		return nil
	}
	tr := &trade{draft: t, money: in.perUnit(t, h.UnitCost)}
	if tr.money == nil {
		tr.money, tr.note = in.perUnit(t, h.Price), "At selling price, since the data has no cost."
	}
	if tr.money == nil {
		return nil
	}
	tr.worth = in.sql(t, stock) + " * " + in.sql(t, tr.money)
	return tr
}

// sql writes a column as a metric of the home table reads it.
func (in *inference) sql(home *draft, c *column) string {
	if c.owner == home {
		return in.quote(c.Name)
	}
	return in.quote(c.owner.Name) + "." + in.quote(c.Name)
}

func (in *inference) quote(written string) string {
	if in.quoter == nil {
		var err error
		in.quoter, err = in.session.Quoter(in.ctx)
		in.err = cmp.Or(in.err, err)
	}
	return in.quoter(written)
}
