package infer

import (
	"slices"

	"assay/internal/catalog"
	"assay/internal/words"
)

// findLedgers marks the columns of double-entry books where their names and values leave no doubt.
func (in *inference) findLedgers() {
	h := hints()
	for _, t := range in.tables {
		debit, credit := t.measure(phrases{"debit"}), t.measure(phrases{"credit"})
		side, amount := t.first((*column).isSide), t.amount()
		switch {
		case !t.mentions(phrases{"account"}) && !t.noun.has(h.Books):
			continue
		case debit != nil && credit != nil && debit.Stats.Min >= 0 && credit.Stats.Min >= 0:
			debit.Ledger, credit.Ledger = catalog.Debit, catalog.Credit
		case side != nil && amount != nil && amount.Stats.Min >= 0:
			amount.Ledger, side.Ledger, side.Credits = catalog.Posted, catalog.Side, side.valuesLike(h.CreditSide)
		default:
			continue
		}
		t.markAccountType()
		for _, key := range t.where(func(c *column) bool { return c.parent != nil }) {
			key.parent.markAccountType()
		}
	}
	in.catalog.AddLedgerMetrics(in.catalog.LedgerMetrics())
}

// valuesLike returns the values whose last word is in a list.
func (c *column) valuesLike(list phrases) []string {
	return slices.DeleteFunc(slices.Clone(c.samples), func(value string) bool {
		return !readName(value).ends(list) && !name(words.Concepts(value)).is(list)
	})
}

// holdsOnly reports whether every value is in one of two lists, and each list has some.
func (c *column) holdsOnly(these, those phrases) bool {
	a, b := len(c.valuesLike(these)), len(c.valuesLike(those))
	return c.Role == catalog.Category && a > 0 && b > 0 && int64(a+b) == c.Stats.Distinct
}

func (c *column) isSide() bool { return c.holdsOnly(hints().DebitSide, hints().CreditSide) }

func (t *draft) markAccountType() {
	h := hints()
	credits := slices.Concat(h.IncomeTypes, h.CreditTypes)
	if c := t.first(func(c *column) bool { return c.holdsOnly(slices.Concat(h.ExpenseTypes, h.DebitTypes), credits) }); c != nil {
		c.Ledger, c.Credits = catalog.AccountType, c.valuesLike(credits)
		c.Income, c.Expenses = c.valuesLike(h.IncomeTypes), c.valuesLike(h.ExpenseTypes)
	}
}
