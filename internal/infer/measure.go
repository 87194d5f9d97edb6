package infer

import (
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/table"
)

// describeMeasures gives each measure its unit, and says how it adds up.
func (t *draft) describeMeasures() {
	for _, c := range t.where(isMeasure) {
		c.tellAmountFromQuantity()
	}
	quantity := t.measure(hints().Quantity)
	for _, c := range t.where(isMeasure) {
		if c.Unit == "" {
			c.Unit = c.unit()
		}
		c.Averaged = c.Averaged || c.isAveraged()
		if c.Averaged && c.Unit.IsMoney() && quantity != nil && c.WeightedBy == "" {
			c.WeightedBy = quantity.Name
		}
	}
}

// tellAmountFromQuantity settles a word that means both, as "jumlah" does: it is an amount of something that is money,
// or alone when every value is large. A "nilai" of up to 100 is a score.
func (c *column) tellAmountFromQuantity() {
	const large, fullMarks = 1000, 100
	if c.says.head() == "value" && mayMean(c.Name, "score") && c.Stats.Max <= fullMarks {
		c.says = append(slices.Clone(c.says[:len(c.says)-1]), "score")
	}
	if c.says.head() != "quantity" || !mayMean(c.Name, "amount") {
		return
	}
	isQuantity := func(other *column) bool { return other != c && isMeasure(other) && other.says.head() == "quantity" }
	if of := c.says[:len(c.says)-1]; len(of) == 0 && c.Stats.Min >= large || c.holdsRoundSums() ||
		c.Stats.Max >= large && (of.has(slices.Concat(hints().Money, hints().Billed)) || len(of) == 0 && c.owner.first(isQuantity) != nil) {
		c.says = append(slices.Clone(of), "amount")
	}
}

func isMeasure(c *column) bool { return c.Role == catalog.Measure }

func (c *column) unit() table.Unit {
	h := hints()
	for _, word := range c.full {
		if slices.Contains(h.Currency, word) {
			return table.Unit(strings.ToUpper(word))
		}
	}
	if at := strings.IndexAny(c.Name, "£€$"); at >= 0 {
		return table.Unit([]rune(c.Name[at:])[:1])
	}
	if unit := c.proportion(); unit != "" {
		return unit
	}
	if duration := c.duration(); duration != "" {
		return table.Unit(duration)
	}
	unit := h.Unit[c.full.head()]
	if unit == "" && isIndonesian(c.Name) {
		unit = h.Unit[c.full[0]] // its words were reversed
	}
	if unit != "" && !c.full.has(phrases{"per"}) && !c.says.ends(phrases{"price", "cost", "rate"}) {
		return table.Unit(unit)
	}
	if c.isNamedAsMoney() || c.full.has(phrases{"rp"}) || c.holdsRoundSums() && !c.says.has(h.Count) || c.owner.noun.has(h.MoneyTable) && !c.says.has(h.Count) && !c.says.has(h.Averaged) {
		return table.Money
	}
	return ""
}

// holdsRoundSums reports whether the values are large and round, as rupiah are, beside other money or under an Indonesian name.
func (c *column) holdsRoundSums() bool {
	const large = 20_000
	isRound := func(s string) bool { return s == "0" || strings.HasSuffix(s, "00") }
	return c.whole && c.Stats.Max >= large && c.mostly(isRound) && (isIndonesian(c.Name) ||
		c.owner.first(func(other *column) bool { return isMeasure(other) && other.isNamedAsMoney() }) != nil)
}

func (c *column) isNamedAsMoney() bool {
	h := hints()
	n := c.says
	if per := slices.Index(n, "per"); per > 0 {
		n = n[:per]
	}
	// "Total" and "value" are money alone, but not in "total visits".
	vague := phrases{"total", "net", "gross", "value"}
	switch {
	case n.has(phrases{"life balance"}),
		n.has(h.Count) && !n.without(vague).has(phrases{"price", "cost", "amount", "pay", "payment", "fee"}) && n.head() != "value":
		return false
	case n.ends(h.Money):
		return true
	}
	// Away from the head, as in "amount outstanding" and "payment installments", a word says less.
	sure := n.has(phrases{"amount", "price", "revenue", "salary", "fee"})
	return (sure || n.without(vague).has(h.Money) && !c.whole) && !n.ends(h.Averaged) && !n.ends(h.Thing)
}

// proportion tells a fraction from a percentage, and both from an amount.
func (c *column) proportion() table.Unit {
	// A discount of up to 100 is taken for a percentage when it comes in a few steps.
	const fewSteps = 25
	h := hints()
	small := c.filled > 0 && c.Type.IsNumeric() && c.Stats.Min >= -1 && c.Stats.Max <= 1
	switch {
	case c.says.has(h.Percent) && small && !c.whole:
		return table.Fraction
	case c.says.has(h.Percent):
		return table.Percent
	case !c.says.ends(h.Ratio) && !c.says.is(h.Discount) || c.says.has(phrases{"exchange", "fx", "total"}):
		return ""
	case small && (!c.whole || c.says.has(h.Discount)), c.says.head() == "margin" && !c.whole && c.Stats.Max <= 1:
		return table.Fraction
	case c.Stats.Max > 100 || c.Doubt != nil:
		return ""
	case c.says.head() == "discount" && c.Stats.Distinct <= fewSteps && c.Stats.Min >= 0:
		return table.Percent
	case c.says.head() == "probability", c.says.head() == "rate" && (c.says[:len(c.says)-1].has(h.Ratio) || c.says.has(phrases{"interest"})):
		return table.Percent
	}
	return ""
}

func (c *column) isAveraged() bool {
	h := hints()
	switch {
	case c.Unit == table.Fraction, c.Unit == table.Percent, c.Unit == "years", c.says.has(phrases{"average", "mean", "median", "per"}):
		return true
	case c.says.has(h.Summed) && !c.says.ends(phrases{"rate", "score", "rating", "unit price", "unit cost"}):
		return false
	case c.duration() != "":
		// The days in a table of absences add up, as absent days do anywhere.
		return !c.isTimeSpent() && !mayMean(c.Name, h.Summed...) && (len(c.says) > 1 || !c.owner.noun.ends(h.Summed))
	case c.says.ends(phrases{"cost"}) && c.owner.noun.ends(h.Product) && !c.owner.noun.has(h.Document):
		return true
	case c.says.without(h.Plain).is(h.Stock):
		return false
	case c.says.is(phrases{"distance"}):
		// What was travelled adds up, and how far away something lies does not.
		return c.owner.first(func(other *column) bool { return other.Role == catalog.Time }) == nil
	}
	return c.says.has(h.Averaged) && (c.says.ends(h.Averaged) || !c.says.ends(h.Money) && !c.says.ends(h.Count) || c.says.has(phrases{"min", "max", "price"}))
}

// measure returns the measure whose whole name comes earliest in the list, plain words aside, or nil.
func (t *draft) measure(list phrases) *column {
	return t.best(func(c *column) int {
		i := slices.Index(list, c.says.without(hints().Plain).String())
		if i < 0 || !isMeasure(c) || c.filled == 0 && t.Rows > 0 || len(c.says) == 0 {
			return 0
		}
		return len(list) - i
	})
}
