package infer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"assay/internal/table"
	"assay/internal/words"
)

// assignCurrencies gives each amount its currency: from a column of its own table, or else of the nearest
// table that its rows belong to, as lines belong to an order and payments to an account.
func (in *inference) assignCurrencies() {
	for _, t := range in.tables {
		amounts := t.where((*column).lacksCurrency)
		if len(amounts) == 0 {
			continue
		}
		switch holder := in.currencyHolder(t); {
		case holder == nil:
		case holder != t && !holder.setsCurrencyOf(t):
			t.warnOfCurrencies(holder)
		default:
			for _, c := range amounts {
				in.assignCurrency(c, holder)
			}
		}
	}
}

// lacksCurrency is also true of a sign that came from the cells, since a sheet is often formatted with
// one sign whatever its currency column says.
func (c *column) lacksCurrency() bool {
	if !isMeasure(c) || c.CurrencyColumn != "" || c.full.has(hints().Currency) {
		return false
	}
	// Beside a currency, decimals under a name in some other language are taken for an amount.
	return c.Unit.IsMoney() || c.Unit == "" && !c.whole && !c.Averaged && c.hasStrangeName() && c.owner.first((*column).isCurrency) != nil
}

// hasStrangeName reports whether nothing is known about any word of the name.
func (c *column) hasStrangeName() bool {
	h := hints()
	return !slices.ContainsFunc(c.says, words.IsKnown) &&
		!c.says.has(slices.Concat(h.Thing, h.Category, h.Code, h.Money, h.Count, h.Averaged, h.ID, h.WeakID))
}

func (c *column) isCurrency() bool {
	isCurrencyCode := func(text string) bool { return slices.Contains(hints().Currency, strings.ToLower(text)) }
	// Many systems name only a foreign currency, and a live table may get its first at any time.
	return !isMeasure(c) && (c.filled > 0 || c.owner.Live) && (c.subject.head() == "currency" || c.mostly(isCurrencyCode))
}

// currencyHolder prefers the table itself, then an order or invoice, then whichever is nearest.
func (in *inference) currencyHolder(t *draft) *draft {
	distance := map[*draft]int{}
	var holders []*draft
	for _, other := range in.tables {
		if other.first((*column).isCurrency) == nil {
			continue
		}
		if path, ok := in.catalog.PathToOne(t.Name, other.Name); ok {
			holders, distance[other] = append(holders, other), len(path)
			if other != t && !other.about().has(hints().Document) {
				distance[other] += len(in.tables)
			}
			if other.first(func(c *column) bool { return c.filled > 0 && c.isCurrency() }) == nil {
				distance[other] += 2 * len(in.tables)
			}
		}
	}
	if len(holders) == 0 {
		return nil
	}
	return slices.MinFunc(holders, func(a, b *draft) int { return cmp.Compare(distance[a], distance[b]) })
}

func (in *inference) assignCurrency(c *column, holder *draft) {
	currency := holder.best(c.currencyScore)
	switch {
	case currency == nil:
	case holder.Live || currency.Stats.Distinct > 1 || in.hasUnmarkedAmounts(c, currency):
		c.Unit, c.CurrencyColumn = table.Money, currency.Name
		if holder != c.owner {
			c.CurrencyTable = holder.Name
		}
	case c.Unit != "" && c.Unit != table.Money:
	case currency.mostly(func(code string) bool { return table.Unit(code).IsMoney() }):
		c.Unit = table.Unit(currency.samples[0])
	}
}

// hasUnmarkedAmounts reports whether some amounts have no currency. Many systems name only a foreign one.
func (in *inference) hasUnmarkedAmounts(amount, currency *column) bool {
	if currency.Stats.Nulls == 0 || amount.owner != currency.owner {
		return currency.Stats.Nulls > 0
	}
	return in.numbers(amount.owner.quoted(), fmt.Sprintf("count(*) FILTER (%s IS NULL AND TRY_CAST(%s AS DOUBLE) <> 0)", currency.quoted(), amount.quoted()))[0] > 0
}

// currencyScore prefers the currency column that is named most like the amount. A foreign currency with
// an amount of its own says nothing of the others, which were converted.
func (c *column) currencyScore(currency *column) int {
	if !currency.isCurrency() {
		return 0
	}
	qualifiers := currency.subject.without(phrases{"currency"})
	isIn := func(amount *column) bool { return isMeasure(amount) && amount.says.has(phrases(qualifiers)) }
	switch {
	case isIn(c):
		return 4
	case qualifiers.is(hints().Foreign) && c.owner.first(isIn) != nil:
		return 0
	case currency.filled == 0:
		return 1
	}
	return 3 - min(len(qualifiers), 1)
}

// setsCurrencyOf is true of an order or an account, but not of a country, or of the supplier of what was sold.
func (t *draft) setsCurrencyOf(other *draft) bool {
	h := hints()
	if t.about().has(h.Supplier) {
		return other.isBuying() || other.noun.has(h.Spending)
	}
	return t.about().has(h.Document) || t.about().ends(h.Pricing) || other.noun.has(phrases{t.noun.head()})
}

// warnOfCurrencies covers a currency that the amounts may or may not be in.
func (t *draft) warnOfCurrencies(holder *draft) {
	if currency := holder.first(func(c *column) bool { return c.isCurrency() && c.Stats.Distinct > 1 }); currency != nil {
		t.Warnings = append(t.Warnings, fmt.Sprintf("The amounts in %s are taken to be in one currency. If each is in that of %s.%s, "+
			"a total mixes them: set currency_table and currency_column in the catalog.", t.Name, holder.Name, currency.Name))
	}
}

// isInCurrencyOf reports whether one amount can be taken from another, row by row.
func (c *column) isInCurrencyOf(other *column) bool {
	if c.CurrencyColumn == "" && other.CurrencyColumn == "" {
		isCode := func(u table.Unit) bool { return slices.Contains(hints().Currency, strings.ToLower(string(u))) }
		return c.Unit == other.Unit || !isCode(c.Unit) || !isCode(other.Unit)
	}
	if c.owner == other.owner && !c.full.has(hints().Currency) && !other.full.has(hints().Currency) {
		return true
	}
	return c.CurrencyColumn == other.CurrencyColumn && cmp.Or(c.CurrencyTable, c.owner.Name) == cmp.Or(other.CurrencyTable, other.owner.Name)
}
