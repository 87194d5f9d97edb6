package verified_test

import (
	"slices"
	"strings"
	"testing"

	"assay/internal/catalog"
	"assay/internal/planner/verified"
	"assay/internal/planner/verified/verifiedtest"
	"assay/internal/store/storetest"
	"assay/internal/table"
)

func TestAQuestionLapsesWithWhatItUses(t *testing.T) {
	t.Parallel()
	const (
		typed = "sales by customer in Spain"
		sql   = "takings by order date"
	)
	library := verifiedtest.Library(storetest.SQLite(t)(), "ann")
	p := verified.New(library, verifiedtest.Data(t))
	verifiedtest.Confirm(t, p, typed, "{measures: [{metric: sales}], dimensions: [{entity: customer}], filters: [{field: customers.country, op: is, values: [Spain]}]}")
	verifiedtest.Confirm(t, p, sql, "SELECT order_date, sum(quantity * unit_price) FROM order_lines l JOIN orders o ON l.order_id = o.order_id GROUP BY 1")

	for name, c := range map[string]struct {
		edit       func(c *catalog.Catalog)
		typed, sql string
	}{
		"new data": {edit: func(c *catalog.Catalog) {
			lines := c.Table("order_lines")
			lines.Rows, lines.Column("quantity").Type, lines.Column("quantity").Stats.Max = 99, table.Number, 7.5
			c.Table("customers").Column("country").Role, c.Entity("customer").LabelRepeats = catalog.Label, true
		}},
		"edits elsewhere": {edit: func(c *catalog.Catalog) {
			c.Link("product").FromColumns, c.Metric("sales").Synonyms = []string{"quantity"}, []string{"takings"}
		}},
		"a formula": {func(c *catalog.Catalog) { c.Metric("sales").Expression = "sum(unit_price)" },
			"The metric sales has changed.", "The metric sales has changed."},
		"no metric": {func(c *catalog.Catalog) { c.Metrics = nil }, "metric sales is no longer", "metric sales is no longer"},
		"a link's columns": {func(c *catalog.Catalog) { c.Link("order").FromColumns = []string{"product_id"} },
			"The link order has changed.", "The link order has changed."},
		"another default link": {func(c *catalog.Catalog) {
			c.Links = append(c.Links, catalog.Link{Name: "payer", Default: true,
				From: "orders", FromColumns: []string{"order_id"}, To: "customers", ToColumns: []string{"customer_id"}})
		}, "The link customer is no longer the one", ""},
		"an entity's key": {func(c *catalog.Catalog) { c.Entity("customer").Key = []string{"name"} }, "The entity customer has changed.", ""},
		"a column's type": {func(c *catalog.Catalog) { c.Table("orders").Column("order_date").Type = table.Text }, "", "The column orders.order_date has changed."},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			data := verifiedtest.Data(t)
			c.edit(data.Catalog)
			p := verified.New(library, data)
			listed, err := p.List(t.Context(), verifiedtest.Today)
			must(t, err)
			for question, want := range map[string]string{typed: c.typed, sql: c.sql} {
				q := listed[slices.IndexFunc(listed, func(q verified.Question) bool { return q.Text == question })]
				if !strings.Contains(q.Lapsed, want) || (q.Status() == "lapsed") != (want != "") {
					t.Errorf("%q is %s: %q; want %q", question, q.Status(), q.Lapsed, want)
				}
				if got := describe(t, p, data, asking(question)); (got == "lapsed") != (want != "") || got == "declined" {
					t.Errorf("%q gave %s", question, got)
				}
			}
			examples, err := p.Examples(t.Context(), "sales by customer", verifiedtest.Today, 1)
			must(t, err)
			reworded := describe(t, p, data, asking("sales by customer in France"))
			if lapsed := c.typed != ""; lapsed != (reworded == "declined") || lapsed != (len(examples) == 0) {
				t.Errorf("a rewording gave %s, and the examples are %v", reworded, examples)
			}
		})
	}
}

func TestQuestionsThatDisagreeServeNoRewording(t *testing.T) {
	t.Parallel()
	p := verified.New(verifiedtest.Library(storetest.SQLite(t)(), "ann"), verifiedtest.Data(t))
	const in2023 = `{field: order_date, period: {from: "2023-01-01", to: "2024-01-01"}}`
	verifiedtest.Confirm(t, p, "sales in 2023", "{measures: [{metric: sales}], filters: ["+in2023+"]}")
	verifiedtest.Confirm(t, p, "sales in 2024", `{measures: [{metric: sales}], filters: [{field: order_date, period: {from: "2023-07-01", to: "2024-07-01"}}]}`)
	expect(t, p, "sales in 2024", "period:{from:2023-07-01,to:2024-07-01}")
	expect(t, p, "show me sales in 2024", "declined")

	verifiedtest.Confirm(t, p, "sales in Spain", inSpain)
	verifiedtest.Confirm(t, p, "sales in France", "{measures: [{metric: sales}], filters: [{field: CUSTOMERS.Country, op: is, values: [France]}]}")
	expect(t, p, "sales in the United Kingdom", "values:[United Kingdom]")
	verifiedtest.Confirm(t, p, "sales in Germany", "{measures: [{agg: sum, field: freight}], filters: [{field: customers.country, op: is, values: [Germany]}]}")
	expect(t, p, "sales in the United Kingdom", "declined")
}

func TestATitleDoesNotOutliveItsDates(t *testing.T) {
	t.Parallel()
	data := verifiedtest.Data(t)
	p := verified.New(verifiedtest.Library(storetest.SQLite(t)(), "ann"), data)
	for title, later := range map[string]string{"Orders in 2024": "", "Orders last year": "Orders last year"} {
		a := verifiedtest.Answer(t, "SELECT count(*) FROM orders WHERE year(order_date) = year(current_date) - 1")
		a.Plan.Steps[0].Title = title
		_, err := p.Confirm(t.Context(), "orders last year", a, verifiedtest.Today)
		must(t, err)
		r := asking("orders last year")
		r.Today = r.Today.Plus(1, "year")
		if d, err := p.Decide(t.Context(), r); err != nil || d.Plan.Steps[0].Title != later {
			t.Errorf("%q became %+v, %v", title, d.Plan, err)
		}
	}
}
