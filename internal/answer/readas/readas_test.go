package readas_test

import (
	"regexp"
	"testing"

	"assay/internal/answer/readas"
	"assay/internal/locale"
	"assay/internal/plan/plantest"
)

func TestDescribe(t *testing.T) {
	t.Parallel()
	scope := plantest.Scope(t)
	const count = `measures: [{name: n, agg: count, entity: order}], `
	where := func(filters string) string { return count + "filters: [" + filters + "]" }
	parentheses := regexp.MustCompile(` \([^)]*\)`)
	for text, want := range map[string]string{
		`measures: [{metric: sales}], dimensions: [{entity: customer}], limit: 5, filters: [{field: orders.order_date, period: {relative: {grain: year, offset: -1}}}]`: "Sales (sum of quantity × unit price; returns left in) by customer, order date in 2024, top 5",

		count + `dimensions: [{field: orders.order_date, grain: month}]`: "Number of orders by month (order date)",
		count + `dimensions: [{field: orders.ship_date, grain: week}]`:   "Number of orders by week of ship date",
		count + `dimensions: [{entity: customer}], keep_empty: true`:     "Number of orders by customer (including those with none)",
		count + `dimensions: [{entity: customer}], order: [{by: n}]`:     "Number of orders by customer, sorted by number of orders ascending",
		count + `compare: {back: {count: 2, grain: year}}`:               "Number of orders, compared with 2 years earlier",

		where(`{field: products.country, op: is, values: [Japan], not: true}`):                         "Number of orders, product country is not Japan",
		where(`{field: customers.name, op: is, values: ["Bolt, Inc", Acme]}`):                          `Number of orders, customer name is "Bolt, Inc" or Acme`,
		where(`{field: customers.name, op: contains, values: [me], not: true}`):                        `Number of orders, customer name does not contain "me"`,
		where(`{field: orders.freight, op: between, values: [0.5, 12000]}`):                            "Number of orders, freight between 0.5 and 12000",
		where(`{field: orders.freight, op: gt, values: [5], not: true}`):                               "Number of orders, freight not over 5",
		where(`{field: orders.disputed, op: is, values: [true]}, {field: orders.coupon, op: is_null}`): "Number of orders, disputed, coupon is blank",
		where(`{field: orders.disputed, op: is, values: [true], not: true}`):                           "Number of orders, not disputed",
		where(`{field: orders.order_date, part: day_of_week, op: is, values: [6, 7]}`):                 "Number of orders, day of week (order date) is Saturday or Sunday",
		where(`{field: orders.ship_date, op: gt, other: {field: orders.order_date}}`):                  "Number of orders, ship date after order date",
		where(`{field: orders.ship_date, period: {to: "2024-03-05"}}`):                                 "Number of orders, ship date before 5 March 2024",
		where(`{field: orders.ship_date, period: {from: "2024-03-05", to: "2024-03-08"}}`):             "Number of orders, ship date from 5 to 7 March 2024",
		where(`{has: {entity: customer, table: orders}, not: true}`):                                   "Number of orders, for customers with no orders",
		where(`{open: {opened: orders.order_date, closed: orders.ship_date, at: "2024-03-04"}}`):       "Number of orders, open on 4 March 2024 (from order date until ship date)",

		where(`{any: [{field: orders.coupon, op: not_null}, {all: [{field: orders.freight, op: le, values: [1]}, {field: orders.disputed, op: is, values: [true]}]}]}`): "Number of orders, coupon is not blank or [freight at most 1 and disputed]",

		`measures: [{agg: avg, field: order_lines.unit_price}, {agg: avg, field: order_lines.unit_price, with: {field: order_lines.quantity}}]`: "Average unit price (also weighted by quantity)",

		`measures: [{name: n, agg: count, entity: order, hidden: true}], dimensions: [{entity: customer}], having: [{measure: n, op: gt, values: [2]}]`: "List of customers, number of orders over 2",

		`measures: [{agg: count_distinct, field: products.category}, {agg: percentile, fraction: 0.92, field: orders.freight}]`: "Number of distinct categories and 92nd percentile of freight",
	} {
		q := plantest.Query(t, "{"+text+"}")
		if got := readas.Describe(q, scope, locale.English); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
		if got := readas.Question(q, scope, locale.English); got != parentheses.ReplaceAllString(want, "") {
			t.Errorf("the question for %q is %q", want, got)
		}
	}
}
