package model

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"assay/internal/catalog"
	"assay/internal/llm/llmtest"
	"assay/internal/plan"
	"assay/internal/planner/model/prompt"
	"assay/internal/table"
)

// crowded hides the shop among 494 larger tables, and makes one of its own a thousand columns wide.
func crowded(t testing.TB) world {
	w := shop(t)
	c := w.runner.Scope.Catalog
	column := func(name string) *catalog.Column {
		return &catalog.Column{Name: name, Type: table.Text, Role: catalog.Category, Stats: catalog.Stats{Distinct: 2, Common: []string{"first kind", "second kind"}}}
	}
	areas := strings.Fields("ledger asset payroll ticket vendor campaign order_audit customer_survey lease shift")
	for i := len(c.Tables); i < 500; i++ {
		filler := &catalog.Table{Name: fmt.Sprintf("%s_%d", areas[i%len(areas)], i), Rows: 1000}
		for _, name := range strings.Fields("id name status created_by region_code amount_type batch origin owner_group priority note_kind") {
			filler.Columns = append(filler.Columns, column(name))
		}
		c.Tables = append(c.Tables, filler)
	}
	c.Tables[499].Synonyms = []string{"greenhouse"}
	wide := c.Table("products")
	for i := range 1000 {
		wide.Columns = append(wide.Columns, column(fmt.Sprintf("attribute_%d", i)))
	}
	wide.Columns = append(wide.Columns, column("wrapping_colour"))
	return w
}

var help = llmtest.Call("plan", `{"intent":"help"}`)

func TestALargeCatalogIsCutToWhatMatters(t *testing.T) {
	t.Parallel()
	w := crowded(t)
	long := Example{strings.Repeat("many words ", 90), plan.OfSQL("SELECT " + strings.Repeat("freight + ", 40) + "1 FROM orders")}
	for question, needed := range map[string][]string{
		"sales by customer segment":                       {"TABLE order_lines", "TABLE orders", "TABLE customers", "metric sales"},
		"penjualan per pelanggan":                         {"TABLE order_lines", "TABLE orders", "TABLE customers"},
		"how is Germany doing?":                           {"TABLE customers", "TABLE orders"},
		"sales by wrapping colour of the product":         {"wrapping_colour", "product_id integer key", "TABLE order_lines", "more are not shown"},
		"how many greenhouses?":                           {"TABLE shift_499"},
		"hello":                                           {"other tables"},
		strings.Repeat("Kite, Lamp, Acme, 1234567; ", 70): {"TABLE products"},
	} {
		d := w.deskWith(Config{Examples: func(context.Context, string) []Example { return []Example{long, long, long} }},
			planned(typed(salesByCustomer)), help)
		d.ask(t, question)
		d.ask(t, question)
		for _, request := range d.Requests() {
			if tokens := prompt.RequestTokens(request); tokens >= MaxOpeningTokens {
				t.Errorf("%.40s: the request has %d tokens", question, tokens)
			}
			contains(t, request.System[1].Text, needed...)
		}
	}
}

func TestSearchFindsWhatWasLeftOut(t *testing.T) {
	t.Parallel()
	d := crowded(t).desk(llmtest.Call("search", `{"phrases":["greenhouse","wrapping","Corprate"]}`), llmtest.Call("search", `{"phrases":["xylophone"]}`), help)
	d.ask(t, "the ledger")
	lacks(t, d.Requests()[0].System[1].Text, "TABLE shift_499")
	contains(t, d.told(1), "TABLE shift_499", "wrapping_colour", `customers.segment "Corporate"`)
	contains(t, d.told(2), "No table")
}

// BenchmarkTurn measures a whole turn with a model that takes no time. Its queries are included.
func BenchmarkTurn(b *testing.B) {
	for _, c := range []struct {
		name    string
		world   func(testing.TB) world
		plan    string
		isFirst bool
	}{
		{"typed", shop, salesWhere("customers.country", "germany"), false},
		{"sql", shop, sql("SELECT name, sum(freight) AS freight FROM orders JOIN customers USING (customer_id) WHERE country = 'germany' GROUP BY 1"), false},
		{"500 tables", crowded, salesWhere("customers.country", "germany"), false},
		{"500 tables, first turn", crowded, salesWhere("customers.country", "germany"), true},
	} {
		b.Run(c.name, func(b *testing.B) {
			d := c.world(b).desk()
			for b.Loop() {
				if c.isFirst {
					d.planner = New(d.planner.config)
				}
				d.planner.config.Model = llmtest.New(planned(c.plan))
				if a := d.ask(b, "sales of products to customers in germany"); a.Error != nil {
					b.Fatal(a.Error)
				}
			}
		})
	}
}
