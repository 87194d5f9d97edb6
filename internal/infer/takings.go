package infer

import "slices"

// factorsOf returns the quantity and the price whose product a total is, whatever they are called, or nils.
func (in *inference) factorsOf(total *column) (quantity, price *column) {
	const mostTried = 4
	t := total.owner
	sound := func(c *column) bool { return isMeasure(c) && c.Doubt == nil && c.Stats.Distinct > 1 }
	prices := t.where(func(c *column) bool {
		return sound(c) && c.Averaged && c.Unit.IsMoney() && c.says.has(phrases{"price"})
	})
	counts := t.where(func(c *column) bool { return sound(c) && !c.Averaged && !c.Unit.IsMoney() && c.duration() == "" })
	if len(prices) != 1 || !sound(total) || !total.Unit.IsMoney() || total.Averaged {
		return nil, nil
	}
	for _, count := range counts[:min(len(counts), mostTried)] {
		if in.isLineTotal(total, count, prices[0]) {
			return count, prices[0]
		}
	}
	return nil, nil
}

// takingsOf returns what those who are served were charged, or paid. It stands for sales where no table is about selling.
func (in *inference) takingsOf(t *draft) *trade {
	h := hints()
	money := t.measure(h.Takings)
	if money == nil {
		// The hire charge, in a table of hires, or a haulage charge that every row has and no other amount comes up to.
		money = t.first(func(c *column) bool {
			if !isMeasure(c) || len(c.says) != 2 {
				return false
			}
			isOwn := c.says[0] == t.noun.head() && c.says[1:].is(phrases{"charge", "fee", "value"})
			isCharge := c.says[1] == "charge" && !c.says.has(h.Extra) && !t.about().has(phrases{"subscription"})
			isLarger := func(o *column) bool { return isMeasure(o) && o.Unit.IsMoney() && o.Stats.Max > c.Stats.Max }
			return isOwn || isCharge && c.Stats.Min > 0 && c.Stats.Nulls == 0 && t.first(isLarger) == nil
		})
	}
	if cost := t.measure(phrases{"cost"}); money == nil && cost != nil && mayMean(cost.Name, "fee") && !t.mentions(h.Supplier) {
		money = cost
	}
	if money == nil || !money.Unit.IsMoney() || money.Averaged || t.Snapshot != "" || t.isBuying() ||
		t.about().has(slices.Concat(h.NotTakings, h.Books)) || t.about().ends(h.Served) ||
		t.about().has(h.NotSelling) && !mayMean(t.Name, "fee") {
		return nil
	}
	// A fee or a freight charge beside a larger amount is only a part of what was charged.
	if t.first(func(c *column) bool {
		return isMeasure(c) && c.Unit.IsMoney() && !c.Averaged && c.Stats.Max > 4*money.Stats.Max
	}) != nil {
		return nil
	}
	dated, served := false, t.about().ends(h.Visit)
	for _, near := range in.withParents(t, 2) {
		dated = dated || near.Time != "" && !near.about().ends(h.Served)
		served = served || near.mentions(h.Served) || near.about().ends(h.Served)
		if near.about().has(h.NotTakings) && !near.about().ends(h.Served) {
			return nil
		}
	}
	if !dated || !served {
		return nil
	}
	return &trade{draft: t, worth: in.sql(t, money), money: money, quantity: t.measure(h.Quantity)}
}

// wholeBillOf returns the total of the bills that some lines belong to, when these also charge for work. Otherwise it is nil.
func (in *inference) wholeBillOf(lines *trade) *trade {
	h := hints()
	for _, bill := range in.withParents(lines.draft, 1)[1:] {
		total := bill.amount()
		if total == nil || bill.Time == "" || !total.says.has(phrases{"total"}) {
			continue
		}
		if bill.first(func(c *column) bool {
			return isMeasure(c) && c != total && c.Unit.IsMoney() && !c.Averaged && c.says.has(h.Service) && !c.says.has(h.Extra)
		}) != nil {
			return &trade{draft: bill, worth: in.sql(bill, total), money: total}
		}
	}
	return nil
}

// spendOf returns the amount of a table of expenses, or nil.
func (in *inference) spendOf(t *draft) *trade {
	money := t.amount()
	if money == nil || !t.noun.has(hints().Outlay) || t.noun.has(hints().Served) || t.Time == "" || t.Snapshot != "" || t.measure(hints().Cost) != nil {
		return nil
	}
	return &trade{draft: t, worth: in.sql(t, money), money: money}
}

// withParents returns the table and those that it refers to, at most some links away.
func (in *inference) withParents(t *draft, links int) []*draft {
	all := []*draft{t}
	for _, l := range in.catalog.Links {
		if l.From == t.Name && l.To != t.Name && links > 0 {
			all = append(all, in.withParents(in.table(l.To), links-1)...)
		}
	}
	return all
}

// settlesBills reports whether the rows are money that came in against invoices, and so no sales of their own.
func (t *draft) settlesBills() bool {
	isBill := func(c *column) bool { return c.parent != nil && c.parent != t && c.parent.noun.ends(hints().Document) }
	return t.about().ends(phrases{"receipt", "payment"}) && t.first(isBill) != nil
}
