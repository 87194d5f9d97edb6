package verified_test

import (
	"fmt"
	"testing"

	"assay/internal/planner"
	"assay/internal/planner/verified"
	"assay/internal/planner/verified/verifiedtest"
	"assay/internal/store/storetest"
)

func BenchmarkDecideAmong1000(b *testing.B) {
	library, data := verifiedtest.Library(storetest.SQLite(b)(), "ann"), verifiedtest.Data(b)
	p := verified.New(library, data)
	for i := range 1000 {
		verifiedtest.Confirm(b, p, fmt.Sprintf("top 5 customers of kind k%d in Spain in 2023", i),
			`{measures: [{metric: sales}], dimensions: [{entity: customer}], limit: 5,
			filters: [{field: customers.country, op: is, values: [Spain]}, {field: order_date, period: {from: "2023-01-01", to: "2024-01-01"}}]}`)
	}
	const reworded = "top 3 customers of kind k500 in France last year"
	decide := func(p *verified.Planner, question string, want planner.Intent) {
		if d, err := p.Decide(b.Context(), asking(question)); err != nil || d.Intent != want {
			b.Fatalf("%q gave %+v, %v", question, d, err)
		}
	}
	for name, run := range map[string]func(){
		"own wording":  func() { decide(p, "top 5 customers of kind k500 in Spain in 2023", planner.Data) },
		"rewording":    func() { decide(p, reworded, planner.Data) },
		"no match":     func() { decide(p, "top 3 customers by freight in France last year", planner.Declined) },
		"first of all": func() { decide(verified.New(library, data), reworded, planner.Data) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				run()
			}
		})
	}
}
