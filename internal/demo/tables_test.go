package demo

import "testing"

// pricedLines gives each sold line the price that applied to it, by the price list's own rule.
const pricedLines = `WITH priced AS (
	SELECT l.*, c.sales_rep, p.unit_price AS applied
	FROM fact_order_lines l JOIN dim_customers c USING (customer_id)
	JOIN dim_prices p ON p.item_id = l.item_id AND year(p.valid_from) = year(l.order_date) AND p.min_quantity <= l.quantity
	WHERE l.order_date BETWEEN p.valid_from AND coalesce(p.valid_to, l.order_date)
		AND coalesce(p.customer_id, c.customer_id) = c.customer_id AND coalesce(p.price_tier, c.price_tier) = c.price_tier
	QUALIFY row_number() OVER (PARTITION BY order_id, line_no ORDER BY p.customer_id IS NULL, p.price_tier IS NULL, p.min_quantity DESC) = 1
) `

func checkConsistency(t *testing.T, d opened) {
	for claim, exceptions := range map[string]string{
		"a line is quantity times price": `FROM fact_order_lines WHERE extended_price <> quantity * unit_price`,
		"a line repeats its order": `FROM fact_order_lines l JOIN dim_orders o USING (order_id)
			WHERE (l.customer_id, l.order_date) <> (o.customer_id, o.order_date)`,
		"a total is the sum of the lines": `SELECT 1 FROM dim_orders LEFT JOIN fact_order_lines USING (order_id)
			GROUP BY order_id, total_amount HAVING total_amount <> sum(extended_price) OR count(line_no) = 0`,
		"orders ship to their own customer": `FROM dim_orders o JOIN dim_shipping_addresses a USING (ship_to_id) WHERE a.customer_id <> o.customer_id`,
		"what shipped is billed": `SELECT item_id, sum((quantity - quantity_open) * unit_price) FROM fact_order_lines
			WHERE quantity <> quantity_open GROUP BY 1 EXCEPT SELECT item_id, sum(extended_price) FROM fact_ar_invoice_lines GROUP BY 1`,
		"an invoice is the sum of its lines": `SELECT invoice_id, amount FROM fact_ar_invoices
			EXCEPT SELECT invoice_id, sum(extended_price) FROM fact_ar_invoice_lines GROUP BY 1`,
		"invoices are open and not ahead": `FROM fact_ar_invoices WHERE balance = 0 OR abs(balance) > abs(amount) OR invoice_date > '2026-03-10'`,
		"the buckets add up":              `FROM fact_ar_aging WHERE total_open <> not_due + days_1_30 + days_31_60 + days_61_90 + days_over_90`,
		"the latest aging is the open invoices": `SELECT customer_id, sum(balance), sum(if(due_date < '2026-03-10', balance, 0)) FROM fact_ar_invoices GROUP BY 1
			EXCEPT SELECT customer_id, total_open, total_open - not_due FROM fact_ar_aging WHERE as_of = '2026-03-10'`,
		"history is the lines": `SELECT customer_id, item_id, min(order_date), max(order_date), last(unit_price ORDER BY order_date, order_id),
			count(DISTINCT order_id), sum(quantity) FROM fact_order_lines WHERE quantity > 0 GROUP BY 1, 2 EXCEPT FROM fact_customer_item_history`,
		"open lines are allocated": `SELECT item_id, sum(quantity_open) FROM fact_order_lines GROUP BY 1
			EXCEPT SELECT item_id, sum(qty_allocated) FROM dim_inventory GROUP BY 1`,
		"every sale has a price and is not above it": pricedLines + `SELECT order_id, line_no FROM fact_order_lines WHERE quantity > 0
			EXCEPT SELECT order_id, line_no FROM priced WHERE unit_price <= applied`,
		"names are unique": `SELECT name FROM dim_customers GROUP BY 1 HAVING count(*) > 1
			UNION ALL SELECT description FROM dim_products GROUP BY 1 HAVING count(*) > 1`,
	} {
		if n := value[int](t, d, "SELECT count(*) FROM ("+exceptions+")"); n != 0 {
			t.Errorf("%s: %d exceptions", claim, n)
		}
	}
}

func checkLifelike(t *testing.T, d opened) {
	ratio := func(a, b string) string {
		return "SELECT sum(extended_price) FILTER (" + a + ") / sum(extended_price) FILTER (" + b + ") FROM fact_order_lines"
	}
	for _, c := range []struct {
		figure, query string
		low, high     float64
	}{
		{"lines", `SELECT count(*) FROM fact_order_lines`, DefaultLines, DefaultLines},
		{"days covered", `SELECT max(order_date) - min(order_date) FROM dim_orders`, 1096, 1096},
		{"days since the last order", `SELECT DATE '2026-03-10' - max(order_date) FROM dim_orders`, 0, 0},
		{"growth", ratio("year(order_date) = 2025", "year(order_date) = 2024"), 1.04, 1.16},
		{"June against December", ratio("month(order_date) = 6", "month(order_date) = 12"), 1.2, 1.8},
		{"weekend share", ratio("isodow(order_date) > 5", "true"), 0.01, 0.05},
		{"share of the top tenth", ratio("customer_id IN (SELECT customer_id FROM fact_order_lines GROUP BY 1 ORDER BY sum(extended_price) DESC LIMIT 60)", "true"), 0.45, 0.75},
		{"margin", `SELECT 1 - sum(quantity * unit_cost) / sum(extended_price) FROM fact_order_lines`, 0.2, 0.35},
		{"credits", `SELECT count(*) FROM fact_order_lines WHERE quantity < 0`, 50, 500},
		{"open lines", `SELECT count(*) FROM fact_order_lines WHERE quantity_open > 0`, 100, 1500},
		{"orders with no total", `SELECT avg((total_amount IS NULL)::INT) FROM dim_orders`, 0.2, 0.4},
		{"unknown limits", `SELECT count(*) FROM dim_customers WHERE credit_limit IS NULL`, 10, 80},
		{"holds", `SELECT count(*) FROM dim_customers WHERE credit_hold`, 1, 30},
		{"customers with no order", `SELECT count(*) FROM dim_customers ANTI JOIN dim_orders USING (customer_id)`, 5, 30},
		{"aging dates", `SELECT count(DISTINCT as_of) FROM fact_ar_aging`, 13, 13},
	} {
		if got := value[float64](t, d, c.query); got < c.low || got > c.high {
			t.Errorf("%s: got %v, want %v to %v", c.figure, got, c.low, c.high)
		}
	}
}
