package query

import (
	"cmp"
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/table"
)

// currenciesIn returns the columns that hold the currencies of the amounts that a value reads.
func (s *schema) currenciesIn(v Value) []Field {
	var currencies []Field
	for _, f := range s.fieldsIn(v) {
		if amount := s.column(&f); amount.CurrencyColumn != "" {
			currencies = appendNew(currencies, s.currencyOf(f, amount))
		}
	}
	return currencies
}

func (s *schema) currencyOf(f Field, amount *catalog.Column) Field {
	holder := s.table(cmp.Or(amount.CurrencyTable, f.Table))
	path, ok := s.cat.PathToOne(f.Table, holder.Name)
	if !ok {
		panic(unanswerable("Correct its currency_table, or the links, in the catalog.",
			"The currency of %s is in %s, and no single link leads there.", f, holder.Name))
	}
	if len(f.Via) > 0 {
		f.Via = slices.Concat(f.Via, mapped(path, func(h catalog.Hop) string { return h.Link.Name }))
	}
	return Field{Table: holder.Name, Column: columnOf(holder, amount.CurrencyColumn).Name, Via: f.Via}
}

func (s *schema) currenciesOf(m Measure) []Field {
	if m.isDerived() || m.Agg == Count || m.Agg == CountDistinct {
		return nil
	}
	currencies := s.currenciesIn(s.sourceOf(m))
	if m.With != nil {
		currencies = append(currencies, s.currenciesIn(*m.With)...)
	}
	return currencies
}

// pinned returns the one value to which filters hold a field.
func pinned(f Field, filters ...[]Filter) (string, bool) {
	for _, x := range flattened(slices.Concat(filters...)) {
		if x.Op == Is && !x.Not && len(x.Values) == 1 && same(x.Field, &f) {
			return operandText(x.Values[0]), true
		}
	}
	return "", false
}

// isPinned reports whether both sides of a comparison hold a field to one value.
func (q *Query) isPinned(f Field, own []Filter) bool {
	_, ok := pinned(f, q.Filters, own)
	if ok && q.Compare != nil && len(q.Compare.Against) > 0 {
		_, ok = pinned(f, replaced(slices.Concat(q.Filters, own), q.Compare.Against), q.Compare.Against)
	}
	return ok
}

// mixedCurrencies returns the currency columns that the query must keep apart.
func (s *schema) mixedCurrencies(q *Query) []Field {
	var mixed []Field
	add := func(currencies []Field, own []Filter) {
		for _, f := range currencies {
			if !q.isPinned(f, own) {
				mixed = appendNew(mixed, f)
			}
		}
	}
	for _, m := range q.Measures {
		add(s.currenciesOf(m), m.Filters)
	}
	for _, d := range q.Dimensions {
		add(s.currenciesIn(d.Value), nil)
	}
	return mixed
}

func (q *Query) dimensionOn(f Field) int {
	return slices.IndexFunc(q.Dimensions, func(d Dimension) bool { return same(d.Field, &f) })
}

// addCurrencies groups amounts by their currency, so that unlike ones are never added.
func (s *schema) addCurrencies(q *Query) {
	mixed := s.mixedCurrencies(q)
	for _, f := range mixed {
		if first := mixed[0].Table; !s.reachesOne(first, f.Table) && !s.reachesOne(f.Table, first) {
			panic(unanswerable("Ask about each table on its own.", "The amounts in %s and in %s each have their own currencies.", first, f.Table))
		}
		if q.dimensionOn(f) < 0 {
			q.Dimensions = append(q.Dimensions, Dimension{Value: Value{Field: &f}})
		}
	}
}

// separateCurrencies makes shares, running totals, ranks and limits of amounts work within each currency.
func (s *schema) separateCurrencies(q *Query) {
	for _, f := range s.mixedCurrencies(q) {
		currency := q.Dimensions[q.dimensionOn(f)].Name
		for i, m := range q.Measures {
			if m.isWindow() && slices.Contains(s.currenciesAt(q, m.Of), currency) {
				q.Measures[i].Per = appendNew(m.Per, currency)
			}
		}
		if q.Limit > 0 && len(q.Order) > 0 && slices.Contains(s.currenciesAt(q, q.Order[0].By), currency) {
			q.LimitPer = appendNew(q.LimitPer, currency)
		}
	}
}

// currenciesAt names the dimensions that hold the currencies behind a result column.
func (s *schema) currenciesAt(q *Query, column string) []string {
	var found []string
	add := func(currencies []Field) {
		for _, f := range currencies {
			if i := q.dimensionOn(f); i >= 0 {
				found = appendNew(found, q.Dimensions[i].Name)
			}
		}
	}
	for _, d := range q.Dimensions {
		if d.Name == column {
			add(s.currenciesIn(d.Value))
		}
	}
	// Measures read only earlier ones, so one pass from the end finds all that the column rests on.
	wanted := names{strings.ToLower(column): true}
	for _, m := range slices.Backward(q.Measures) {
		if slices.ContainsFunc(q.columnsFor(m.Name, true), wanted.has) {
			add(s.currenciesOf(m))
			for _, input := range s.inputsOf(m) {
				wanted[strings.ToLower(input)] = true
			}
		}
	}
	return found
}

// pinnedUnit gives an amount the currency to which it is filtered.
func (s *schema) pinnedUnit(q *Query, m Measure, unit table.Unit) table.Unit {
	if currencies := s.currenciesOf(m); len(currencies) == 1 && unit == table.Money && q.Compare == nil {
		if currency, ok := pinned(currencies[0], q.Filters, m.Filters); ok {
			return table.Unit(currency)
		}
	}
	return unit
}
