package plan_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"assay/internal/catalog"
	"assay/internal/plan"
	"assay/internal/plan/plantest"
	"assay/internal/query"
)

func between(from, to string) string {
	return fmt.Sprintf(`{field: orders.order_date, period: {from: %q, to: %q}}`, from, to)
}

func in(year int) string { return between(fmt.Sprint(year, "-01-01"), fmt.Sprint(year+1, "-01-01")) }

func TestCheckpoint(t *testing.T) {
	t.Parallel()
	shop := plantest.Shop(t)
	const sales, customers = `measures: [{metric: sales}], `, `table: customers, dimensions: [{entity: customer}], `
	const monthly = sales + `dimensions: [{field: orders.order_date, grain: month}], `
	where := func(filter string) string { return `filters: [` + filter + `], ` }
	const lastYear = `compare: {back: {count: 1, grain: year}}`
	for _, c := range [][2]string{
		{sales + where(in(2024)), ""},
		{sales + where(in(2025)), "partly_outside"},
		{sales + where(in(2030)), "outside"},
		{sales + where(in(2022)), "outside"},
		{sales + where(`{field: orders.order_date, period: {from: "2024-01-01"}}`), ""},
		{sales + where(`{field: orders.order_date, period: {relative: {grain: day}}}`), "outside"},
		{sales + where(`{field: orders.order_date, op: gt, values: ["2025-03-10"]}`), "outside"},
		{sales + where(`{field: orders.order_date, op: ge, values: ["2025-03-10"]}`), ""},
		{sales + where(`{not: true, all: [`+in(2030)+`]}`), ""},
		{sales + where(`{any: [`+in(2024)+`,`+in(2030)+`]}`), "partly_outside"},
		{sales + where(`{any: [`+in(2029)+`,`+in(2030)+`]}`), "outside outside"},
		{sales + where(in(2023)) + lastYear, "outside"},
		{sales + where(in(2024)) + lastYear, ""},
		{sales + where(in(2024)) + `compare: {against: [` + in(2019) + `]}`, "outside"},
		{`measures: [{metric: sales, ` + where(in(2030)) + `}]`, "outside"},
		{customers + where(`{not: true, has: {table: orders, `+where(in(2030))+`}}`), "outside"},
		{`from: {` + monthly + where(in(2030)) + `}, measures: [{agg: avg, field: input.sales}]`, "outside"},
		{customers + where(`{field: customers.name, op: is, values: [Nobody]}`), "empty"},
		{sales + where(between("2024-08-01", "2024-09-01")), "empty"},
		{`measures: [{agg: count, entity: order}], ` + where(between("2024-08-01", "2024-09-01")), "empty"},
		{`measures: [{agg: sum, field: orders.freight}], ` + where(between("2023-11-01", "2023-12-01")), ""},
		{`measures: [{agg: avg, field: orders.coupon}]`, "all_null"},
		{`measures: [{agg: sum, field: stock.on_hand}], ` + where(`{field: products.name, op: is, values: [None]}`), "empty"},
		{`from: {` + monthly + where(between("2024-08-01", "2024-09-01")) + `}, measures: [{agg: avg, field: input.sales}]`, "empty"},
		{sales + where(between("2024-08-01", "2024-09-01")) + lastYear, "empty"},
		{`measures: [{agg: sum, expr: "freight * 2"}], ` + where(between("2024-08-01", "2024-09-01")), "empty"},
		{monthly, "partial_bucket"},
		{monthly + where(in(2024)), ""},
		{monthly + where(between("2024-01-10", "2024-12-28")), "partial_bucket partial_bucket"},
		{monthly + where(between("2024-01-01", "2024-02-01")), "one_bucket"},
		{`measures: [{agg: sum, field: stock.on_hand}], dimensions: [{field: stock.counted, grain: month}]`, ""},
	} {
		r := shop.Run(t.Context(), plan.OfQuery(plantest.Query(t, "{"+c[0]+"}"))).Results[0]
		var got []string
		for _, f := range r.Findings {
			got = append(got, string(f.Check))
		}
		if strings.Join(got, " ") != c[1] || (r.Err != nil) != r.Has(plan.Outside) {
			t.Errorf("%s\ngot %q (%v), want %q", c[0], got, r.Err, c[1])
		}
	}
}

func TestCoveredDays(t *testing.T) {
	t.Parallel()
	dates := func(first, last string, distinct int64) (s catalog.Stats) {
		s.First, _ = time.Parse(time.DateTime, first+":00:00")
		s.Last, _ = time.Parse(time.DateTime, last+":00:00")
		s.Distinct = distinct
		return s
	}
	for name, c := range map[string]struct {
		column   catalog.Column
		from, to string
	}{
		"daily":      {catalog.Column{Stats: dates("2024-01-01 00", "2024-12-01 00", 330)}, "2024-01-01", "2024-12-02"},
		"monthly":    {catalog.Column{Stats: dates("2024-01-01 00", "2024-12-01 00", 12)}, "2024-01-01", "2025-01-01"},
		"month ends": {catalog.Column{Stats: dates("2024-01-31 00", "2024-11-30 00", 11)}, "2024-01-01", "2024-12-01"},
		"instants":   {catalog.Column{Instant: true, Stats: dates("2024-01-05 20", "2024-02-05 20", 9)}, "2024-01-06", "2024-02-07"},
		"years":      {catalog.Column{DatePart: "year", Stats: catalog.Stats{Min: 2019, Max: 2021}}, "2019-01-01", "2022-01-01"},
	} {
		source := &catalog.Catalog{TimeZone: "Asia/Jakarta", Tables: []*catalog.Table{{Columns: []*catalog.Column{&c.column}}}}
		got, _ := plan.Covered(source, query.Field{})
		if got.From.Format(time.DateOnly) != c.from || got.To.Format(time.DateOnly) != c.to {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
