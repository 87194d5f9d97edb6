package infer_test

import (
	"fmt"
	"strings"
	"testing"

	"assay/internal/access"
	"assay/internal/query"
)

const ordersInTwoCurrencies = `CREATE TABLE orders AS SELECT i AS order_id, ['EUR', 'USD'][1 + i % 2] AS currency FROM range(4) r(i);
	CREATE TABLE products AS SELECT 1 AS product_id, 1.0 AS unit_cost;
	CREATE TABLE order_lines AS SELECT i % 4 AS order_id, 1 AS product_id, 1 AS quantity, 2.0 + i % 2 AS price FROM range(8) r(i);`

func TestAmountsInSeveralCurrenciesAreNeverAdded(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ setup, measure, want string }{
		"on the order": {ordersInTwoCurrencies, `{"metric": "sales"}`, "[[USD 12] [EUR 8]]"},
		"two links away": {`CREATE TABLE accounts AS SELECT i AS account_id, ['EUR', 'USD'][1 + i] AS ccy FROM range(2) r(i);
			CREATE TABLE invoices AS SELECT i AS invoice_id, i % 2 AS account_id FROM range(4) r(i);
			CREATE TABLE payments AS SELECT i % 4 AS invoice_id, 1.5 + i % 2 AS amount FROM range(8) r(i)`, `{"agg": "sum", "field": "amount"}`, "[[USD 10] [EUR 6]]"},
		"only the foreign one is named": {`CREATE TABLE fees AS FROM (VALUES (5.5, NULL), (2.0, 'EUR')) v(amount, currency)`,
			`{"agg": "sum", "field": "amount"}`, "[[<nil> 5.5] [EUR 2]]"},
		"in another language": {`CREATE TABLE umsatz AS FROM (VALUES (5.5, 'CHF'), (2.0, 'EUR')) v(betrag, waehrung)`,
			`{"agg": "sum", "field": "betrag"}`, "[[CHF 5.5] [EUR 2]]"},
		"converted": {`CREATE TABLE fees AS FROM (VALUES (5.5, 9.0, 'CHF'), (2.0, 3.0, 'EUR')) v(amount, original_amount, original_currency)`,
			`{"agg": "sum", "field": "amount"}`, "[[7.5]]"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := open(t, c.setup)
			q, err := query.Parse([]byte(`{"measures": [` + c.measure + `]}`))
			f.check(err)
			if got := fmt.Sprint(f.run(f.infer(), q).Rows); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}

func TestWhatACurrencyOnTheOrderRulesOut(t *testing.T) {
	t.Parallel()
	c := open(t, ordersInTwoCurrencies).infer()
	if c.Metric("cost") == nil || c.Metric("profit") != nil {
		t.Errorf("a cost in no known currency gives no profit: %+v", c.Metrics)
	}
	for _, hidden := range []access.Column{{Table: "orders", Name: "currency"}, {Table: "order_lines", Name: "order_id"}} {
		a := full
		a.Hidden = []access.Column{hidden}
		if shown := c.For(a); shown.Table("order_lines").Column("price") != nil || shown.Metric("sales") != nil {
			t.Errorf("amounts are shown without %v", hidden)
		}
	}
}

func TestACountrysCurrencyOnlyWarns(t *testing.T) {
	t.Parallel()
	orders := open(t, `CREATE TABLE countries AS SELECT i AS country_id, ['EUR', 'USD'][1 + i] AS currency FROM range(2) r(i);
		CREATE TABLE orders AS SELECT i AS order_id, i % 2 AS country_id, 2.5 AS amount FROM range(4) r(i)`).infer().Table("orders")
	if orders.Column("amount").CurrencyColumn != "" || !strings.Contains(strings.Join(orders.Warnings, ""), "countries.currency") {
		t.Errorf("got %+v", orders)
	}
}

func TestOneSignOnEveryCellYieldsToACurrencyColumn(t *testing.T) {
	t.Parallel()
	f := open(t, `CREATE TABLE fees AS FROM (VALUES (5.5, 'CAD'), (2.0, 'USD')) v(amount, currency)`)
	f.dataset.Declared.Table("fees").Column("amount").Unit = "$"
	if amount := f.infer().Table("fees").Column("amount"); amount.CurrencyColumn != "currency" {
		t.Errorf("got %+v", amount)
	}
}
